"""The first half of a round of growth: finding a model's sites."""

import math
from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.methods.phylogrow.candidates import Candidates
from regulonscope.methods.phylogrow.evidence import find_candidates, yield_to_claims
from regulonscope.methods.phylogrow.model import PALINDROME, Model, information_shares
from regulonscope.methods.phylogrow.panel import Panel, Scope
from regulonscope.methods.phylogrow.posterior import Posterior, posterior_of
from regulonscope.motifs.discovery import FoundMotif, Sites
from regulonscope.promoters.promoters import REFERENCE

LEAST_SIZE = 1.3  # a motif that expects fewer loci has died out
USUAL_SIZE_IF_GIVEN = 20.0  # such a motif is known to be real, and cannot be led astray
SHORTLIST, SHORTLIST_PER_LOCUS, LONGEST_SHORTLIST = 30, 3.5, 600
# What decoys' motifs gain, in nats: per locus, and per free column times ln(1 + loci).
PER_LOCUS, PER_COLUMN = 0.5, 0.1
REPORTED = 0.5  # the probability above which a candidate is a site


@dataclass(frozen=True)
class Fit:
    """A model, and what it finds."""

    model: Model
    candidates: Candidates
    log_prior: float
    posterior: Posterior

    @property
    def score(self) -> float:
        return self.posterior.score

    @property
    def merit(self) -> float:
        """The score, less what a search can gain by chance from the matrix's freedom."""
        size = self.posterior.size
        return (
            self.score - PER_LOCUS * size - PER_COLUMN * self.model.free_columns * math.log1p(size)
        )

    @property
    def reported(self) -> Bools:
        return self.posterior.probability > REPORTED

    @property
    def locus_count(self) -> int:
        return int(np.count_nonzero(self.reported & self.posterior.leads))

    def middles(self, panel: Panel) -> Ints:
        """The place of each reported site's middle."""
        found, rows = self.candidates, self.reported
        half = (self.model.width + found.gap[rows, REFERENCE]) // 2
        start = panel.reference.offsets[found.promoter[rows]] + found.offset[rows, REFERENCE]
        return panel.place[start + half]

    def as_found(self) -> FoundMotif:
        found, probability = self.candidates, self.posterior.probability
        at = np.nonzero(self.reported[:, None] & (found.kept > REPORTED))
        row, genome = at
        both = probability[row] * found.kept[at]
        offset, strand, gap = np.array(
            [found.offset[at], found.strand[at], found.gap[at]], np.int64
        )
        sites = Sites(found.promoter[row], genome, offset, strand, gap, both)
        return FoundMotif(self.model.motif, sites, self.score, significant=False)


@dataclass(frozen=True)
class Draft:
    """A model with its candidates. That is nearly all the work, and no other motif bears on it."""

    model: Model
    candidates: Candidates


def fit(model: Model, panel: Panel, scope: Scope, claims: Floats, least: int = 0) -> Fit:
    return finish(draft(model, panel, scope, least), panel, scope, claims)


def draft(model: Model, panel: Panel, scope: Scope, least: int = 0) -> Draft:
    """`least` lengthens the shortlist of promoters whose orthologs are looked at."""
    most = max(least, min(int(SHORTLIST + SHORTLIST_PER_LOCUS * model.size), LONGEST_SHORTLIST))
    matrix = model.counts, model.loci, model.split, model.gap_shares, model.symmetry == PALINDROME
    return Draft(model, find_candidates(panel, scope, *matrix, most))


def finish(drafted: Draft, panel: Panel, scope: Scope, claims: Floats) -> Fit:
    """Weigh the candidates against other motifs' claims. This uses the draft up."""
    model, found = drafted.model, drafted.candidates
    shares = information_shares(model.counts.sum(axis=0), panel.background)
    yield_to_claims(panel, found, model.split, shares, claims)
    size = max(model.size, scope.usual_size, USUAL_SIZE_IF_GIVEN if model.given else 0)
    log_prior = math.log(size / scope.windows / (1 if model.symmetry == PALINDROME else 2))
    everything = np.ones(len(found.promoter), bool)
    return Fit(model, found, log_prior, posterior_of(panel, found, log_prior, everything))


def is_alive(fitted: Fit) -> bool:
    return fitted.posterior.size >= LEAST_SIZE or bool(fitted.model.given)
