"""What a relative is worth to the methods, as foretold by the protein words that it shares.

The curves were fitted to the E. coli and B. subtilis panels; benchmarks/relatives.py checks them.
"""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.panel.sketch import Sketch

# Against the share of the smaller genome's words that two genomes have in common: the mean
# identity of their orthologs, and the kinship of their promoters as in promoters/weights.py.
_SHARES = (0, 0.01, 0.04, 0.075, 0.13, 0.26, 0.36, 0.66, 0.83, 1)
_IDENTITIES = (0.4, 0.49, 0.57, 0.62, 0.71, 0.81, 0.87, 0.95, 0.985, 1)
_KINSHIPS = (0.02, 0.02, 0.025, 0.035, 0.065, 0.2, 0.29, 0.68, 0.88, 1)
_SATURATION = 0.37  # of the curve of sites kept
_BASES_PER_BREAK = 1000  # a promoter is of use only if it and its gene lie in one piece


class Distance(StrEnum):
    SAME_SPECIES = "same species"
    NEAR = "near"
    FAR = "far"
    TOO_FAR = "too far"


# With K-12, other strains share 0.83, Salmonella 0.37, Yersinia 0.14, Vibrio 0.05, Bacillus 0.007.
_LEAST_SHARES = {Distance.SAME_SPECIES: 0.75, Distance.NEAR: 0.16, Distance.FAR: 0.02}


@dataclass(frozen=True)
class Comparison:
    share: float  # of the smaller genome's words
    share_of_first: float

    @classmethod
    def of(cls, first: Sketch, second: Sketch) -> Self:
        shared, sizes = first.shared_words(second), (len(first.words), len(second.words))
        return cls(shared / max(1, min(sizes)), shared / max(1, sizes[0]))

    @property
    def distance(self) -> Distance:
        reached = (each for each, least in _LEAST_SHARES.items() if self.share >= least)
        return next(reached, Distance.TOO_FAR)

    @property
    def identity(self) -> float:
        return float(np.interp(self.share, _SHARES, _IDENTITIES))

    @property
    def kinship(self) -> float:
        return float(np.interp(self.share, _SHARES, _KINSHIPS))

    @property
    def sites_kept(self) -> float:
        """The share of the first genome's regulatory sites that the second has too."""
        return self.share_of_first * (1 + _SATURATION) / (self.share_of_first + _SATURATION)


def intact_share(sketch: Sketch) -> float:
    """The share of promoters that no contig end or gap spoils."""
    return math.exp(-(sketch.pieces - 1) * _BASES_PER_BREAK / sketch.bases)


def panel_worth(sites_kept: Floats, kinships: Floats) -> float:
    """How many independent witnesses a site has beside the reference, which is among the genomes.

    worth = sum over genomes s of kept(s) / (sum over genomes t of kinship(s, t)) - 1
    """
    return float(np.sum(sites_kept / kinships.sum(axis=1)) - 1)
