"""Small libraries with known pairs."""

from pathlib import Path

import numpy as np

from benchmarks.pairs_planting import plant, random_promoter
from regulonscope.config.pairs import PairsSettings
from regulonscope.core.dna import decode, encode, reverse_complement
from regulonscope.gene_sets.reading import GeneList
from regulonscope.methods.pairs.analysis import analyse
from regulonscope.methods.pairs.cohort import make_cohorts
from regulonscope.methods.pairs.factors import factor_of
from regulonscope.methods.pairs.library import Library
from regulonscope.methods.pairs.names import Names
from regulonscope.methods.pairs.outcome import outcomes
from regulonscope.methods.pairs.sources import Source
from regulonscope.methods.pairs.study import Study


def turned(text):
    return decode(reverse_complement(encode(text)))


def word(letters, noise=0.0):
    return factor_of(letters, letters, np.eye(4)[encode(letters)] + noise)


FACTORS = tuple(
    word(letters, 0.002)
    for letters in ("GGATTAGC", "CCAATCAG", "TGTTTACA", "ACCGGAAG", "CTTATCTG", "GCACGTCA")
)


def library_of(*texts):
    """A gene for each text; spaces part its promoters."""
    return Library.of(
        [
            (
                f"g{gene:04}",
                [(f"g{gene:04}_{at}", encode(x)) for at, x in enumerate(text.split(), 1)],
            )
            for gene, text in enumerate(texts)
        ]
    )


def random_texts(random, plantings, genes=400, length=300):
    """The first genes get these lists of plantings."""
    promoters = [random_promoter(random, length) for _ in range(genes)]
    for bases, own in zip(promoters, plantings, strict=False):
        if own:
            plant(bases, own, random, sharpness=4)
    return [decode(bases) for bases in promoters]


def source_of(texts, orthologs=()):
    library = library_of(*texts)
    others = library_of(*orthologs, *[""] * (len(texts) - len(orthologs)))
    return Source(library, others, Names([{name} for name in library.genes.tolist()]).match)


def gene_list(genes):
    return GeneList("up", "up", tuple(f"g{gene:04}" for gene in genes), Path("up.txt"))


def outcome_of(source, positives, factors=FACTORS, **settings):
    settings = PairsSettings(**{"permutations": 0, "folds": 2, **settings})
    cohorts = make_cohorts(source, [gene_list(range(positives))], settings, 1)
    study = Study(source.library, source.orthologs, factors, cohorts)
    return next(outcomes(study, [analyse(study, cohorts[0], settings, 1)], settings))
