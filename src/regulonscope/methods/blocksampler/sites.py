"""From windows on blocks to sites in each genome."""

import numpy as np

from regulonscope.core.arrays import NONE, Bools
from regulonscope.methods.blocksampler.blocks import Blocks
from regulonscope.methods.blocksampler.evidence import log_predictive
from regulonscope.methods.blocksampler.placement import Placement
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.site_counts import site_counts


def sites_of(placement: Placement, blocks: Blocks, promoters: Promoters) -> Sites:
    """Each block's sequences under its window, if they hold all of it and the reference does."""
    promoter, starts = blocks.promoter[placement.block], blocks.starts[placement.block]
    offsets = starts + placement.offset[:, None]
    lengths = promoters.sequences.lengths[promoters.members[promoter]]
    whole = (starts != NONE) & (offsets >= 0) & (offsets + placement.width <= lengths)
    window, genome = np.nonzero(whole & whole[:, [REFERENCE]])
    return Sites(
        promoter=promoter[window],
        genome=genome,
        offset=offsets[window, genome],
        strand=np.where(placement.flipped[window], -1, 1),
        gap=np.zeros(len(window), np.int64),
        probability=np.full(len(window), np.nan),
    )


def without_strays(sites: Sites, shape: Motif, promoters: Promoters, weighted: bool) -> Sites:
    """Drop the orthologs' sites that are likelier under the background than under the others.

    A sequence joined its block for the block's own columns, which may lie beside the motif's.
    """
    own = site_counts(sites, shape, promoters, weighted)
    background = promoters.base_frequencies[REFERENCE]
    log_odds = log_predictive(own.sum(axis=0) - own, background) - np.log(background)
    fits: Bools = (own * log_odds).sum(axis=(1, 2)) > 0
    return sites.take(fits | (sites.genome == REFERENCE))
