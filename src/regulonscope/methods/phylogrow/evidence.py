"""The evidence that a window of the reference is a site: its own score and its orthologs'.

A promoter is always scored by a matrix that leaves out its own locus's counts. Otherwise any
well-conserved block would confirm itself.
"""

import math
from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Ints
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.methods.phylogrow.candidates import (
    Candidates,
    column_offset,
    first_rows,
    room_for,
)
from regulonscope.methods.phylogrow.model import frequencies_of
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
_FIRST_PART = 4  # promoters scanned, per place on the shortlist, before its bar is first raised
_NO_CLAIM = 0.01  # odds; what a withdrawn claim leaves behind is far less


class _Pool(NamedTuple):
    """The hits in one promoter and its orthologs."""

    hits: Hits
    odds: Floats  # 0 once a hit is taken for a site
    first_hit: Ints  # per genome, and one past the last
    bounds: Ints  # likewise: where its region starts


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
) -> Candidates:
    """Weigh the sites of the `most` promoters whose reference sequences score best."""
    pooled = counts.sum(axis=0)
    whole = matrix_of(frequencies_of(pooled, panel.background), split, gap_shares, palindrome)
    shortlist = _shortlist(panel, scope, whole, most)
    genomes = panel.weights.shape[1]
    found, count = room_for(SITES_PER_PROMOTER * len(shortlist), genomes), 0
    for promoter in shortlist:
        matrix, own = whole, _row_of(panel.locus[promoter], loci)
        if own != NONE:
            others = frequencies_of(np.maximum(pooled - counts[own], 0), panel.background)
            matrix = matrix_of(others, split, gap_shares, palindrome)
        bounds = panel.orthologs.offsets[promoter * genomes : (promoter + 1) * genomes + 1]
        hits = find_hits(panel.orthologs, matrix, bounds[:1], bounds[-1:], LEAST_FIRST_SITE)
        pool = _pool_of(hits, bounds, panel.weights[promoter])
        count = _weigh_promoter(panel, promoter, matrix, pool, found, count)
    return first_rows(found, count)


@kernel
def _shortlist(panel: Panel, scope: Scope, matrix: Matrix, most: int) -> Ints:
    """The promoters with the best windows, best first.

    The scope is scanned in ever longer parts, each for only the windows that could still get in.
    """
    promoters, best = np.empty(most, np.int64), np.empty(most)
    count, done = 0, 0
    while done < len(scope.firsts):
        part = slice(done, max(3 * done, _FIRST_PART * most))
        bar = best[-1] if count == most else LEAST_TO_SHORTLIST
        hits = find_hits(panel.reference, matrix, scope.firsts[part], scope.stops[part], bar)
        count, done = _rank(hits, panel.owner, promoters, best, count), part.stop
    return promoters[:count]


@inner_kernel
def _rank(hits: Hits, owner: Ints, promoters: Ints, best: Floats, count: int) -> int:
    """Insert the hits' promoters among the `count` ranked so far, behind their equals."""
    score = -np.inf
    for hit, position in enumerate(hits.position):
        score = max(score, hits.score[hit])
        if hit + 1 < len(hits.position) and owner[hits.position[hit + 1]] == owner[position]:
            continue
        if count < len(best) or score > best[-1]:
            count = min(count + 1, len(best))
            rank = count - 1
            while rank > 0 and best[rank - 1] < score:
                promoters[rank], best[rank] = promoters[rank - 1], best[rank - 1]
                rank -= 1
            promoters[rank], best[rank] = owner[position], score
        score = -np.inf
    return count


@inner_kernel
def _row_of(locus: int, loci: Ints) -> int:
    for row in range(len(loci)):
        if loci[row] == locus:
            return row
    return NONE


@kernel
def _pool_of(hits: Hits, bounds: Ints, weights: Floats) -> _Pool:
    odds, first_hit, hit = np.empty(len(hits.score)), np.empty(len(bounds), np.int64), 0
    for genome, weight in enumerate(weights):
        first_hit[genome] = hit
        while hit < len(odds) and hits.position[hit] < bounds[genome + 1]:
            odds[hit] = math.exp(hits.score[hit]) if weight > 0 else 0.0
            hit += 1
    first_hit[-1] = hit
    return _Pool(hits, odds, first_hit, bounds)


@inner_kernel
def _weigh_promoter(
    panel: Panel, promoter: int, matrix: Matrix, pool: _Pool, found: Candidates, site: int
) -> int:
    """Write the promoter's candidates from row `site` on, and return the next free row.

    evidence = the reference's score + the sum over genomes of weight * ln L, levelled off
    """
    hits = pool.hits
    for further in range(SITES_PER_PROMOTER):
        own = _best_free(pool)
        if own == NONE or (further and hits.score[own] < LEAST_FURTHER_SITE):
            break
        support = 0.0
        for genome, weight in enumerate(panel.weights[promoter]):
            hit, kept, ratio = own, 1.0, 1.0
            if genome != REFERENCE:
                hit, kept, ratio = _counterpart(pool, own, genome, matrix)
            # A region that is cut off may have lost the site to the assembly, so it cannot object.
            support += weight * math.log(
                max(ratio, 1) if panel.cut_off[promoter, genome] else ratio
            )
            if hit != NONE:
                found.offset[site, genome] = hits.position[hit] - pool.bounds[genome]
                found.strand[site, genome] = hits.strand[hit]
                found.gap[site, genome], found.kept[site, genome] = hits.gap[hit], kept
            if kept > _TAKEN:
                _take(pool, hit, genome, _OVERLAP * matrix.scores.shape[1])
        found.promoter[site], found.further[site] = promoter, further
        found.evidence[site] = hits.score[own] + _levelled(support) - DESCENT
        site += 1
    return site


@inner_kernel
def _best_free(pool: _Pool) -> int:
    """Of the reference's hits; NONE if all are taken."""
    best, best_odds = NONE, 0.0
    for hit in range(pool.first_hit[REFERENCE + 1]):
        if pool.odds[hit] > best_odds:
            best, best_odds = hit, pool.odds[hit]
    return best


@inner_kernel
def _counterpart(pool: _Pool, own: int, genome: int, matrix: Matrix) -> tuple[int, float, float]:
    """The genome's likeliest counterpart of the reference's hit `own`, its posterior, and L.

    L = RETENTION * sum over windows of P(place) * odds + 1 - RETENTION
    """
    hits, end = pool.hits, pool.bounds[genome + 1]
    to_gene = pool.bounds[REFERENCE + 1] - hits.position[own]
    windows = max(end - pool.bounds[genome], _LEAST_LENGTH) * len(matrix.scores)
    # The odds already hold the gap's own probability.
    gap_score = matrix.gap_scores[hits.gap[own] - matrix.least_gap]
    inherited = SAME_GAP * math.exp(-gap_score / PER_NAT) if gap_score else SAME_GAP
    best, best_term, ratio = NONE, 0.0, 1 - RETENTION
    for hit in range(pool.first_hit[genome], pool.first_hit[genome + 1]):
        moved = abs(end - hits.position[hit] - to_gene)
        turned = 1.0 if hits.strand[hit] == hits.strand[own] else TURNED
        place = IN_PLACE * turned * math.exp(-moved / DRIFT) / (2 * DRIFT)
        place += (1 - IN_PLACE) / windows
        gap = 1 - SAME_GAP + inherited * (hits.gap[hit] == hits.gap[own])
        term = RETENTION * place * gap * pool.odds[hit]
        ratio += term
        if term > best_term:
            best, best_term = hit, term
    return best, best_term / ratio, ratio


@inner_kernel
def _take(pool: _Pool, taken: int, genome: int, reach: float) -> None:
    for hit in range(pool.first_hit[genome], pool.first_hit[genome + 1]):
        if abs(pool.hits.position[hit] - pool.hits.position[taken]) < reach:
            pool.odds[hit] = 0


@inner_kernel
def _levelled(support: float) -> float:
    if support > 0:
        return SATURATION * math.log1p(support / SATURATION)
    return math.log(RECENT + (1 - RECENT) * math.exp(support))


@kernel
def yield_to_claims(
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
