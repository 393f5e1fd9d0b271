"""Candidate sites, each with its likeliest counterpart in every genome."""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Ints, Ints32
from regulonscope.core.kernels import inner_kernel, kernel


class Candidates(NamedTuple):
    """Those of one promoter stand together, the best first."""

    promoter: Ints
    further: Ints  # 0 for the promoter's best, then 1, 2, ...
    evidence: Floats  # ln of the Bayes factor, less `rivalry`
    rivalry: Floats  # what other motifs' claims on the same letters cost it
    offset: Ints32  # [candidate, genome], in that genome's region; NONE if nothing fits there
    strand: Ints32  # likewise
    gap: Ints32
    kept: Floats  # [candidate, genome]: P(that window is a site | the reference's is one)


@kernel
def room_for(rows: int, genomes: int) -> Candidates:
    return Candidates(
        np.empty(rows, np.int64),
        np.empty(rows, np.int64),
        np.empty(rows),
        np.zeros(rows),
        np.full((rows, genomes), NONE, np.int32),
        np.ones((rows, genomes), np.int32),
        np.zeros((rows, genomes), np.int32),
        np.zeros((rows, genomes)),
    )


@kernel
def first_rows(found: Candidates, count: int) -> Candidates:
    """The large columns are copied, so that the rest of their room is given back."""
    return Candidates(
        found.promoter[:count],
        found.further[:count],
        found.evidence[:count],
        found.rivalry[:count],
        found.offset[:count].copy(),
        found.strand[:count].copy(),
        found.gap[:count].copy(),
        found.kept[:count].copy(),
    )


@inner_kernel
def column_offset(column: int, split: int, width: int, strand: int, gap: int) -> int:
    """How far from a site's first letter a column of the motif lies. It may be in a flank."""
    along = column + gap * (column >= split)
    return along if strand > 0 else width + gap - 1 - along
