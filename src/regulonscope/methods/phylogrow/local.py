"""A local regulator's operator: sought beside its own gene, in the genomes that have that gene."""

from dataclasses import replace

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Ints
from regulonscope.methods.phylogrow.fitting import Fit
from regulonscope.methods.phylogrow.given import grow_given
from regulonscope.methods.phylogrow.merging import distinct
from regulonscope.methods.phylogrow.panel import Panel
from regulonscope.methods.phylogrow.seeds import seed_models
from regulonscope.methods.phylogrow.windows import Shape, footprint
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import promoters_of

REACH = 12  # genes on each side
SEEDS, OPERATORS = 25, 5
SHARED = 0.5
# What an operator gains or loses, in the units of a window's score.
AWAY_COST, COST_PER_GENE = 3.0, 0.5
RECURRENCE_GAIN = 3.0  # for a second site in the neighbourhood
REGULON_GAIN, MOST_REGULON_SCORE = 0.3, 15.0
GLOBAL_SIZE, GLOBAL_COST = 12.0, 6.0  # a motif with many loci is likelier another regulator's


def in_genomes_with(gene: int, promoters: Promoters) -> Promoters:
    """A genome that lacks the regulator has no reason to keep its sites."""
    has_gene = promoters.has_ortholog[gene]
    members = np.where(has_gene, promoters.members, NONE)
    return replace(promoters, members=members, weights=promoters.weights * has_gene)


def grow_operators(
    gene: int, name: str, promoters: Promoters, panel: Panel
) -> list[tuple[Fit, float]]:
    """The likeliest operators, best first, each with the regulon that it grows."""
    nearby, costs = _neighbourhood(gene, promoters)
    near = footprint(promoters, nearby)
    windows = near.windows.take(
        np.isin(near.windows.shape, (Shape.PALINDROME, Shape.DIRECT_REPEAT))
    )
    merits = windows.score - costs[np.searchsorted(nearby, windows.promoter)]
    best = np.argsort(-merits, kind="stable")[:SEEDS]
    profile = np.zeros((len(panel.owner), 4))
    profile[np.isin(panel.owner, nearby)] = near.profile
    seeds = seed_models(windows.take(best), profile, panel)
    fits = [grow_given([replace(seed, given=name)], panel)[0] for seed in seeds]
    merits = merits[best] + np.array([_gain(fitted, nearby) for fitted in fits])
    ranked = np.argsort(-merits, kind="stable")
    kept = ranked[distinct([fits[row].middles(panel) for row in ranked], SHARED)[:OPERATORS]]
    return [(fits[row], float(merits[row])) for row in kept]


def _neighbourhood(gene: int, promoters: Promoters) -> tuple[Ints, Floats]:
    """The promoters near a gene, and the cost of each. Those at its own locus have none."""
    regions = promoters.regions.take(np.arange(len(promoters)))
    own = promoters_of(np.array([gene]), promoters).ravel()
    at_home = np.isin(promoters.locus, promoters.locus[own[own != NONE]])
    genes_away = np.abs(regions.gene - gene)
    same_contig = regions.contig == regions.contig[np.argmin(np.where(at_home, 0, 1 + genes_away))]
    nearby = np.flatnonzero(at_home | (same_contig & (genes_away <= REACH)))
    return nearby, np.where(at_home, 0, AWAY_COST + COST_PER_GENE * genes_away)[nearby]


def _gain(fitted: Fit, nearby: Ints) -> float:
    sites_nearby = np.isin(fitted.candidates.promoter[fitted.reported], nearby).sum()
    gain = RECURRENCE_GAIN * (sites_nearby > 1) + REGULON_GAIN * min(
        fitted.score, MOST_REGULON_SCORE
    )
    return float(gain - GLOBAL_COST * np.log(max(fitted.posterior.size / GLOBAL_SIZE, 1)))
