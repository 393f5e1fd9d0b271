"""Gene motifs as the count matrices that are clustered, with flanks in which a core can move."""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Bytes, Floats, Ints
from regulonscope.core.dna import UNKNOWN, complement
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs
from regulonscope.methods.phyloclus.priors import PER_SITE, as_counts
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.letters import regions_of
from regulonscope.regulons.site_counts import site_weights

FLANK = 6
# Orthologs share their gene's own version of a site, so a motif's weighted counts are scaled down
# to this many sites. Unscaled, one base in which two genes differ would keep them apart.
MAX_SITES = 2.0
_MOST_ROUNDING = 0.5  # sites; each count is rounded up, which adds up over many genomes


class Profiles(NamedTuple):
    """Strand 1 is the reverse complement of strand 0, which also swaps two blocks."""

    counts: Ints  # [motif, strand, block, column, base]
    log_background: Floats  # [motif, strand, block, column]: of the letters before this column
    consensus: Bytes  # [motif, strand, block, column]: UNKNOWN where no base has a majority
    lengths: Ints  # [motif, strand, block]
    locus: Ints  # per motif, in ascending order


def flanked_blocks(motifs: GeneMotifs, promoters: Promoters) -> tuple[Ints, Ints]:
    """[motif, block]: where each block starts and stops with its flanks, in the motif's columns.

    A flank ends with the reference's region, and the middle of the shortest gap.
    """
    summaries, first = motifs.summaries, motifs.first_sites
    before = first.offset
    after = promoters.sequences.lengths[first.promoter] - before - summaries.width - first.gap
    left, right = np.minimum(np.where(first.strand > 0, (before, after), (after, before)), FLANK)
    if not summaries.split.any():
        return -left[:, None], (summaries.width + right)[:, None]
    inner = np.full(len(motifs), FLANK)
    np.minimum.at(inner, motifs.owners, motifs.sites.gap // 2)
    starts = np.column_stack((-left, summaries.split - inner))
    return starts, np.column_stack((summaries.split + inner, summaries.width + right))


def profiles_of(motifs: GeneMotifs, promoters: Promoters, weighted: bool) -> Profiles:
    """The motifs are in order of locus, and all have the same number of blocks."""
    starts, stops = flanked_blocks(motifs, promoters)
    sites, owners, lengths = motifs.sites, motifs.owners, stops - starts
    weights = _scaled_weights(site_weights(sites, promoters, weighted), owners, weighted)
    counts = np.zeros((*lengths.shape, lengths.max(), 4))
    log_background = np.zeros(counts.shape[:-1])
    sequences, region = promoters.visible, regions_of(sites, promoters)
    first, room = sequences.offsets[region], sequences.lengths[region]
    last = motifs.summaries.width[owners] + sites.gap - 1
    for block, column in np.ndindex(counts.shape[1:3]):
        along = starts[owners, block] + column + block * sites.gap
        offset = sites.offset + np.where(sites.strand > 0, along, last - along)
        site = np.flatnonzero((offset >= 0) & (offset < room) & (column < lengths[owners, block]))
        site = site[sequences.letters[first[site] + offset[site]] != UNKNOWN]
        place = first[site] + offset[site]
        letters = sequences.letters[place]
        base = np.where(sites.strand[site] > 0, letters, complement(letters))
        np.add.at(counts[:, block, column], (owners[site], base), weights[site])
        of_letters = promoters.log_background[place] * weights[site] / PER_SITE
        np.add.at(log_background[:, block, column], owners[site], of_letters)
    locus = promoters.locus[motifs.summaries.promoter]
    return on_both_strands(np.rint(counts).astype(np.int64), log_background, lengths, locus)


def on_both_strands(counts: Ints, log_background: Floats, lengths: Ints, locus: Ints) -> Profiles:
    """From [motif, block, column, base], and ln P(each column's letters | background)."""
    # Columns past a block's length are empty, and stay at the end when it is reversed.
    mirrored = (lengths[..., None] - 1 - np.arange(counts.shape[2])) % counts.shape[2]
    reverse_counts = np.take_along_axis(counts, mirrored[..., None], axis=2)[:, ::-1, :, ::-1]
    reverse_background = np.take_along_axis(log_background, mirrored, axis=2)[:, ::-1]
    counts = np.stack((counts, reverse_counts), axis=1)
    until = np.stack((log_background, reverse_background), axis=1).cumsum(axis=3)
    majority = 2 * counts.max(axis=4) > counts.sum(axis=4)
    return Profiles(
        np.ascontiguousarray(counts),
        np.pad(until, ((0, 0), (0, 0), (0, 0), (1, 0))).copy(),
        np.where(majority, counts.argmax(axis=4), UNKNOWN).astype(np.uint8, order="C"),
        np.stack((lengths, lengths[:, ::-1]), axis=1).copy(),
        locus,
    )


def _scaled_weights(weights: Floats, owners: Ints, weighted: bool) -> Floats:
    """What each site adds to a count. If weighted, a motif's come to about MAX_SITES at most."""
    if not weighted:
        return PER_SITE * weights
    counts = as_counts(weights * np.minimum(1, MAX_SITES / np.bincount(owners, weights))[owners])
    most = (MAX_SITES + _MOST_ROUNDING) * PER_SITE
    return np.asarray(counts * np.minimum(1, most / np.bincount(owners, counts))[owners], float)
