"""A pair's p-value, from the scores of its column shuffles. Few pairs need them all."""

from functools import cache
from itertools import pairwise

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Floats32, Ints
from regulonscope.core.seeds import generator
from regulonscope.methods.blocksampler.pair_scores import Scoring, best_scores
from regulonscope.methods.blocksampler.rough_scores import coordinates_of, rough_scores

SHUFFLES = 100  # as in the paper
PILOT_SHUFFLES = 8  # a pair that one of these matches is far from any cut-off, and goes no further
_STAGES = (PILOT_SHUFFLES, 32, SHUFFLES)  # shuffles after which hopeless pairs are dropped
_FIRST_SHUFFLES = 4
_LEAST_Z = 4.5  # at looser cut-offs, as a gene list has, a first look drops too few pairs to pay
# The first look errs on the safe side in each of these.
_LEEWAY = 3.2  # standard deviations by which it may misjudge a pair
_MOST_Z = 7.0  # further out, pairs differ too much in their spread
_MOST_SPREAD = 1 / 6  # the shuffles' standard deviation over their mean; 0.19 in real blocks
_SPREAD_PER_DIFFERENCE = 0.8  # of two shuffles, on average; 0.89 for normal scores

_LEAST_SPREAD = 1e-6
_SPREAD_PER_SCALE = np.pi / np.sqrt(6)  # of a Gumbel distribution


class ShuffleTest:
    """A block is given by its first column. The blocks on either side have one width."""

    def __init__(self, scoring: Scoring) -> None:
        self._scoring, self._coordinates = scoring, coordinates_of(scoring)

    def hopeful(self, some: Ints, others: Ints, widths: tuple[int, int], cutoff: float) -> Bools:
        """[some, others]: whether a pair scores enough above a few shuffles to have a chance.

        For p < cutoff a score must lie z standard deviations above the mean of its shuffles. The
        deviation is a nearly fixed share of that mean, which a few shuffles give well enough.
        """
        z = min(_MOST_Z, (-np.log(cutoff) - np.euler_gamma) / _SPREAD_PER_SCALE)
        if z < _LEAST_Z:
            return np.ones((len(some), len(others)), np.bool_)
        orders = _orders(widths, 0, _FIRST_SHUFFLES)
        rough = rough_scores(self._scoring, self._coordinates, (some, others), orders)
        score, shuffled = rough[:, 0], rough[:, 1:]
        mean = shuffled.mean(axis=1, dtype=np.float32)
        difference = np.abs(shuffled[:, 0] - shuffled[:, 1]).mean() / max(mean.mean(), 1)
        share = min(_MOST_SPREAD, _SPREAD_PER_DIFFERENCE * difference)
        hopeful: Bools = score >= mean * np.float32(1 + (z - _LEEWAY) * share)
        return hopeful

    def passing(
        self, first: Ints, second: Ints, widths: tuple[int, int], cutoff: float
    ) -> tuple[Ints, Floats]:
        """The rows of the pairs with p < cutoff, and their p-values."""
        rows, scores = np.arange(len(first)), np.empty((0, len(first)), np.float32)
        for done, due in pairwise((-1, *_STAGES)):
            orders = _orders(widths, done + 1, due)
            scores = np.vstack(
                (scores, best_scores(self._scoring, first[rows], second[rows], *orders))
            )
            hopeful = scores[0] > scores[1 : 1 + PILOT_SHUFFLES].max(axis=0)
            hopeful &= least_p_values(scores[0], scores[1:]) < cutoff
            rows, scores = rows[hopeful], scores.compress(hopeful, axis=1)
        p_values = gumbel_p_values(scores[0], scores[1:])
        return rows[p_values < cutoff], p_values[p_values < cutoff]


def gumbel_p_values(score: Floats32, shuffled: Floats32) -> Floats:
    """P(a shuffle scores as much), by a Gumbel with the mean and variance of [shuffle, pair]."""
    by_pair = np.ascontiguousarray(shuffled.T, np.float64)  # so sums never depend on other pairs
    spread = np.maximum(by_pair.std(axis=1, ddof=1), _LEAST_SPREAD)
    return _gumbel_tail((score - by_pair.mean(axis=1)) / spread)


def least_p_values(score: Floats32, shuffled: Floats32) -> Floats:
    """The least that `gumbel_p_values` can give, whatever the remaining shuffles score.

    If a score lies z standard deviations from the mean of a share f of the shuffles, then by the
    Cauchy-Schwarz inequality it lies at most sqrt((z^2 + 1 - f) / f) from the mean of all.
    """
    share = len(shuffled) / SHUFFLES
    z = (score - shuffled.mean(axis=0)) / np.maximum(shuffled.std(axis=0), _LEAST_SPREAD)
    return _gumbel_tail(np.sqrt((z**2 + 1 - share) / share, dtype=np.float64))


@cache
def column_orders(width: int, role: str) -> Ints:
    """The true order, then SHUFFLES fixed permutations: a p-value depends on its pair alone."""
    orders = np.tile(np.arange(width), (1 + SHUFFLES, 1))
    orders[1:] = generator(width, role).permuted(orders[1:], axis=1)
    return orders


def _orders(widths: tuple[int, int], first: int, last: int) -> tuple[Ints, Ints]:
    chosen = slice(first, last + 1)
    return column_orders(widths[0], "first")[chosen], column_orders(widths[1], "second")[chosen]


def _gumbel_tail(z: Floats) -> Floats:
    """P(z standard deviations above the mean, or more). It is never 0, as its log is a weight."""
    tail: Floats = -np.expm1(-np.exp(-np.clip(z * _SPREAD_PER_SCALE + np.euler_gamma, -50, 500)))
    return tail
