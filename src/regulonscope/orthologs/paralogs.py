"""One ortholog for each gene, from the user's groups, which may hold paralogs."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.core.errors import UserError
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.groups import read_pairs
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.orthologs.search import best_of, compare_proteins
from regulonscope.orthologs.ties import one_to_one, upstream_of

# A paralog that is left without a partner shares one, if it scores this much of the other's score.
# One that is farther off arose before the species parted, and its promoter is another.
SHARING_SCORE = 0.7
WORD = 9  # by which promoters are compared

_log = logging.getLogger(__name__)


def read_orthologs(
    path: Path, reference: Genome, relative: Genome, names: Sequence[str]
) -> Orthologs:
    """`names` are those of all the run's genomes."""
    genes, partners = read_pairs(path, reference, relative, names)
    if reference.promoters_only:
        pairs = Orthologs(genes, partners, *np.full((3, len(genes)), np.nan))
        scores, sharing = _shared_words(reference, relative, genes, partners), 0.0
    else:
        pairs = compare_proteins(reference, relative, genes, partners)
        _check_alike(path, pairs, reference, relative)
        scores, sharing = np.nan_to_num(pairs.bit_score), SHARING_SCORE
    matched = _closest_first(reference, relative, pairs, scores)
    chosen = pairs.take(matched | _left_over(pairs, scores, matched, sharing))
    _log.info(f"{relative.name}: orthologs of {len(chosen):,} genes, of {len(pairs):,} pairs")
    return chosen


def _check_alike(path: Path, pairs: Orthologs, reference: Genome, relative: Genome) -> None:
    """Annotated anew, a genome keeps the form of its locus tags, but they name other genes."""
    lengths = reference.proteins.lengths[pairs.gene] * relative.proteins.lengths[pairs.ortholog]
    alike = np.unique(pairs.gene[np.isfinite(pairs.bit_score)])
    unlike = np.setdiff1d(pairs.gene[lengths > 0], alike)
    if len(unlike) > len(alike):
        raise UserError(
            f"{path}: {len(unlike):,} of {len(unlike) + len(alike):,} proteins, such as"
            f" {reference.genes.id[unlike[0]]}, are unlike their orthologs in {relative.name};"
            " give the annotations that the table was made from"
        )


def _shared_words(reference: Genome, relative: Genome, genes: Ints, partners: Ints) -> Floats:
    """Of the two promoters; 0 where neither gene has another choice."""

    def words(genome: Genome, gene: int) -> set[bytes]:
        bases = upstream_of(genome, gene).tobytes()
        return {bases[at : at + WORD] for at in range(len(bases) - WORD + 1)}

    rows = np.flatnonzero((np.bincount(genes)[genes] > 1) | (np.bincount(partners)[partners] > 1))
    ours = {gene: words(reference, gene) for gene in set(genes[rows])}
    theirs = {gene: words(relative, gene) for gene in set(partners[rows])}
    scores = np.zeros(len(genes))
    scores[rows] = [len(ours[genes[row]] & theirs[partners[row]]) for row in rows]
    return scores


def _closest_first(reference: Genome, relative: Genome, pairs: Orthologs, scores: Floats) -> Bools:
    """One to one: mutually best pairs, and then those of the genes that remain."""
    matched, is_open = np.zeros(len(pairs), bool), np.ones(len(pairs), bool)
    while is_open.any():
        left = scores * is_open
        best = np.maximum(best_of(pairs.gene, left), best_of(pairs.ortholog, left))
        rows = np.flatnonzero(matched | (is_open & (scores == best)))
        matched[rows[one_to_one(reference, relative, pairs.gene[rows], pairs.ortholog[rows])]] = (
            True
        )
        is_open &= ~np.isin(pairs.gene, pairs.gene[matched])
        is_open &= ~np.isin(pairs.ortholog, pairs.ortholog[matched])
    return matched


def _left_over(pairs: Orthologs, scores: Floats, matched: Bools, sharing: float) -> Bools:
    """The best pair of each gene that has none, if it is nearly as good as its partner's own."""
    close = scores >= sharing * best_of(pairs.ortholog, scores * matched)
    rows = np.flatnonzero(close & ~np.isin(pairs.gene, pairs.gene[matched]))
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    return np.isin(np.arange(len(pairs)), rows[np.unique(pairs.gene[rows], return_index=True)[1]])
