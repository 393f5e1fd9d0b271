"""Operons, predicted from the distance between genes and from how well their order is kept."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regulonscope.core.arrays import NONE, Bools, Floats, Ints, Table
from regulonscope.genomes.neighbours import Neighbours

# Neighbours on one strand are joined up to a gap that grows with the share of relatives that keep
# them together. docs/promoters.md has the accuracy.
MAX_GAP = 60
MAX_CONSERVED_GAP = 150


@dataclass(frozen=True)
class Operons(Table):
    """One row per gene."""

    leader: Ints  # the first gene of its operon
    rank: Ints  # 0 for the first gene

    def from_gene(self, gene: int) -> Ints:
        """This gene and those after it in its operon, in order."""
        members = self._members[self.leader[gene]]
        return np.append(gene, members[self.rank[members] > self.rank[gene]])

    @cached_property
    def _members(self) -> list[Ints]:
        """By leader. Nested genes follow the same neighbour, and so may share a rank."""
        order = np.lexsort((self.rank, self.leader))
        return np.split(order, np.cumsum(np.bincount(self.leader)))


@dataclass(frozen=True)
class KnownLinks(Table):
    """What a table of operons says of each gene."""

    previous: Ints  # the gene before it in its operon, or NONE
    bounded: Bools  # its operon is known to hold no further genes


def predict_operons(
    neighbours: Neighbours, kept_together: Floats | float = 0.5, known: KnownLinks | None = None
) -> Operons:
    """`kept_together` is the share of relatives in which a gene has the same neighbour."""
    max_gap = MAX_GAP + (MAX_CONSERVED_GAP - MAX_GAP) * kept_together
    joined = neighbours.leader_peptide | (neighbours.same_strand & (neighbours.gap <= max_gap))
    previous = np.where(joined, neighbours.gene, NONE)
    if known is not None:
        settled = (known.previous != NONE) | known.bounded | known.bounded[neighbours.gene]
        previous = np.where(settled, known.previous, previous)
    leader, rank = np.full((2, len(neighbours)), NONE)
    # A small plasmid may be one ring of joined genes, which is opened at its widest gap.
    for gene in np.argsort(-neighbours.gap, kind="stable"):
        path = [gene]
        while leader[path[-1]] == NONE and previous[path[-1]] != NONE:
            path.append(previous[path[-1]])
            if path[-1] in path[:-1]:
                previous[path[-1]] = NONE
                del path[path.index(path[-1]) + 1 :]
        top = path[-1]
        if leader[top] == NONE:
            leader[top], rank[top] = top, 0
        leader[path] = leader[top]
        rank[path] = rank[top] + np.arange(len(path))[::-1]
    return Operons(leader, rank)
