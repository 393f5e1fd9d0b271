"""Genes with their promoters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from regulonscope.core.arrays import Bytes, Ints, Sequences, Strings, offsets_of
from regulonscope.core.dna import BASES

Promoter = tuple[str, Bytes]  # its name and its bases


@dataclass(frozen=True)
class Library:
    """A gene has any number of promoters, and holds a pair if one of them does."""

    genes: Strings
    first: Ints  # gene g has the promoters first[g]:first[g + 1]
    promoter_names: Strings
    sequences: Sequences

    @classmethod
    def of(cls, genes: Sequence[tuple[str, Sequence[Promoter]]]) -> Self:
        promoters = [promoter for _, own in genes for promoter in own]
        return cls(
            np.array([name for name, _ in genes], np.str_),
            offsets_of([len(own) for _, own in genes]),
            np.array([name for name, _ in promoters], np.str_),
            Sequences.join([bases for _, bases in promoters]),
        )

    def __len__(self) -> int:
        return len(self.genes)

    @property
    def promoter_counts(self) -> Ints:
        return np.diff(self.first)

    @property
    def lengths(self) -> Ints:
        """Per gene, of its promoters together."""
        return np.diff(self.sequences.offsets[self.first])

    def promoters_of(self, gene: int) -> list[Promoter]:
        rows = range(self.first[gene], self.first[gene + 1])
        return [(str(self.promoter_names[row]), self.sequences[row]) for row in rows]

    def entries(self, genes: Ints) -> list[tuple[str, list[Promoter]]]:
        """These genes, as `of` takes them."""
        return [(str(self.genes[gene]), self.promoters_of(gene)) for gene in genes]

    def base_counts(self) -> Ints:
        """[gene, base], over all of a gene's promoters."""
        letters, filled = self.sequences.letters, self.lengths > 0
        starts = self.sequences.offsets[self.first[:-1]][filled]
        counts = np.zeros((len(self), len(BASES)), np.int64)
        for base in range(len(BASES)):
            counts[filled, base] = np.add.reduceat(letters == base, starts, dtype=np.int32)
        return counts
