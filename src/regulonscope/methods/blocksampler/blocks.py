"""Conserved blocks, and the columns of letters that they stand for."""

from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Ints, Table, offsets_of, ranges
from regulonscope.core.dna import UNKNOWN
from regulonscope.motifs.discovery import Footprints
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.site_counts import sequence_weights


@dataclass(frozen=True)
class Blocks(Table):
    """Ungapped alignments of a reference promoter with some of its orthologs."""

    promoter: Ints
    starts: Ints  # [block, genome]: the site's offset in that genome's region, or NONE
    width: Ints
    score: Floats  # the length-normalised consensus score

    def rows_of(self, promoters: Ints) -> Ints:
        return np.flatnonzero(np.isin(self.promoter, promoters))

    def footprints(self) -> Footprints:
        best_first = self.take(np.argsort(-self.score, kind="stable"))
        offset = best_first.starts[:, REFERENCE]
        return Footprints(best_first.promoter, offset, best_first.width, best_first.score)


@dataclass(frozen=True)
class Columns:
    """The columns of blocks, end to end: block i has `offsets[i]` to `offsets[i + 1]`."""

    counts: Floats  # [column, base]
    log_background: Floats  # of each column's letters, summed with the same weights
    offsets: Ints


def columns_of(blocks: Blocks, promoters: Promoters, weighted: bool, flank: int = 0) -> Columns:
    """Count the visible letters of each block and of `flank` columns on either side."""
    widths = blocks.width + 2 * flank
    weights = sequence_weights(promoters, weighted)
    sequences, lengths = promoters.visible, promoters.sequences.lengths
    counts, log_background = np.zeros((widths.sum(), 4)), np.zeros(widths.sum())
    offsets = offsets_of(widths)
    for genome, starts in enumerate(blocks.starts.T):
        held = np.flatnonzero(starts != NONE)
        region = promoters.members[blocks.promoter[held], genome]
        first = np.maximum(starts[held] - flank, 0)
        stop = np.minimum(starts[held] - flank + widths[held], lengths[region])
        positions = ranges(sequences.offsets[region] + first, stop - first)
        columns = ranges(offsets[held] + first - starts[held] + flank, stop - first)
        weight = np.repeat(weights[blocks.promoter[held], genome], stop - first)
        known = sequences.letters[positions] != UNKNOWN
        positions, columns, weight = positions[known], columns[known], weight[known]
        counts[columns, sequences.letters[positions]] += weight
        log_background[columns] += weight * promoters.log_background[positions]
    return Columns(counts, log_background, offsets)
