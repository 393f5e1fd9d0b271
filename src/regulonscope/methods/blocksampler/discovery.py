"""One search's answer, from the blocks and alignments of all searches."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.methods.blocksampler.alignment import Alignments, p_value_cutoff
from regulonscope.methods.blocksampler.blocks import Blocks
from regulonscope.methods.blocksampler.clustering import delineate_clusters
from regulonscope.methods.blocksampler.competition import Claims, compete
from regulonscope.methods.blocksampler.consensus import consensus_score, normalise
from regulonscope.methods.blocksampler.framing import Symmetry
from regulonscope.methods.blocksampler.placement import Placement
from regulonscope.methods.blocksampler.profiles import Profiles
from regulonscope.methods.blocksampler.refinement import refine
from regulonscope.methods.blocksampler.sites import sites_of, without_strays
from regulonscope.motifs.discovery import Discovery, FoundMotif
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selection
from regulonscope.regulons.letters import in_reference
from regulonscope.regulons.site_counts import motif_of

LIST_CANDIDATES = 5  # motifs that are reported though not significant
GENOME_CANDIDATES = 200

logger = logging.getLogger(__name__)


def discover(
    selection: Selection,
    all_blocks: Blocks,
    alignments: Alignments,
    promoters: Promoters,
    settings: BlockSamplerSettings,
) -> Discovery:
    """Cluster the selection's blocks. The other searches of a run have no bearing on it."""
    rows = all_blocks.rows_of(selection.promoters)
    blocks, cutoff = all_blocks.take(rows), p_value_cutoff(len(rows), settings)
    edges = alignments.take(alignments.p_value < cutoff).among(rows)
    edges = replace(
        edges, first=np.searchsorted(rows, edges.first), second=np.searchsorted(rows, edges.second)
    )
    delineated = list(delineate_clusters(blocks, edges, promoters, settings))
    logger.info(
        f"{selection.gene_set.folder}: {len(blocks)} blocks, {len(edges)} alignments with"
        f" p < {cutoff:.2g}, {len(delineated)} motifs delineated"
    )
    finish = _refined if settings.refine else _as_delineated
    best_first = finish(delineated, blocks, promoters, settings) if delineated else iter(())
    candidates = GENOME_CANDIDATES if selection.whole_genome else LIST_CANDIDATES
    motifs = tuple(sorted(_reported(best_first, candidates), key=lambda found: -found.score))
    notes = _notes(selection, blocks, promoters, settings)
    return Discovery(selection.gene_set.folder, motifs, blocks.footprints(), notes)


def _as_delineated(
    delineated: list[Placement],
    blocks: Blocks,
    promoters: Promoters,
    settings: BlockSamplerSettings,
) -> Iterator[FoundMotif]:
    """The paper reports every motif that can be delineated. Loci times consensus ranks them."""
    motifs = []
    for placement in delineated:
        sites = sites_of(placement, blocks, promoters)
        if (loci := len(in_reference(sites))) >= settings.min_loci:
            motif = motif_of(sites, placement.blank, promoters, settings.weighted)
            score = loci * float(normalise(consensus_score(motif.counts), motif.width))
            motifs.append(FoundMotif(motif, sites, score, significant=True))
    return iter(sorted(motifs, key=lambda found: -found.score))


def _refined(
    delineated: list[Placement],
    blocks: Blocks,
    promoters: Promoters,
    settings: BlockSamplerSettings,
) -> Iterator[FoundMotif]:
    profiles = Profiles.of(blocks, promoters)
    refined = (
        refine(seed, profiles, symmetry, settings.min_loci)
        for seed in delineated
        for symmetry in Symmetry
    )
    claims = Claims(blocks, promoters)
    for candidate in compete(filter(None, refined), claims, profiles, settings.min_loci):
        blank = candidate.placement.blank
        sites = sites_of(candidate.placement, blocks, promoters)
        sites = without_strays(sites, blank, promoters, settings.weighted)
        motif = motif_of(sites, blank, promoters, settings.weighted)
        yield FoundMotif(motif, sites, candidate.score, candidate.score >= settings.min_evidence)


def _reported(best_first: Iterator[FoundMotif], candidates: int) -> Iterator[FoundMotif]:
    """Every significant motif, and the best of the rest."""
    for found in best_first:
        yield found
        if not found.significant:
            yield from islice(best_first, candidates - 1)
            return


def _notes(
    selection: Selection, blocks: Blocks, promoters: Promoters, settings: BlockSamplerSettings
) -> tuple[str, ...]:
    searched, with_blocks = len(selection.promoters), len(np.unique(blocks.promoter))
    if len(np.unique(promoters.locus[blocks.promoter])) < settings.min_loci:
        return (
            f"No motif could be found: one needs conserved blocks in {settings.min_loci} separate"
            f" regions, and {with_blocks} of the {searched} promoters have any."
            " Add genes, or genomes of related species.",
        )
    if with_blocks < searched:
        return (
            f"{searched - with_blocks} of the {searched} promoters have no conserved block,"
            " so only the screen can find sites there.",
        )
    return ()
