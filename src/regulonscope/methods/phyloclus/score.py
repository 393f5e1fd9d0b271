"""BioOptimizer's score of a gene's motif (Jensen and Liu 2004), and the odds of one more site."""

import math
from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Floats, Ints
from regulonscope.core.kernels import kernel
from regulonscope.methods.phyloclus.alignment import (
    GAP,
    POSITION,
    STRAND,
    Alignment,
    Gene,
    count_columns,
)
from regulonscope.methods.phyloclus.priors import PER_SITE, Dirichlet, log_marginal
from regulonscope.motifs.scanning import PER_NAT, find_hits, matrix_of

LEAST_LOG_ODDS = -3.0  # a window with worse odds of being a site is not considered


class Model(NamedTuple):
    dirichlet: Dirichlet
    log_widths: Floats  # ln P(width) of a block
    gap_shares: Floats  # P(gap) for gaps 0, 1, 2, ...


@kernel
def score(gene: Gene, model: Model, alignment: Alignment) -> float:
    """The score less the null score, for s sites among L positions:

    ln Beta(s + 1, L - s + 1) - ln Beta(1, L + 1) + ln m(counts) - ln P(their bases | background)
    + ln P(width) for each block + ln P(gap) for each site
    """
    sites, split, width = alignment
    background = gene.text.background
    total = log_marginal(model.dirichlet.rising, count_columns(gene, alignment))
    total += model.log_widths[width - split] + (model.log_widths[split] if split else 0.0)
    held = 0.0
    for site in range(len(sites)):
        first, gap = sites[site, POSITION], sites[site, GAP]
        inner = first + (split if sites[site, STRAND] > 0 else width - split)
        under_background = np.int16(background[inner] - background[first])
        under_background += np.int16(background[first + width + gap] - background[inner + gap])
        weight = gene.weights[first] / PER_SITE
        total += weight * (math.log(model.gap_shares[gap]) - under_background / PER_NAT)
        held += weight
    total += math.lgamma(held + 1) + math.lgamma(gene.positions - held + 1)
    return float(total - math.lgamma(gene.positions + 1))


@kernel
def possible_sites(
    gene: Gene, model: Model, alignment: Alignment, first: int, stop: int
) -> tuple[Ints, Floats]:
    """The windows in `first:stop` that might be one more site, and the log-odds that they are.

    odds = (s + 1) / L * P(window | the alignment's counts) / P(window | background)
    """
    counts, pseudocounts = count_columns(gene, alignment), model.dirichlet.pseudocounts
    held = (counts[0, 0] + counts[0, 1] + counts[0, 2] + counts[0, 3]) / PER_SITE
    frequencies, total = np.empty(counts.shape), held + pseudocounts.sum()
    for column in range(len(counts)):
        for base in range(4):
            frequencies[column, base] = (
                counts[column, base] / PER_SITE + pseudocounts[base]
            ) / total
    matrix = matrix_of(frequencies, alignment.split, model.gap_shares, False)
    prior = math.log((held + 1) / gene.positions)
    hits = find_hits(gene.text, matrix, np.array([first]), np.array([stop]), LEAST_LOG_ODDS - prior)
    sites = np.empty((len(hits.position), 3), np.int64)
    for hit in range(len(sites)):
        sites[hit, POSITION], sites[hit, STRAND] = hits.position[hit], hits.strand[hit]
        sites[hit, GAP] = hits.gap[hit]
        hits.score[hit] += prior
    return sites, hits.score
