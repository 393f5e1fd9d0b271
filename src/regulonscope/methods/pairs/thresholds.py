"""The two thresholds of a matrix that lie above the floor."""

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.core.seeds import generator
from regulonscope.methods.pairs.factors import Factor
from regulonscope.methods.pairs.match import similarities, weights_of

_SAMPLED_SITES = 5000


def strict_threshold(factor: Factor, kept: float, least_core: float, floor: float) -> float:
    """The highest that keeps this share of sites sampled from the matrix, or else the floor."""
    # A property of the matrix alone, and so not drawn from the run's seed.
    chances = generator(0, "sampled sites").random((_SAMPLED_SITES, factor.width))
    passed = (chances > bound for bound in factor.frequencies.cumsum(axis=1).T[:-1])
    letters = np.sum(list(passed), axis=0, dtype=np.uint8)
    starts = np.arange(_SAMPLED_SITES) * factor.width
    scores = similarities(letters.ravel(), starts, *weights_of(factor), least_core)
    return max(floor, float(np.quantile(scores, 1 - kept, method="lower")))


def fitted_thresholds(best_scores: Floats, strict: Floats, floor: float) -> Floats:
    """The paper's: as strict as still hits every positive. `best_scores` is [factor, positive]."""
    return np.asarray(np.clip(best_scores.min(axis=1), floor, strict))
