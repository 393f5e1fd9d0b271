"""A growing motif: the counts that each locus has given it, and its symmetry."""

from dataclasses import dataclass, field

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Ints
from regulonscope.core.kernels import kernel
from regulonscope.motifs.motif import Motif

PSEUDOCOUNT = 1.2  # per column, shared out as the background is
ASYMMETRIC, PALINDROME = 0, -1  # any other symmetry is the period of a direct repeat
FIRST_SIZE = 3.0


@dataclass(frozen=True)
class Model:
    counts: Floats  # [row, column, base], with the symmetry applied
    loci: Ints  # per row; NONE for a seed's or a given matrix's counts
    symmetry: int = ASYMMETRIC
    split: int = 0
    gap_shares: Floats = field(default_factory=lambda: np.ones(1))
    size: float = FIRST_SIZE  # expected loci with a site
    given: str = ""  # the name of a user's matrix; it is row 0 for good, and fixes the frame

    @property
    def width(self) -> int:
        return int(self.counts.shape[1])

    @property
    def free_columns(self) -> float:
        if self.symmetry == PALINDROME:
            return self.width / 2
        return self.width if self.symmetry == ASYMMETRIC else self.symmetry

    @property
    def motif(self) -> Motif:
        return Motif(self.counts.sum(axis=0), self.split, self.gap_shares, self.given)


def first_model(motif: Motif, symmetry: int, given: str = "") -> Model:
    counts = tie(motif.counts[None].copy(), symmetry)
    return Model(counts, np.array([NONE]), symmetry, motif.split, motif.gap_shares, given=given)


@kernel
def tie(counts: Floats, symmetry: int) -> Floats:
    """Add to each column of [row, column, base] those that the symmetry makes its equals."""
    tied, width = counts.copy(), counts.shape[1]
    if symmetry == ASYMMETRIC:
        return tied
    for row in range(len(counts)):
        for column in range(width):
            for base in range(4):
                if symmetry == PALINDROME:
                    tied[row, column, base] += counts[row, width - 1 - column, 3 - base]
                    continue
                for other in range(column % symmetry, width, symmetry):
                    tied[row, column, base] += counts[row, other, base] * (other != column)
    return tied


@kernel
def frequencies_of(counts: Floats, background: Floats) -> Floats:
    frequencies = np.empty_like(counts)
    for column in range(len(counts)):
        total = PSEUDOCOUNT + counts[column].sum()
        for base in range(4):
            frequencies[column, base] = (
                counts[column, base] + PSEUDOCOUNT * background[base]
            ) / total
    return frequencies


@kernel
def information_shares(counts: Floats, background: Floats) -> Floats:
    """Each column's share of the motif's information content."""
    frequencies = frequencies_of(counts, background)
    information = np.full(len(counts), 1e-9)
    for column in range(len(counts)):
        for base in range(4):
            frequency = frequencies[column, base]
            information[column] += frequency * np.log(frequency / background[base])
    shares: Floats = information / information.sum()
    return shares
