"""The motifs that are clustered together in one search."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs
from regulonscope.methods.phyloclus.mixture import Prior
from regulonscope.methods.phyloclus.priors import (
    MEAN_BLOCK_WIDTH,
    MEAN_WIDTH,
    dirichlet_of,
    log_width_prior,
)
from regulonscope.methods.phyloclus.profiles import Profiles, flanked_blocks, profiles_of
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.promoters.selection import Selection

PSEUDOSITES = 1.5  # a cluster column's pseudocounts together; they follow the background
MAX_OVERLAP = 0.5  # a motif with more of its site under a better one's is a copy of it


@dataclass(frozen=True)
class Pool:
    """Motifs with the same number of blocks, in order of locus."""

    motifs: GeneMotifs
    fixed_width: int | None
    promoters: Promoters
    settings: PhyloclusSettings

    @cached_property
    def profiles(self) -> Profiles:
        return profiles_of(self.motifs, self.promoters, self.settings.weighted)

    @cached_property
    def prior(self) -> Prior:
        pseudocounts = PSEUDOSITES * self.promoters.base_frequencies[REFERENCE]
        # A cluster holds one motif of a locus at most.
        depth, locus = self.profiles.counts.sum(axis=4).max(axis=(1, 2, 3)), self.profiles.locus
        most = np.maximum.reduceat(depth, np.unique(locus, return_index=True)[1]).sum()
        mean_width = MEAN_BLOCK_WIDTH if self.motifs.summaries.split.any() else MEAN_WIDTH
        return Prior(
            dirichlet_of(pseudocounts, most),
            log_width_prior(mean_width, self.fixed_width),
            math.log(self.settings.concentration or len(self.motifs)),
        )


def pools_of(
    selection: Selection, found: GeneMotifs, promoters: Promoters, settings: PhyloclusSettings
) -> list[Pool]:
    """None, one, or for joint clustering perhaps two. A fixed width leaves out narrower motifs."""
    found = found.of_promoters(selection.promoters)
    if settings.two_blocks == "joint":
        groups = [
            (found.with_blocks(1), settings.cluster_width),
            (found.with_blocks(2), settings.cluster_block_width),
        ]
    else:
        groups = [(found.as_single_blocks(), settings.cluster_width)]
    pools = []
    for motifs, width in groups:
        starts, stops = flanked_blocks(motifs, promoters)
        wide = np.flatnonzero((stops - starts).min(axis=1) >= (width or 0))
        if len(wide):
            pools.append(Pool(_distinct(motifs.take(wide), promoters), width, promoters, settings))
    return pools


def _distinct(motifs: GeneMotifs, promoters: Promoters) -> GeneMotifs:
    """In order of locus, less the copies that divergent genes and separate searches yield."""
    summaries, sites = motifs.summaries, motifs.first_sites
    locus, span = promoters.locus[summaries.promoter], summaries.width + sites.gap
    start = promoters.regions.positions(sites.promoter, sites.offset, span)
    kept: dict[int, list[int]] = {}
    for row in np.lexsort((-summaries.score, locus)).tolist():
        better = kept.setdefault(locus[row], [])
        ends = np.minimum(start[better] + span[better], start[row] + span[row])
        if not (ends - np.maximum(start[better], start[row]) > MAX_OVERLAP * span[row]).any():
            better.append(row)
    return motifs.take(np.concatenate(list(kept.values())))
