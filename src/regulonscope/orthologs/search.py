"""Orthologs by reciprocal best hit. One pass over the pairs of proteins serves both directions."""

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Ints, Sequences, offsets_of, ranges
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.alignment import gapped_scores
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.orthologs.scoring import bit_scores, encoded, pair_evalues
from regulonscope.orthologs.segments import Segments, best_segments
from regulonscope.orthologs.ties import one_to_one

CONTENDER_SHARE = 0.5  # of a protein's best ungapped score; weaker pairs are not aligned for it


def find_orthologs(reference: Genome, other: Genome, max_evalue: float = 1e-10) -> Orthologs:
    """The genes whose proteins are each other's best hit, within `max_evalue` both ways."""
    queries, targets = encoded(reference.proteins), encoded(other.proteins)
    segments = best_segments(queries, targets)
    scores = _deciding_scores(queries, targets, segments)
    rows = np.flatnonzero(_mutually_best(segments, scores))
    segments, scores = segments.take(rows), scores[rows]
    evalues = _evalues(queries, targets, segments, scores)
    rows = np.flatnonzero(evalues <= max_evalue)
    rows = rows[one_to_one(reference, other, segments.query[rows], segments.target[rows])]
    chosen = segments.take(rows)
    return Orthologs(
        gene=chosen.query,
        ortholog=chosen.target,
        bit_score=bit_scores(scores[rows]),
        evalue=evalues[rows],
        identity=_identities(queries, targets, chosen),
    )


def compare_proteins(reference: Genome, other: Genome, genes: Ints, partners: Ints) -> Orthologs:
    """These pairs, which are in order, with their scores. NaN where the proteins are unlike."""
    queries, targets = encoded(reference.proteins), encoded(other.proteins)
    segments = best_segments(queries, targets)
    wanted, found = genes * len(targets) + partners, segments.query * len(targets) + segments.target
    _, rows, among_found = np.intersect1d(wanted, found, return_indices=True)
    segments = segments.take(among_found)
    scores = gapped_scores(queries, targets, segments)
    columns = np.full((3, len(genes)), np.nan)
    columns[:, rows] = (
        bit_scores(scores),
        _evalues(queries, targets, segments, scores),
        _identities(queries, targets, segments),
    )
    return Orthologs(genes, partners, *columns)


def _deciding_scores(queries: Sequences, targets: Sequences, segments: Segments) -> Floats:
    """Gapped scores of the pairs that could be mutually best or could beat those; else 0."""
    ungapped = segments.score.astype(np.float64)
    for_query = ungapped >= CONTENDER_SHARE * best_of(segments.query, ungapped)
    for_target = ungapped >= CONTENDER_SHARE * best_of(segments.target, ungapped)
    scores = np.zeros(len(segments))
    aligned = np.zeros(len(segments), np.bool_)
    pending = for_query & for_target
    while pending.any():
        scores[pending] = gapped_scores(queries, targets, segments.take(pending))
        aligned |= pending
        leading = segments.take(_mutually_best(segments, scores))
        pending = for_query & np.isin(segments.query, leading.query)
        pending |= for_target & np.isin(segments.target, leading.target)
        pending &= ~aligned
    return scores


def _mutually_best(pairs: Segments, scores: Floats) -> Bools:
    best = np.maximum(best_of(pairs.query, scores), best_of(pairs.target, scores))
    return np.asarray((scores == best) & (scores > 0))


def best_of(proteins: Ints, scores: Floats) -> Floats:
    """For each row, the best score among the rows of its protein."""
    best = np.zeros(proteins.max(initial=0) + 1)
    np.maximum.at(best, proteins, scores)
    return best[proteins]


def _evalues(queries: Sequences, targets: Sequences, pairs: Segments, scores: Floats) -> Floats:
    """As in BLASTP, a search counts as so many comparisons with a protein of the hit's length."""
    lengths, other_lengths = queries.lengths[pairs.query], targets.lengths[pairs.target]
    comparisons = np.maximum(len(queries.letters) / lengths, len(targets.letters) / other_lengths)
    return comparisons * pair_evalues(scores, lengths, other_lengths)


def _identities(queries: Sequences, targets: Sequences, segments: Segments) -> Floats:
    ours = ranges(queries.offsets[segments.query] + segments.query_start, segments.length)
    theirs = ranges(targets.offsets[segments.target] + segments.target_start, segments.length)
    same = np.concatenate(([0], np.cumsum(queries.letters[ours] == targets.letters[theirs])))
    return np.diff(same[offsets_of(segments.length)]) / segments.length
