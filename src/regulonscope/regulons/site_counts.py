"""The weighted base counts of sites in several genomes, and the motif that they make."""

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.core.dna import UNKNOWN
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.letters import site_letters


def sequence_weights(promoters: Promoters, weighted: bool) -> Floats:
    """[promoter, genome]"""
    return promoters.weights if weighted else promoters.present.astype(np.float64)


def site_weights(sites: Sites, promoters: Promoters, weighted: bool) -> Floats:
    return promoters.weights[sites.promoter, sites.genome] if weighted else np.ones(len(sites))


def site_counts(sites: Sites, shape: Motif, promoters: Promoters, weighted: bool) -> Floats:
    """[site, column, base]. Of `shape`, only the width and the split count."""
    is_base = site_letters(sites, shape, promoters)[..., None] == np.arange(UNKNOWN)
    counts: Floats = is_base * site_weights(sites, promoters, weighted)[:, None, None]
    return counts


def motif_of(sites: Sites, shape: Motif, promoters: Promoters, weighted: bool) -> Motif:
    """`shape` with the counts and the gaps of these sites, if there are any."""
    if not len(sites):
        return shape
    counts = site_counts(sites, shape, promoters, weighted).sum(axis=0)
    by_gap = np.bincount(sites.gap, site_weights(sites, promoters, weighted))
    return Motif(counts, shape.split, by_gap / by_gap.sum())
