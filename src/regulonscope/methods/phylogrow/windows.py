"""Footprinting: the windows of each promoter that look most like a site, shape by shape.

A promoter's windows depend on that promoter and its orthologs alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from regulonscope.core.arrays import Bytes, Floats, Ints, Table, offsets_of, ranges
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.kernels import kernel
from regulonscope.methods.phylogrow.conservation import column_scores, profile_of
from regulonscope.methods.phylogrow.framing import MAX_PERIOD, MIN_PERIOD
from regulonscope.promoters.promoters import REFERENCE, Promoters

WIDTH = 20
BOX, MIN_GAP, MAX_GAP = 8, 4, 18
# The weights of a window's score, in the proportions of a logistic fit to known E. coli sites.
CONSERVATION, SYMMETRY, WEAK_BASE, COMMONNESS = 2.5, 1.5, 0.5, 0.7
PROFILE_PSEUDOCOUNT = 2.0


class Shape(IntEnum):
    PALINDROME = 0
    DIRECT_REPEAT = 1
    ASYMMETRIC = 2
    TWO_BOXES = 3


_SHAPES = len(Shape)
SPACING = (4, 9, 9, 9)  # by shape: a window this near a better one is dropped


@dataclass(frozen=True)
class Windows(Table):
    promoter: Ints
    offset: Ints
    width: Ints  # with the gap, if any
    shape: Ints
    period: Ints  # of a direct repeat, else 0
    score: Floats


@dataclass(frozen=True)
class Footprinting:
    """Of consecutive promoters."""

    profile: Floats  # [letter, base]
    windows: Windows

    @classmethod
    def join(cls, batches: Sequence[Self]) -> Self:
        profile = np.concatenate([batch.profile for batch in batches])
        return cls(profile, Windows.concatenate([batch.windows for batch in batches]))


class _Letters(NamedTuple):
    frequencies: Floats  # [letter, base], among its homologs
    conservation: Floats
    composition: Floats  # what the letter itself adds to a window's score
    room: Ints  # visible letters from here on


def footprint_batch(promoters: Promoters, batch: int, batches: int) -> Footprinting:
    return footprint(promoters, np.array_split(np.arange(len(promoters)), batches)[batch])


def footprint(promoters: Promoters, chosen: Ints) -> Footprinting:
    visible, background = promoters.visible, promoters.base_frequencies[REFERENCE]
    profile = profile_of(promoters, chosen)
    places = ranges(visible.offsets[chosen], visible.lengths[chosen])
    letters = visible.letters[places]
    commonness = promoters.log_background[places] - np.log(np.append(background, 1))[letters]
    weak = np.isin(letters, (0, 3)) - background[[0, 3]].sum()
    smoothed = profile + PROFILE_PSEUDOCOUNT * background
    rows = _best_windows(
        smoothed / smoothed.sum(axis=1, keepdims=True),
        column_scores(profile, background),
        WEAK_BASE * weak - COMMONNESS * commonness,
        letters,
        offsets_of(visible.lengths[chosen]),
        background,
    )
    row, offset, width, shape, period = rows[:, :-1].T.astype(np.int64)
    return Footprinting(profile, Windows(chosen[row], offset, width, shape, period, rows[:, -1]))


@kernel
def _best_windows(
    frequencies: Floats,
    conservation: Floats,
    composition: Floats,
    letters: Bytes,
    offsets: Ints,
    background: Floats,
) -> Floats:
    """A row per window: sequence, offset, width, shape, period and score."""
    rows, count = np.empty((len(letters) // 2 + _SHAPES * len(offsets), 6)), 0
    for sequence in range(len(offsets) - 1):
        first, stop = offsets[sequence], offsets[sequence + 1]
        room = np.zeros(stop - first + 1, np.int64)
        for at in range(stop - first - 1, -1, -1):
            room[at] = 0 if letters[first + at] == UNKNOWN else room[at + 1] + 1
        own = _Letters(
            frequencies[first:stop], conservation[first:stop], composition[first:stop], room
        )
        scores, widths, periods = _score_windows(own, background)
        for shape in range(_SHAPES):
            taken = scores[shape] == -np.inf
            for at in np.argsort(-scores[shape], kind="mergesort"):
                if not taken[at]:
                    taken[max(at - SPACING[shape], 0) : at + SPACING[shape] + 1] = True
                    period = periods[at] if shape == Shape.DIRECT_REPEAT else 0
                    for field, value in enumerate((sequence, at, widths[shape, at], shape, period)):
                        rows[count, field] = value
                    rows[count, -1], count = scores[shape, at], count + 1
    return rows[:count]


@kernel
def _score_windows(letters: _Letters, background: Floats) -> tuple[Floats, Ints, Ints]:
    """[shape, start]: the best score and its width; and the direct repeat's period."""
    length = len(letters.conservation)
    scores = np.full((_SHAPES, length), -np.inf)
    widths, periods = np.full((_SHAPES, length), WIDTH), np.zeros(length, np.int64)
    until = np.concatenate((np.zeros(1), np.cumsum(letters.conservation)))
    for at in range(length):
        if letters.room[at] < WIDTH:
            continue
        plain = CONSERVATION * np.sqrt(max(until[at + WIDTH] - until[at], 0.0))
        plain += letters.composition[at : at + WIDTH].sum()
        scores[Shape.ASYMMETRIC.value, at] = plain
        for width in range(WIDTH, min(WIDTH + 1, letters.room[at]) + 1):
            odds = 1.0
            for column in range(WIDTH // 2):
                odds *= _agreement(letters, at + column, at + width - 1 - column, 3, background)
            _keep_best(
                scores, widths, Shape.PALINDROME.value, at, plain + SYMMETRY * np.log(odds), width
            )
        for period in range(MIN_PERIOD, MAX_PERIOD + 1):
            odds = 1.0
            for column in range(WIDTH - period):
                odds *= _agreement(letters, at + column, at + column + period, 0, background)
            if _keep_best(
                scores,
                widths,
                Shape.DIRECT_REPEAT.value,
                at,
                plain + SYMMETRY * np.log(odds),
                WIDTH,
            ):
                periods[at] = period
        for gap in range(MIN_GAP, min(MAX_GAP, letters.room[at] - 2 * BOX) + 1):
            score = _two_box_score(until, at, gap)
            _keep_best(scores, widths, Shape.TWO_BOXES.value, at, score, 2 * BOX + gap)
    return scores, widths, periods


@kernel
def _two_box_score(until: Floats, at: int, gap: int) -> float:
    """Both boxes are conserved, and neither the gap nor the flanks. `until` sums conservation."""
    second, end = at + BOX + gap, at + 2 * BOX + gap
    weaker = min(until[at + BOX] - until[at], until[end] - until[second])
    between = (until[second] - until[at + BOX]) * BOX / gap
    before = until[at] - until[max(at - BOX // 2, 0)]
    after = until[min(end + BOX // 2, len(until) - 1)] - until[end]
    return float(2 * weaker - between - before - after)


@kernel
def _agreement(letters: _Letters, first: int, second: int, flip: int, background: Floats) -> float:
    """The odds that two columns give the same base; with `flip` 3, complementary bases."""
    odds, frequencies = 0.0, letters.frequencies
    for base in range(4):
        odds += frequencies[first, base] * frequencies[second, base ^ flip] / background[base]
    return odds


@kernel
def _keep_best(scores: Floats, widths: Ints, shape: int, at: int, score: float, width: int) -> bool:
    if score <= scores[shape, at]:
        return False
    scores[shape, at], widths[shape, at] = score, width
    return True
