"""Screening each relative's own promoters, whether or not the reference has their genes."""

from functools import lru_cache

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.scanning import find_hits
from regulonscope.promoters.promoters import REFERENCE
from regulonscope.regulons.followed import OwnSites
from regulonscope.regulons.letters import by_region, positions_of, site_letters
from regulonscope.regulons.p_values import q_values
from regulonscope.regulons.results import Described, Screen, SiteScores
from regulonscope.regulons.scoring import Scorer
from regulonscope.regulons.screening import LOOSEST_P_VALUE, Screener

_DENSEST = 1 / 500  # sites per window; so a site that passes has p ≤ q times this
_KEPT_SCANS = 300  # lists share most of their findings, and a genome has under a hundred


class OwnScreener:
    """Holds each relative to the reference's standard: a false discovery rate of its own."""

    def __init__(self, screener: Screener) -> None:
        self._screener, self._text, self._settings = screener, screener.text, screener.settings
        self._promoters, self._regions = screener.promoters, by_region(screener.promoters)
        self._bounds = self._promoters.genome_bounds
        self._scan = lru_cache(_KEPT_SCANS)(self._scan_relatives)

    def screen(self, described: Described, screen: Screen) -> OwnSites:
        scorer = self._screener.scorer(described)
        found = self._scan(scorer)
        built = screen.scores.discovered & (screen.sites.genome == REFERENCE)
        least = self._screener.least_locator(screen.scores.locator[built])
        passed = np.flatnonzero(found.scores.locator >= least)
        known = positions_of(screen.sites, self._promoters)
        # A site of the Screen wins over any that overlaps it.
        best = best_of_overlapping(
            np.concatenate((known, positions_of(found.sites, self._regions)[passed])),
            np.concatenate((np.full(len(known), np.inf), found.scores.log_odds[passed])),
            reach=(scorer.least_span - 1) // 2,
        )
        new = passed[best[len(known) :]]
        return OwnSites(found.sites.take(new), found.scores.take(new))

    def _scan_relatives(self, scorer: Scorer) -> OwnSites:
        """Every window that passes its genome's false discovery rate."""
        loosest = min(LOOSEST_P_VALUE, max(self._settings.max_q_value, 1e-3) * _DENSEST)
        least = scorer.tail.least_score(loosest)
        hits = find_hits(self._text, scorer.matrix, self._bounds[1:-1], self._bounds[2:], least)
        p_value = scorer.tail.p_values(hits.score)
        q_value = self._q_values(hits.position, p_value, scorer)
        region = np.searchsorted(self._text.offsets, hits.position, side="right") - 1
        offset, count = hits.position - self._text.offsets[region], len(region)
        passed = q_value <= self._settings.max_q_value
        sites = Sites(
            region, np.zeros(count, np.int64), offset, hits.strand, hits.gap, np.full(count, np.nan)
        ).take(passed)
        scores = SiteScores(
            log_odds=hits.score[passed],
            locator=scorer.locator(site_letters(sites, scorer.motif, self._regions)),
            p_value=p_value[passed],
            q_value=q_value[passed],
            discovered=np.zeros(len(sites), bool),
        )
        return OwnSites(sites, scores)

    def _q_values(self, positions: Ints, p_values: Floats, scorer: Scorer) -> Floats:
        tests = self._screener.tests(scorer)
        per_genome = np.split(p_values, np.searchsorted(positions, self._bounds[1:-1]))
        return np.concatenate([q_values(*pair) for pair in zip(per_genome, tests, strict=True)])


def best_of_overlapping(positions: Ints, scores: Floats, reach: int) -> Bools:
    """Whether each position has the best score of its run, in which no step exceeds `reach`."""
    along = np.argsort(positions, kind="stable")
    run = np.empty(len(positions), np.int64)
    run[along] = np.cumsum(np.diff(positions[along], prepend=0) > reach)
    best_first = np.argsort(-scores, kind="stable")
    kept = np.zeros(len(positions), bool)
    kept[best_first[np.unique(run[best_first], return_index=True)[1]]] = True
    return kept
