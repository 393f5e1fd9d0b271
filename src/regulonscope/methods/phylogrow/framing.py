"""Fitting a motif's width and symmetry.

A frame is judged by how well the other loci predict each locus's letters in it. A column that
only one locus's orthologs agree on therefore gains nothing.
"""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.core.kernels import kernel
from regulonscope.methods.phylogrow.model import ASYMMETRIC, PALINDROME, PSEUDOCOUNT

FLANK = 6  # columns that a motif can gain on each side in one round
MIN_WIDTH, MAX_WIDTH = 12, 28
MIN_BOX, MAX_BOX = 6, 11
MIN_PERIOD, MAX_PERIOD = 7, 13
MIN_REPEATED = 4  # columns that a direct repeat must repeat
COLUMN_COST = 0.02  # nats per count
EITHER_STRAND = 0.7  # nats per count: what other frames gain by each site's choice of strand
MAX_AXIS_SHIFT = 16  # half-columns


class Frame(NamedTuple):
    gain: float
    first: int
    stop: int
    symmetry: int


def best_frame(counts: Floats, symmetry: int, background: Floats, any_symmetry: bool) -> Frame:
    """`counts` is [locus, column, base] with flanks, and with no symmetry applied."""
    columns = np.ascontiguousarray(counts.transpose(1, 0, 2))
    pooled = counts.sum(axis=0)
    departures = pooled / np.maximum(pooled.sum(axis=1, keepdims=True), 1e-9) - background
    depth = pooled[len(pooled) // 2].sum()
    cost = COLUMN_COST * depth
    alone = _tied_gains(columns, np.zeros_like(columns), background) - cost
    frames = [Frame(-np.inf, FLANK, len(pooled) - FLANK, symmetry)]
    if any_symmetry or symmetry == ASYMMETRIC:
        frames.append(_asymmetric_frame(alone, MIN_WIDTH, MAX_WIDTH))
    if any_symmetry or symmetry == PALINDROME:
        axis = len(pooled) - 1 if symmetry == PALINDROME else _likeliest_axis(departures)
        first = max(0, axis - len(pooled) + 1)
        left = columns[first : axis // 2 + 1]
        right = np.ascontiguousarray(columns[axis - axis // 2 : axis - first + 1][::-1, :, ::-1])
        frame = _palindromic_frame(_tied_gains(left, right, background) - 2 * cost, axis)
        frames.append(frame._replace(gain=frame.gain + EITHER_STRAND * depth))
    if any_symmetry or symmetry > 0:
        period = symmetry if symmetry > 0 else _likeliest_period(departures)
        paired = _tied_gains(columns[:-period], columns[period:], background) - 2 * cost
        frames.append(_repeating_frame(alone, paired, period))
    return max(frames, key=lambda frame: frame.gain)


def best_box(counts: Floats, background: Floats) -> Frame:
    """The same for one of two boxes."""
    columns = np.ascontiguousarray(counts.transpose(1, 0, 2))
    cost = COLUMN_COST * columns[len(columns) // 2].sum()
    gains = _tied_gains(columns, np.zeros_like(columns), background) - cost
    return _asymmetric_frame(gains, MIN_BOX, MAX_BOX)


@kernel
def _tied_gains(first: Floats, second: Floats, background: Floats) -> Floats:
    """Per pair of [locus, base] columns: the sum of counts * ln(other loci's f / background)."""
    gains, pooled = np.zeros(len(first)), np.empty(4)
    for column in range(len(first)):
        tied = first[column] + second[column]
        for base in range(4):
            pooled[base] = tied[:, base].sum()
        depth = pooled.sum() + PSEUDOCOUNT
        for own in tied:
            others = depth - own.sum()
            for base in range(4):
                if own[base] > 0:
                    rest = max(pooled[base] - own[base], 0.0) / background[base]
                    gains[column] += own[base] * np.log((rest + PSEUDOCOUNT) / others)
    return gains


@kernel
def _asymmetric_frame(gains: Floats, least: int, most: int) -> Frame:
    best = Frame(-np.inf, 0, 0, 0)
    for first in range(len(gains)):
        for stop in range(first + least, min(first + most, len(gains)) + 1):
            if gains[first:stop].sum() > best.gain:
                best = Frame(gains[first:stop].sum(), first, stop, ASYMMETRIC)
    return best


@kernel
def _palindromic_frame(gains: Floats, axis: int) -> Frame:
    """Column i mirrors column axis - i. `gains` are those of the left half, ending at the axis."""
    best, total = Frame(-np.inf, 0, 0, 0), 0.0
    for outwards in range(len(gains)):
        first = axis // 2 - outwards
        width = axis - 2 * first + 1
        total += gains[-1 - outwards] / (2 if width == 1 else 1)
        if MIN_WIDTH <= width <= MAX_WIDTH and total > best.gain:
            best = Frame(total, first, first + width, PALINDROME)
    return best


@kernel
def _repeating_frame(alone: Floats, paired: Floats, period: int) -> Frame:
    """Two boxes a period apart, and the columns between them."""
    best = Frame(-np.inf, 0, 0, 0)
    for first in range(len(paired)):
        for box in range(
            max(MIN_REPEATED, MIN_WIDTH - period), min(period, len(paired) - first) + 1
        ):
            gain = paired[first : first + box].sum() + alone[first + box : first + period].sum()
            if gain > best.gain:
                best = Frame(gain, first, first + period + box, period)
    return best


@kernel
def _likeliest_axis(departures: Floats) -> int:
    width = len(departures)
    best, best_agreement = width - 1, -np.inf
    for axis in range(
        max(width - 1 - MAX_AXIS_SHIFT, 0), min(width + MAX_AXIS_SHIFT, 2 * width - 1)
    ):
        agreement = 0.0
        for column in range(max(0, axis - width + 1), (axis + 1) // 2):
            for base in range(4):
                agreement += departures[column, base] * departures[axis - column, 3 - base]
        if agreement > best_agreement:
            best, best_agreement = axis, agreement
    return best


def _likeliest_period(departures: Floats) -> int:
    periods = range(MIN_PERIOD, MAX_PERIOD + 1)
    return max(periods, key=lambda period: np.vdot(departures[period:], departures[:-period]))
