"""A motif in the making: a window of like width on each of several blocks."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Floats32, Ints
from regulonscope.motifs.motif import Motif


@dataclass(frozen=True)
class Placement:
    block: Ints  # at most one of each locus
    offset: Ints  # of the window from its block's first column; it may reach into the flanks
    flipped: Bools  # the motif reads away from the gene
    width: int

    @property
    def blank(self) -> Motif:
        """A motif of this width, with no counts yet."""
        return Motif(np.zeros((self.width, 4)))

    def take(self, rows: Ints | Bools | slice) -> Self:
        return type(self)(self.block[rows], self.offset[rows], self.flipped[rows], self.width)

    def reframe(self, first: int, stop: int) -> Self:
        """Keep the motif's columns `first` to `stop`, which may lie outside it."""
        offset = self.offset + np.where(self.flipped, self.width - stop, first)
        return replace(self, offset=offset, width=stop - first)

    def stack(self, values: Floats | Floats32, offsets: Ints, flank: int = 0) -> Floats:
        """[window, column, base] from the blocks' `values`: zero outside a block and its flanks."""
        columns = (offsets[self.block] + flank + self.offset)[:, None] + np.arange(self.width)
        inside = (columns >= offsets[self.block, None]) & (columns < offsets[self.block + 1, None])
        windows = values[np.where(inside, columns, 0)] * inside[..., None].astype(np.float64)
        return np.where(self.flipped[:, None, None], windows[:, ::-1, ::-1], windows)
