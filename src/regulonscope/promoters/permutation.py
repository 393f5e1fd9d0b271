"""The control of Jensen et al. 2005, section 3.4: upstream sets with no shared ancestry."""

from dataclasses import replace

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.core.seeds import generator
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.promoters.weights import sequence_weights


def permute_orthologs(promoters: Promoters, seed: int) -> Promoters:
    """Deal each relative's regions out again among the promoters that had one.

    Every set keeps its genomes. Each relative has its own shuffle, or the relatives would still
    share their sites with one another. The weights are those of the new sets.
    """
    members = promoters.members.copy()
    for genome, name in enumerate(promoters.genome_names):
        if genome != REFERENCE:
            rows = np.flatnonzero(promoters.present[:, genome])
            donors = _from_other_loci(promoters.locus[rows], generator(seed, "permute", str(name)))
            members[rows, genome] = members[rows[donors], genome]
    weights = sequence_weights(promoters.sequences, members)
    return replace(promoters, members=members, weights=weights)


def _from_other_loci(locus: Ints, rng: np.random.Generator) -> Ints:
    """A permutation that maps no row to one of its own locus, unless that holds over half of them.

    The loci stand in a ring in random order, which turns by the size of the largest.
    """
    ring = np.argsort(rng.permutation(locus.max(initial=0) + 1)[locus], kind="stable")
    donors = np.empty_like(ring)
    donors[ring] = np.roll(ring, np.bincount(locus).max(initial=0))
    return donors
