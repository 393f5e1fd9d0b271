"""Grouping the proteins that have no ortholog in the reference.

A group is represented by its first member, the founder. A genome's proteins are groups of one,
and any two sets of groups can be joined, so the work on a large panel scatters.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from regulonscope.core.arrays import NONE, Ints, Sequences
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.alignment import gapped_scores
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.orthologs.scoring import encoded, pair_evalues
from regulonscope.orthologs.segments import best_segments


@dataclass(frozen=True)
class Founders:
    """The groups of some consecutive genomes, numbered as they first appear."""

    proteins: Sequences  # encoded, one per group
    group: Ints  # of those genomes' unpaired genes, end to end

    @classmethod
    def of(cls, genome: Genome, pairs: Orthologs) -> Self:
        own = genome.proteins.take(pairs.unpaired(len(genome.genes)))
        return cls(encoded(own), np.arange(len(own)))

    def joined(self, later: Self, max_evalue: float) -> Self:
        """A later group joins the one whose founder is its own founder's reciprocal best hit."""
        group = _best_hits(self.proteins, later.proteins, max_evalue)
        new = np.flatnonzero(group == NONE)
        group[new] = len(self.proteins) + np.arange(len(new))
        proteins = Sequences.concatenate([self.proteins, later.proteins.take(new)])
        return type(self)(proteins, np.concatenate((self.group, group[later.group])))


def join_all(parts: Iterable[Founders], max_evalue: float) -> Founders:
    joined = Founders(Sequences.join([]), np.empty(0, np.int64))
    for part in parts:
        joined = joined.joined(part, max_evalue)
    return joined


def _best_hits(earlier: Sequences, later: Sequences, max_evalue: float) -> Ints:
    """For each later protein, an earlier one or NONE. Only the best ungapped pairs are aligned."""
    pairs = best_segments(earlier, later)
    pairs = pairs.take(np.argsort(-pairs.score, kind="stable"))
    ours, theirs = (np.unique(x, return_index=True)[1] for x in (pairs.query, pairs.target))
    pairs = pairs.take(np.intersect1d(ours, theirs))
    lengths = earlier.lengths[pairs.query], later.lengths[pairs.target]
    evalues = pair_evalues(gapped_scores(earlier, later, pairs), *lengths)
    pairs = pairs.take(evalues * len(earlier) <= max_evalue)
    partner = np.full(len(later), NONE)
    partner[pairs.target] = pairs.query
    return partner
