"""Weights that are held as their logarithms: their sum, and a choice among them."""

import math

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.core.kernels import inner_kernel, kernel

_NEGLIGIBLE = -40.0  # e^-40 is lost when added to 1


@inner_kernel
def log_sum(log_weights: Floats) -> float:
    """ln(sum of the weights)"""
    top, total = log_weights[_greatest(log_weights)], 0.0
    for weight in log_weights:
        if weight > top + _NEGLIGIBLE:
            total += math.exp(weight - top)
    return float(top + np.log(total))


@kernel
def choose(log_weights: Floats, greedy: bool, rng: np.random.Generator) -> int:
    """An index by lot, in proportion to its weight; or the heaviest, if `greedy`."""
    if not greedy:
        total, left = log_sum(log_weights), rng.random()
        for index, weight in enumerate(log_weights):
            if weight > total + _NEGLIGIBLE:
                left -= math.exp(weight - total)
                if left < 0:
                    return index
    return _greatest(log_weights)


@inner_kernel
def _greatest(values: Floats) -> int:
    best = 0
    for index in range(len(values)):
        if values[index] > values[best]:
            best = index
    return best
