"""Grown motifs with their final sites, their kinds and their significance."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.core.threads import in_threads
from regulonscope.methods.phylogrow.competition import Claims, admit
from regulonscope.methods.phylogrow.fitting import Draft, Fit, draft, finish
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


@dataclass(frozen=True)
class Chance:
    """The scores of the decoys' motifs. Their ribosome sites are real ones, and are left out."""

    of_regulators: Floats
    of_all: Floats

    @classmethod
    def of(cls, decoys: Sequence[Settled]) -> Self:
        kinds = {Kind.REGULATOR}, set(Kind) - {Kind.RIBOSOME_SITE}
        return cls(*(np.array([x.found.score for x in decoys if x.kind in of]) for of in kinds))


def settle(
    scored: Sequence[tuple[Fit, float]], promoters: Promoters, panel: Panel
) -> list[Settled]:
    """Each motif's final sites, against the claims of all others. It keeps its given score."""
    scope, claims = scope_of(panel), Claims(panel)
    drafts = in_threads(lambda each: draft(each[0].model, panel, scope), scored)
    entered = [
        (fitted, score)
        for drafted, (_, score) in zip(drafts, scored, strict=True)
        if (fitted := admit(drafted, panel, scope, claims))
    ]
    settled, drafts = [], _final_drafts((first for first, _ in entered), panel)
    for (first, score), drafted in zip(entered, drafts, strict=True):
        claims.withdraw(first)
        final = finish(drafted, panel, scope, claims.odds)
        claims.add(final)
        if final.locus_count >= (1 if final.model.given else 2):
            settled.append((final, score))
    return classify(settled, promoters)


def classify(scored: Sequence[tuple[Fit, float]], promoters: Promoters) -> list[Settled]:
    motifs = [replace(fitted.as_found(), score=score) for fitted, score in scored]
    fits = (fitted for fitted, _ in scored)
    return list(map(Settled, fits, motifs, kinds_of(motifs, promoters)))


def judge(real: Sequence[Settled], chance: Chance, max_q_value: float) -> list[Settled]:
    """Likely regulators are judged among their own kind, so promoter boxes lend them no credit."""
    scores = np.array([each.found.score for each in real])
    regulator = np.array([each.kind == Kind.REGULATOR for each in real], bool)
    q_value = np.empty(len(real))
    q_value[regulator] = q_values(scores[regulator], chance.of_regulators)
    q_value[~regulator] = q_values(scores[~regulator], chance.of_all)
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
    result = list(regulons)
    regulators = {n: each for n, each in enumerate(regulons) if each.kind == Kind.REGULATOR}
    drafts = _final_drafts((each.fit for each in regulators.values()), panel)
    for (number, regulon), drafted in zip(regulators.items(), drafts, strict=True):
        if regulon.is_finding:
            claims.withdraw(regulon.fit)
        fitted = finish(drafted, panel, scope, claims.odds)
        if regulon.is_finding:
            claims.add(regulon.fit)
        if fitted.locus_count >= regulon.fit.locus_count:
            found = replace(regulon.found, sites=fitted.as_found().sites)
            result[number] = Settled(fitted, found, regulon.kind)
    return result


def _final_drafts(fits: Iterable[Fit], panel: Panel) -> Iterator[Draft]:
    scope = scope_of(panel)
    return in_threads(lambda fitted: draft(fitted.model, panel, scope, FINAL_SHORTLIST), fits)
