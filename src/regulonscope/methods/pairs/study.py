"""All inputs of a run, read and checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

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


def prepare(source: Source, lists: Sequence[GeneList], settings: PairsSettings, seed: int) -> Study:
    factors = load_factors(settings.matrices, settings.collection)
    cohorts = make_cohorts(source, lists, settings, seed)
    return Study(source.library, source.orthologs, factors, cohorts)


def prepare_screen(
    source: Source, lists: Sequence[GeneList], model: Path, whole_genome: bool
) -> Study:
    """For a saved model, which needs no negatives and takes lists of any size."""
    none = np.empty(0, np.int64)
    sets = [source.match(gene_list) for gene_list in lists]
    sets += [GeneSet(WHOLE_GENOME_FOLDER, WHOLE_GENOME_FOLDER, none, ())] * whole_genome
    cohorts = tuple(map(Cohort.untrained, sets))
    return Study(source.library, source.orthologs, read_model(model).factors, cohorts)
