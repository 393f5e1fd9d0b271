"""A gene set's model, its screen and its analysis: what the tables and the report are made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Strings
from regulonscope.methods.pairs.cohort import Cohort
from regulonscope.methods.pairs.model import Model, read_model
from regulonscope.methods.pairs.results import Analysis
from regulonscope.methods.pairs.screening import Screen, screen
from regulonscope.methods.pairs.study import Study


@dataclass(frozen=True)
class Outcome:
    study: Study
    cohort: Cohort
    model: Model  # with only its own factors
    screen: Screen
    analysis: Analysis | None  # None for a saved model, or a set that is too small to search

    @cached_property
    def roles(self) -> Strings:
        """Per gene of the library. A listed gene that is no positive repeats another's promoter."""
        cohort, roles = self.cohort, np.full(len(self.study.library), "", "U8")
        roles[cohort.gene_set.genes] = "listed"
        roles[cohort.positives] = "positive"
        roles[cohort.seeds] = "seed"
        roles[cohort.negatives] = "negative"
        return roles


def outcomes(
    study: Study, analyses: Sequence[Analysis], settings: PairsSettings
) -> Iterator[Outcome]:
    if settings.model:
        model = read_model(settings.model)
        screened = screen(model, study.library)
        yield from (Outcome(study, cohort, model, screened, None) for cohort in study.cohorts)
        return
    by_folder = {analysis.folder: analysis for analysis in analyses}
    for cohort in study.cohorts:
        analysis = by_folder.get(cohort.gene_set.folder)
        model = Model(cohort.gene_set.name, False, {}, settings.min_core_similarity, (), ())
        if analysis:
            model = _model_of(study, cohort, analysis, settings)
        yield Outcome(study, cohort, model, screen(model, study.library), analysis)


def _model_of(study: Study, cohort: Cohort, analysis: Analysis, settings: PairsSettings) -> Model:
    rates = analysis.model_rates
    figures = {
        "sensitivity": rates.positives,
        "held_out_sensitivity": rates.held_out_positives,
        "false_positive_rate": rates.negatives,
        "held_out_false_positive_rate": rates.held_out_negatives,
        "held_out_p_value": analysis.held_out.p_value,
    }
    if analysis.permutations.count:
        figures["permutation_p_value"] = analysis.permutations.p_value
    return Model(
        cohort.gene_set.name,
        analysis.model_is_significant,
        {key: float(f"{value:.4g}") for key, value in figures.items() if analysis.model},
        settings.min_core_similarity,
        study.factors,
        tuple(each.rule for each in analysis.model),
    ).trimmed()
