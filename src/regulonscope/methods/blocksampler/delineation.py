"""The multiple alignment of a cluster of blocks, and the motif within it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from regulonscope.core.arrays import Ints
from regulonscope.methods.blocksampler.alignment import MIN_LENGTH, Alignments
from regulonscope.methods.blocksampler.blocks import Columns
from regulonscope.methods.blocksampler.consensus import consensus_score
from regulonscope.methods.blocksampler.placement import Placement


def align_cluster(edges: Alignments, widths: Ints, locus: Ints) -> Placement:
    """Lay the blocks out along their best alignments, from the best-connected block outwards.

    A locus is represented by its best-connected block.
    """
    edges = edges.take(np.argsort(edges.p_value, kind="stable"))
    members, ends = np.unique([edges.first, edges.second], return_inverse=True)
    strength = np.bincount(ends.ravel(), np.tile(-np.log(edges.p_value), 2))
    width = widths[members]
    left, flipped = np.zeros(len(members), np.int64), np.zeros(len(members), bool)
    placed = np.arange(len(members)) == np.argmax(strength)
    while (frontier := placed[ends[0]] != placed[ends[1]]).any():
        edge = np.argmax(frontier)
        (old, new), shift, flip = ends[:, edge], edges.shift[edge], edges.flipped[edge]
        if placed[new]:
            old, new = new, old
            shift = width[old] + shift - width[new] if flip else -shift
        left[new] = left[old] + (width[old] - shift - width[new] if flipped[old] else shift)
        flipped[new], placed[new] = flipped[old] ^ flip, True

    ranked = np.argsort(-strength, kind="stable")
    ranked = ranked[placed[ranked]]
    kept = ranked[np.unique(locus[members[ranked]], return_index=True)[1]]
    left, right = left[kept], left[kept] + width[kept]
    offset = np.where(flipped[kept], right - right.max(), left.min() - left)
    return Placement(members[kept], offset, flipped[kept], int(right.max() - left.min()))


def delineate(
    alignment: Placement, columns: Columns, min_loci: int, min_consensus: float
) -> Placement | None:
    """The best MIN_LENGTH columns that enough loci share, widened while the consensus holds.

    A block that holds fewer than MIN_LENGTH of them leaves the motif.
    """
    stack = alignment.stack(columns.counts, columns.offsets)
    counts, covered = stack.sum(axis=0), stack.sum(axis=2) > 0
    bits = np.array([consensus_score(column[None]) for column in counts])

    # Of the cores that are conserved enough, prefer one that more loci hold.
    core_bits = sliding_window_view(bits, MIN_LENGTH).mean(axis=1)
    core_loci = sliding_window_view(covered, MIN_LENGTH, axis=1).all(axis=2).sum(axis=0)
    eligible = (core_bits >= min_consensus) & (core_loci >= min_loci)
    if not eligible.any():
        return None
    first = int(np.argmax(np.where(eligible, core_bits * core_loci, 0)))
    stop = first + MIN_LENGTH
    bits[covered.sum(axis=0) < min_loci] = -np.inf
    while True:
        wider = [(first - 1, stop)] * (first > 0) + [(first, stop + 1)] * (stop < len(bits))
        best = max(wider, key=lambda span: bits[slice(*span)].mean(), default=None)
        if best is None or bits[slice(*best)].mean() < min_consensus:
            break
        first, stop = best
    overlap = covered[:, first:stop].sum(axis=1)
    return alignment.reframe(first, stop).take(overlap >= MIN_LENGTH)
