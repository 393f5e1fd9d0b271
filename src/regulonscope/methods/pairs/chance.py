"""The paper's appendix: the chance that k random genes would do as seeds.

It ignores class and distance, and takes all pairs to be independent. `shares` are those of the
negatives that have a site of each factor, or that hold each pair.
"""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.stats import binom, hypergeom

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Bools, Floats
from regulonscope.methods.pairs.borders import ROUNDING


@dataclass(frozen=True)
class Chances:
    genes: int  # k
    pair: float
    pair_of_pairs: float
    complementary: float


def chances(has_site: Bools, genes: int, settings: PairsSettings) -> Chances:
    """`has_site` is [factor, negative]."""
    singles = has_site.mean(axis=1)
    together = has_site.astype(np.float64) @ has_site.T / has_site.shape[1]
    pairs = together[np.triu_indices(len(singles), 1)]
    return Chances(
        genes,
        shared_by_all(pairs, genes),
        shared_by_all(shares_of_pairs_of_pairs(singles), genes),
        split_between_two(pairs, genes, settings),
    )


def shared_by_all(shares: Floats, genes: int) -> float:
    """1 - the product of (1 - F^k)."""
    return _any_of(shares**genes)


def shares_of_pairs_of_pairs(shares: Floats) -> Floats:
    """Two pairs are three sites or four."""
    return np.array([math.prod(each) for size in (3, 4) for each in combinations(shares, size)])


def split_between_two(shares: Floats, genes: int, settings: PairsSettings) -> float:
    """That some two pairs cover all k genes, within C3, C4 and C5.

    For two pairs it is the sum over a and b of P(a genes hold one) P(b hold the other) P(they
    overlap in just a + b - k).
    """
    sizes = np.arange(genes + 1)
    low, high = settings.min_subset - ROUNDING, settings.max_subset + ROUNDING
    sizes = sizes[(low <= sizes / genes) & (sizes / genes <= high)]
    overlaps = np.add.outer(sizes, sizes) - genes
    allowed = (overlaps >= 0) & (overlaps / genes <= settings.max_overlap + ROUNDING)
    covering = allowed * np.exp(hypergeom.logpmf(overlaps, genes, sizes[:, None], sizes))
    held = np.asarray(binom.pmf(sizes, genes, shares[:, None]))
    return _any_of((held @ covering @ held.T)[np.triu_indices(len(shares), 1)])


def _any_of(independent: Floats) -> float:
    with np.errstate(divide="ignore"):
        return abs(float(np.expm1(np.log1p(-independent).sum())))
