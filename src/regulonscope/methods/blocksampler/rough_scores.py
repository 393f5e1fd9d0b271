"""The scores of some blocks against all of some others, in 16-bit integers: a quick first look."""

import numpy as np
from numpy.typing import NDArray

from regulonscope.core.arrays import Floats32, Ints
from regulonscope.core.kernels import kernel
from regulonscope.methods.blocksampler.cells import (
    BARRIER,
    LANES,
    ORIENTATIONS,
    Cells,
    Paths,
    by_lane,
    diagonals,
    empty_cells,
    follow_paths,
)
from regulonscope.methods.blocksampler.pair_scores import Scoring

_FULL_SCORE = 30_000  # units, for a match in every column
# Two columns differ along three orthonormal axes. The complement keeps the first, A + T - C - G,
# and negates the others, A - T and C - G.
_AXES = np.array([[1, -1, -1, 1], [2**0.5, 0, 0, -(2**0.5)], [0, 2**0.5, -(2**0.5), 0]]) / 2


def coordinates_of(scoring: Scoring) -> Floats32:
    """[column, feature]: p along the axes, ln p likewise, their product, and one to spare."""
    along, logs = scoring.columns[:, :4] @ _AXES.T, scoring.columns[:, 4:] @ _AXES.T
    product = (along * logs).sum(axis=1)
    return np.column_stack((along, logs, product, np.zeros_like(product))).astype(np.float32)


def rough_scores(
    scoring: Scoring, coordinates: Floats32, blocks: tuple[Ints, Ints], orders: tuple[Ints, Ints]
) -> NDArray[np.int16]:
    """[first, order, second]: `best_scores` in some unit, right to within one unit a column."""
    if len(blocks[0]) > len(blocks[1]):  # the more numerous fill the lanes
        return rough_scores(scoring, coordinates, blocks[::-1], orders[::-1]).transpose()
    rows, columns = orders[0].shape[1], orders[1].shape[1]
    per_nat = np.float32(_FULL_SCORE / (scoring.match * min(rows, columns)))
    limits = scoring.match * per_nat, np.float32(np.maximum(-scoring.penalty * per_nat, BARRIER))
    ours = per_nat * coordinates[blocks[0][:, None] + np.arange(rows)]
    paths, cells = diagonals(*orders), empty_cells(rows, columns, np.int16)
    scores = np.empty((len(ours), len(paths), len(blocks[1])), np.int16)
    for begin in range(0, len(blocks[1]), LANES):
        theirs = by_lane(coordinates, blocks[1][begin:], columns)
        _score_lanes(ours, theirs, (per_nat, *limits), cells, paths, scores, begin)
    return scores


@kernel
def _score_lanes(
    ours: Floats32,
    theirs: Floats32,
    units: tuple[np.float32, np.float32, np.float32],
    cells: Cells,
    paths: Paths,
    scores: NDArray[np.int16],
    begin: int,
) -> None:
    """(p - q) . (ln p - ln q) = p . ln p + q . ln q - p . ln q - ln p . q, along the three axes.

    `ours` are in units, and `theirs` in nats.
    """
    (per_nat, match, floor), flat = units, cells.ravel()
    for block in range(len(ours)):
        for j in range(len(theirs)):
            for i in range(ours.shape[1]):
                p = ours[block, i]
                p0, p1, p2, log_p0, log_p1, log_p2, own = p[0], p[1], p[2], p[3], p[4], p[5], p[6]
                q, both = theirs[j], flat[(i * len(theirs) + j) * ORIENTATIONS * LANES :]
                for lane in range(LANES):
                    kept = match - own - per_nat * q[6 * LANES + lane]
                    kept += p0 * q[3 * LANES + lane] + log_p0 * q[lane]
                    negated = p1 * q[4 * LANES + lane] + log_p1 * q[LANES + lane]
                    negated += p2 * q[5 * LANES + lane] + log_p2 * q[2 * LANES + lane]
                    as_given, flipped = kept + negated, kept - negated
                    both[lane] = np.int32(as_given if as_given > floor else floor)
                    both[LANES + lane] = np.int32(flipped if flipped > floor else floor)
        follow_paths(cells, paths, scores[block], begin, LANES)
