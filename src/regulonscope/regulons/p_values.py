"""How often a window of background scores as well as a site does."""

from functools import cache

import numpy as np

from regulonscope.core.arrays import Bytes, Floats
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.core.seeds import generator
from regulonscope.promoters.background import NO_CONTEXT, log_chain

# Windows are drawn from the matrix raised to these powers, which spans weak to perfect sites.
_POWERS = np.array([0.25, 0.6, 1.0, 2.0])
_DRAWS_PER_POWER = 2500


class ScoreTail:
    """P(score >= s) under a genome's Markov background, by importance sampling.

    A score holds the background's own context-dependent term, so no sum over independent columns
    gives its distribution. With several gaps, the chances of each are added.
    """

    def __init__(self, frequencies: Floats, gap_shares: Floats, transitions: Floats) -> None:
        width, plain = len(frequencies), transitions[NO_CONTEXT]
        proposals = plain * (frequencies / plain) ** _POWERS[:, None, None]
        totals = proposals.sum(axis=2, keepdims=True)
        windows = _draw(np.cumsum(proposals / totals, axis=2), _uniform(width))
        log_null = log_chain(windows, transitions)
        scores = _sums(np.log(frequencies), windows) - log_null
        # A proposal draws a window with the chance P(window | plain) * odds^power / its totals.
        log_odds = _sums(np.log(frequencies / plain), windows)
        tilts = np.exp(_POWERS[:, None] * log_odds - np.log(totals).sum(axis=1))
        weights = np.exp(log_odds - scores) / tilts.sum(axis=0) / _DRAWS_PER_POWER

        order = np.argsort(scores)
        self._scores, self._tail = scores[order], np.cumsum(weights[order[::-1]])[::-1]
        self._log_gap_shares = np.log(gap_shares[gap_shares > 0])

    def p_values(self, scores: Floats) -> Floats:
        of_blocks = scores[:, None] - self._log_gap_shares
        # A likelihood ratio reaches e^s with a chance of at most e^-s.
        tails = np.minimum(np.interp(of_blocks, self._scores, self._tail), np.exp(-of_blocks))
        p_values: Floats = np.minimum(tails.sum(axis=1), 1)
        return p_values

    def least_score(self, p_value: float) -> float:
        """About the lowest score whose p-value is no more than this."""
        scores = self._scores[:: len(self._scores) // 500]
        return float(np.interp(-np.log(p_value), -np.log(self.p_values(scores)), scores))


@cache
def _uniform(width: int) -> Floats:
    """[column, draw]"""
    return generator(0, "score tail").random((len(_POWERS) * _DRAWS_PER_POWER, width)).T.copy()


@kernel
def _draw(cumulated: Floats, uniform: Floats) -> Bytes:
    """[column, draw]: windows, as many from each of the [power, column, base] proposals."""
    windows = np.empty(uniform.shape, np.uint8)
    for column in range(len(windows)):
        for power in range(len(cumulated)):
            a, c, g, _ = cumulated[power, column]
            first = power * _DRAWS_PER_POWER
            bases, chosen = windows[column, first:], uniform[column, first:]
            for draw in range(_DRAWS_PER_POWER):
                bases[draw] = (chosen[draw] > a) + (chosen[draw] > c) + (chosen[draw] > g)
    return windows


@kernel
def _sums(values: Floats, windows: Bytes) -> Floats:
    """Per window: the sum over columns of values[column, base]."""
    sums = np.zeros(windows.shape[1])
    for column in range(len(windows)):
        a, c, g, t = values[column]
        for draw in range(windows.shape[1]):
            sums[draw] += _pick(windows[column, draw], a, c, g, t)
    return sums


@inner_kernel
def _pick(base: int, a: float, c: float, g: float, t: float) -> float:
    """Unlike indexing, this vectorises."""
    return (t if base & 1 else g) if base & 2 else (c if base & 1 else a)


def q_values(p_values: Floats, tests: int) -> Floats:
    """Benjamini and Hochberg's, for the least of that many tests' p-values."""
    order = np.argsort(p_values, kind="stable")
    rates = p_values[order] * tests / np.arange(1, len(order) + 1)
    result = np.empty(len(order))
    result[order] = np.minimum(np.minimum.accumulate(rates[::-1])[::-1], 1)
    return result
