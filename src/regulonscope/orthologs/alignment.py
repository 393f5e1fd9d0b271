"""Gapped alignment scores, by extension from an ungapped segment (Altschul et al. 1997)."""

import numpy as np

from regulonscope.core.arrays import Bytes, Floats, Ints, Sequences
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.core.lanes import (
    LANES,
    Scores,
    each,
    last_lane,
    load,
    maximum,
    running_maximum,
    store,
)
from regulonscope.orthologs.composition import SCALE, adjusted_matrix, compositions
from regulonscope.orthologs.scoring import GAP_EXTEND, GAP_OPEN
from regulonscope.orthologs.segments import Segments

DROP = 65  # paths this far below the best score are given up: BLASTP's 25 bits

_OPEN, _EXTEND, _DROP = SCALE * GAP_OPEN, SCALE * GAP_EXTEND, SCALE * DROP
_DEAD = -10_000  # far below any path that is kept, yet the sum of two fits in 16 bits
_RAMP = (_EXTEND * np.arange(LANES)).astype(np.int16)


def gapped_scores(queries: Sequences, targets: Sequences, segments: Segments) -> Floats:
    """The score of the best local alignment through the middle of each segment."""
    query_shares, target_shares = compositions(queries), compositions(targets)
    middles = segments.query_start + segments.length // 2
    partners = segments.target_start + segments.length // 2
    pairs = np.column_stack((segments.query, segments.target, middles, partners)).tolist()
    scores = [
        _score_through(queries[a], middle, query_shares[a], targets[b], partner, target_shares[b])
        for a, b, middle, partner in pairs
    ]
    return np.array(scores, np.float64) / SCALE


@kernel
def _score_through(
    query: Bytes, middle: int, shares: Floats, target: Bytes, partner: int, target_shares: Floats
) -> int:
    matrix = adjusted_matrix(shares, target_shares)
    before = extend(query[:middle][::-1].copy(), target[:partner][::-1].copy(), matrix)
    return before + extend(query[middle:], target[partner:], matrix)


@kernel
def extend(query: Bytes, target: Bytes, matrix: Ints) -> int:
    """The best score of an alignment that starts where both sequences do and ends anywhere."""
    profile = np.full((len(matrix), 1 + len(target) + 2 * LANES), _DEAD, np.int16)
    _fill_profile(profile, target, matrix)
    rows = np.full((2, 1 + len(query) + profile.shape[1] + LANES), _DEAD, np.int16)
    return _best_in_table(query, profile, len(target), rows[0], rows[1])


@inner_kernel
def _fill_profile(profile: Scores, target: Bytes, matrix: Ints) -> None:
    """[residue, column]: its score against the target's letter there. Column 0 has none."""
    for residue in range(len(matrix)):
        scores, columns = matrix[residue], profile[residue, 1:]
        for column in range(len(target)):
            columns[column] = scores[target[column]]


@inner_kernel
def _best_in_table(
    query: Bytes, profile: Scores, length: int, cells: Scores, gaps_down: Scores
) -> int:
    """A row at a time, over only the columns `first` to `last` that are in reach.

    Cells hold their score less the best so far, which keeps them within 16 bits. Each row lies one
    place left of the last, so that a cell replaces the one diagonally above it.
    """
    origin = len(query) + 1
    best = gain = first = 0
    last = min(length, (_DROP - _OPEN) // _EXTEND)
    for column in range(last + 1):
        cells[origin + column] = -_OPEN - column * _EXTEND if column else 0
    for residue in query:
        origin -= 1
        row, down = cells[origin:], gaps_down[origin:]
        gain, stop = _advance(row, down, profile[residue], first, last, gain)
        best += gain
        first, last = _in_reach(row, first, last, length, gain - _DROP)
        if first > last:
            break
        cells[origin + first - 1] = _DEAD
        for column in range(last + 1, stop, LANES):
            store(row, column, each(_DEAD))
            store(down, column, each(_DEAD))
    return best


@inner_kernel
def _advance(
    row: Scores, down: Scores, scores: Scores, first: int, last: int, gain: int
) -> tuple[int, int]:
    """One row of Gotoh's recurrence. Gives the rise in the best score, and where the row stops.

    down = max(down above, cell above - OPEN) - EXTEND
    ungapped = max(cell diagonally above + score, down)
    cell = max(ungapped, over earlier columns: ungapped there - OPEN - EXTEND * distance)
    """
    ramp, top = load(_RAMP, 0), each(0)
    column, across = first, _DEAD
    while column <= last + 1 or (across >= -_DROP and column + LANES <= len(scores)):
        above = maximum(load(down, column + 1), load(row, column + 1) - each(_OPEN))
        gap = maximum(above - each(_EXTEND + gain), each(_DEAD))
        ungapped = maximum(load(row, column) - each(gain) + load(scores, column), gap)
        opened = maximum(running_maximum(ungapped + ramp) - each(_OPEN), each(across))
        store(down, column, gap)
        store(row, column, maximum(ungapped, opened - ramp))
        top = maximum(top, ungapped)
        column, across = column + LANES, last_lane(opened) - LANES * _EXTEND
    return last_lane(running_maximum(top)), column


@inner_kernel
def _in_reach(row: Scores, first: int, last: int, length: int, least: int) -> tuple[int, int]:
    """The first and last columns that score `least` or more, given those of the row before."""
    last = min(last + 1, length)
    while last < length and row[last + 1] >= least:
        last += 1
    while first <= last and row[first] < least:
        first += 1
    while first <= last and row[last] < least:
        last -= 1
    return first, last
