"""Grouping the proteins that have no ortholog in the reference, one genome after another."""

import numpy as np

from regulonscope.core.arrays import NONE, Ints, Sequences, offsets_of
from regulonscope.orthologs.alignment import gapped_scores
from regulonscope.orthologs.scoring import encode, pair_evalues
from regulonscope.orthologs.segments import best_segments


class AccessoryGroups:
    """A protein joins the group whose first member is its reciprocal best hit, or founds one.

    Only the best ungapped pairs are aligned, which costs a sixth of a search for orthologs.
    """

    def __init__(self, max_evalue: float) -> None:
        self._max_evalue = max_evalue
        self._founders = Sequences.join([])

    def add(self, proteins: Sequences) -> Ints:
        """The group of each of one genome's proteins. New groups take the next numbers."""
        proteins = Sequences(encode(proteins.letters), proteins.offsets)
        group = self._existing_groups(proteins)
        new = group == NONE
        group[new] = len(self._founders) + np.arange(new.sum())
        self._founders = Sequences(
            np.concatenate((self._founders.letters, proteins.letters[new[proteins.owners]])),
            offsets_of(np.concatenate((self._founders.lengths, proteins.lengths[new]))),
        )
        return group

    def _existing_groups(self, proteins: Sequences) -> Ints:
        group = np.full(len(proteins), NONE)
        if not (len(proteins.letters) and len(self._founders.letters)):
            return group
        pairs = best_segments(proteins, self._founders)
        pairs = pairs.take(np.argsort(-pairs.score, kind="stable"))
        ours, theirs = (np.unique(x, return_index=True)[1] for x in (pairs.query, pairs.target))
        pairs = pairs.take(np.intersect1d(ours, theirs))
        lengths = proteins.lengths[pairs.query], self._founders.lengths[pairs.target]
        evalues = pair_evalues(gapped_scores(proteins, self._founders, pairs), *lengths)
        pairs = pairs.take(evalues * len(self._founders) <= self._max_evalue)
        group[pairs.query] = pairs.target
        return group
