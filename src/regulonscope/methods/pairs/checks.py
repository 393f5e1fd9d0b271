"""Reading this method's own inputs, so that a mistake shows before the long steps."""

from regulonscope.config.pairs import PairsSettings
from regulonscope.gene_sets.matching import find_gene, match_lists
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.genome import Genome
from regulonscope.methods.pairs.factors import load_factors
from regulonscope.methods.pairs.model import read_model


def check(settings: PairsSettings, reference: Genome | None) -> None:
    if settings.model:
        read_model(settings.model)
        return
    load_factors(settings.matrices, settings.collection)
    negatives = read_gene_lists([settings.negatives] if settings.negatives else [])
    if reference:
        match_lists(negatives, reference)
        for seed in settings.seeds:
            find_gene(seed, reference, "pairs.seeds")
