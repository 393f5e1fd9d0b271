"""Screening each relative's own promoters, whether or not the reference has their genes."""

from dataclasses import dataclass, replace

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.scanning import Hits, find_hits
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.letters import regions_of, site_letters
from regulonscope.regulons.p_values import q_values
from regulonscope.regulons.results import Described, Screen, SiteScores
from regulonscope.regulons.scoring import Scorer
from regulonscope.regulons.screening import LOOSEST_P_VALUE, Screener

_DENSEST = 1 / 500  # sites per window; so a site that passes has p ≤ q times this


@dataclass(frozen=True)
class OwnSites:
    """The sites that a Screen lacks. They are sites of `by_region(promoters)`."""

    sites: Sites
    scores: SiteScores  # the q-value is among the windows of that genome's promoters


def by_region(promoters: Promoters) -> Promoters:
    """The promoters as if each region of every genome were one of the reference's."""
    return replace(promoters, members=np.arange(len(promoters.regions))[:, None])


class OwnScreener:
    """Holds each relative to the reference's standard: a false discovery rate of its own."""

    def __init__(self, screener: Screener) -> None:
        self._screener, self._text, self._settings = screener, screener.text, screener.settings
        self._promoters, self._regions = screener.promoters, by_region(screener.promoters)
        genomes = np.arange(len(self._promoters.genome_names) + 1)
        self._bounds = self._text.offsets[np.searchsorted(self._promoters.regions.genome, genomes)]
        rooms = np.split(self._text.room, self._bounds)[1:-1]
        counts = np.array([np.bincount(room, minlength=256) for room in rooms])
        self._windows = np.cumsum(counts[:, ::-1], axis=1)[:, ::-1]  # [genome, span]

    def screen(self, described: Described, screen: Screen) -> OwnSites:
        scorer = self._screener.scorer(described)
        motif = scorer.motif
        loosest = min(LOOSEST_P_VALUE, max(self._settings.max_q_value, 1e-3) * _DENSEST)
        least = scorer.tail.least_score(loosest)
        hits = find_hits(self._text, scorer.matrix, self._bounds[1:-1], self._bounds[2:], least)
        region = np.searchsorted(self._text.offsets, hits.position, side="right") - 1
        offset, count = hits.position - self._text.offsets[region], len(region)
        sites = Sites(
            region, np.zeros(count, np.int64), offset, hits.strand, hits.gap, np.full(count, np.nan)
        )
        p_value = scorer.tail.p_values(hits.score)
        scores = SiteScores(
            log_odds=hits.score,
            locator=scorer.locator(site_letters(sites, motif, self._regions)),
            p_value=p_value,
            q_value=self._q_values(hits.position, p_value, scorer),
            discovered=np.zeros(count, bool),
        )
        passed = scores.q_value <= self._settings.max_q_value
        passed &= scores.locator >= self._least_locator(screen)
        passed[passed] = self._are_new(hits, passed, screen, reach=(scorer.least_span - 1) // 2)
        return OwnSites(sites.take(passed), scores.take(passed))

    def _q_values(self, positions: Ints, p_values: Floats, scorer: Scorer) -> Floats:
        tests = scorer.strands * self._windows[:, scorer.least_span]
        per_genome = np.split(p_values, np.searchsorted(positions, self._bounds[1:-1]))
        return np.concatenate([q_values(*pair) for pair in zip(per_genome, tests, strict=True)])

    def _least_locator(self, screen: Screen) -> float:
        if self._settings.min_score != "weakest_site":
            return self._settings.min_score
        built = screen.scores.discovered & (screen.sites.genome == REFERENCE)
        return float(screen.scores.locator[built].min(initial=1.0))

    def _are_new(self, hits: Hits, rows: Bools, screen: Screen, reach: int) -> Bools:
        """Whether each is the best of those that overlap it, and the Screen has none of them."""
        known = self._text.offsets[regions_of(screen.sites, self._promoters)] + screen.sites.offset
        positions = np.concatenate((known, hits.position[rows]))
        scores = np.concatenate((np.full(len(known), np.inf), hits.score[rows]))
        return best_of_overlapping(positions, scores, reach)[len(known) :]


def best_of_overlapping(positions: Ints, scores: Floats, reach: int) -> Bools:
    """Whether each position has the best score of its run, in which no step exceeds `reach`."""
    along = np.argsort(positions, kind="stable")
    run = np.empty(len(positions), np.int64)
    run[along] = np.cumsum(np.diff(positions[along], prepend=0) > reach)
    best_first = np.argsort(-scores, kind="stable")
    kept = np.zeros(len(positions), bool)
    kept[best_first[np.unique(run[best_first], return_index=True)[1]]] = True
    return kept
