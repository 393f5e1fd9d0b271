import numpy as np
import pytest
from scipy.special import logsumexp, softmax
from scipy.stats import chisquare

from regulonscope.methods.phyloclus.log_weights import choose, log_sum

WEIGHTS = 900 + np.array([0.5, -np.inf, 2, -60, 1, -1])  # their exponentials overflow


def test_the_sum_is_scipy_s():
    assert log_sum(WEIGHTS) == pytest.approx(logsumexp(WEIGHTS), abs=1e-12)


def test_a_choice_is_in_proportion_to_the_weights_or_else_the_heaviest():
    rng, shares = np.random.default_rng(1), softmax(WEIGHTS)
    drawn = np.bincount([choose(WEIGHTS, False, rng) for _ in range(2000)], minlength=len(WEIGHTS))
    likely = shares > 1e-9
    assert not drawn[~likely].any()
    assert chisquare(drawn[likely], 2000 * shares[likely]).pvalue > 0.01
    assert choose(WEIGHTS, True, rng) == 2
