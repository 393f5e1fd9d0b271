"""The whole analysis of one gene set."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Bools
from regulonscope.methods.pairs.assembly import matches
from regulonscope.methods.pairs.chance import chances
from regulonscope.methods.pairs.cohort import Cohort
from regulonscope.methods.pairs.enrichment import MAX_Q_VALUE
from regulonscope.methods.pairs.pairing import COMMON, COMPLEMENTARY, pair_type
from regulonscope.methods.pairs.permutation import permute
from regulonscope.methods.pairs.rating import Rating
from regulonscope.methods.pairs.results import Analysis, RatedRule, SignificantPair
from regulonscope.methods.pairs.search import Candidate
from regulonscope.methods.pairs.significant import (
    best_pair_calls,
    pair_calls,
    q_values_given_sites,
    refined,
)
from regulonscope.methods.pairs.study import Study
from regulonscope.methods.pairs.trial import Round, Trial

MAX_RULES = 100  # listed of each kind
# The splits behind every held-out rate, and the most that the model's test may take. A split costs
# far more where the labels choose the factors, as it searches all matrices again.
SPLITS = (10, 200)
SPLITS_IF_SHORTLISTED = (1, 50)


def analyse(study: Study, cohort: Cohort, settings: PairsSettings, seed: int) -> Analysis:
    trial = Trial(study, cohort, settings, seed)
    least, most = SPLITS_IF_SHORTLISTED if trial.shortlists else SPLITS
    first = trial.split(0)
    splits = chain([first], map(trial.split, range(1, most)))
    whole, fit = first.whole, first.whole.fit

    pairs, rules = _Pairs(whole), _Rules(whole)
    best_pair = Rating(whole, best_pair_calls)
    parts = {COMMON, COMPLEMENTARY}, {COMMON}, {COMPLEMENTARY}
    model, m1, m2 = (Rating(whole, partial(_model_calls, whole, kinds)) for kinds in parts)
    for split in islice(splits, least):
        for rating in (*pairs.ratings, *rules.ratings, best_pair, model, m1, m2):
            rating.add(split)

    rated, permutations = rules.rated(), permute(trial, fit)
    in_model, listed = rated[: len(fit.model)], rated[len(fit.model) :]
    if permutations.count:
        beats_chance = permutations.passed
    else:
        beats_chance = bool(in_model) and all(x.q_values.max() <= MAX_Q_VALUE for x in in_model)
    while beats_chance and not model.test().settled and (more := next(splits, None)):
        model.add(more)

    has_site = trial.best_scores[fit.factors] >= fit.search.thresholds[fit.factors, None]
    anchors = len(cohort.seeds) or len(cohort.positives)
    return Analysis(
        folder=cohort.gene_set.folder,
        folds=trial.folds,
        splits=least,
        types_tested=len(whole.ranking.types),
        pairs=tuple(pairs.rated()),
        best_pair_rates=best_pair.rates(),
        model=in_model,
        model_rates=model.rates(),
        m1_rates=m1.rates(),
        m2_rates=m2.rates(),
        permutations=permutations,
        model_beats_chance=beats_chance,
        held_out=model.test(),
        rules=listed,
        model_factors=fit.factors,
        thresholds=fit.search.thresholds,
        strict_thresholds=trial.strict,
        funnel=np.array([*fit.search.funnel(trial.training), len(fit.robust.common)]),
        couples_found=np.array([len(fit.found.couples), len(fit.robust.couples)]),
        chances=chances(has_site[:, trial.training.negatives], anchors, settings),
    )


class _Pairs:
    """The significant ones, best first."""

    def __init__(self, whole: Round) -> None:
        self._whole, self._rows = whole, whole.ranking.significant()
        self.ratings = [Rating(whole, partial(pair_calls, row)) for row in self._rows]

    def rated(self) -> Iterator[SignificantPair]:
        whole = self._whole
        given_sites = q_values_given_sites(whole, self._rows).tolist()
        for row, rating, (singles, spacing) in zip(
            self._rows, self.ratings, given_sites, strict=True
        ):
            (pair, holds), q_value = refined(row, whole), float(whole.ranking.q_values[row])
            of_positives = holds[whole.training.positives]
            yield SignificantPair(pair, q_value, singles, spacing, rating.rates(), of_positives)


class _Rules:
    """Those of the model, and then the best of each kind that meet the constraints."""

    def __init__(self, whole: Round) -> None:
        listed = (each for found in whole.fit.robust for each in islice(found.values(), MAX_RULES))
        self._whole, self._candidates = whole, [*whole.fit.model, *listed]
        self.ratings = [Rating(whole, partial(self._calls, each)) for each in self._candidates]

    def rated(self) -> tuple[RatedRule, ...]:
        ranking, positives = self._whole.ranking, self._whole.training.positives
        rows = np.flatnonzero(np.isin(ranking.types[:, :2], self._whole.fit.factors).all(axis=1))
        q_values = {pair_type(*ranking.types[row]): ranking.q_values[row] for row in rows}
        return tuple(
            RatedRule(
                each.rule,
                np.array([q_values[pair.type] for pair in each.rule.pairs]),
                rating.rates(),
                np.array(each.by_pair)[:, positives],
            )
            for each, rating in zip(self._candidates, self.ratings, strict=True)
        )

    @staticmethod
    def _calls(candidate: Candidate, round_: Round) -> Bools | None:
        again = round_.fit.robust.like(candidate)
        return again.holds if again else None


def _model_calls(whole: Round, kinds: set[str], round_: Round) -> Bools | None:
    """By these kinds of rule in the round's own model, whatever pairs it has."""
    if not whole.fit.model:
        return None
    part = [each for each in round_.fit.model if each.rule.kind in kinds]
    return matches(part, len(whole.trial.library)) if part else None
