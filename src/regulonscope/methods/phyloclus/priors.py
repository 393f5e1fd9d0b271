"""The priors that discovery and clustering share: on a column's bases, and on a block's width.

Weighted counts are whole numbers of 1 / PER_SITE sites. So they add up exactly in any order, and
the gamma function is a look-up.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from regulonscope.config.phyloclus import MAX_WIDTH, MIN_WIDTH
from regulonscope.core.arrays import Floats, Ints
from regulonscope.core.kernels import inner_kernel, kernel

PER_SITE = 64
MEAN_WIDTH = 20  # of a one-block motif
MEAN_BLOCK_WIDTH = 8  # of each of two blocks
_TOTAL = 4  # the row of `rising` for a column's total


class Dirichlet(NamedTuple):
    pseudocounts: Floats  # per base, in sites
    rising: Floats  # [base or total, count]: ln G(count + pseudocount) - ln G(pseudocount)


def dirichlet_of(pseudocounts: Floats, most: int) -> Dirichlet:
    """For columns whose counts sum to `most` or less."""
    prior = np.append(pseudocounts, pseudocounts.sum())[:, None]
    sites = np.arange(most + 1) / PER_SITE
    return Dirichlet(pseudocounts, gammaln(sites + prior) - gammaln(prior))


def as_counts(weights: Floats) -> Ints:
    """No sequence is rounded away."""
    counts: Ints = np.ceil(np.round(weights * PER_SITE, 6)).astype(np.int64)
    return counts


def log_width_prior(mean: float, fixed: int | None = None) -> Floats:
    """ln P(width) for 0 to MAX_WIDTH: Poisson from MIN_WIDTH on, or certainty of a fixed width."""
    widths = np.arange(MAX_WIDTH + 1)
    if fixed:
        return np.where(widths == fixed, 0.0, -np.inf)
    poisson = widths * np.log(mean) - mean - gammaln(widths + 1)
    return np.where(widths >= MIN_WIDTH, poisson, -np.inf)


@inner_kernel
def log_column(rising: Floats, a: int, c: int, g: int, t: int) -> float:
    """ln m of one column: G(A) / G(n + A) * product over bases of G(count + a) / G(a).

    A is the sum of the pseudocounts a, and n that of the counts.
    """
    # Unsigned indices spare the check for negative ones.
    bases = rising[0, np.uint64(a)] + rising[1, np.uint64(c)]
    bases += rising[2, np.uint64(g)] + rising[3, np.uint64(t)]
    return float(bases - rising[_TOTAL, np.uint64(a + c + g + t)])


@kernel
def log_marginal(rising: Floats, counts: Ints) -> float:
    """ln m(counts), for [column, base]."""
    total = 0.0
    for j in range(len(counts)):
        total += log_column(rising, counts[j, 0], counts[j, 1], counts[j, 2], counts[j, 3])
    return total
