"""Ungapped local alignment of many pairs of like shape at once, one pair per lane.

A pair's column scores are the cells of a table, which sets column i of the first block against
column j of the second, and against its complement. The table serves all shuffles of the columns.
"""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from regulonscope.core.arrays import Floats32, Ints
from regulonscope.core.kernels import inner_kernel
from regulonscope.core.lanes import LANES, Lanes, each, load, maximum

ORIENTATIONS = 2
AS_GIVEN, FLIPPED = range(ORIENTATIONS)
FEATURES = 8  # numbers that describe a column
_CACHE_LINE = 64  # bytes

# These are flat, as indexing by several axes would take longer than the arithmetic.
Cells = NDArray[Any]  # [i, j, orientation, lane]
Features = Floats32  # [column, feature, lane]


def empty_lanes(count: int, dtype: DTypeLike) -> NDArray[Any]:
    """Room for that many vectors. It starts on a cache line, so that none straddles two."""
    room = np.empty(count * LANES + _CACHE_LINE, dtype)
    return room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][: count * LANES]


def whole_lanes(count: int) -> int:
    """Room for that many pairs, as their scores are stored LANES at a time."""
    return count + -count % LANES


@inner_kernel
def cell_at(i: int, j: int, orientation: int, columns: int) -> int:
    return ((i * columns + j) * ORIENTATIONS + orientation) * LANES


@inner_kernel
def feature_of(features: Features, column: int, feature: int) -> Lanes:
    return load(features, (column * FEATURES + feature) * LANES)


@inner_kernel
def local_scores(cells: Cells, first_order: Ints, second_order: Ints) -> Lanes:
    """The greatest A(i, j) = max(0, A(i - 1, j - 1) + S(i, j)), with the columns in these orders.

    The flipped second block is its complement, read from the last column back.
    """
    rows, columns = len(first_order), len(second_order)
    best = zero = each(cells.dtype.type(0))
    for shift in range(1 - columns, rows):
        as_given = flipped = zero
        for i in range(max(shift, 0), min(rows, columns + shift)):
            # Unsigned indices spare the check for negative ones.
            ours, theirs = first_order[np.uint64(i)], second_order[np.uint64(i - shift)]
            mirrored = second_order[np.uint64(columns - 1 - (i - shift))]
            as_given += load(cells, cell_at(ours, theirs, AS_GIVEN, columns))
            flipped += load(cells, cell_at(ours, mirrored, FLIPPED, columns))
            as_given, flipped = maximum(as_given, zero), maximum(flipped, zero)
            best = maximum(best, maximum(as_given, flipped))
    return best


@inner_kernel
def gather(values: Floats32, first_columns: Ints, width: int, features: Features) -> None:
    """Copy the [column, feature] of the first LANES blocks. Spare lanes repeat the last block."""
    for column in range(width):
        for lane in range(LANES):
            own = np.uint64(first_columns[min(lane, len(first_columns) - 1)] + column)
            for feature in range(FEATURES):
                at = np.uint64((column * FEATURES + feature) * LANES + lane)
                features[at] = values[own, feature]
