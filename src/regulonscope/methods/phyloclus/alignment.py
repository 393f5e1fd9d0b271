"""A motif while it is being sought: a set of sites in one gene's sequences."""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.core.kernels import kernel
from regulonscope.motifs.scanning import Text

POSITION, STRAND, GAP = range(3)  # the columns of `Alignment.sites`


class Gene(NamedTuple):
    """A promoter and its orthologs, the reference first."""

    text: Text
    weights: Ints  # per letter: that of its sequence, as a count
    positions: float  # the weighted number of known letters, on both strands


class Alignment(NamedTuple):
    sites: Ints  # [site, (POSITION, STRAND, GAP)], in order of position, none overlapping
    split: int  # columns before the gap; 0 for one block
    width: int  # columns, without the gap


@kernel
def count_columns(gene: Gene, alignment: Alignment) -> Ints:
    """[column, base]: the weighted counts of the sites, as the motif reads."""
    sites, split, width = alignment
    letters, counts = gene.text.letters, np.zeros((width, 4), np.int64)
    for site in range(len(sites)):
        first, gap = sites[site, POSITION], sites[site, GAP]
        last, weight = first + width + gap - 1, gene.weights[first]
        for column in range(width):
            along = column + gap * (column >= split)
            base = letters[first + along] if sites[site, STRAND] > 0 else 3 - letters[last - along]
            counts[column, base] += weight
    return counts


@kernel
def replace_sites(alignment: Alignment, first: int, stop: int, new: Ints) -> Alignment:
    """The alignment with `new` in place of the sites that touch `first:stop`."""
    sites, split, width = alignment
    before = 0
    while before < len(sites) and sites[before, POSITION] + width + sites[before, GAP] <= first:
        before += 1
    after = before
    while after < len(sites) and sites[after, POSITION] < stop:
        after += 1
    return Alignment(np.concatenate((sites[:before], new, sites[after:])), split, width)
