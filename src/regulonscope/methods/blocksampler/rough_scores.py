"""The scores of some blocks against all of some others, in 16-bit integers: a quick first look."""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Floats32, Ints
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.core.lanes import LANES, Lanes, Scores, each, maximum, store, truncated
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
from regulonscope.methods.blocksampler.pair_scores import Scoring

_FULL_SCORE = 30_000  # units, for a match in every column
_LEAST_SCORE = np.iinfo(np.int16).min
# Two columns differ along three orthonormal axes. The complement keeps the first, A + T - C - G,
# and negates the others, A - T and C - G.
_AXES = np.array([[1, -1, -1, 1], [2**0.5, 0, 0, -(2**0.5)], [0, 2**0.5, -(2**0.5), 0]]) / 2
_LOGS, _PRODUCT = 3, 6  # where they start among a column's coordinates


class _Units(NamedTuple):
    per_nat: np.float32
    match: np.float32  # the score of equal columns
    floor: np.float32  # the least score of two columns


def coordinates_of(scoring: Scoring) -> Floats32:
    """[column, feature]: p along the axes, ln p likewise, their product, and one to spare."""
    along, logs = scoring.columns[:, :4] @ _AXES.T, scoring.columns[:, 4:] @ _AXES.T
    product = (along * logs).sum(axis=1)
    return np.column_stack((along, logs, product, np.zeros_like(product))).astype(np.float32)


def rough_scores(
    scoring: Scoring, coordinates: Floats32, blocks: tuple[Ints, Ints], orders: tuple[Ints, Ints]
) -> Scores:
    """[first, order, second]: `best_scores` in some unit, right to within one unit a column."""
    if len(blocks[0]) > len(blocks[1]):  # the more numerous fill the lanes
        return rough_scores(scoring, coordinates, blocks[::-1], orders[::-1]).transpose()
    rows, columns = orders[0].shape[1], orders[1].shape[1]
    per_nat = np.float32(_FULL_SCORE / (scoring.match * min(rows, columns)))
    floor = np.float32(np.maximum(-scoring.penalty * per_nat, _LEAST_SCORE))
    units = _Units(per_nat, scoring.match * per_nat, floor)
    ours = per_nat * coordinates[blocks[0][:, None] + np.arange(rows)]
    theirs = empty_lanes(columns * FEATURES, np.float32)
    cells = empty_lanes(rows * columns * ORIENTATIONS, np.int16)
    scores = np.empty((len(ours), len(orders[0]), whole_lanes(len(blocks[1]))), np.int16)
    _score_all(ours, coordinates, blocks[1], orders, units, (theirs, cells), scores)
    return scores[..., : len(blocks[1])]


@kernel
def _score_all(
    ours: Floats32,
    coordinates: Floats32,
    others: Ints,
    orders: tuple[Ints, Ints],
    units: _Units,
    scratch: tuple[Features, Cells],
    scores: Scores,
) -> None:
    (theirs, cells), columns = scratch, orders[1].shape[1]
    for begin in range(0, len(others), LANES):
        gather(coordinates, others[begin:], columns, theirs)
        for block in range(len(ours)):
            _fill_cells(ours[block], theirs, columns, units, cells)
            for order in range(scores.shape[1]):
                best = local_scores(cells, orders[0][order], orders[1][order])
                store(scores[block, order], begin, best)


@inner_kernel
def _fill_cells(
    ours: Floats32, theirs: Features, columns: int, units: _Units, cells: Cells
) -> None:
    """(p - q) . (ln p - ln q) = p . ln p + q . ln q - p . ln q - ln p . q, along the three axes.

    `ours` is one block, in units. `theirs` are LANES blocks, in nats.
    """
    floor = each(units.floor)
    for j in range(columns):
        their_product = each(units.per_nat) * feature_of(theirs, j, _PRODUCT)
        for i in range(len(ours)):
            p = ours[i]
            kept = each(units.match - p[_PRODUCT]) - their_product + _cross_terms(p, theirs, j, 0)
            negated = _cross_terms(p, theirs, j, 1) + _cross_terms(p, theirs, j, 2)
            as_given, flipped = maximum(kept + negated, floor), maximum(kept - negated, floor)
            store(cells, cell_at(i, j, AS_GIVEN, columns), truncated(as_given))
            store(cells, cell_at(i, j, FLIPPED, columns), truncated(flipped))


@inner_kernel
def _cross_terms(p: Floats32, theirs: Features, j: int, axis: int) -> Lanes:
    """p * ln q + ln p * q, along one axis."""
    q, log_q = feature_of(theirs, j, axis), feature_of(theirs, j, _LOGS + axis)
    return each(p[axis]) * log_q + each(p[_LOGS + axis]) * q
