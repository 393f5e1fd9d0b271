"""The evidence that a window of the reference is a site: its own score and its orthologs'.

A promoter is always scored by a matrix that leaves out its own locus's counts. Otherwise any
well-conserved block would confirm itself.
"""

import math

import numpy as np

from regulonscope.core.arrays import NONE, Bools, Floats, Ints
from regulonscope.core.kernels import kernel
from regulonscope.methods.phylogrow.candidates import (
    Candidates,
    column_offset,
    first_rows,
    room_for,
)
from regulonscope.methods.phylogrow.model import frequencies_of, information_shares
from regulonscope.methods.phylogrow.panel import Panel, Scope
from regulonscope.motifs.scanning import PER_NAT, Hits, Matrix, find_hits, matrix_of
from regulonscope.promoters.promoters import REFERENCE

# Scores, in nats, below which a window is not worth a look.
LEAST_TO_SHORTLIST, LEAST_FIRST_SITE, LEAST_FURTHER_SITE = 3.5, 1.0, 3.0
SITES_PER_PROMOTER = 3
RETENTION = 0.55  # P(an ortholog has kept the site)
IN_PLACE = 0.8  # P(it has the same strand, and about the same distance to the gene | kept)
DRIFT = 30.0  # mean change in that distance, in bases
SAME_GAP = 0.8  # P(it has the same gap because it inherited it)
TURNED = 0.1  # a near-palindrome may score best on the other strand after a single change
SATURATION = 15.0  # nats; orthologs are never wholly independent, so their sum levels off
RECENT = 0.15  # P(a site is new in the reference's lineage, so that no ortholog has it)
DESCENT = 1.5  # nats that a chance site gains on average from being inherited
_TAKEN = 0.3  # an ortholog's window this likely to be one site cannot also be another
_OVERLAP = 0.7  # of the width
_LEAST_LENGTH = 30
_NO_CLAIM = 0.01  # odds; what a withdrawn claim leaves behind is far less


@kernel
def find_candidates(
    panel: Panel,
    scope: Scope,
    counts: Floats,
    loci: Ints,
    split: int,
    gap_shares: Floats,
    palindrome: bool,
    most: int,
    claims: Floats,
) -> Candidates:
    """Weigh the sites of the `most` promoters whose reference sequences score best."""
    pooled = counts.sum(axis=0)
    whole = matrix_of(frequencies_of(pooled, panel.background), split, gap_shares, palindrome)
    shortlist = _shortlist(panel, scope, whole, most)
    found, count = room_for(SITES_PER_PROMOTER * len(shortlist), panel.weights.shape[1]), 0
    for promoter in shortlist:
        matrix, own = whole, _row_of(panel.locus[promoter], loci)
        if own != NONE:
            others = frequencies_of(np.maximum(pooled - counts[own], 0), panel.background)
            matrix = matrix_of(others, split, gap_shares, palindrome)
        count = _weigh_promoter(panel, promoter, matrix, found, count)
    found = first_rows(found, count)
    _yield_to_claims(panel, found, split, information_shares(pooled, panel.background), claims)
    return found


@kernel
def _shortlist(panel: Panel, scope: Scope, matrix: Matrix, most: int) -> Ints:
    hits = find_hits(panel.reference, matrix, scope.firsts, scope.stops, LEAST_TO_SHORTLIST)
    promoters, best, count = np.empty(len(hits.score), np.int64), np.empty(len(hits.score)), 0
    for hit, position in enumerate(hits.position):
        if count == 0 or promoters[count - 1] != panel.owner[position]:
            promoters[count], best[count] = panel.owner[position], -np.inf
            count += 1
        best[count - 1] = max(best[count - 1], hits.score[hit])
    return promoters[np.argsort(-best[:count], kind="mergesort")[:most]]


@kernel
def _row_of(locus: int, loci: Ints) -> int:
    for row in range(len(loci)):
        if loci[row] == locus:
            return row
    return NONE


@kernel
def _weigh_promoter(
    panel: Panel, promoter: int, matrix: Matrix, found: Candidates, site: int
) -> int:
    """Write the promoter's candidates from row `site` on, and return the next free row."""
    weights, cut_off = panel.weights[promoter], panel.cut_off[promoter]
    bounds = panel.orthologs.offsets[promoter * len(weights) : (promoter + 1) * len(weights) + 1]
    hits = find_hits(panel.orthologs, matrix, bounds[:1], bounds[-1:], LEAST_FIRST_SITE)
    genome_of = np.searchsorted(bounds, hits.position, side="right") - 1
    free_odds = np.exp(hits.score) * (weights[genome_of] > 0)
    in_reference = np.count_nonzero(genome_of == REFERENCE)
    width = matrix.scores.shape[1]
    for further in range(SITES_PER_PROMOTER if in_reference else 0):
        own = np.argmax(free_odds[:in_reference])
        if free_odds[own] == 0 or (further and hits.score[own] < LEAST_FURTHER_SITE):
            break
        best, kept, ratios = _match_site(hits, genome_of, free_odds, bounds, own, matrix)
        for genome, hit in enumerate(best):
            if hit != NONE:
                found.offset[site, genome] = hits.position[hit] - bounds[genome]
                found.strand[site, genome], found.gap[site, genome] = (
                    hits.strand[hit],
                    hits.gap[hit],
                )
                found.kept[site, genome] = kept[genome]
        for hit, genome in enumerate(genome_of):
            distance = abs(hits.position[hit] - hits.position[best[genome]])
            if kept[genome] > _TAKEN and distance < _OVERLAP * width:
                free_odds[hit] = 0
        found.promoter[site], found.further[site] = promoter, further
        found.evidence[site] = hits.score[own] + _support(ratios, weights, cut_off) - DESCENT
        site += 1
    return site


@kernel
def _match_site(
    hits: Hits, genome_of: Ints, odds: Floats, bounds: Ints, own: np.intp, matrix: Matrix
) -> tuple[Ints, Floats, Floats]:
    """Per genome: the likeliest counterpart of the reference's hit `own`, its posterior, and L.

    L = RETENTION * sum over windows of P(place) * odds + 1 - RETENTION
    """
    genomes, to_gene = len(bounds) - 1, bounds[REFERENCE + 1] - hits.position[own]
    best, best_term, ratios = (
        np.full(genomes, NONE),
        np.zeros(genomes),
        np.full(genomes, 1 - RETENTION),
    )
    # The odds already hold the gap's own probability.
    inherited = SAME_GAP * np.exp(-matrix.gap_scores[hits.gap[own] - matrix.least_gap] / PER_NAT)
    strands = len(matrix.scores)
    for hit, genome in enumerate(genome_of):
        if genome == REFERENCE:
            continue
        windows = max(bounds[genome + 1] - bounds[genome], _LEAST_LENGTH) * strands
        moved = abs(bounds[genome + 1] - hits.position[hit] - to_gene)
        turned = 1.0 if hits.strand[hit] == hits.strand[own] else TURNED
        place = IN_PLACE * turned * np.exp(-moved / DRIFT) / (2 * DRIFT) + (1 - IN_PLACE) / windows
        gap = 1 - SAME_GAP + inherited * (hits.gap[hit] == hits.gap[own])
        term = RETENTION * place * gap * odds[hit]
        ratios[genome] += term
        if term > best_term[genome]:
            best[genome], best_term[genome] = hit, term
    best[REFERENCE], best_term[REFERENCE], ratios[REFERENCE] = own, 1.0, 1.0
    return best, best_term / ratios, ratios


@kernel
def _support(ratios: Floats, weights: Floats, cut_off: Bools) -> float:
    """The sum of weight * ln L, levelled off at both ends.

    A region that is cut off may have lost the site to the assembly alone, so it cannot object.
    """
    total = 0.0
    for genome, ratio in enumerate(ratios):
        total += weights[genome] * math.log(max(ratio, 1.0) if cut_off[genome] else ratio)
    if total > 0:
        return SATURATION * math.log1p(total / SATURATION)
    return math.log(RECENT + (1 - RECENT) * math.exp(total))


@kernel
def _yield_to_claims(
    panel: Panel, found: Candidates, split: int, shares: Floats, claims: Floats
) -> None:
    """rivalry = sum over columns of share of the information * ln(1 + others' odds there)"""
    for site, promoter in enumerate(found.promoter):
        start = panel.reference.offsets[promoter] + found.offset[site, REFERENCE]
        strand, gap = found.strand[site, REFERENCE], found.gap[site, REFERENCE]
        for column, share in enumerate(shares):
            odds = claims[
                panel.place[start + column_offset(column, split, len(shares), strand, gap)]
            ]
            if odds > _NO_CLAIM:
                found.rivalry[site] += share * math.log1p(odds)
        found.evidence[site] -= found.rivalry[site]
