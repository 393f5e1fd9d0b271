from itertools import product

import numpy as np
from scipy.stats import false_discovery_control

from regulonscope.promoters.background import NO_CONTEXT, log_background
from regulonscope.regulons.p_values import ScoreTail, q_values


def test_p_values_match_those_of_all_words_counted_out():
    rng, width = np.random.default_rng(3), 9
    frequencies = 0.9 * rng.dirichlet([0.3] * 4, width) + 0.025
    transitions = rng.dirichlet([12] * 4, NO_CONTEXT + 1)
    words = np.array(list(product(range(4), repeat=width)), np.uint8)
    gc = np.full(words.size, transitions[NO_CONTEXT, 1:3].sum())
    null = log_background(words.ravel(), width * np.arange(len(words) + 1), transitions, gc)
    null = null.reshape(words.shape).sum(axis=1)
    scores = np.log(frequencies)[np.arange(width), words].sum(axis=1) - null
    thresholds = np.quantile(scores, [0.99, 0.999, 0.9998])
    exact = [np.exp(null[scores >= threshold]).sum() for threshold in thresholds]

    tail = ScoreTail(frequencies, np.ones(1), transitions)

    np.testing.assert_allclose(tail.p_values(thresholds), exact, rtol=0.15)
    assert abs(tail.least_score(exact[1]) - thresholds[1]) < 0.2


def test_each_gap_adds_its_chance_of_making_up_for_its_rarity():
    rng = np.random.default_rng(3)
    frequencies, transitions = rng.dirichlet([0.5] * 4, 12), rng.dirichlet([12] * 4, NO_CONTEXT + 1)
    block = ScoreTail(frequencies, np.ones(1), transitions)
    gapped = ScoreTail(frequencies, np.array([0, 0.75, 0, 0.25]), transitions)
    scores = np.array([2.0, 4.0])
    expected = block.p_values(scores - np.log(0.75)) + block.p_values(scores - np.log(0.25))
    np.testing.assert_allclose(gapped.p_values(scores), expected)


def test_q_values_are_those_of_scipy_when_the_untold_tests_fail():
    p_values = np.random.default_rng(0).uniform(0, 1e-3, 20) ** 1.5
    expected = false_discovery_control(np.append(p_values, np.ones(980)))[:20]
    np.testing.assert_allclose(q_values(p_values, 1000), expected)
