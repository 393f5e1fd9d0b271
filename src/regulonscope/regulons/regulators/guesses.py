"""A motif's candidate regulators, and how far the first can be trusted."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from regulonscope.core.arrays import NONE, Floats, Ints, Table


class Strength(StrEnum):
    KNOWN = "known motif"
    STRONG = "strong"
    MODERATE = "moderate"
    TENTATIVE = "tentative"  # it would be moderate or strong, but the motif may be chance
    WEAK = "weak"


class Likeness(IntEnum):
    """Of the motif to a known one that bears the regulator's name."""

    NONE = 0
    RESEMBLES = 1
    MATCHES = 2

    @property
    def label(self) -> str:
        return ("", "resembles", "matches")[self]


@dataclass(frozen=True)
class Candidates(Table):
    gene: Ints  # a row of the reference's Genes
    share: Floats  # of the evidence, among the candidates and "none of these"
    genes_away: Ints  # from the reference's nearest target: 0 for a target, NONE if it is far
    with_gene: Ints  # relatives that have its ortholog
    near_in: Ints  # those of them in which the ortholog is a target or beside one
    lost_together: Ints  # relatives that lack both the ortholog and the sites
    sites_without: Ints  # relatives that lack the ortholog, but keep the sites
    likeness: Ints  # a Likeness


@dataclass(frozen=True)
class Guess:
    candidates: Candidates  # best first; perhaps none
    strength: str  # a Strength: that of the evidence for the first

    @property
    def likely_gene(self) -> int:
        """The first candidate, or NONE if it is too weak a guess to be named without its rate."""
        doubtful = self.strength in (Strength.TENTATIVE, Strength.WEAK)
        return NONE if doubtful else int(self.candidates.gene[0])
