"""One cohort's sites, its splits into folds, and the searches that are made on them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.core.seeds import generator
from regulonscope.methods.pairs.assembly import assemble
from regulonscope.methods.pairs.borders import Gaps, gaps_of
from regulonscope.methods.pairs.cohort import Cohort
from regulonscope.methods.pairs.enrichment import Ranking, rank_types, windows_up_to
from regulonscope.methods.pairs.match import above, best_scores, find_sites
from regulonscope.methods.pairs.pairing import PairType, site_pairs
from regulonscope.methods.pairs.search import Candidate, Findings, Search, Training
from regulonscope.methods.pairs.study import Study
from regulonscope.methods.pairs.thresholds import fitted_thresholds, strict_threshold


@dataclass(frozen=True)
class Fit:
    factors: Ints
    search: Search
    found: Findings
    robust: Findings
    model: list[Candidate]


@dataclass(frozen=True)
class Round:
    """What both searches find in one training set."""

    trial: "Trial"
    training: Training
    ranking: Ranking

    @cached_property
    def fit(self) -> Fit:
        if self.trial.shortlists:
            factors = self.ranking.best_factors(self.trial.settings.model_factors)
        else:
            factors = np.arange(len(self.trial.strict))
        return self.trial.fit(self.training, factors)


@dataclass(frozen=True)
class Split:
    """One cross-validation."""

    fold: Ints  # per gene
    rounds: list[Round]  # each without its fold
    whole: Round


class Trial:
    """Genes are numbered here: positives, negatives, and then the ortholog of each."""

    def __init__(self, study: Study, cohort: Cohort, settings: PairsSettings, seed: int) -> None:
        self.settings, self.seed, self.library = settings, seed, study.library_of(cohort)
        self.size, self.folds = len(cohort.genes), min(settings.folds, len(cohort.positives))
        self.positive = np.arange(self.size) < len(cohort.positives)
        self.is_seed = np.isin(cohort.genes, cohort.seeds)
        self.has_ortholog = self.library.promoter_counts[self.size :] > 0
        self.training = self.labelled(self.positive, self.is_seed)

        core, floor = settings.min_core_similarity, settings.min_matrix_similarity
        self.sites = find_sites(self.library, study.factors, core, floor)
        self.best_scores = best_scores(self.sites)
        self.strict = np.array(
            [strict_threshold(factor, settings.sites_kept, core, floor) for factor in study.factors]
        )
        self.level_thresholds: list[Floats] = [self.strict, np.full(len(self.strict), floor)]
        self.levels = [above(self.sites, self.strict), self.sites]
        self.windows = windows_up_to(settings.max_gap)
        self.gaps = lru_cache(len(self.levels))(self._gaps)  # one type goes through fold after fold

    @property
    def shortlists(self) -> bool:
        """Whether the labels choose the model's factors."""
        return len(self.strict) > self.settings.model_factors

    def split(self, number: int) -> Split:
        """Folds drawn at random, each with its share of the seeds, positives and negatives."""
        shuffle = generator(self.seed, "folds", str(number)).random(self.size)
        fold = np.empty(self.size, np.int64)
        fold[np.lexsort((shuffle, self.is_seed, self.positive))] = np.arange(self.size) % self.folds
        *by_fold, of_all = rank_types(self.levels, self.positive, fold, self.windows)
        rounds = [
            Round(self, self.training.without(np.flatnonzero(fold == held_out)), ranking)
            for held_out, ranking in enumerate(by_fold)
        ]
        return Split(fold, rounds, Round(self, self.training, of_all))

    def labelled(self, positive: Bools, is_seed: Bools) -> Training:
        none = np.zeros(self.size, np.bool_)
        return Training(
            np.concatenate((positive, none)),
            np.concatenate((~positive, none)),
            np.concatenate((is_seed, is_seed & self.has_ortholog)),
        )

    def fit(self, training: Training, factors: Ints) -> Fit:
        """The paper's whole procedure, from the thresholds on."""
        to_hit = self.best_scores[:, training.positives | training.seeds]
        thresholds = fitted_thresholds(to_hit, self.strict, self.settings.min_matrix_similarity)
        search = Search(self.sites, factors, thresholds, self.settings)
        found = search.find(training)
        robust = search.robust(found, training)
        return Fit(factors, search, found, robust, assemble(robust, training, self.settings))

    def _gaps(self, type_: PairType, level: int) -> Gaps:
        (first, second, kind), max_gap = type_, self.settings.max_gap
        found = site_pairs(self.levels[level], first, second, len(self.library), max_gap)
        return gaps_of(found, found.kind == kind, max_gap)
