"""Ungapped local alignment of many pairs of like shape at once, one pair per SIMD lane.

A pair's column scores are the cells of a table. Cell (i * columns + j) * 2 sets column i of the
first block against column j of the second, and the next cell against its complement. The table
serves all shuffles of the columns, each of which is a different path through it.
"""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from regulonscope.core.arrays import Ints
from regulonscope.core.kernels import kernel

LANES = 128
ORIENTATIONS = 2
FEATURES = 8  # numbers that describe a column
BARRIER = -32_768  # the last cell's score, which no alignment crosses
_STRIDE = 4  # cells that are added while the running scores stay in registers
_CACHE_LINE = 64  # bytes

Paths = NDArray[np.uint32]
Cells = NDArray[Any]  # [cell, lane]


def empty_cells(rows: int, columns: int, dtype: DTypeLike) -> Cells:
    """They start on a cache line, so that no vector straddles two."""
    size = (rows * columns * ORIENTATIONS + 1) * LANES
    room = np.empty(size + _CACHE_LINE, dtype)
    cells = room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][:size].reshape(-1, LANES)
    cells[-1] = BARRIER
    return cells


@kernel
def diagonals(first_orders: Ints, second_orders: Ints) -> Paths:
    """[order, step]: the cells of one diagonal after another, with the barrier between them.

    Row k of the orders is one permutation of each block's columns.
    """
    rows, columns = first_orders.shape[1], second_orders.shape[1]
    barrier = rows * columns * ORIENTATIONS
    steps = barrier + (rows + columns - 1) * ORIENTATIONS
    paths = np.full((len(first_orders), steps + -steps % _STRIDE), barrier, np.uint32)
    for order in range(len(paths)):
        step = 0
        for flipped in range(ORIENTATIONS):
            for shift in range(1 - columns, rows):
                for i in range(max(shift, 0), min(rows, columns + shift)):
                    j = columns - 1 - (i - shift) if flipped else i - shift
                    cell = first_orders[order, i] * columns + second_orders[order, j]
                    paths[order, step] = cell * ORIENTATIONS + flipped
                    step += 1
                step += 1
    return paths


@kernel
def follow_paths(cells: Cells, paths: Paths, scores: NDArray[Any], begin: int, lanes: int) -> None:
    """Along a path, A(step) = max(0, A(step - 1) + S(cell)).

    The greatest A of each path and lane goes to `scores[path, begin + lane]`. The lanes are
    quickest if their number is a constant.
    """
    number, pairs = cells.dtype.type, min(LANES, scores.shape[1] - begin)
    flat = cells.ravel()
    all_running, all_best = np.zeros(LANES, cells.dtype), np.zeros(LANES, cells.dtype)
    for order in range(len(paths)):
        path = paths[order]
        for step in range(0, len(path), _STRIDE):
            stride = path[step], path[step + 1], path[step + 2], path[step + 3]
            for lane in range(lanes):
                running, best = all_running[lane], all_best[lane]
                for cell in stride:
                    running = number(running + flat[np.int64(cell) * LANES + lane])
                    running = running if running > 0 else number(0)
                    best = running if running > best else best
                all_running[lane], all_best[lane] = running, best
        for lane in range(pairs):
            scores[order, begin + lane], all_best[lane] = all_best[lane], 0


@kernel
def by_lane(values: NDArray[np.float32], first_columns: Ints, width: int) -> NDArray[np.float32]:
    """[column, k * LANES + lane], from the [column, k] of the first LANES of these blocks.

    The rows are flat, as only fixed strides are vectorised. Spare lanes repeat the last block.
    """
    lanes = np.empty((width, FEATURES * LANES), np.float32)
    for column in range(width):
        row = lanes[column]
        for lane in range(LANES):
            at = np.uint64(first_columns[min(lane, len(first_columns) - 1)] + column)
            for k in range(FEATURES):
                row[k * LANES + lane] = values[at, k]
    return lanes
