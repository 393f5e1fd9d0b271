"""A genome as the rest of the library sees it, whatever file it came from."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from regulonscope.core.arrays import Bools, Ints, Sequences, Strings, Table


class GeneKind(IntEnum):
    PROTEIN = 0
    PSEUDOGENE = 1
    STABLE_RNA = 2  # tRNA and rRNA
    OTHER_RNA = 3


@dataclass(frozen=True)
class Genes(Table):
    """Genes in order of contig and start, 0-based and half-open.

    A gene across a circular origin starts inside its contig and ends past the contig's length.
    """

    id: Strings  # unique in the genome
    name: Strings  # empty if it has none
    aliases: Strings  # old locus tags, synonyms and protein IDs, separated by tabs
    product: Strings
    kind: Ints  # a GeneKind
    contig: Ints
    start: Ints
    end: Ints
    strand: Ints  # +1 or -1


@dataclass(frozen=True)
class Genome:
    name: str
    contig_names: Strings
    circular: Bools
    contigs: Sequences  # codes of core.dna
    genes: Genes
    proteins: Sequences  # upper-case ASCII with no stop, one per gene; empty unless it is a PROTEIN
    # Per gene, if the genome was made from ready promoters: the length of its own.
    promoter_lengths: Ints = field(default_factory=lambda: np.empty(0, np.int64))

    @property
    def promoters_only(self) -> bool:
        """The contigs hold nothing but ready promoters, and each gene is just its start."""
        return len(self.promoter_lengths) > 0
