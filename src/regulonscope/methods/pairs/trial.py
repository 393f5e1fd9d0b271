"""One cohort's sites and folds, and the two searches that are made on them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.core.seeds import generator
from regulonscope.methods.pairs.assembly import assemble
from regulonscope.methods.pairs.cohort import Cohort
from regulonscope.methods.pairs.enrichment import Ranking, rank_types, windows_up_to
from regulonscope.methods.pairs.match import (
    above,
    best_scores,
    find_sites,
    fitted_thresholds,
    strict_threshold,
)
from regulonscope.methods.pairs.search import Candidate, Findings, Search, Training
from regulonscope.methods.pairs.study import Study


@dataclass(frozen=True)
class Fit:
    factors: Ints
    search: Search
    found: Findings
    robust: Findings
    model: list[Candidate]


class Trial:
    """Genes are numbered here: positives, negatives, and then the ortholog of each."""

    def __init__(self, study: Study, cohort: Cohort, settings: PairsSettings, seed: int) -> None:
        self.settings, self.library = settings, study.library_of(cohort)
        self.size = len(cohort.genes)
        self.positive = np.arange(self.size) < len(cohort.positives)
        self.has_ortholog = self.library.promoter_counts[self.size :] > 0
        is_seed = np.isin(cohort.genes, cohort.seeds)
        self.training = self.labelled(self.positive, is_seed)

        self.folds = min(settings.folds, len(cohort.positives))
        shuffle = generator(seed, "folds").random(self.size)
        self.fold = np.empty(self.size, np.int64)
        self.fold[np.lexsort((shuffle, is_seed, self.positive))] = np.arange(self.size) % self.folds

        core, floor = settings.min_core_similarity, settings.min_matrix_similarity
        self.sites = find_sites(self.library, study.factors, core, floor)
        self.best_scores = best_scores(self.sites)
        self.strict = np.array(
            [strict_threshold(factor, settings.sites_kept, core, floor) for factor in study.factors]
        )
        self.level_thresholds: list[Floats] = [self.strict, np.full(len(self.strict), floor)]
        self.levels = [above(self.sites, self.strict), self.sites]
        self.windows = windows_up_to(settings.max_gap)

    @property
    def shortlists(self) -> bool:
        return len(self.strict) > self.settings.model_factors

    @cached_property
    def ranking(self) -> Ranking:
        return rank_types(self.levels, self.positive, self.fold, self.windows)

    @cached_property
    def rounds(self) -> list[Training]:
        """Without each fold in turn, and last with every gene."""
        held_out = (np.flatnonzero(self.fold == fold) for fold in range(self.folds))
        return [*map(self.training.without, held_out), self.training]

    def labelled(self, positive: Bools, is_seed: Bools) -> Training:
        none = np.zeros(self.size, np.bool_)
        return Training(
            np.concatenate((positive, none)),
            np.concatenate((~positive, none)),
            np.concatenate((is_seed, is_seed & self.has_ortholog)),
        )

    def held_out(self, calls: list[Bools]) -> Bools:
        """Each gene's call by the round that did not train on it."""
        return np.asarray(np.array(calls)[np.tile(self.fold, 2), np.arange(2 * self.size)])

    def factors_for_model(self, round_: int) -> Ints:
        if not self.shortlists:
            return np.arange(len(self.strict))
        in_order = self.ranking.types[self.ranking.order(round_), :2].ravel()
        firsts = np.sort(np.unique(in_order, return_index=True)[1])
        return np.sort(in_order[firsts[: self.settings.model_factors]])

    def fit(self, training: Training, factors: Ints) -> Fit:
        """The paper's whole procedure, from the thresholds on."""
        to_hit = self.best_scores[:, training.positives | training.seeds]
        thresholds = fitted_thresholds(to_hit, self.strict, self.settings.min_matrix_similarity)
        search = Search(self.sites, factors, thresholds, self.settings)
        found = search.find(training)
        robust = search.robust(found, training)
        return Fit(factors, search, found, robust, assemble(robust, training, self.settings))
