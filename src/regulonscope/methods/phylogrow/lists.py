"""A gene list's motifs: those of the genome that stand out in it, and new ones grown within it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.methods.phylogrow.competition import Claims
from regulonscope.methods.phylogrow.enrichment import (
    GeneListView,
    enrichment_p_value,
    in_light_of_list,
    view_of,
)
from regulonscope.methods.phylogrow.fitting import LONGEST_SHORTLIST, fit
from regulonscope.methods.phylogrow.maturing import mature
from regulonscope.methods.phylogrow.merging import SAME_MOTIF, Portraits, distinct
from regulonscope.methods.phylogrow.panel import scope_of
from regulonscope.methods.phylogrow.seeds import choose_windows, seed_models
from regulonscope.methods.phylogrow.settling import Chance, Settled, classify, judge
from regulonscope.methods.phylogrow.side import Side
from regulonscope.methods.phylogrow.sprouting import sprout
from regulonscope.motifs.discovery import FoundMotif
from regulonscope.promoters.selection import Selection

SEEDS, SEEDS_PER_LOCUS, ROUNDS_ALONE, MOST_COMPETING, MOST_JUDGED = 700, 40, 5, 100, 25
LEAST_LOCI, LEAST_NEW_LOCI = 2, 3
# A real motif that is not enriched is still a finding if it stands out this much: by two or three
# conserved sites, or by weaker ones that few lists have. A long list needs more in proportion.
STRONG_IN_LIST, RARITY_WEIGHT, USUAL_LIST = 11.2, 0.5, 100
SCORE_WEIGHT = 0.4  # of a new motif's score within the list, beside ln of its enrichment
NEW_ENRICHED = 1e-6
HOPELESS = 0.5  # the q-value above which a new motif is not even a candidate
SHARED = 0.5
OVERLAPPING = 14  # bases between the middles of sites that share a third of their length


class ListSearch:
    def __init__(
        self, real: Side, decoy: Side | None, regulons: Sequence[Settled], max_q_value: float
    ) -> None:
        """With no `decoy`, only the `regulons` are tested."""
        self._real, self._decoy = real, decoy
        self._regulons, self._max_q_value = regulons, max_q_value
        self._rivals = Claims(real.panel, [each.fit for each in regulons if each.found.significant])
        self._trusted = [each for each in regulons if _is_trusted(each)]
        self._doubtful = [each for each in regulons if not _is_trusted(each)]

    def motifs_of(self, selection: Selection) -> list[FoundMotif]:
        view = view_of(selection, self._real.promoters)
        judged, doubtful = self._test(self._trusted, view), self._test(self._doubtful, view)
        findings = [each for each in judged if each.is_finding]
        if self._decoy:
            weak_findings = [each for each in doubtful if each.is_finding]
            doubtful += self._unlike(self._grow_new(view, self._decoy), findings + weak_findings)
        # Whatever lies on a regulon's sites is enriched along with it.
        taken = [self._middles(each, view) for each in findings]
        judged += [each for each in doubtful if not _overlaps_any(self._middles(each, view), taken)]
        judged.sort(key=lambda each: (not each.found.significant, -each.found.score))
        middles = [self._middles(each, view) for each in judged]
        return [judged[number].found for number in distinct(middles, SHARED)]

    def _test(self, regulons: Sequence[Settled], view: GeneListView) -> list[Settled]:
        """These were found without the list, so enrichment is evidence of its own."""
        judged, panel = [], self._real.panel
        strong = STRONG_IN_LIST * max(1, view.listed.sum() / USUAL_LIST)
        for regulon in regulons:
            fitted = in_light_of_list(regulon.fit, view, panel)
            given = bool(regulon.fit.model.given)
            if fitted.locus_count < (1 if given else LEAST_LOCI):
                continue
            p_value = enrichment_p_value(regulon.fit, view, panel)
            corrected = min(1.0, p_value * len(self._regulons))
            q_value = corrected * float(np.fmin(regulon.found.q_value, 1))
            enriched, real = corrected <= self._max_q_value, q_value <= self._max_q_value
            stands_out = fitted.score - RARITY_WEIGHT * math.log(p_value) >= strong
            if real or given:
                found = replace(
                    fitted.as_found(),
                    significant=enriched or (real and stands_out),
                    q_value=q_value,
                    enrichment_p_value=p_value,
                    enriched=enriched,
                )
                judged.append(Settled(fitted, found, regulon.kind))
        return judged

    def _grow_new(self, view: GeneListView, decoy: Side) -> list[Settled]:
        """New motifs have to explain what the genome's do not, and to beat the decoys'."""
        real, decoys = (
            _grow(view, self._real, self._rivals),
            _grow(view, decoy, Claims(decoy.panel)),
        )
        judged = []
        for new in judge(real, Chance.of(decoys), self._max_q_value):
            if new.fit.locus_count >= LEAST_NEW_LOCI and new.found.q_value <= HOPELESS:
                enriched = new.found.significant and new.found.enrichment_p_value <= NEW_ENRICHED
                found = replace(new.found, score=new.fit.score, enriched=enriched)
                judged.append(replace(new, found=found))
        return judged

    def _unlike(self, new: Sequence[Settled], findings: Sequence[Settled]) -> list[Settled]:
        """A motif's weak sites are unclaimed, and in a list they may grow into a copy of it."""
        if not (new and findings):
            return list(new)
        ours, theirs = (
            Portraits.of([each.fit for each in motifs], self._real.panel)
            for motifs in (new, findings)
        )
        likest = ours.likeness_to(theirs).max(axis=1)
        return [each for each, most in zip(new, likest, strict=True) if most <= SAME_MOTIF]

    def _middles(self, regulon: Settled, view: GeneListView) -> Ints:
        """Of its sites in the list."""
        fitted = regulon.fit
        listed = view.listed[fitted.candidates.promoter[fitted.reported]]
        return fitted.middles(self._real.panel)[listed]


def _is_trusted(regulon: Settled) -> bool:
    return regulon.found.significant or bool(regulon.fit.model.given)


def _overlaps_any(middles: Ints, of_others: Sequence[Ints]) -> bool:
    near = (np.abs(middles[:, None] - other) <= OVERLAPPING for other in of_others)
    return any(np.mean(pairs.any(axis=1)) > SHARED for pairs in near)


def _grow(view: GeneListView, side: Side, claims: Claims) -> list[Settled]:
    """They are scored mainly by enrichment: a chance motif has as many sites outside the list."""
    panel, windows = side.panel, side.footprinting.windows
    chosen = choose_windows(
        windows.take(view.listed[windows.promoter]), panel, SEEDS, SEEDS_PER_LOCUS
    )
    seeds = seed_models(chosen, side.footprinting.profile, panel)
    scope = scope_of(panel, np.flatnonzero(view.listed))
    sprouts = sprout(enumerate(seeds), panel, scope, claims, ROUNDS_ALONE)
    scored, p_values = [], []
    for within in mature(sprouts, panel, scope, claims, MOST_COMPETING)[:MOST_JUDGED]:
        everywhere = fit(within.model, panel, scope_of(panel), claims.odds, LONGEST_SHORTLIST)
        fitted = in_light_of_list(everywhere, view, panel, within.log_prior)
        if fitted.locus_count >= LEAST_LOCI:
            p_values.append(enrichment_p_value(everywhere, view, panel))
            scored.append((fitted, SCORE_WEIGHT * within.score - math.log(p_values[-1])))
    return [
        replace(each, found=replace(each.found, enrichment_p_value=p_value))
        for each, p_value in zip(classify(scored, side.promoters), p_values, strict=True)
    ]
