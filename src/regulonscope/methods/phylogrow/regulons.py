"""The genome's motifs, with their kinds and significance."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from regulonscope.core.arrays import Bools, Floats
from regulonscope.methods.phylogrow.competition import Claims, enter
from regulonscope.methods.phylogrow.fitting import Fit, fit
from regulonscope.methods.phylogrow.model import Model
from regulonscope.methods.phylogrow.panel import Panel, scope_of
from regulonscope.methods.phylogrow.significance import q_values
from regulonscope.motifs.discovery import FoundMotif
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.kinds import kinds_of
from regulonscope.regulons.results import Kind

FINAL_SHORTLIST = 150  # long enough to hold the weak sites that a gene list may bring out


@dataclass(frozen=True)
class Grown:
    """The outcome of a search of the real promoters, or of the decoys."""

    models: tuple[Model, ...]
    scores: Floats
    recurrence: Floats = field(default_factory=lambda: np.empty(0))  # see footprints.py


@dataclass(frozen=True)
class Regulon:
    fit: Fit
    found: FoundMotif
    kind: Kind


def grown_of(fits: Sequence[Fit]) -> Grown:
    return Grown(tuple(each.model for each in fits), np.array([each.merit for each in fits]))


def settle(grown: Grown, promoters: Promoters, panel: Panel) -> list[Regulon]:
    """Each motif's final sites, against the claims of all others, and its kind."""
    scope, claims = scope_of(panel), Claims(panel)
    score_of = {id(model): score for model, score in zip(grown.models, grown.scores, strict=True)}
    fits = []
    for first in enter(grown.models, panel, scope, claims):
        claims.withdraw(first)
        fits.append(fit(first.model, panel, scope, claims.odds, FINAL_SHORTLIST))
        claims.add(fits[-1])
    fits = [each for each in fits if each.locus_count >= (1 if each.model.given else 2)]
    motifs = [replace(each.as_found(), score=score_of[id(each.model)]) for each in fits]
    return list(map(Regulon, fits, motifs, kinds_of(motifs, promoters)))


def judge(real: Sequence[Regulon], decoys: Sequence[Regulon], max_q_value: float) -> list[Regulon]:
    """Likely regulators are judged among their own kind, on both sides.

    So promoter boxes lend them no credit, and the purine-rich stretches that shuffling leaves of
    ribosome sites do not count against them.
    """
    scores, regulators = _scores_and_regulators(real)
    decoy_scores, decoy_regulators = _scores_and_regulators(decoys)
    q_value = np.empty(len(real))
    q_value[regulators] = q_values(scores[regulators], decoy_scores[decoy_regulators])
    q_value[~regulators] = q_values(
        scores[~regulators], decoy_scores[[each.kind != Kind.RIBOSOME_SITE for each in decoys]]
    )
    return [
        replace(each, found=replace(each.found, q_value=q, significant=q <= max_q_value))
        for each, q in zip(real, q_value.tolist(), strict=True)
    ]


def _scores_and_regulators(regulons: Sequence[Regulon]) -> tuple[Floats, Bools]:
    scores = np.array([each.found.score for each in regulons])
    return scores, np.array([each.kind == Kind.REGULATOR for each in regulons], bool)
