"""The scores and alignments of pairs of blocks. A block is given by its first column."""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Floats32, Ints
from regulonscope.core.kernels import kernel
from regulonscope.methods.blocksampler.cells import (
    LANES,
    ORIENTATIONS,
    Cells,
    Paths,
    by_lane,
    diagonals,
    empty_cells,
    follow_paths,
)

_VECTOR = 32  # lanes
_LOGS = 4 * LANES  # where they start in a row of `by_lane`


class Scoring(NamedTuple):
    columns: Floats32  # of all blocks end to end: four base frequencies, and then their logs
    match: np.float32  # the paper's T
    penalty: np.float32


def best_scores(
    scoring: Scoring, first: Ints, second: Ints, first_orders: Ints, second_orders: Ints
) -> Floats32:
    """[order, pair]: the best local score, in either orientation, with the columns so ordered."""
    widths = first_orders.shape[1], second_orders.shape[1]
    paths, cells = diagonals(first_orders, second_orders), empty_cells(*widths, np.float32)
    scores = np.empty((len(paths), len(first)), np.float32)
    for begin in range(0, len(first), LANES):
        _fill_cells(scoring, first[begin:], second[begin:], widths, cells)
        left = len(first) - begin
        follow_paths(cells, paths, scores, begin, min(LANES, left + -left % _VECTOR))
    return scores


def best_alignments(scoring: Scoring, first: Ints, second: Ints, rows: int, columns: int) -> Ints:
    """[pair, 3]: whether the best alignment flips the second block, its shift, and its length.

    Column j of the second block, counted after any flip, lies under the first's j + shift.
    """
    (path,) = diagonals(np.arange(rows)[None], np.arange(columns)[None])
    cells = empty_cells(rows, columns, np.float32)
    last, length = np.zeros((2, len(first)), np.int64)
    for pair in range(len(first)):
        if pair % LANES == 0:
            _fill_cells(scoring, first[pair:], second[pair:], (rows, columns), cells)
        last[pair], length[pair] = _best_stretch(cells, path, pair % LANES)
    i, j, flipped = np.unravel_index(last, (rows, columns, ORIENTATIONS))
    return np.column_stack((flipped, i - np.where(flipped, columns - 1 - j, j), length))


@kernel
def _fill_cells(
    scoring: Scoring, first: Ints, second: Ints, widths: tuple[int, int], cells: Cells
) -> None:
    """S(i, j) = max(T - sum over bases of (p - q) * (ln p - ln q), -penalty), for LANES pairs."""
    rows, columns = widths
    ours, theirs = by_lane(scoring.columns, first, rows), by_lane(scoring.columns, second, columns)
    match, floor, flat = scoring.match, -scoring.penalty, cells.ravel()
    for i in range(rows):
        for j in range(columns):
            p, q, both = ours[i], theirs[j], flat[(i * columns + j) * ORIENTATIONS * LANES :]
            for lane in range(LANES):
                as_given = flipped = match
                for base in range(4):
                    own, complement = base * LANES + lane, (3 - base) * LANES + lane
                    p_base, log_p = p[own], p[_LOGS + own]
                    as_given -= (p_base - q[own]) * (log_p - q[_LOGS + own])
                    flipped -= (p_base - q[complement]) * (log_p - q[_LOGS + complement])
                both[lane] = as_given if as_given > floor else floor
                both[LANES + lane] = flipped if flipped > floor else floor


@kernel
def _best_stretch(cells: Cells, path: Paths, lane: int) -> tuple[int, int]:
    """The last cell and the length of the stretch of the path that has the greatest sum."""
    best, found, running, length = 0.0, (0, 0), 0.0, 0
    for step in range(len(path)):
        running, length = running + cells[path[step], lane], length + 1
        if running <= 0:
            running, length = 0.0, 0
        elif running > best:
            best, found = running, (int(np.int64(path[step])), length)
    return found
