"""Reading this method's own inputs, so that a mistake shows before the long steps."""

from regulonscope.config.pairs import PairsSettings
from regulonscope.genomes.genome import Genome
from regulonscope.methods.pairs.factors import load_factors
from regulonscope.methods.pairs.model import read_model


def check(settings: PairsSettings, _reference: Genome | None) -> None:
    if settings.model:
        read_model(settings.model)
    else:
        load_factors(settings.matrices, settings.collection)
