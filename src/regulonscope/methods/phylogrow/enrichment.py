"""Whether a gene list holds more of a motif's sites than a random list of as many genes would."""

from dataclasses import dataclass, replace

import numpy as np

from regulonscope.core.arrays import NONE, Bools, Floats, Ints
from regulonscope.core.kernels import kernel
from regulonscope.methods.phylogrow.fitting import Fit
from regulonscope.methods.phylogrow.panel import Panel
from regulonscope.methods.phylogrow.posterior import posterior_of
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selection, background_of, promoters_of

# The test has most power against lists whose odds of a site are this many nats above the genome's.
ALTERNATIVE = 2.5
STEPS_PER_NAT = 10
PRIOR_ROUNDS = 4
TINY = 1e-300


@dataclass(frozen=True)
class GeneListView:
    listed: Bools  # per promoter
    chance: Floats  # per locus: that a random list of as many genes leads to it


def view_of(selection: Selection, promoters: Promoters) -> GeneListView:
    """A long operon's promoter, or one between two genes, is the likelier to be drawn."""
    genes = background_of(selection.gene_set, promoters)
    pairs = promoters_of(genes, promoters)
    pairs[pairs[:, 0] == pairs[:, 1], 1] = NONE
    leading_here = np.bincount(promoters.locus[pairs[pairs != NONE]], minlength=len(promoters))
    chance = 1 - (1 - len(selection.gene_set.genes) / len(genes)) ** leading_here
    return GeneListView(np.isin(np.arange(len(promoters)), selection.promoters), chance)


def enrichment_p_value(fitted: Fit, view: GeneListView, panel: Panel) -> float:
    """Of the log-likelihood ratio, summed over the list's loci. Weak sites count, but less."""
    found = fitted.candidates
    first = found.further == 0
    log_odds, promoter = fitted.posterior.log_odds[first], found.promoter[first]
    ratios = np.logaddexp(0, log_odds + ALTERNATIVE) - np.logaddexp(0, log_odds)
    steps = np.rint(STEPS_PER_NAT * ratios).astype(np.int64)
    anywhere, in_list = np.zeros((2, len(view.chance)), np.int64)
    np.maximum.at(anywhere, panel.locus[promoter], steps)
    np.maximum.at(in_list, panel.locus[promoter], steps * view.listed[promoter])
    return max(sum_tail(anywhere[anywhere > 0], view.chance[anywhere > 0], in_list.sum()), TINY)


@kernel
def sum_tail(values: Ints, chances: Floats, least: int) -> float:
    """P(the sum is at least `least`), where each value is drawn with its own chance."""
    if least == 0:
        return 1.0
    below, tail = np.zeros(least), 0.0
    below[0] = 1
    for value, chance in zip(values, chances):  # noqa: B905 (numba has no `strict`)
        for total in range(least - 1, -1, -1):
            moved = below[total] * chance
            below[total] -= moved
            if total + value >= least:
                tail += moved
            else:
                below[total + value] += moved
    return tail


def in_light_of_list(
    fitted: Fit, view: GeneListView, panel: Panel, least_log_prior: float = -np.inf
) -> Fit:
    """The genome-wide fit, with the list's promoters given a prior of their own.

    The score, the size and the leading sites become those within the list.
    """
    found, genome_wide = fitted.candidates, fitted.posterior
    listed, loci = view.listed[found.promoter], panel.locus[found.promoter]
    expected = (genome_wide.probability * view.chance[loci])[genome_wide.leads].sum()
    boost = 0.0
    for _ in range(PRIOR_ROUNDS):
        within = posterior_of(panel, found, max(fitted.log_prior + boost, least_log_prior), listed)
        boost = max(0.0, np.log((within.size + 1) / (expected + 1)))
    elsewhere = ~np.isin(loci, loci[within.probability > 0.5])
    probability = np.where(listed, within.probability, genome_wide.probability * elsewhere)
    return replace(fitted, posterior=within._replace(probability=probability))
