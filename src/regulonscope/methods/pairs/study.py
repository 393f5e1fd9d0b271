"""All inputs of a run, read and checked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.gene_sets.folders import WHOLE_GENOME_FOLDER
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.gene_sets.reading import GeneList
from regulonscope.methods.pairs.cohort import Cohort, make_cohorts
from regulonscope.methods.pairs.factors import Factor, load_factors
from regulonscope.methods.pairs.library import Library
from regulonscope.methods.pairs.model import read_model
from regulonscope.methods.pairs.sources import Source


@dataclass(frozen=True)
class Study:
    library: Library
    orthologs: Library  # row for row
    factors: tuple[Factor, ...]
    cohorts: tuple[Cohort, ...]

    def library_of(self, cohort: Cohort) -> Library:
        """Its genes, and then their orthologs. Those of negatives serve only as shuffled seeds."""
        orthologs = self.orthologs.entries(cohort.genes)
        if not len(cohort.seeds):
            orthologs[len(cohort.positives) :] = [("", [])] * len(cohort.negatives)
        return Library.of(self.library.entries(cohort.genes) + orthologs)


def prepare(
    source: Source,
    lists: Sequence[GeneList],
    settings: PairsSettings,
    seed: int,
    whole_genome: bool,
) -> Study:
    if settings.model:  # it needs no negatives, and takes lists of any size
        genome = GeneSet(WHOLE_GENOME_FOLDER, WHOLE_GENOME_FOLDER, np.empty(0, np.int64), ())
        sets = [*map(source.match, lists), *[genome] * whole_genome]
        factors, cohorts = read_model(settings.model).factors, tuple(map(Cohort.untrained, sets))
    else:
        factors = load_factors(settings.matrices, settings.collection)
        cohorts = make_cohorts(source, lists, settings, seed)
    return Study(source.library, source.orthologs, factors, cohorts)
