"""A gene list's motifs: the genome's that are enriched in it, and new ones grown within it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regulonscope.methods.phylogrow.competition import Claims
from regulonscope.methods.phylogrow.enrichment import (
    GeneListView,
    enrichment_p_value,
    in_light_of_list,
    view_of,
)
from regulonscope.methods.phylogrow.fitting import LONGEST_SHORTLIST, Fit, fit
from regulonscope.methods.phylogrow.merging import distinct
from regulonscope.methods.phylogrow.panel import Panel, scope_of
from regulonscope.methods.phylogrow.regulons import Regulon
from regulonscope.methods.phylogrow.search import mature, sprout
from regulonscope.methods.phylogrow.seeds import choose_windows, seed_models
from regulonscope.methods.phylogrow.significance import q_values
from regulonscope.methods.phylogrow.windows import Footprinting
from regulonscope.motifs.discovery import FoundMotif
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selection

SEEDS, SEEDS_PER_LOCUS, ROUNDS_ALONE, MOST_COMPETING, MOST_JUDGED = 700, 40, 5, 100, 25
LEAST_LOCI, LEAST_NEW_LOCI = 2, 3
# A motif of the genome that is not enriched is still a finding if its sites in the list score this
# much: two or three conserved ones. A longer list than the usual needs more in proportion.
STRONG_IN_LIST, USUAL_LIST = 9.0, 100
NEW_ENRICHED = 1e-6
HOPELESS = 0.5  # the q-value above which a new motif is not even a candidate
SHARED = 0.5


@dataclass(frozen=True)
class Material:
    """What a search needs of the real promoters, or of the decoys."""

    panel: Panel
    footprinting: Footprinting


class ListSearch:
    def __init__(
        self,
        promoters: Promoters,
        real: Material,
        decoy: Material | None,
        regulons: Sequence[Regulon],
        max_q_value: float,
    ) -> None:
        """With no `decoy`, only the `regulons` are tested."""
        self._promoters, self._real, self._decoy = promoters, real, decoy
        self._regulons, self._max_q_value = regulons, max_q_value
        self._established = [each.fit for each in regulons if each.found.significant]

    def motifs_of(self, selection: Selection) -> list[FoundMotif]:
        view, panel = view_of(selection, self._promoters), self._real.panel
        judged = self._test_regulons(view)
        if self._decoy:
            judged += self._grow_new(selection, view, self._decoy)
        judged.sort(key=lambda pair: (not pair[1].significant, -pair[1].score))
        middles = [
            each.middles(panel)[view.listed[each.candidates.promoter[each.reported]]]
            for each, _ in judged
        ]
        return [judged[number][1] for number in distinct(middles, SHARED)]

    def _test_regulons(self, view: GeneListView) -> list[tuple[Fit, FoundMotif]]:
        """These were found without the list, so enrichment is evidence of its own."""
        judged, panel = [], self._real.panel
        strong = STRONG_IN_LIST * max(1, view.listed.sum() / USUAL_LIST)
        for regulon in self._regulons:
            fitted = in_light_of_list(regulon.fit, view, panel)
            given = bool(regulon.fit.model.given)
            if fitted.locus_count < (1 if given else LEAST_LOCI):
                continue
            p_value = enrichment_p_value(regulon.fit, view, panel)
            corrected = min(1.0, p_value * len(self._regulons))
            enriched = corrected <= self._max_q_value
            if enriched or given or regulon.found.significant:
                found = replace(
                    fitted.as_found(),
                    significant=enriched or (regulon.found.significant and fitted.score >= strong),
                    q_value=float(np.fmin(regulon.found.q_value, corrected)),
                    enrichment_p_value=p_value,
                    enriched=enriched,
                )
                judged.append((fitted, found))
        return judged

    def _grow_new(
        self, selection: Selection, view: GeneListView, decoy: Material
    ) -> list[tuple[Fit, FoundMotif]]:
        """New motifs have to explain what the genome's do not, and to beat the decoys'."""
        panel = self._real.panel
        real = _grow(selection, view, self._real, self._established)
        decoys = _grow(selection, view, decoy, [])
        q_value = q_values(*(np.array([each.merit for each in side]) for side in (real, decoys)))
        judged = []
        for new, q in zip(real, q_value.tolist(), strict=True):
            fitted = in_light_of_list(new.everywhere, view, panel, new.log_prior)
            if fitted.locus_count >= LEAST_NEW_LOCI and q <= HOPELESS:
                significant = q <= self._max_q_value
                found = replace(
                    fitted.as_found(),
                    significant=significant,
                    q_value=q,
                    enrichment_p_value=new.p_value,
                    enriched=significant and new.p_value <= NEW_ENRICHED,
                )
                judged.append((fitted, found))
        return judged


@dataclass(frozen=True)
class _New:
    everywhere: Fit  # to the whole genome
    log_prior: float  # within the list
    p_value: float  # of its enrichment, which flatters a motif that was grown in the list
    merit: float  # its score within the list, less ln of that


def _grow(
    selection: Selection, view: GeneListView, material: Material, rivals: Sequence[Fit]
) -> list[_New]:
    panel, windows = material.panel, material.footprinting.windows
    listed = windows.take(np.isin(windows.promoter, selection.promoters))
    chosen = choose_windows(listed, panel, SEEDS, SEEDS_PER_LOCUS)
    seeds = seed_models(chosen, material.footprinting.profile, panel)
    scope, claims = scope_of(panel, selection.promoters), Claims(panel, rivals)
    sprouts = sprout(enumerate(seeds), panel, scope, claims, ROUNDS_ALONE)
    grown = []
    for fitted in mature(sprouts, panel, scope, rivals, MOST_COMPETING)[:MOST_JUDGED]:
        everywhere = fit(fitted.model, panel, scope_of(panel), claims.odds, LONGEST_SHORTLIST)
        p_value = max(enrichment_p_value(everywhere, view, panel), 1e-300)
        grown.append(_New(everywhere, fitted.log_prior, p_value, fitted.score - math.log(p_value)))
    return grown
