"""The whole analysis of one gene set."""

from collections.abc import Callable
from itertools import islice

import numpy as np
from scipy.stats import hypergeom

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.seeds import generator
from regulonscope.methods.pairs.assembly import matches
from regulonscope.methods.pairs.chance import chances
from regulonscope.methods.pairs.cohort import Cohort
from regulonscope.methods.pairs.pairing import Rule, pair_type
from regulonscope.methods.pairs.rating import best_pair_rates, rates_of, significant_pairs
from regulonscope.methods.pairs.results import Analysis, Permutations, RatedRule, Rates
from regulonscope.methods.pairs.search import Candidate
from regulonscope.methods.pairs.study import Study
from regulonscope.methods.pairs.trial import Fit, Trial

MAX_RULES = 100  # listed of each kind


def analyse(study: Study, cohort: Cohort, settings: PairsSettings, seed: int) -> Analysis:
    trial = Trial(study, cohort, settings, seed)
    fits = [trial.fit(each, trial.factors_for_model(at)) for at, each in enumerate(trial.rounds)]
    fit, training = fits[-1], trial.training
    rate, model_rates = _rater(trial, fits), _module_rates(trial, fits, lambda _: True)
    has_site = trial.best_scores[fit.factors] >= fit.search.thresholds[fit.factors, None]
    return Analysis(
        folder=cohort.gene_set.folder,
        folds=trial.folds,
        types_tested=len(trial.ranking.types),
        pairs=significant_pairs(trial),
        best_pair_rates=best_pair_rates(trial),
        model=tuple(map(rate, fit.model)),
        model_rates=model_rates,
        held_out_p_value=_held_out_p_value(model_rates, cohort),
        m1_rates=_module_rates(trial, fits, lambda rule: not rule.either),
        m2_rates=_module_rates(trial, fits, lambda rule: rule.either),
        rules=tuple(rate(x) for found in fit.robust for x in islice(found.values(), MAX_RULES)),
        model_factors=fit.factors,
        thresholds=fit.search.thresholds,
        strict_thresholds=trial.strict,
        funnel=np.array([*fit.search.funnel(training), len(fit.robust.common)]),
        couples_found=np.array([len(fit.found.couples), len(fit.robust.couples)]),
        permutations=permute(trial, fit, generator(seed, "permutations")),
        chances=chances(
            has_site[:, training.negatives], len(cohort.seeds) or len(cohort.positives), settings
        ),
    )


def permute(trial: Trial, fit: Fit, random: np.random.Generator) -> Permutations:
    """The paper's test. It is left out where the factors themselves were chosen by the labels."""
    count = trial.settings.permutations if fit.model and not trial.shortlists else 0
    genes = 2 * trial.size
    merit = trial.training.merit(matches(fit.model, genes))
    with_common_pair = with_couple = as_good = 0
    for _ in range(count):
        order = random.permutation(trial.size)
        training = trial.labelled(trial.positive[order], trial.training.seeds[order])
        rebuilt = trial.fit(training, fit.factors)
        with_common_pair += bool(rebuilt.robust.common)
        with_couple += bool(rebuilt.robust.couples)
        as_good += training.merit(matches(rebuilt.model, genes)) >= merit
    return Permutations(count, with_common_pair, with_couple, as_good)


def _held_out_p_value(rates: Rates, cohort: Cohort) -> float:
    """Fisher's test."""
    held = round(rates.held_out_positives * len(cohort.positives))
    others = round(rates.held_out_negatives * len(cohort.negatives))
    return float(hypergeom.sf(held - 1, len(cohort.genes), held + others, len(cohort.positives)))


def _module_rates(trial: Trial, fits: list[Fit], belongs: Callable[[Rule], bool]) -> Rates:
    """Of this part of each round's own model, whatever pairs it has."""
    modules = ([each for each in fit.model if belongs(each.rule)] for fit in fits)
    return rates_of(trial, [matches(x, 2 * trial.size) if x else None for x in modules])


def _rater(trial: Trial, fits: list[Fit]) -> Callable[[Candidate], RatedRule]:
    ranking = trial.ranking
    rows = np.flatnonzero(np.isin(ranking.types[:, :2], fits[-1].factors).all(axis=1))
    q_values = {pair_type(*ranking.types[row]): ranking.q_values[-1, row] for row in rows}
    found = [
        {(key, each.rule.either): each for kind in fit.robust for key, each in kind.items()}
        for fit in fits
    ]

    def rate(candidate: Candidate) -> RatedRule:
        rule = candidate.rule
        again = (of_round.get((candidate.key, rule.either)) for of_round in found)
        rates = rates_of(trial, [each.holds if each else None for each in again])
        holds = np.array(candidate.by_pair)[:, trial.training.positives]
        return RatedRule(rule, np.array([q_values[pair.type] for pair in rule.pairs]), rates, holds)

    return rate
