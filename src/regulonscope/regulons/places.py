"""Sites as the result files give them: by their place on the contig."""

from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import Ints, Strings, Table
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.letters import contig_starts, distances_to_gene, regions_of, site_texts

BED_SCALE = 1000  # BED's greatest score


@dataclass(frozen=True)
class Places(Table):
    """1-based and inclusive. Across a circular origin, the end is less than the start."""

    contig: Strings
    start: Ints
    end: Ints
    strand: Strings  # + or -
    position: Ints  # of the base farthest from the gene, whose first is +1; there is no 0
    sequence: Strings  # as the motif reads


def places_of(sites: Sites, motif: Motif, promoters: Promoters) -> Places:
    regions, region = promoters.regions, regions_of(sites, promoters)
    start, span = contig_starts(sites, motif, promoters), motif.width + sites.gap
    from_gene = -distances_to_gene(sites, motif, promoters) - span
    return Places(
        contig=regions.contig[region],
        start=start + 1,
        end=(start + span - 1) % regions.contig_length[region] + 1,
        strand=np.where(sites.strand * regions.strand[region] > 0, "+", "-"),
        position=from_gene + (from_gene >= 0),
        sequence=np.array(site_texts(sites, motif, promoters), np.str_),
    )


def pieces(start: int, end: int, length: int) -> list[tuple[int, int]]:
    """A stretch of a contig of this length: itself, or its parts on each side of the origin."""
    return [(start, end)] if end <= length else [(start, length), (0, end - length)]
