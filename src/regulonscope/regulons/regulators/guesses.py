"""A motif's candidate regulators, and how far the first can be trusted."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from regulonscope.core.arrays import Floats, Ints, Table
from regulonscope.genomes.genome import Genes
from regulonscope.regulons.labels import label_of

_CLOSE = 0.5  # of the first candidate's share


class Strength(StrEnum):
    KNOWN = "known motif"
    STRONG = "strong"
    MODERATE = "moderate"
    TENTATIVE = "tentative"  # it would be moderate or strong, but the motif may be chance
    WEAK = "weak"


_DEGREES = {Strength.KNOWN: "likely", Strength.STRONG: "likely", Strength.MODERATE: "possible"}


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
    def contenders(self) -> Ints:
        """The first candidate's gene, and those of any that come too close to be passed over."""
        shares = self.candidates.share
        return self.candidates.gene.compress(shares >= _CLOSE * shares.max(initial=0))

    @property
    def degree(self) -> str:
        """Likely or possible; empty if the guess is too weak to be named without its rate."""
        return _DEGREES.get(Strength(self.strength), "")

    @property
    def named_genes(self) -> Ints:
        return self.contenders if self.degree else self.contenders[:0]

    def names(self, genes: Genes) -> str:
        return " or ".join(label_of(gene, genes) for gene in self.named_genes)
