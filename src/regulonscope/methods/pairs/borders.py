"""Choosing a pair's range of gaps."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regulonscope.core.arrays import Bools, Ints
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.methods.pairs.pairing import Found

CLOSE_MIDDLE_FAR = ((5, 20), (21, 140), (141, 250))  # the paper's starting ranges
ROUNDING = 1e-9  # of a share
_PER_BASE = 1e-9  # of two equally good ranges the narrower wins
_PER_UNIT_OF_T = 0.01  # a shortfall in t, as one in shares

RangeCounts = NDArray[np.int32]  # [least gap, greatest gap]: genes with a pair in that range


class Gaps(NamedTuple):
    """Of one type of pair, in order of gene and gap."""

    gene: Ints
    gap: Ints

    def holders(self, least: int, most: int, genes: int) -> Bools:
        holds = np.zeros(genes, np.bool_)
        holds[self.gene[(least <= self.gap) & (self.gap <= most)]] = True
        return holds


class Counts(NamedTuple):
    positives: RangeCounts
    negatives: RangeCounts
    anchors: RangeCounts  # the seeds and their orthologs, or the positives if there are none
    positive_total: int
    negative_total: int
    anchor_total: int


class Goal(NamedTuple):
    """Bounds on the shares that hold a pair. Within them, Pt - Pc is maximised."""

    least_t: float = -np.inf
    least_positives: float = 0.0
    most_negatives: float = 1.0
    least_anchors: float = 0.0
    most_anchors: float = 1.0
    by_likelihood: bool = False  # maximise the likelihood ratio instead


def gaps_of(found: Found, kept: Bools, max_gap: int) -> Gaps:
    rows, bits = np.flatnonzero(kept), int(max_gap).bit_length()
    keys = np.sort(found.gene[rows] << bits | found.gap[rows])
    return Gaps(keys >> bits, keys & (1 << bits) - 1)


@kernel
def range_counts(gaps: Gaps, chosen: Bools, max_gap: int) -> RangeCounts:
    """A gene counts once in a range: at its last gap there, the one whose next lies beyond it.

    So counts[a, b] = counts[a + 1, b] + the genes with the gap a and no other up to b.
    """
    counts = np.zeros((max_gap + 2, max_gap + 1), np.int32)
    for row in range(len(gaps.gene)):
        gene, gap = gaps.gene[row], gaps.gap[row]
        if chosen[gene]:
            counts[gap, gap] += 1
            if row + 1 < len(gaps.gene) and gaps.gene[row + 1] == gene:
                counts[gap, gaps.gap[row + 1]] -= 1
    for least in range(max_gap, -1, -1):
        these, later, alone = counts[least, least:], counts[least + 1, least:], 0
        for extra in range(len(these)):
            alone += these[extra]
            these[extra] = later[extra] + alone
    return counts[: max_gap + 1]


def best_ranges(counts: Counts, goal: Goal, starts: Ints, lengths: Ints) -> list[tuple[int, int]]:
    """The ranges that meet the goal, best first.

    Borders move from each of `starts`, and from the best place of a range of each length.
    """
    reached = sorted(_reached(counts, goal, starts, lengths), key=lambda each: -each[2])
    return list(dict.fromkeys((least, most) for least, most, merit in reached if merit > -1))


@kernel
def _reached(
    counts: Counts, goal: Goal, starts: Ints, lengths: Ints
) -> list[tuple[int, int, float]]:
    max_gap, reached = len(counts.positives) - 1, []
    for row in range(len(starts) + len(lengths)):
        if row < len(starts):
            least, most = min(starts[row, 0], max_gap), min(starts[row, 1], max_gap)
        else:
            least, most = _slide(counts, goal, min(lengths[row - len(starts)], max_gap + 1))
        reached.append(_move_borders(counts, goal, least, most))
    return reached


@inner_kernel
def t_statistic(pt: float, positives: int, pc: float, negatives: int) -> float:
    """Student's t for holding a pair or not, from the shares that do."""
    squares = positives * pt * (1 - pt) + negatives * pc * (1 - pc)
    variance = squares / (positives + negatives - 2) * (1 / positives + 1 / negatives)
    return float((pt - pc) / np.sqrt(max(variance, ROUNDING**2)))


@inner_kernel
def _slide(counts: Counts, goal: Goal, length: int) -> tuple[int, int]:
    best, place = -np.inf, 0
    for least in range(len(counts.positives) - length + 1):
        merit = _merit(goal, _tally(counts, least, least + length - 1), length)
        if merit > best:
            best, place = merit, least
    return place, place + length - 1


@inner_kernel
def _move_borders(counts: Counts, goal: Goal, least: int, most: int) -> tuple[int, int, float]:
    """Put each border in turn at its best place, until neither moves."""
    best, before = _merit(goal, _tally(counts, least, most), most - least + 1), -np.inf
    while best > before:
        before = best
        for place in range(most + 1):
            merit = _merit(goal, _tally(counts, place, most), most - place + 1)
            if merit > best:
                best, least = merit, place
        for place in range(least, len(counts.positives)):
            merit = _merit(goal, _tally(counts, least, place), place - least + 1)
            if merit > best:
                best, most = merit, place
    return least, most, best


@inner_kernel
def _tally(counts: Counts, least: int, most: int) -> tuple[float, int, float, int, float]:
    return (
        counts.positives[least, most] / counts.positive_total,
        counts.positive_total,
        counts.negatives[least, most] / counts.negative_total,
        counts.negative_total,
        counts.anchors[least, most] / counts.anchor_total,
    )


@inner_kernel
def _merit(goal: Goal, tally: tuple[float, int, float, int, float], length: int) -> float:
    """Above -1 for a range that meets the goal. Below it, the nearer the range comes the higher."""
    pt, positives, pc, negatives, anchors = tally
    shortfall = (
        max(0.0, goal.least_positives - pt)
        + max(0.0, pc - goal.most_negatives)
        + max(0.0, goal.least_anchors - anchors, anchors - goal.most_anchors)
        + max(0.0, goal.least_t - t_statistic(pt, positives, pc, negatives)) * _PER_UNIT_OF_T
    )
    if shortfall > ROUNDING:
        return -2 - shortfall
    merit = pt - pc
    if goal.by_likelihood and pt > pc:
        pooled = (pt * positives + pc * negatives) / (positives + negatives)
        merit = (positives + negatives) * _entropy(pooled)
        merit -= positives * _entropy(pt) + negatives * _entropy(pc)
    return merit - _PER_BASE * length


@inner_kernel
def _entropy(share: float) -> float:
    if share <= 0 or share >= 1:
        return 0.0
    return float(-share * np.log(share) - (1 - share) * np.log1p(-share))
