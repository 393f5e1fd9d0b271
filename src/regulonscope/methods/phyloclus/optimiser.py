"""Climbing the BioOptimizer score: by adding, dropping and shifting sites, and by moving edges."""

from itertools import product

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.methods.phyloclus.alignment import (
    GAP,
    POSITION,
    STRAND,
    Alignment,
    Gene,
    replace_sites,
)
from regulonscope.methods.phyloclus.score import Model, possible_sites, score

_STEPS = (-4, -3, -2, -1, 1, 2, 3, 4)  # long enough to cross a few columns that vary
_LEAST_GAIN = 1e-9

# Which edges move together: the start and end of the first block, then those of the second.
# A one-block motif is a second block after an empty first.
_ONE_BLOCK = ((1, 1, 1, 0), (0, 0, 0, 1), (1, 1, 1, 1))
_TWO_BLOCKS = (*np.eye(4, dtype=int), (1, 1, 0, 0), (0, 0, 1, 1), (0, 1, 1, 0), (1, 1, 1, 1))


def edge_moves(two_blocks: bool) -> Ints:
    """[move, edge]: by how many columns each edge goes to the motif's right."""
    groups = _TWO_BLOCKS if two_blocks else _ONE_BLOCK
    return np.array([np.multiply(edges, step) for edges, step in product(groups, _STEPS)])


@kernel
def optimise(
    gene: Gene, model: Model, alignment: Alignment, moves: Ints
) -> tuple[float, Alignment]:
    """A score and an alignment that no single change improves."""
    reached = score(gene, model, alignment)
    while True:
        before = reached
        reached, alignment = _climb_edges(gene, model, alignment, reached, moves)
        reached, alignment = _climb_sites(gene, model, alignment, reached)
        if reached < before + _LEAST_GAIN:
            return reached, alignment


@kernel
def _climb_edges(
    gene: Gene, model: Model, alignment: Alignment, reached: float, moves: Ints
) -> tuple[float, Alignment]:
    """Make the best move, for as long as one gains."""
    while True:
        start, before = alignment, reached
        for move in moves:
            trial = move_edges(gene, model, start, move)
            tried = score(gene, model, trial) if len(trial.sites) else -np.inf
            if tried > reached + _LEAST_GAIN:
                reached, alignment = tried, trial
        if reached == before:
            return reached, alignment


@kernel
def _climb_sites(
    gene: Gene, model: Model, alignment: Alignment, reached: float
) -> tuple[float, Alignment]:
    """Try adding each likely window, which shifts any site under it, then dropping each site."""
    offsets = gene.text.offsets
    added = possible_sites(gene, model, alignment, offsets[0], offsets[-1])[0]
    windows = np.concatenate((added, alignment.sites))
    for row in range(len(windows)):
        first = windows[row, POSITION]
        new = windows[row : row + (row < len(added))]
        trial = replace_sites(alignment, first, first + alignment.width + windows[row, GAP], new)
        tried = score(gene, model, trial) if len(trial.sites) else -np.inf
        if tried > reached + _LEAST_GAIN:
            reached, alignment = tried, trial
    return reached, alignment


@kernel
def move_edges(gene: Gene, model: Model, alignment: Alignment, move: Ints) -> Alignment:
    """Sites that no longer fit are dropped: all of them, if a block gets too narrow or wide."""
    sites = alignment.sites
    split = alignment.split + move[1] - move[0]
    second = alignment.width - alignment.split + move[3] - move[2]
    moved, kept, free_from = np.empty_like(sites), 0, 0
    if _allowed(model, second) and (alignment.split == 0 or _allowed(model, split)):
        for site in range(len(sites)):
            old, strand = sites[site, POSITION], sites[site, STRAND]
            first = old + move[0] if strand > 0 else old - move[3]
            gap = sites[site, GAP] + move[2] - move[1]
            if first < free_from or not 0 <= gap < len(model.gap_shares):
                continue
            # A block is wider than a step, so a site that fits still lies in its own sequence.
            if model.gap_shares[gap] > 0 and gene.text.room[first] >= split + gap + second:
                moved[kept, POSITION], moved[kept, STRAND], moved[kept, GAP] = first, strand, gap
                kept, free_from = kept + 1, first + split + gap + second
    return Alignment(moved[:kept], split, split + second)


@inner_kernel
def _allowed(model: Model, width: int) -> bool:
    return 0 <= width < len(model.log_widths) and model.log_widths[width] > -np.inf
