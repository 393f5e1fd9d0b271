"""The scanner: ln P(window | motif) - ln P(window | background), for every window of a text.

A first pass bounds each window's score from above, in bytes, so that a vector holds many windows.
The few whose bound reaches the threshold are then scored exactly.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regulonscope.core.arrays import (
    NONE,
    Bytes,
    Floats,
    Floats32,
    Ints,
    Sequences,
    offsets_of,
    ranges,
)
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.kernels import kernel
from regulonscope.motifs.lookup import CODES, LANES, sum_lookups

Scores = NDArray[np.int16]

PER_NAT = 32  # integer score units
MAX_SPAN = 100  # columns and gap together; with the floor below, no sum overflows
_LEAST_LOG = -8.0  # no base in a column, and no gap, is taken to be rarer than e^-8
_LOWEST_THRESHOLD = -30_000
_CHUNK = 8192  # windows sifted at once, to stay in the processor's cache
_USUAL_LOSS = 200  # the bytes are scaled so that a random window loses at most this much
_WORD = 8  # flags checked at once


class Text(NamedTuple):
    """Sequences end to end, ready to be scanned. A position is an index into `letters`."""

    letters: Bytes
    offsets: Ints
    room: Bytes  # known letters from each position on, within its sequence; at most 255
    background: Scores  # the sum of ln P(letter) before each position; only differences count


class Matrix(NamedTuple):
    scores: Scores  # [strand, column, base], the forward strand first; a palindrome has one strand
    split: int  # forward columns before the gap
    least_gap: int
    gap_scores: Scores  # ln P(gap), from the least gap up


class Hits(NamedTuple):
    position: Ints
    strand: Ints
    gap: Ints
    score: Floats  # in nats


class _Sieve(NamedTuple):
    """A matrix as what each pair of letters loses against the best, and room to work."""

    losses: Bytes  # [strand, block, pair of columns, pair of letters], in units, rounded down
    best: Scores  # [strand, block]
    units: Scores  # likewise
    pairs: Bytes
    lost: Bytes
    bounds: Scores
    flags: Bytes


def text_of(sequences: Sequences, log_background: Floats32, chosen: Ints) -> Text:
    """The chosen sequences, in that order. NONE stands for an empty one."""
    lengths = np.where(chosen == NONE, 0, sequences.lengths[chosen])
    places, offsets = ranges(sequences.offsets[chosen], lengths), offsets_of(lengths)
    letters = np.pad(sequences.letters[places], (0, MAX_SPAN), constant_values=UNKNOWN)
    scores = np.pad(np.rint(PER_NAT * log_background[places]).astype(np.int16), (1, MAX_SPAN))
    return Text(letters, offsets, _room(letters, offsets), np.cumsum(scores, dtype=np.int16))


@kernel
def matrix_of(frequencies: Floats, split: int, gap_shares: Floats, palindrome: bool) -> Matrix:
    """`frequencies` is [column, base], and `gap_shares` is P(gap) for gaps 0, 1, 2, ..."""
    scores = np.empty((1 if palindrome else 2, len(frequencies), 4), np.int16)
    for column in range(len(frequencies)):
        for base in range(4):
            scores[0, column, base] = score = _as_score(frequencies[column, base])
            if not palindrome:
                scores[1, -1 - column, 3 - base] = score
    gaps = np.flatnonzero(gap_shares)
    gap_scores = np.empty(gaps[-1] + 1 - gaps[0], np.int16)
    for extra in range(len(gap_scores)):
        gap_scores[extra] = _as_score(gap_shares[gaps[0] + extra])
    return Matrix(scores, split, gaps[0], gap_scores)


@kernel
def find_hits(text: Text, matrix: Matrix, firsts: Ints, stops: Ints, threshold: float) -> Hits:
    """The windows that start in `firsts[i]:stops[i]` and score `threshold` nats or more, in order.

    A window is given once, with its best strand and gap.
    """
    least = np.int16(max(np.ceil(threshold * PER_NAT), _LOWEST_THRESHOLD))
    sieve = _sieve_of(matrix)
    positions, count = np.empty(_CHUNK, np.int64), 0
    for stretch in range(len(firsts)):
        for first in range(firsts[stretch], stops[stretch], _CHUNK):
            windows = min(_CHUNK, stops[stretch] - first)
            if count + windows > len(positions):
                positions = np.concatenate((positions, positions))
            _sift(text, matrix, sieve, first, windows, least)
            count = _append_flagged(sieve.flags, windows, first, positions, count)
    hits = hits_at(text, matrix, positions[:count])
    passed = np.flatnonzero(hits.score * PER_NAT >= least)
    return Hits(hits.position[passed], hits.strand[passed], hits.gap[passed], hits.score[passed])


@kernel
def hits_at(text: Text, matrix: Matrix, positions: Ints) -> Hits:
    """The best strand and gap of the window at each position. One that does not fit scores -inf."""
    strands, gaps = np.ones(len(positions), np.int64), np.zeros(len(positions), np.int64)
    scores = np.full(len(positions), -np.inf)
    letters, background, columns = text.letters, text.background, matrix.scores
    width = columns.shape[1]
    for hit, at in enumerate(positions):
        for strand in range(len(columns)):
            split = width - matrix.split if strand else matrix.split
            first_block = -np.int64(np.int16(background[at + split] - background[at]))
            for column in range(min(split, text.room[at])):
                first_block += columns[strand, column, letters[at + column]]
            for extra in range(len(matrix.gap_scores)):
                gap = matrix.least_gap + extra
                if text.room[at] < width + gap:
                    break
                total = first_block + matrix.gap_scores[extra]
                total -= np.int16(background[at + gap + width] - background[at + gap + split])
                for column in range(split, width):
                    total += columns[strand, column, letters[at + gap + column]]
                if total / PER_NAT > scores[hit]:
                    scores[hit], strands[hit], gaps[hit] = total / PER_NAT, 1 - 2 * strand, gap
    return Hits(positions, strands, gaps, scores)


@kernel
def _sieve_of(matrix: Matrix) -> _Sieve:
    strands, width, _ = matrix.scores.shape
    losses = np.zeros((strands, 2, (width + 1) // 2, CODES), np.uint8)
    best, units = np.zeros((strands, 2), np.int16), np.ones((strands, 2), np.int16)
    loss = np.empty((width + 1, 4), np.int32)
    for strand in range(strands):
        split = width - matrix.split if strand else matrix.split
        for block, (first, stop) in enumerate(((0, split), (split, width))):
            loss[:] = 0
            for column in range(stop - first):
                scores = matrix.scores[strand, first + column]
                top = max(scores[0], scores[1], scores[2], scores[3])
                best[strand, block] += top
                for base in range(4):
                    loss[column, base] = top - scores[base]
            units[strand, block] = unit = loss.sum() // 4 // _USUAL_LOSS + 1
            per_unit = (1 << 16) // unit  # rounded down, so that no loss is overstated
            for row in range((stop - first + 1) // 2):
                for code in range(CODES):
                    both = loss[2 * row, code >> 2] + loss[2 * row + 1, code & 3]
                    losses[strand, block, row, code] = min(both * per_unit >> 16, 255)
    room = _CHUNK + MAX_SPAN + 2 * LANES
    pairs, lost, flags = (
        np.empty(room, np.uint8),
        np.empty(room, np.uint8),
        np.empty(_CHUNK, np.uint8),
    )
    return _Sieve(losses, best, units, pairs, lost, np.empty((2, room), np.int16), flags)


@kernel
def _sift(
    text: Text, matrix: Matrix, sieve: _Sieve, first: int, count: int, least: np.int16
) -> None:
    """Flag those of `count` windows where block + block + ln P(gap) may reach `least`."""
    flags, before, after = sieve.flags, sieve.bounds[0, :count], sieve.bounds[1]
    strands, width, _ = matrix.scores.shape
    extras = len(matrix.gap_scores)
    letters, following, pairs = text.letters[first:], text.letters[first + 1 :], sieve.pairs
    span = width + matrix.least_gap + extras - 1
    pairs[count + span - 1 : count + span + LANES] = 0
    for x in range(count + span - 1):
        pairs[x] = (letters[x] << 2 | following[x] & 3) & (CODES - 1)
    flags[: count + _WORD] = 0
    for strand in range(strands):
        split = width - matrix.split if strand else matrix.split
        background, second = text.background[first:], split + matrix.least_gap
        _bound_block(sieve, strand, 0, background, 0, split, before)
        _bound_block(
            sieve, strand, 1, background, second, width - split, after[: count + extras - 1]
        )
        for extra in range(extras):
            gap_score, shifted = matrix.gap_scores[extra], after[extra:]
            for x in range(count):
                flags[x] |= np.int16(before[x] + shifted[x] + gap_score) >= least


@kernel
def _bound_block(
    sieve: _Sieve, strand: int, block: int, background: Scores, at: int, width: int, bounds: Scores
) -> None:
    tables, lost = sieve.losses[strand, block, : (width + 1) // 2], sieve.lost
    sum_lookups(tables, sieve.pairs[at:], 2, len(bounds), lost)
    until_start, until_end = background[at:], background[at + width :]
    best, unit = sieve.best[strand, block], sieve.units[strand, block]
    for x in range(len(bounds)):
        bounds[x] = best - unit * lost[x] + until_start[x] - until_end[x]


@kernel
def _append_flagged(flags: Bytes, windows: int, first: int, positions: Ints, count: int) -> int:
    words = flags.view(np.uint64)
    for word in range((windows + _WORD - 1) // _WORD):
        if words[word]:
            for x in range(_WORD * word, min(_WORD * (word + 1), windows)):
                positions[count] = first + x
                count += flags[x]
    return count


@kernel
def _as_score(probability: float) -> np.int16:
    return np.int16(np.rint(PER_NAT * max(np.log(probability), _LEAST_LOG)))


@kernel
def _room(letters: Bytes, offsets: Ints) -> Bytes:
    room = np.zeros(len(letters), np.uint8)
    for sequence in range(len(offsets) - 1):
        known = 0
        for at in range(offsets[sequence + 1] - 1, offsets[sequence] - 1, -1):
            known = 0 if letters[at] == UNKNOWN else min(known + 1, 255)
            room[at] = known
    return room
