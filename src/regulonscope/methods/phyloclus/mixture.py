"""The Dirichlet-process mixture of count matrices: its state, and the weight of each choice.

A cluster has a core of some width for each block. Each member lays the core on a stretch of its
profile, on either strand, and all such placements are equally likely beforehand. Every weight is
relative to all bases being background. A cluster holds no two motifs of one locus.
"""

import math
from typing import NamedTuple

import numpy as np

from regulonscope.config.phyloclus import MAX_WIDTH
from regulonscope.core.arrays import NONE, Floats, Ints
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.methods.phyloclus.log_weights import choose, log_sum
from regulonscope.methods.phyloclus.priors import Dirichlet, log_column, log_marginal
from regulonscope.methods.phyloclus.profiles import Profiles


class Prior(NamedTuple):
    dirichlet: Dirichlet
    log_widths: Floats  # ln P(width) of a core
    log_concentration: float


class State(NamedTuple):
    """Clusters live in numbered slots, as many as there are motifs."""

    cluster: Ints  # per motif; NONE while it is being moved
    strand: Ints  # per motif: 0 or 1
    start: Ints  # [motif, block]: the core's first column in that strand of its profile
    size: Ints  # per slot
    width: Ints  # [slot, block]
    counts: Ints  # [slot, block, column, base]: the sum of the members' cores


def empty_state(profiles: Profiles) -> State:
    motifs, _, blocks = profiles.lengths.shape
    return State(
        cluster=np.full(motifs, NONE),
        strand=np.zeros(motifs, np.int64),
        start=np.zeros((motifs, blocks), np.int64),
        size=np.zeros(motifs, np.int64),
        width=np.zeros((motifs, blocks), np.int64),
        counts=np.zeros((motifs, blocks, MAX_WIDTH, 4), np.int64),
    )


@kernel
def enter(profiles: Profiles, state: State, motif: int, cluster: int) -> None:
    """Add a motif to a cluster, with the strand and starts that the state has for it."""
    state.cluster[motif] = cluster
    _count(profiles, state, motif, 1)


@kernel
def leave(profiles: Profiles, state: State, motif: int) -> None:
    _count(profiles, state, motif, -1)
    state.cluster[motif] = NONE


@inner_kernel
def _count(profiles: Profiles, state: State, motif: int, sign: int) -> None:
    cluster, own = state.cluster[motif], profiles.counts[motif, state.strand[motif]]
    state.size[cluster] += sign
    for block in range(len(own)):
        start = state.start[motif, block]
        for column in range(state.width[cluster, block]):
            for base in range(4):
                state.counts[cluster, block, column, base] += (
                    sign * own[block, start + column, base]
                )


@kernel
def join_weight(profiles: Profiles, prior: Prior, state: State, motif: int, cluster: int) -> float:
    """ln(n * the mean over placements of m(Y + X) / m(X) / P(Y | background)).

    Y is the motif's core, and X the summed cores of the cluster's n members.
    """
    if _holds_locus(profiles, state, motif, cluster):
        return -np.inf
    by_strand = _strand_weights(placement_weights(profiles, prior, state, motif, cluster))
    return math.log(state.size[cluster] / 2) + log_sum(by_strand)


@kernel
def join(
    profiles: Profiles,
    prior: Prior,
    state: State,
    motif: int,
    cluster: int,
    greedy: bool,
    rng: np.random.Generator,
) -> None:
    """Choose the motif's placement in a cluster, and add it."""
    weights = placement_weights(profiles, prior, state, motif, cluster)
    state.strand[motif] = strand = choose(_strand_weights(weights), greedy, rng)
    for block in range(weights.shape[1]):
        state.start[motif, block] = choose(weights[strand, block], greedy, rng)
    enter(profiles, state, motif, cluster)


@kernel
def placement_weights(
    profiles: Profiles, prior: Prior, state: State, motif: int, cluster: int
) -> Floats:
    """[strand, block, start]: ln(P(start) * m(Y + X) / m(X) / P(Y | background))"""
    counts, background = profiles.counts[motif], profiles.log_background[motif]
    weights, rising = np.full(counts.shape[:3], -np.inf), prior.dirichlet.rising
    for block in range(counts.shape[1]):
        width, theirs = state.width[cluster, block], state.counts[cluster, block]
        without = log_marginal(rising, theirs[:width])
        for strand in range(2):
            starts, own = profiles.lengths[motif, strand, block] - width + 1, counts[strand, block]
            constant = -without - math.log(max(starts, 1))
            for start in range(starts):
                total = background[strand, block, start] - background[strand, block, start + width]
                for j in range(width):
                    i = np.uint64(start + j)
                    a, c = theirs[j, 0] + own[i, 0], theirs[j, 1] + own[i, 1]
                    g, t = theirs[j, 2] + own[i, 2], theirs[j, 3] + own[i, 3]
                    total += log_column(rising, a, c, g, t)
                weights[strand, block, start] = total + constant
    return weights


@kernel
def _strand_weights(by_placement: Floats) -> Floats:
    weights = np.zeros(2)
    for strand in range(2):
        for block in range(by_placement.shape[1]):
            weights[strand] += log_sum(by_placement[strand, block])
    return weights


@inner_kernel
def _holds_locus(profiles: Profiles, state: State, motif: int, cluster: int) -> bool:
    for step in (-1, 1):
        other = motif + step
        while 0 <= other < len(profiles.locus) and profiles.locus[other] == profiles.locus[motif]:
            if state.cluster[other] == cluster:
                return True
            other += step
    return False


@kernel
def frame_weights(
    profiles: Profiles, prior: Prior, state: State, members: Ints, block: int
) -> tuple[Floats, int]:
    """The weight of each core that members could have, aligned with one another as they are.

    [left + shift, width]: ln(P(width) * P(starts) * m(cores) / P(cores | background)), and `left`,
    which is how far the core can shift to the left.
    """
    left = right = profiles.counts.shape[3]
    for motif in members:
        start = state.start[motif, block]
        left = min(left, start)
        right = min(right, profiles.lengths[motif, state.strand[motif], block] - start)
    span = left + right
    counts = np.zeros((span, 4), np.int64)
    gains = np.zeros(span + 1)  # ends as ln(m / P(background)) of the columns before each
    by_width = prior.log_widths[: min(span, MAX_WIDTH) + 1].copy()
    for motif in members:
        strand, first = state.strand[motif], state.start[motif, block] - left
        own, background = profiles.counts[motif, strand], profiles.log_background[motif, strand]
        for j in range(span):
            gains[j + 1] -= background[block, first + j + 1] - background[block, first + j]
            for base in range(4):
                counts[j, base] += own[block, first + j, base]
        for width in range(len(by_width)):
            by_width[width] -= math.log(profiles.lengths[motif, strand, block] - width + 1)
    for j in range(span):
        gains[j + 1] += gains[j] + log_marginal(prior.dirichlet.rising, counts[j : j + 1])
    weights = np.full((span, len(by_width)), -np.inf)
    for first in range(span):
        for width in range(min(len(by_width), span - first + 1)):
            weights[first, width] = by_width[width] + gains[first + width] - gains[first]
    return weights, left


@kernel
def cluster_weight(profiles: Profiles, prior: Prior, state: State, members: Ints) -> float:
    """A cluster's factor in the posterior: ln(b * (n - 1)! * P(strands) * the sum over cores)."""
    total = prior.log_concentration + math.lgamma(len(members)) - (len(members) - 1) * math.log(2)
    for block in range(state.start.shape[1]):
        total += log_sum(frame_weights(profiles, prior, state, members, block)[0].ravel())
    return total


@kernel
def frame(
    profiles: Profiles,
    prior: Prior,
    state: State,
    members: Ints,
    cluster: int,
    greedy: bool,
    rng: np.random.Generator,
) -> None:
    """Choose a core for aligned motifs that are in no cluster, and put them in an empty slot."""
    for block in range(state.start.shape[1]):
        weights, left = frame_weights(profiles, prior, state, members, block)
        first, width = divmod(choose(weights.ravel(), greedy, rng), weights.shape[1])
        state.width[cluster, block] = width
        for motif in members:
            state.start[motif, block] += first - left
    for motif in members:
        enter(profiles, state, motif, cluster)


@kernel
def start_cluster(
    profiles: Profiles,
    prior: Prior,
    state: State,
    motif: int,
    greedy: bool,
    rng: np.random.Generator,
) -> None:
    """Make the motif a cluster of its own, in the first empty slot."""
    cluster = 0
    while state.size[cluster]:
        cluster += 1
    state.strand[motif] = rng.random() < 0.5
    for block in range(state.start.shape[1]):
        state.start[motif, block] = 0
    frame(profiles, prior, state, np.full(1, motif), cluster, greedy, rng)
