"""How often a window of background scores as well as a site does."""

from functools import cache

import numpy as np

from regulonscope.core.arrays import Bytes, Floats
from regulonscope.core.kernels import kernel
from regulonscope.core.seeds import generator
from regulonscope.promoters.background import NO_CONTEXT, log_background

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
        proposals /= proposals.sum(axis=2, keepdims=True)
        windows, log_drawn, log_site = _draw(proposals, np.log(frequencies), _uniform(width))

        offsets = width * np.arange(len(windows) + 1)
        gc = np.full(windows.size, plain[1:3].sum())
        per_letter = log_background(windows.ravel(), offsets, transitions, gc)
        log_null = per_letter.reshape(windows.shape).sum(axis=1, dtype=np.float64)
        scores = log_site - log_null

        order = np.argsort(scores, kind="stable")
        weights = np.exp(log_null - log_drawn)[order] / _DRAWS_PER_POWER
        self._scores, self._tail = scores[order], np.cumsum(weights[::-1])[::-1]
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
    return generator(0, "score tail").random((len(_POWERS) * _DRAWS_PER_POWER, width))


@kernel
def _draw(proposals: Floats, logs: Floats, uniform: Floats) -> tuple[Bytes, Floats, Floats]:
    """Windows, in equal numbers from each of the [power, column, base] proposals.

    With each come ln of the sum of its probabilities under all proposals, and its sum of `logs`.
    """
    windows, chances = np.empty(uniform.shape, np.uint8), np.empty(len(proposals))
    log_drawn, log_site = np.empty(len(uniform)), np.zeros(len(uniform))
    for draw in range(len(uniform)):
        power, chances[:] = draw // _DRAWS_PER_POWER, 1
        for column in range(len(logs)):
            base, below = 0, 0.0
            for passed in range(3):
                below += proposals[power, column, passed]
                base += uniform[draw, column] > below
            windows[draw, column] = base
            log_site[draw] += logs[column, base]
            for other in range(len(proposals)):
                chances[other] *= proposals[other, column, base]
        log_drawn[draw] = np.log(chances.sum())
    return windows, log_drawn, log_site


def q_values(p_values: Floats, tests: int) -> Floats:
    """Benjamini and Hochberg's, for the least of that many tests' p-values."""
    order = np.argsort(p_values, kind="stable")
    rates = p_values[order] * tests / np.arange(1, len(order) + 1)
    result = np.empty(len(order))
    result[order] = np.minimum(np.minimum.accumulate(rates[::-1])[::-1], 1)
    return result
