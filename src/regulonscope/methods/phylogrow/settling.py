"""Grown motifs with their final sites, their kinds and their significance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.methods.phylogrow.competition import Claims, enter
from regulonscope.methods.phylogrow.fitting import Fit, fit
from regulonscope.methods.phylogrow.panel import Panel, scope_of
from regulonscope.methods.phylogrow.significance import q_values
from regulonscope.motifs.discovery import FoundMotif
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.kinds import kinds_of
from regulonscope.regulons.results import Kind

FINAL_SHORTLIST = 150  # long enough to hold the weak sites that a gene list may bring out


@dataclass(frozen=True)
class Settled:
    fit: Fit
    found: FoundMotif
    kind: Kind

    @property
    def is_finding(self) -> bool:
        return self.found.significant and self.kind == Kind.REGULATOR


def settle(
    scored: Sequence[tuple[Fit, float]], promoters: Promoters, panel: Panel
) -> list[Settled]:
    """Each motif's final sites, against the claims of all others. It keeps its given score."""
    scope, claims = scope_of(panel), Claims(panel)
    entered = [
        (fitted, score)
        for grown, score in scored
        for fitted in enter([grown.model], panel, scope, claims)
    ]
    settled = []
    for first, score in entered:
        claims.withdraw(first)
        final = fit(first.model, panel, scope, claims.odds, FINAL_SHORTLIST)
        claims.add(final)
        if final.locus_count >= (1 if final.model.given else 2):
            settled.append((final, score))
    return classify(settled, promoters)


def classify(scored: Sequence[tuple[Fit, float]], promoters: Promoters) -> list[Settled]:
    motifs = [replace(fitted.as_found(), score=score) for fitted, score in scored]
    fits = (fitted for fitted, _ in scored)
    return list(map(Settled, fits, motifs, kinds_of(motifs, promoters)))


def judge(real: Sequence[Settled], decoys: Sequence[Settled], max_q_value: float) -> list[Settled]:
    """Likely regulators are judged among their own kind, so promoter boxes lend them no credit.

    The decoys' ribosome sites are real ones, and count against nothing.
    """
    scores = np.array([each.found.score for each in real])
    regulator = np.array([each.kind == Kind.REGULATOR for each in real], bool)
    q_value = np.empty(len(real))
    q_value[regulator] = q_values(scores[regulator], _scores(decoys, {Kind.REGULATOR}))
    by_chance = _scores(decoys, set(Kind) - {Kind.RIBOSOME_SITE})
    q_value[~regulator] = q_values(scores[~regulator], by_chance)
    return [
        replace(each, found=replace(each.found, q_value=q, significant=q <= max_q_value))
        for each, q in zip(real, q_value.tolist(), strict=True)
    ]


def among_findings(regulons: Sequence[Settled], panel: Panel) -> list[Settled]:
    """Give likely regulators back the sites that they lost to anything but a finding.

    Operators often cover a promoter box, and chance motifs are made of others' conserved sites.
    """
    scope = scope_of(panel)
    claims = Claims(panel, [each.fit for each in regulons if each.is_finding])

    def with_all_sites(regulon: Settled) -> Settled:
        if regulon.is_finding:
            claims.withdraw(regulon.fit)
        fitted = fit(regulon.fit.model, panel, scope, claims.odds, FINAL_SHORTLIST)
        if regulon.is_finding:
            claims.add(regulon.fit)
        if fitted.locus_count < regulon.fit.locus_count:
            return regulon
        return Settled(fitted, replace(regulon.found, sites=fitted.as_found().sites), regulon.kind)

    return [with_all_sites(each) if each.kind == Kind.REGULATOR else each for each in regulons]


def _scores(regulons: Sequence[Settled], kinds: set[Kind]) -> Floats:
    return np.array([each.found.score for each in regulons if each.kind in kinds])
