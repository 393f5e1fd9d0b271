"""The scores and alignments of pairs of blocks. A block is given by its first column."""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Floats32, Ints
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.core.lanes import LANES, each, maximum, store
from regulonscope.methods.blocksampler.cells import (
    AS_GIVEN,
    FEATURES,
    FLIPPED,
    ORIENTATIONS,
    Cells,
    Features,
    cell_at,
    empty_lanes,
    feature_of,
    gather,
    local_scores,
    whole_lanes,
)

_LOGS = 4  # where they start among a column's features


class Scoring(NamedTuple):
    columns: Floats32  # of all blocks end to end: four base frequencies, and then their logs
    match: np.float32  # the paper's T
    penalty: np.float32


class _Scratch(NamedTuple):
    rows: int
    columns: int
    first: Features
    second: Features
    cells: Cells


def best_scores(
    scoring: Scoring, first: Ints, second: Ints, first_orders: Ints, second_orders: Ints
) -> Floats32:
    """[order, pair]: the best local score, in either orientation, with the columns so ordered."""
    scratch = _scratch_for(first_orders.shape[1], second_orders.shape[1])
    scores = np.empty((len(first_orders), whole_lanes(len(first))), np.float32)
    _score_pairs(scoring, first, second, (first_orders, second_orders), scratch, scores)
    return scores[:, : len(first)]


def best_alignments(scoring: Scoring, first: Ints, second: Ints, rows: int, columns: int) -> Ints:
    """[pair, 3]: whether the best alignment flips the second block, its shift, and its length.

    Column j of the second block, counted after any flip, lies under the first's j + shift.
    """
    return _align_pairs(scoring, first, second, _scratch_for(rows, columns))


def _scratch_for(rows: int, columns: int) -> _Scratch:
    counts = rows * FEATURES, columns * FEATURES, rows * columns * ORIENTATIONS
    return _Scratch(rows, columns, *(empty_lanes(count, np.float32) for count in counts))


@kernel
def _score_pairs(
    scoring: Scoring,
    first: Ints,
    second: Ints,
    orders: tuple[Ints, Ints],
    scratch: _Scratch,
    scores: Floats32,
) -> None:
    for begin in range(0, len(first), LANES):
        _fill_cells(scoring, first[begin:], second[begin:], scratch)
        for order in range(len(scores)):
            best = local_scores(scratch.cells, orders[0][order], orders[1][order])
            store(scores[order], begin, best)


@kernel
def _align_pairs(scoring: Scoring, first: Ints, second: Ints, scratch: _Scratch) -> Ints:
    found = np.empty((len(first), 3), np.int64)
    for pair in range(len(first)):
        if pair % LANES == 0:
            _fill_cells(scoring, first[pair:], second[pair:], scratch)
        found[pair, 0], found[pair, 1], found[pair, 2] = _best_stretch(scratch, pair % LANES)
    return found


@inner_kernel
def _fill_cells(scoring: Scoring, first: Ints, second: Ints, scratch: _Scratch) -> None:
    """S(i, j) = max(T - sum over bases of (p - q) * (ln p - ln q), -penalty), for LANES pairs."""
    rows, columns, ours, theirs, cells = scratch
    gather(scoring.columns, first, rows, ours)
    gather(scoring.columns, second, columns, theirs)
    match, floor = each(scoring.match), each(-scoring.penalty)
    for i in range(rows):
        for j in range(columns):
            for orientation in (AS_GIVEN, FLIPPED):
                score = match
                for base in range(4):
                    partner = 3 - base if orientation == FLIPPED else base
                    p, log_p = feature_of(ours, i, base), feature_of(ours, i, _LOGS + base)
                    q, log_q = (
                        feature_of(theirs, j, partner),
                        feature_of(theirs, j, _LOGS + partner),
                    )
                    score -= (p - q) * (log_p - log_q)
                store(cells, cell_at(i, j, orientation, columns), maximum(score, floor))


@inner_kernel
def _best_stretch(scratch: _Scratch, lane: int) -> tuple[int, int, int]:
    """The orientation, shift and length of the stretch of a diagonal that has the greatest sum."""
    rows, columns, _, _, cells = scratch
    best, found = 0.0, (AS_GIVEN, 0, 0)
    for orientation in (AS_GIVEN, FLIPPED):
        for shift in range(1 - columns, rows):
            running, length = 0.0, 0
            for i in range(max(shift, 0), min(rows, columns + shift)):
                j = columns - 1 - (i - shift) if orientation == FLIPPED else i - shift
                running += cells[cell_at(i, j, orientation, columns) + lane]
                length += 1
                if running <= 0:
                    running, length = 0.0, 0
                elif running > best:
                    best, found = running, (orientation, shift, length)
    return found
