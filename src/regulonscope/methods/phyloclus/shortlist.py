"""A quick guess at the clusters that a motif could join, so that few are weighed exactly.

It matches the motif's consensus against all clusters at once, in 8-bit integers.
"""

import math

import numpy as np
from numpy.typing import NDArray

from regulonscope.config.phyloclus import MAX_WIDTH
from regulonscope.core.arrays import Ints
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.kernels import kernel
from regulonscope.methods.phyloclus.mixture import Prior, State
from regulonscope.methods.phyloclus.priors import PER_SITE
from regulonscope.methods.phyloclus.profiles import Profiles

Hints = NDArray[np.int8]  # [block, column, base, slot]: a base's log-odds in a cluster's column

_PER_NAT = 2  # integer score units
_MOST = 127 // MAX_WIDTH  # for one column, so that no sum overflows
_LEVELS = 1024  # more than the range of the scores
_LOWEST = -_LEVELS // 2


def empty_hints(state: State) -> Hints:
    slots, blocks, columns, bases = state.counts.shape
    return np.zeros((blocks, columns, bases, slots), np.int8)


@kernel
def renew_hints(hints: Hints, prior: Prior, state: State, cluster: int) -> None:
    counts, pseudocounts = state.counts[cluster], prior.dirichlet.pseudocounts * PER_SITE
    pseudototal = pseudocounts[0] + pseudocounts[1] + pseudocounts[2] + pseudocounts[3]
    for block in range(len(counts)):
        for j in range(MAX_WIDTH):
            column = counts[block, j]
            total = column[0] + column[1] + column[2] + column[3]
            for base in range(4):
                odds = (1 + column[base] / pseudocounts[base]) / (1 + total / pseudototal)
                hint = np.rint(_PER_NAT * math.log(odds)) if total else 0.0
                hints[block, j, base, cluster] = max(-_MOST, min(hint, _MOST))


@kernel
def shortlist(
    hints: Hints, profiles: Profiles, prior: Prior, state: State, motif: int, length: int
) -> Ints:
    """The `length` clusters that match best, and any that tie with the last of them."""
    slots = len(state.size)
    while slots and not state.size[slots - 1]:
        slots -= 1
    scores = _best_matches(hints, profiles, prior, motif, slots)
    at_level = np.zeros(_LEVELS, np.int64)
    for slot in range(slots):
        size = state.size[slot]
        if size > 1:
            scores[slot] += int(_PER_NAT * math.log(size))
        at_level[scores[slot] - _LOWEST] += size > 0
    level, listed = _LEVELS, 0
    while level and listed < length:
        level -= 1
        listed += at_level[level]
    clusters, row = np.empty(listed, np.int64), 0
    for slot in range(slots):
        if scores[slot] >= level + _LOWEST and state.size[slot]:
            clusters[row], row = slot, row + 1
    return clusters


@kernel
def _best_matches(
    hints: Hints, profiles: Profiles, prior: Prior, motif: int, slots: int
) -> NDArray[np.int16]:
    """Per slot: the most, over placements, of the hints summed along the consensus."""
    widths = np.flatnonzero(prior.log_widths > -np.inf)
    by_strand = np.zeros((2, slots), np.int16)
    best, running = np.empty(slots, np.int8), np.empty(slots, np.int8)
    for strand in range(2):
        for block in range(len(hints)):
            consensus = profiles.consensus[motif, strand, block]
            length = profiles.lengths[motif, strand, block]
            best[:] = -_MOST * MAX_WIDTH
            for start in range(length - widths[0] + 1):
                running[:] = 0
                for j in range(min(widths[-1], length - start)):
                    if consensus[start + j] != UNKNOWN:
                        row = hints[block, j, consensus[start + j]]
                        for slot in range(slots):
                            running[slot] += row[slot]
                for slot in range(slots):
                    best[slot] = max(best[slot], running[slot])
            for slot in range(slots):
                by_strand[strand, slot] += best[slot]
    either: NDArray[np.int16] = np.maximum(by_strand[0], by_strand[1])
    return either
