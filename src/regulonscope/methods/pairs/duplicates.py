"""Genes that share a promoter, as divergent genes and recent duplicates do.

Counted apart, they would make every pair there seem to recur.
"""

from collections import Counter

import numpy as np

from regulonscope.core.arrays import NONE, Ints, Sequences
from regulonscope.core.dna import UNKNOWN
from regulonscope.methods.pairs.library import Library
from regulonscope.promoters.words import word_codes

# Two promoters are one piece of evidence if they share this much of either's words.
_WORD = 24
_SHARED_WORDS = 0.25


def independent(library: Library, genes: Ints) -> Ints:
    """Sorted, less each gene that shares its promoter with an earlier one, or has no known base."""
    kept: dict[int, int] = {}  # genes, with their numbers of words
    owners: dict[int, int] = {}
    for gene in genes.tolist():
        own = Sequences.join([bases for _, bases in library.promoters_of(gene)])
        words = set(np.minimum(*word_codes(own.letters, own.offsets, _WORD)).tolist()) - {NONE}
        shared = Counter(owners[word] for word in words if word in owners)
        if (own.letters != UNKNOWN).any() and all(
            count < _SHARED_WORDS * min(len(words), kept[other]) for other, count in shared.items()
        ):
            kept[gene] = len(words)
            owners.update(dict.fromkeys(words, gene))
    return np.array(sorted(kept), np.int64)
