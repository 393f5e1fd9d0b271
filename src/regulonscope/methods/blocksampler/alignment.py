"""BlockAligner: which blocks resemble each other more than their shuffles do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice
from typing import Self

import numpy as np

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.core.arrays import Bools, Floats, Ints, Table
from regulonscope.methods.blocksampler.blocks import Blocks, columns_of
from regulonscope.methods.blocksampler.pair_scores import Scoring, best_alignments
from regulonscope.methods.blocksampler.shuffles import ShuffleTest
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.promoters.selection import Selection

MIN_LENGTH = 6  # as in the paper
LOOSEST_P_VALUE = 0.01
CHANCE_EDGES_PER_BLOCK = 2.0
_PAIRS_AT_ONCE = 200_000
_ROWS_OF_A_TRIANGLE = 64  # among blocks of one width, few pairs are then met both ways


@dataclass(frozen=True)
class Alignments(Table):
    """The sparse matrix of similar blocks. Blocks are numbered as `join_batches` orders them."""

    first: Ints
    second: Ints
    flipped: Bools  # the second block matches as its reverse complement
    shift: Ints  # its column j, counted after any flip, lies under the first's column j + shift
    p_value: Floats

    def among(self, blocks: Ints) -> Self:
        return self.take(np.isin(self.first, blocks) & np.isin(self.second, blocks))


def p_value_cutoff(block_count: int, settings: BlockSamplerSettings) -> float:
    """Unless one is set, a cut-off that gives a block few chance edges in a search of any size."""
    scaled = min(LOOSEST_P_VALUE, CHANCE_EDGES_PER_BLOCK / max(block_count, 1))
    return settings.alignment_p_value or scaled


def align_blocks(
    blocks: Blocks,
    promoters: Promoters,
    selections: Sequence[Selection],
    settings: BlockSamplerSettings,
    batch: int = 0,
    batches: int = 1,
) -> Alignments:
    """One batch of the alignments that pass the cut-off of a selection that holds both blocks."""
    scoring, offsets = scoring_of(blocks, promoters, settings)
    test, locus = ShuffleTest(scoring), promoters.locus[blocks.promoter]
    none = np.empty(0, np.int64)
    found = [Alignments(none, none, none.astype(bool), none, np.empty(0))]
    for selection in selections:
        rows = blocks.rows_of(selection.promoters)
        cutoff = p_value_cutoff(len(rows), settings)
        for some, others in islice(_rectangles(rows, blocks.width[rows]), batch, None, batches):
            widths = int(blocks.width[some[0]]), int(blocks.width[others[0]])
            wanted = test.hopeful(offsets[some], offsets[others], widths, cutoff)
            wanted &= locus[some, None] != locus[others]
            if widths[0] == widths[1]:
                wanted &= some[:, None] < others
            i, j = np.nonzero(wanted)
            passed, p_value = test.passing(offsets[some[i]], offsets[others[j]], widths, cutoff)
            first, second = some[i[passed]], others[j[passed]]
            flipped, shift, length = best_alignments(
                scoring, offsets[first], offsets[second], *widths
            ).T
            aligned = Alignments(first, second, flipped == 1, shift, p_value)
            found.append(aligned.take(length >= MIN_LENGTH))
    return merge_alignments(found)


def merge_alignments(parts: Sequence[Alignments]) -> Alignments:
    """Sorted by block, and each pair once, though several selections hold it."""
    joined = Alignments.concatenate(parts)
    return joined.take(np.unique(joined.first << 32 | joined.second, return_index=True)[1])


def scoring_of(
    blocks: Blocks, promoters: Promoters, settings: BlockSamplerSettings
) -> tuple[Scoring, Ints]:
    """The blocks' matrices, with pseudocounts of background / sqrt(sites), and their offsets."""
    columns = columns_of(blocks, promoters, settings.weighted)
    depth = columns.counts.sum(axis=1, keepdims=True)
    pseudocounts = promoters.base_frequencies[REFERENCE] / np.sqrt(depth)
    frequencies = Motif(columns.counts).frequencies(pseudocounts).astype(np.float32)
    match, penalty = np.float32(settings.match_score), np.float32(settings.mismatch_penalty)
    return Scoring(np.hstack((frequencies, np.log(frequencies))), match, penalty), columns.offsets


def _rectangles(rows: Ints, widths: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Cut all against all into pieces: some blocks of one width against those of one no less."""
    by_width = [rows[widths == width] for width in np.unique(widths)]
    for narrower, wider in combinations_with_replacement(by_width, 2):
        step = _ROWS_OF_A_TRIANGLE if narrower is wider else max(1, _PAIRS_AT_ONCE // len(wider))
        for begin in range(0, len(narrower), step):
            yield narrower[begin : begin + step], wider[begin:] if narrower is wider else wider
