"""Likeness of shape: the cosine between two matrices' departures from flat, p - 1/4 and q - 1/4.

Columns outside the overlap count in the norms: flat flanks cost nothing, a lost half much.
"""

from collections.abc import Sequence

import numpy as np

from regulonscope.core.arrays import Floats

_FLAT = 0.25


def likenesses(frequencies: Sequence[Floats]) -> Floats:
    """[i, j]: the greatest likeness of each two matrices, over shifts and strands."""
    width = max(map(len, frequencies))
    strands = np.zeros((2, len(frequencies), width, 4))
    for row, matrix in enumerate(frequencies):
        shape = _shape_of(matrix)
        strands[:, row, : len(matrix)] = shape, shape[::-1, ::-1]
    best = np.zeros((len(frequencies), len(frequencies)))
    for shift in range(width):
        for ours, theirs in ((0, 0), (0, 1), (1, 0)):
            overlaid = strands[ours, :, shift:], strands[theirs, :, : width - shift]
            best = np.maximum(best, np.tensordot(*overlaid, axes=((1, 2), (1, 2))))
    return np.maximum(best, best.T)


def symmetry(frequencies: Floats) -> float:
    """The likeness of a matrix to its own reverse complement."""
    shape = _shape_of(frequencies)
    return float((shape * shape[::-1, ::-1]).sum())


def _shape_of(frequencies: Floats) -> Floats:
    departures = frequencies - _FLAT
    return departures / max(float(np.linalg.norm(departures)), 1e-9)
