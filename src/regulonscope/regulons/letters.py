"""Where sites lie, and what stands there."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from regulonscope.core.arrays import Bytes, Ints, offsets_of, ranges
from regulonscope.core.dna import UNKNOWN, complement, decode, reverse_complement
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.promoters import REFERENCE, Promoters


def regions_of(sites: Sites, promoters: Promoters) -> Ints:
    return promoters.members[sites.promoter, sites.genome]


def positions_of(sites: Sites, promoters: Promoters) -> Ints:
    """Where they start among the letters of all regions."""
    positions: Ints = promoters.sequences.offsets[regions_of(sites, promoters)] + sites.offset
    return positions


def in_reference(sites: Sites) -> Sites:
    return sites.take(sites.genome == REFERENCE)


def surest_promoters(sites: Sites) -> Ints:
    """Those of the reference's sites, from the surest site to the least sure."""
    sites = in_reference(sites)
    return sites.promoter[np.argsort(-sites.probability, kind="stable")]


def by_region(promoters: Promoters) -> Promoters:
    """The promoters as if each region of every genome were one of the reference's."""
    return replace(promoters, members=np.arange(len(promoters.regions))[:, None])


def contig_starts(sites: Sites, motif: Motif, promoters: Promoters) -> Ints:
    region = regions_of(sites, promoters)
    return promoters.regions.positions(region, sites.offset, motif.width + sites.gap)


def distances_to_gene(sites: Sites, motif: Motif, promoters: Promoters) -> Ints:
    """Bases between each site and the start of its gene; negative inside the gene."""
    end = sites.offset + motif.width + sites.gap
    distances: Ints = promoters.regions.gene_offset[regions_of(sites, promoters)] - end
    return distances


def site_letters(sites: Sites, motif: Motif, promoters: Promoters, flank: int = 0) -> Bytes:
    """[site, column] as the motif reads, without the gap. Past a region's end they are unknown."""
    region = regions_of(sites, promoters)
    columns = np.arange(-flank, motif.width + flank)
    along = columns + sites.gap[:, None] * (columns >= motif.split)
    forward = sites.strand[:, None] > 0
    last = (motif.width + sites.gap - 1)[:, None]
    offsets = sites.offset[:, None] + np.where(forward, along, last - along)
    inside = (offsets >= 0) & (offsets < promoters.sequences.lengths[region, None])
    places = np.where(inside, promoters.sequences.offsets[region, None] + offsets, 0)
    letters = np.where(inside, promoters.sequences.letters[places], np.uint8(UNKNOWN))
    return np.where(forward, letters, complement(letters))


def site_texts(sites: Sites, motif: Motif, promoters: Promoters) -> list[str]:
    """Each site's sequence as the motif reads, with its gap."""
    spans = motif.width + sites.gap
    letters = promoters.sequences.letters[ranges(positions_of(sites, promoters), spans)]
    forward, backward = decode(letters), decode(reverse_complement(letters))
    bounds, total = offsets_of(spans).tolist(), len(letters)
    return [
        forward[start:end] if strand > 0 else backward[total - end : total - start]
        for (start, end), strand in zip(pairwise(bounds), sites.strand.tolist(), strict=True)
    ]


def at_every_promoter(sites: Sites, motif: Motif, promoters: Promoters) -> tuple[Sites, Ints]:
    """Sites of the reference under each promoter that holds them, and the row that each copies."""
    by_locus, loci = np.argsort(promoters.locus, kind="stable"), promoters.locus[sites.promoter]
    first, stop = np.searchsorted(promoters.locus[by_locus], (loci, loci + 1))
    row = np.repeat(np.arange(len(sites)), stop - first)
    promoter = by_locus[ranges(first, stop - first)]
    regions, copies = promoters.regions, sites.take(row)
    start, span = contig_starts(copies, motif, promoters), motif.width + copies.gap
    forward = regions.strand[promoter] > 0
    offset = np.where(
        forward, start - regions.start[promoter], regions.end[promoter] - start - span
    )
    offset %= regions.contig_length[promoter]
    strand = copies.strand * regions.strand[copies.promoter] * regions.strand[promoter]
    inside = offset + span <= promoters.sequences.lengths[promoter]
    moved = replace(copies, promoter=promoter, offset=offset, strand=strand)
    return moved.take(inside), row[inside]
