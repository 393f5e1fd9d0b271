"""From the graph of similar blocks to delineated motifs."""

from collections.abc import Iterator

import numpy as np

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.methods.blocksampler.alignment import Alignments
from regulonscope.methods.blocksampler.blocks import Blocks, columns_of
from regulonscope.methods.blocksampler.delineation import align_cluster, delineate
from regulonscope.methods.blocksampler.placement import Placement
from regulonscope.motifs.mcl import cluster
from regulonscope.promoters.promoters import Promoters

SEED_LOCI = 2  # enough if refinement follows, which finds the others


def delineate_clusters(
    blocks: Blocks, edges: Alignments, promoters: Promoters, settings: BlockSamplerSettings
) -> Iterator[Placement]:
    """The motif of each MCL cluster that has one."""
    columns = columns_of(blocks, promoters, settings.weighted)
    locus = promoters.locus[blocks.promoter]
    min_loci = SEED_LOCI if settings.refine else settings.min_loci
    weights = -np.log10(edges.p_value)
    for members in cluster(len(blocks), edges.first, edges.second, weights, settings.inflation):
        if len(np.unique(locus[members])) >= min_loci and len(inner := edges.among(members)):
            alignment = align_cluster(inner, blocks.width, locus)
            if motif := delineate(alignment, columns, min_loci, settings.motif_consensus):
                yield motif
