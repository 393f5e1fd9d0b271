"""The scanner: ln P(window | motif) - ln P(window | background), for every window of a text.

A first pass bounds each window's score from above, in bytes, so that a vector holds many windows.
The few whose bound reaches the threshold are then scored exactly.
"""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import (
    NONE,
    Bytes,
    Floats,
    Floats32,
    Ints,
    Ints32,
    Sequences,
    offsets_of,
)
from regulonscope.core.buffers import with_room
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.core.lanes import (
    CODES,
    LANES,
    Lanes,
    Scores,
    at_least,
    each,
    load,
    lowest_bit,
    sum_lookups,
)

PER_NAT = 32  # integer score units
MAX_SPAN = 100  # columns and gap together; with the floor below, no sum overflows
_LEAST_LOG = -8.0  # no base in a column, and no gap, is taken to be rarer than e^-8
_LOWEST_THRESHOLD = -30_000
_CHUNK = 8192  # windows sifted before the list of those that passed may have to grow
_USUAL_LOSS = 200  # the bytes are scaled so that a random window loses at most this much


class Text(NamedTuple):
    """Sequences end to end, ready to be scanned. A position is an index into `letters`."""

    letters: Bytes
    offsets: Ints
    room: Bytes  # known letters from each position on, within its sequence; at most 255
    background: Scores  # the sum of ln P(letter) before each position; only differences count
    pairs: Bytes  # 4 * letter + the next letter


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
    """A matrix as what each pair of letters loses against the best."""

    losses: Bytes  # [strand, block, pair of columns, pair of letters], in units, rounded down
    best: Scores  # [strand, block]
    units: Scores  # likewise


def text_of(sequences: Sequences, log_background: Floats32, chosen: Ints) -> Text:
    """The chosen sequences, in that order. NONE stands for an empty one."""
    lengths = np.where(chosen == NONE, 0, sequences.lengths[chosen])
    offsets = offsets_of(lengths)
    size = offsets[-1] + MAX_SPAN + LANES  # the last windows' vectors reach past the end
    letters, room, pairs = np.full(size, UNKNOWN, np.uint8), *np.zeros((2, size), np.uint8)
    text = Text(letters, offsets, room, np.zeros(size, np.int16), pairs)
    _fill(text, sequences.letters, log_background, sequences.offsets[chosen])
    return text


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
    least = int(max(np.ceil(threshold * PER_NAT), _LOWEST_THRESHOLD))
    sieve = _sieve_of(matrix)
    positions, count = np.empty(0, np.int64), 0
    first = 0
    for stretch in range(len(firsts)):
        if stretch == 0 or firsts[stretch] != stops[stretch - 1]:
            first = firsts[stretch]
        if stretch + 1 < len(firsts) and firsts[stretch + 1] == stops[stretch]:
            continue  # stretches that touch are sifted as one, which fills the vectors
        for at in range(first, stops[stretch], _CHUNK):
            stop = min(at + _CHUNK, stops[stretch])
            positions = with_room(positions, count + stop - at)
            count += _sift(text, matrix, sieve, at, stop, least, positions[count:])
    positions, strands, gaps, scores = hits_at(text, matrix, positions[:count])
    passed = 0
    for hit in range(count):
        positions[passed], strands[passed] = positions[hit], strands[hit]
        gaps[passed], scores[passed] = gaps[hit], scores[hit]
        passed += scores[hit] * PER_NAT >= least
    return Hits(positions[:passed], strands[:passed], gaps[:passed], scores[:passed])


@kernel
def hits_at(text: Text, matrix: Matrix, positions: Ints) -> Hits:
    """The best strand and gap of the window at each position. One that does not fit scores -inf."""
    strands, gaps = np.empty(len(positions), np.int64), np.empty(len(positions), np.int64)
    scores = np.empty(len(positions))
    for hit in range(len(positions)):
        scores[hit], strands[hit], gaps[hit] = _best_at(text, matrix, positions[hit])
    return Hits(positions, strands, gaps, scores)


@inner_kernel
def _best_at(text: Text, matrix: Matrix, at: int) -> tuple[float, int, int]:
    strands, width, _ = matrix.scores.shape
    fitting_gaps = min(len(matrix.gap_scores), text.room[at] - width - matrix.least_gap + 1)
    best, best_strand, best_gap = -np.inf, 1, 0
    for strand in range(strands if fitting_gaps > 0 else 0):
        split = width - matrix.split if strand else matrix.split
        before = _block_score(text, matrix.scores[strand, :split], at)
        for extra in range(fitting_gaps):
            gap = matrix.least_gap + extra
            after = _block_score(text, matrix.scores[strand, split:], at + split + gap)
            score = (before + matrix.gap_scores[extra] + after) / PER_NAT
            if score > best:
                best, best_strand, best_gap = score, 1 - 2 * strand, gap
    return best, best_strand, best_gap


@inner_kernel
def _block_score(text: Text, columns: Scores, at: int) -> int:
    letters = text.letters[at:]
    score = -int(np.int16(text.background[at + len(columns)] - text.background[at]))
    for column in range(len(columns)):
        score += columns[column, letters[column]]
    return score


@kernel
def _sieve_of(matrix: Matrix) -> _Sieve:
    strands, width, _ = matrix.scores.shape
    losses = np.empty((strands, 2, (width + 1) // 2, CODES), np.uint8)
    best, units = np.empty((strands, 2), np.int16), np.empty((strands, 2), np.int16)
    scratch = np.empty((width + 1, 4), np.int32)
    for strand in range(strands):
        split = width - matrix.split if strand else matrix.split
        for block in range(2):
            columns = matrix.scores[strand, split:] if block else matrix.scores[strand, :split]
            best[strand, block], units[strand, block] = _tabulate(
                columns, losses[strand, block], scratch
            )
    return _Sieve(losses, best, units)


@inner_kernel
def _tabulate(columns: Scores, losses: Bytes, loss: Ints32) -> tuple[int, int]:
    """Fill in a block's `losses`, and return its best score and their unit."""
    best = all_losses = 0
    for column in range(len(columns)):
        top = max(columns[column, 0], columns[column, 1], columns[column, 2], columns[column, 3])
        best += top
        for base in range(4):
            loss[column, base] = top - columns[column, base]
            all_losses += loss[column, base]
    for base in range(4):
        loss[len(columns), base] = 0  # the partner of an odd last column
    unit = all_losses // 4 // _USUAL_LOSS + 1
    per_unit = (1 << 16) // unit  # rounded down, so that no loss is overstated
    for row in range((len(columns) + 1) // 2):
        for code in range(CODES):
            both = loss[2 * row, code >> 2] + loss[2 * row + 1, code & 3]
            losses[row, code] = min(both * per_unit >> 16, 255)
    return best, unit


@inner_kernel
def _sift(
    text: Text, matrix: Matrix, sieve: _Sieve, first: int, stop: int, least: int, passed: Ints
) -> int:
    """List and count the windows where block + ln P(gap) + block may reach `least`."""
    strands, width, _ = matrix.scores.shape
    count = 0
    for at in range(first, stop, LANES):
        flags = 0
        for strand in range(strands):
            if matrix.split == 0 and matrix.least_gap + len(matrix.gap_scores) == 1:
                bound = _bound(text, sieve, strand, 1 - strand, at, width)
                flags |= at_least(bound, each(least - matrix.gap_scores[0]))
                continue
            split = width - matrix.split if strand else matrix.split
            before = _bound(text, sieve, strand, 0, at, split)
            for extra in range(len(matrix.gap_scores)):
                second = at + split + matrix.least_gap + extra
                after = _bound(text, sieve, strand, 1, second, width - split)
                flags |= at_least(before + after, each(least - matrix.gap_scores[extra]))
        while flags and at + lowest_bit(flags) < stop:
            passed[count] = at + lowest_bit(flags)
            flags, count = flags & flags - 1, count + 1
    return count


@inner_kernel
def _bound(text: Text, sieve: _Sieve, strand: int, block: int, at: int, width: int) -> Lanes:
    """No less than the block's score at each position from `at` on."""
    lost = sum_lookups(sieve.losses[strand, block, : (width + 1) // 2], text.pairs, at)
    background = load(text.background, at + width) - load(text.background, at)
    return each(sieve.best[strand, block]) - each(sieve.units[strand, block]) * lost - background


@inner_kernel
def _as_score(probability: float) -> np.int16:
    return np.int16(np.rint(PER_NAT * max(np.log(probability), _LEAST_LOG)))


@kernel
def _fill(text: Text, letters: Bytes, log_background: Floats32, sources: Ints) -> None:
    for sequence, source in enumerate(sources):
        first, stop = text.offsets[sequence], text.offsets[sequence + 1]
        for at in range(first, stop):
            text.letters[at] = letters[source + at - first]
            score = np.int16(np.rint(PER_NAT * log_background[source + at - first]))
            text.background[at + 1] = text.background[at] + score
        known = 0
        for at in range(stop - 1, first - 1, -1):
            known = 0 if text.letters[at] == UNKNOWN else min(known + 1, 255)
            text.room[at] = known
            text.pairs[at] = (text.letters[at] << 2 | text.letters[at + 1] & 3) & CODES - 1
