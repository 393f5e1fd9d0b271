"""Likeness of shape: the cosine between two matrices' departures from flat, p - 1/4 and q - 1/4.

Columns outside the overlap count in the norms: flat flanks cost nothing, a lost half much.
"""

from collections.abc import Sequence

import numpy as np

from regulonscope.core.arrays import Floats, Ints

FLAT = 0.25


def shapes_of(frequencies: Floats, offsets: Ints) -> Floats:
    """The departures from flat of matrices that lie end to end, each scaled to a norm of 1."""
    departures = frequencies - FLAT
    norms = np.sqrt(np.add.reduceat((departures**2).sum(axis=1), offsets[:-1]))
    shapes: Floats = departures / np.repeat(np.maximum(norms, 1e-9), np.diff(offsets))[:, None]
    return shapes


def shape_of(frequencies: Floats) -> Floats:
    return shapes_of(frequencies, np.array([0, len(frequencies)]))


def likenesses(frequencies: Sequence[Floats]) -> Floats:
    """[i, j]: the greatest likeness of each two matrices, over shifts and strands."""
    width = max(map(len, frequencies))
    strands = np.zeros((2, len(frequencies), width, 4))
    for row, matrix in enumerate(frequencies):
        shape = shape_of(matrix)
        strands[:, row, : len(matrix)] = shape, shape[::-1, ::-1]
    best = np.zeros((len(frequencies), len(frequencies)))
    for shift in range(width):
        for ours, theirs in ((0, 0), (0, 1), (1, 0)):
            overlaid = strands[ours, :, shift:], strands[theirs, :, : width - shift]
            best = np.maximum(best, np.tensordot(*overlaid, axes=((1, 2), (1, 2))))
    return np.maximum(best, best.T)


def symmetry(frequencies: Floats) -> float:
    """The likeness of a matrix to its own reverse complement."""
    shape = shape_of(frequencies)
    return float((shape * shape[::-1, ::-1]).sum())
