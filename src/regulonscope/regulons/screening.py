"""Screening every promoter for a motif's sites."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from scipy.special import expit

from regulonscope.config.screening import ScreeningSettings
from regulonscope.core.arrays import Bools, Floats, Ints, ranges
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.scanning import find_hits, hits_at, text_of
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.letters import (
    at_every_promoter,
    distances_to_gene,
    in_reference,
    positions_of,
    site_letters,
)
from regulonscope.regulons.p_values import q_values
from regulonscope.regulons.results import Described, Screen, SiteScores
from regulonscope.regulons.scoring import Scorer
from regulonscope.regulons.tiers import targets_of

LOOSEST_P_VALUE = 1e-3  # a promoter has a window this good by chance about one time in three
# An ortholog's site is about as far from its gene as the reference's, or else much stronger.
# Chance gives either to one region in fifty.
IN_PLACE, IN_PLACE_P_VALUE, ELSEWHERE_P_VALUE = 40, 1e-4, 1e-5
_KEPT_SCANS = 500  # gene lists share most of their motifs


@dataclass(frozen=True)
class _Keyed:
    """A motif as a key: equal to any other with the same numbers."""

    numbers: tuple[bytes, int, bytes]
    motif: Motif = field(compare=False)


@dataclass(frozen=True)
class _Scan:
    """What depends on a matrix alone: its windows in the reference that are worth a look."""

    scorer: Scorer
    hits: Sites
    scores: Floats
    q_values: Floats
    q_by_p: tuple[Floats, Floats]  # the p-values in order, and their q-values, both up to 1


class Screener:
    """Holds the promoters ready for scanning. Repeats are hidden, and ribosome sites are not."""

    def __init__(self, promoters: Promoters, settings: ScreeningSettings) -> None:
        self.promoters, self.settings = promoters, settings
        regions = np.arange(len(promoters.regions))
        self.text = text_of(promoters.unrepeated, promoters.log_background, regions)
        self.unmasked = text_of(promoters.sequences, promoters.log_background, regions)
        rooms = np.split(self.text.room, promoters.genome_bounds)[1:-1]
        counts = np.array([np.bincount(room, minlength=256) for room in rooms])
        self._windows = np.cumsum(counts[:, ::-1], axis=1)[:, ::-1]  # [genome, span]
        self._kept_scan = lru_cache(_KEPT_SCANS)(self._new_scan)

    def scorer(self, described: Described) -> Scorer:
        return self._scan(described).scorer

    def screen(self, described: Described) -> Screen:
        return _Search(self, described, self._scan(described)).run()

    def tests(self, scorer: Scorer) -> Ints:
        """Per genome: the windows of its promoters that the motif fits into, times its strands."""
        tests: Ints = np.maximum(scorer.strands * self._windows[:, scorer.least_span], 1)
        return tests

    def least_locator(self, of_own_sites: Floats) -> float:
        """The MotifLocator score that a new site needs, given those that built the motif."""
        least = self.settings.min_score
        return float(of_own_sites.min(initial=1.0)) if least == "weakest_site" else least

    def hits(
        self, scorer: Scorer, promoter: Ints, genome: Ints, p_value: float
    ) -> tuple[Sites, Floats]:
        """The windows with at most this p-value in the given promoters and genomes, with scores."""
        text, region = self.text, self.promoters.members[promoter, genome]
        regions, asked_by = np.unique(region, return_inverse=True)
        firsts, stops = text.offsets[regions], text.offsets[regions + 1]
        hits = find_hits(text, scorer.matrix, firsts, stops, scorer.tail.least_score(p_value))
        # An operon's promoter in a relative may stand for several of the reference's.
        bounds = np.searchsorted(hits.position, np.append(firsts, len(text.letters)))
        counts = np.diff(bounds)[asked_by]
        row, asker = ranges(bounds[asked_by], counts), np.repeat(np.arange(len(region)), counts)
        offset = hits.position[row] - firsts[asked_by[asker]]
        unknown = np.full(len(row), np.nan)
        sites = Sites(
            promoter[asker], genome[asker], offset, hits.strand[row], hits.gap[row], unknown
        )
        return sites, hits.score[row]

    def _scan(self, described: Described) -> _Scan:
        by_reference = self.settings.model == "reference"
        motif = described.reference_motif if by_reference else described.found.motif
        numbers = motif.counts.tobytes(), motif.split, motif.gap_shares.tobytes()
        return self._kept_scan(_Keyed(numbers, motif))

    def _new_scan(self, keyed: _Keyed) -> _Scan:
        scorer = Scorer(keyed.motif, self.promoters.transitions[REFERENCE])
        everywhere = np.arange(len(self.promoters))
        hits, scores = self.hits(scorer, everywhere, np.zeros_like(everywhere), LOOSEST_P_VALUE)
        p_value = scorer.tail.p_values(scores)
        q_value = q_values(p_value, self.tests(scorer)[REFERENCE])
        q_by_p = np.append(np.sort(p_value), 1), np.append(np.sort(q_value), 1)
        return _Scan(scorer, hits, scores, q_value, q_by_p)


class _Search:
    def __init__(self, screener: Screener, described: Described, scan: _Scan) -> None:
        self._screener, self._promoters, self._scan = screener, screener.promoters, scan
        self._scorer = scorer = scan.scorer
        self._motif, self._matrix, self._tail = scorer.motif, scorer.matrix, scorer.tail
        self._own = Sites.concatenate([described.found.sites, described.other_sites])

    def run(self) -> Screen:
        own = at_every_promoter(in_reference(self._own), self._motif, self._promoters)[0]
        reference = Sites.concatenate([own, self._added_to(own)])
        kept = self._first_of_overlapping(reference) | (np.arange(len(reference)) < len(own))
        reference = reference.take(kept)

        known_relatives = self._own.take(self._own.genome != REFERENCE)
        new_relatives = self._best_in_relatives(reference, known_relatives)
        sites = Sites.concatenate([reference, new_relatives, known_relatives])
        row = np.arange(len(sites))
        discovered = (row < len(own)) | (row >= len(sites) - len(known_relatives))
        positions = positions_of(sites, self._promoters)
        log_odds = hits_at(self._screener.unmasked, self._matrix, positions).score
        p_value = self._tail.p_values(log_odds)
        q_value = np.interp(p_value, *self._scan.q_by_p)
        q_value[sites.genome != REFERENCE] = np.nan
        scores = SiteScores(log_odds, self._locator(sites), p_value, q_value, discovered)
        order = np.lexsort((sites.offset, sites.genome, sites.promoter))
        sites, scores = sites.take(order), scores.take(order)
        targets = targets_of(sites, scores, self._promoters, in_reference(self._own).promoter)
        return Screen(sites, scores, targets)

    def _added_to(self, own: Sites) -> Sites:
        """The reference's windows that pass, best first."""
        scan = self._scan
        rows = np.flatnonzero(scan.q_values <= self._screener.settings.max_q_value)
        least = self._screener.least_locator(self._locator(own))
        rows = rows[self._locator(scan.hits.take(rows)) >= least]
        rows = rows[np.argsort(-scan.scores[rows], kind="stable")]
        # With no word from the orthologs, the odds are the motif's density times the site's own.
        prior = np.log(max(len(own), 1) / self._screener.tests(self._scorer)[REFERENCE])
        return replace(scan.hits.take(rows), probability=expit(scan.scores[rows] + prior))

    def _best_in_relatives(self, reference: Sites, known: Sites) -> Sites:
        """The best site, if good enough, of each ortholog of a target that has none yet."""
        wanted = np.zeros_like(self._promoters.present)
        wanted[reference.promoter] = self._promoters.present[reference.promoter]
        wanted[:, REFERENCE] = wanted[known.promoter, known.genome] = False
        promoter, genome = np.nonzero(wanted)
        sites, scores = self._screener.hits(self._scorer, promoter, genome, IN_PLACE_P_VALUE)
        good = self._in_place(sites, reference) | (self._tail.p_values(scores) <= ELSEWHERE_P_VALUE)
        sites = sites.take(good).take(np.argsort(-scores[good], kind="stable"))
        sequence = sites.promoter * wanted.shape[1] + sites.genome
        return sites.take(np.unique(sequence, return_index=True)[1])

    def _in_place(self, sites: Sites, reference: Sites) -> Bools:
        ours, theirs = (
            (each.promoter << 32) + distances_to_gene(each, self._motif, self._promoters)
            for each in (sites, reference)
        )
        first, stop = np.searchsorted(np.sort(theirs), (ours - IN_PLACE, ours + IN_PLACE + 1))
        return np.asarray(first < stop)

    def _first_of_overlapping(self, sites: Sites) -> Bools:
        """Whether each site stays, given that it goes if most of it lies on an earlier one."""
        kept, taken = np.zeros(len(sites), bool), set[int]()
        reach = (self._motif.width + self._motif.commonest_gap - 1) // 2
        for row, position in enumerate(positions_of(sites, self._promoters).tolist()):
            if position not in taken:
                kept[row] = True
                taken.update(range(position - reach, position + reach + 1))
        return kept

    def _locator(self, sites: Sites) -> Floats:
        return self._scorer.locator(site_letters(sites, self._motif, self._promoters))
