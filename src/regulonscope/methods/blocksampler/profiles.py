"""Blocks with their flanks as weighted base counts, and each one's best window for a matrix."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Floats32, Ints, Table
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.methods.blocksampler.blocks import Blocks, columns_of
from regulonscope.methods.blocksampler.placement import Placement
from regulonscope.promoters.promoters import REFERENCE, Promoters

FLANK = 12  # columns on each side; a block is often one half of a site
# Orthologous sites are alike by descent. Those of a block, of summed weight n, count as n ** this.
MASS_EXPONENT = 0.5
MAX_MASS = 2.3  # more genomes make a window's letters surer, but it is still one locus
_WINDOWS = 16  # that are scored together; the arrays end with as many columns of padding


@dataclass(frozen=True)
class Spans(Table):
    """The columns in which each block's windows lie: its flanks end with the reference's region."""

    block: Ints
    locus: Ints
    first: Ints
    stop: Ints


@dataclass(frozen=True)
class Profiles:
    counts: Floats32  # [base, column]
    log_background: Floats32  # of each column's letters, summed with the same weights
    offsets: Ints  # of each block's left flank
    spans: Spans
    background: Floats  # the reference's base frequencies, which are alike on both strands
    block_columns: int  # without the flanks

    @classmethod
    def of(cls, blocks: Blocks, promoters: Promoters) -> Self:
        """Always with the sequence weights: without them, close kin would pass for evidence."""
        columns = columns_of(blocks, promoters, weighted=True, flank=FLANK)
        depth = np.maximum.reduceat(columns.counts.sum(axis=1), columns.offsets[:-1])
        mass = np.minimum(depth**MASS_EXPONENT, MAX_MASS)
        scale = np.repeat(mass / depth, np.diff(columns.offsets))
        before = blocks.starts[:, REFERENCE]
        after = promoters.sequences.lengths[blocks.promoter] - before - blocks.width
        spans = Spans(
            block=np.arange(len(blocks)),
            locus=promoters.locus[blocks.promoter],
            first=columns.offsets[:-1] + np.maximum(FLANK - before, 0),
            stop=columns.offsets[1:] - np.maximum(FLANK - after, 0),
        )
        counts = np.ascontiguousarray(columns.counts.T * scale, np.float32)
        return cls(
            np.pad(counts, ((0, 0), (0, _WINDOWS))),
            np.pad((columns.log_background * scale).astype(np.float32), (0, _WINDOWS)),
            columns.offsets,
            spans,
            promoters.base_frequencies[REFERENCE],
            int(blocks.width.sum()),
        )

    def windows(self, placement: Placement) -> Floats:
        """[window, column, base], as the motif reads."""
        return placement.stack(self.counts.T, self.offsets, FLANK)

    def window_backgrounds(self, placement: Placement) -> Floats:
        """ln P(each window | its genomes' backgrounds)."""
        columns = placement.stack(self.log_background[:, None], self.offsets, FLANK)
        totals: Floats = columns.sum(axis=(1, 2))
        return totals

    def best_windows(
        self, spans: Spans, log_matrices: Floats, matrix_of_span: Ints
    ) -> tuple[Placement, Floats32]:
        """Each span's best window under its own matrix, and the log-odds: -inf if none fits."""
        scores, starts, flipped = best_windows(
            self.counts,
            self.log_background,
            spans.first,
            spans.stop,
            log_matrices.astype(np.float32),
            matrix_of_span,
        )
        offset = starts - self.offsets[spans.block] - FLANK
        return Placement(spans.block, offset, flipped, log_matrices.shape[1]), scores


@kernel
def best_windows(
    counts: Floats32,
    log_background: Floats32,
    first: Ints,
    stop: Ints,
    log_matrices: Floats32,
    matrix_of_span: Ints,
) -> tuple[Floats32, Ints, Bools]:
    """Per span, the score, start and orientation of the window with the greatest

    sum over columns of (sum over bases of count * ln matrix) - ln background.

    A column is the counts of several genomes, where the scanner reads one letter.
    """
    width = log_matrices.shape[1]
    best = np.full(len(first), -np.inf, np.float32)
    starts, flipped = first.copy(), np.zeros(len(first), np.bool_)
    forward, backward = np.empty(_WINDOWS, np.float32), np.empty(_WINDOWS, np.float32)
    for span in range(len(first)):
        matrix, past_last = log_matrices[matrix_of_span[span]], stop[span] - width + 1
        for begin in range(first[span], past_last, _WINDOWS):
            forward[:] = backward[:] = 0
            for column in range(width):
                a, c, g, t = _column(matrix, column)
                back_t, back_g, back_c, back_a = _column(matrix, width - 1 - column)
                for lane in range(_WINDOWS):
                    at = np.uint64(begin + column + lane)  # unsigned, or the loop is not vectorised
                    n_a, n_c, n_g, n_t = counts[0, at], counts[1, at], counts[2, at], counts[3, at]
                    null = log_background[at]
                    forward[lane] += n_a * a + n_c * c + n_g * g + n_t * t - null
                    backward[lane] += (
                        n_a * back_a + n_c * back_c + n_g * back_g + n_t * back_t - null
                    )
            for lane in range(min(_WINDOWS, past_last - begin)):
                score = max(forward[lane], backward[lane])
                if score > best[span]:
                    best[span], starts[span] = score, begin + lane
                    flipped[span] = backward[lane] > forward[lane]
    return best, starts, flipped


@inner_kernel
def _column(matrix: Floats32, column: int) -> tuple[float, float, float, float]:
    return matrix[column, 0], matrix[column, 1], matrix[column, 2], matrix[column, 3]
