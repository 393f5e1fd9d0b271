"""Ranking a motif's candidate regulators. The constants were chosen on E. coli."""

import numpy as np

from regulonscope.core.arrays import NONE, Bools, Floats, Ints
from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import REFERENCE
from regulonscope.regulons.atlas import Atlas
from regulonscope.regulons.regulators.evidence import coincidence, genes_away, retention
from regulonscope.regulons.regulators.guesses import Candidates, Guess, Likeness, Strength
from regulonscope.regulons.regulators.names import GenesByFactor
from regulonscope.regulons.results import Described, Kind, Screen

MOST_CANDIDATES = 5
BESIDE = 2  # genes away, for the count of relatives that is shown

# A candidate's log odds, in nats.
_NEAR = 8.5  # for a target in every genome
_PER_GENE_AWAY = 0.6  # a factor
_USUAL_TARGETS = 10  # a larger regulon passes by more regulators' genes by chance
_SITES_WITHOUT = 3.0  # per genome that lacks the regulator and keeps every site
_CHANCE_RETENTION = 0.25
_FULL_PANEL = 10.0  # in weight; more genomes also bring more missed orthologs
_VAGUE_PRODUCT = 4.0  # times the log of the product's likeness
_KNOWN = np.array([0.0, 5.0, 15.0])  # by Likeness
_NONE_OF_THESE = 200.0  # as odds: about the number of a genome's regulators

_STRONG_SHARE, _MODERATE_SHARE = 0.5, 0.25
_LEAST_SHARE = 0.01
_KEEPS_SITES = 0.5  # of the targets


class Ranker:
    def __init__(self, atlas: Atlas, genes: Genes) -> None:
        self._atlas, self._genes_of = atlas, GenesByFactor(genes)
        promoters = atlas.promoters
        self._weights = promoters.weights.sum(axis=0) / promoters.present.sum(axis=0).clip(min=1)
        self._kinship = promoters.has_ortholog.mean(axis=0)

    def guess(self, described: Described, screen: Screen, served: Bools) -> Guess:
        """`served` marks the genes of all genomes that a site serves."""
        named = np.array(self._genes_of(described.known_name), np.int64)
        annotated = self._atlas.pangenome.regulator_likeness
        genes = np.union1d(np.flatnonzero(annotated), named)
        if described.kind not in (Kind.REGULATOR, Kind.SIGMA_BOX):
            genes = genes[:0]
        match = Likeness.MATCHES if described.same_as_known else Likeness.RESEMBLES
        likeness = np.where(np.isin(genes, named), match, Likeness.NONE)
        present = self._atlas.pangenome.members[genes] != NONE
        away = genes_away(genes, served, self._atlas)
        retained, judged = retention(screen, self._atlas.promoters)
        # A genome that was never searched for the gene says nothing by lacking it.
        lacking = ~present & self._atlas.pangenome.groups.compared[genes, None] & (judged > 0)
        sureness = self._weights * judged / (judged + 2)

        support = (
            self._nearness(away, present) * (_NEAR - np.log(_size(screen) / _USUAL_TARGETS))
            + np.maximum(
                coincidence(~lacking, retained, self._kinship, sureness) - _tries(genes), 0
            )
            + _KNOWN[likeness]
        )
        orphaned = lacking @ (sureness * np.maximum(retained - _CHANCE_RETENTION, 0))
        doubt = _SITES_WITHOUT * orphaned * min(1, _FULL_PANEL / self._weights.sum())
        doubt -= _VAGUE_PRODUCT * np.log(np.where(likeness, 1, annotated[genes]))
        odds = np.where(support > 0, np.exp(np.minimum(support - doubt, 100)), 0)
        candidates = Candidates(
            gene=genes,
            share=odds / (odds.sum() + _NONE_OF_THESE),
            genes_away=away[:, REFERENCE],
            with_gene=present[:, 1:].sum(axis=1),
            near_in=((away != NONE) & (away <= BESIDE))[:, 1:].sum(axis=1),
            lost_together=(lacking & (retained < _KEEPS_SITES)).sum(axis=1),
            sites_without=(lacking & (retained >= _KEEPS_SITES)).sum(axis=1),
            likeness=likeness,
        )
        best = candidates.take(np.argsort(-odds, kind="stable")[:MOST_CANDIDATES])
        best = best.take(best.share >= _LEAST_SHARE)
        return Guess(best, _strength(best, described.finding))

    def _nearness(self, away: Ints, present: Bools) -> Floats:
        """The weighted mean over the genomes with the gene, and one more in which it is far."""
        near = np.where(away == NONE, 0, _PER_GENE_AWAY**away)
        mean: Floats = near @ self._weights / (present @ self._weights + 1)
        return mean


def _size(screen: Screen) -> int:
    return max(len(screen.targets), 1)


def _tries(genes: Ints) -> float:
    """What a log-likelihood ratio must exceed when so many regulators had a try."""
    return float(np.log(max(len(genes), _NONE_OF_THESE)))


def _strength(candidates: Candidates, finding: bool) -> Strength:
    if not len(candidates) or candidates.share[0] < _MODERATE_SHARE:
        return Strength.WEAK
    if candidates.likeness[0] == Likeness.MATCHES:
        return Strength.KNOWN
    if not finding:
        return Strength.TENTATIVE
    return Strength.STRONG if candidates.share[0] >= _STRONG_SHARE else Strength.MODERATE
