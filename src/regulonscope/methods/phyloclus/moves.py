"""The moves of the clustering sampler. Unless `greedy`, each leaves the posterior as it is."""

import math
from typing import Any, NamedTuple

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Ints
from regulonscope.core.kernels import kernel
from regulonscope.methods.phyloclus.log_weights import choose, log_sum
from regulonscope.methods.phyloclus.mixture import (
    Prior,
    State,
    enter,
    frame,
    join,
    join_weight,
    leave,
    start_cluster,
)
from regulonscope.methods.phyloclus.profiles import Profiles
from regulonscope.methods.phyloclus.shortlist import Hints, renew_hints, shortlist

_EASY_SIZE = 6  # a split or merge of more motifs is tried less often, in proportion to its cost
_BY_LOT: Any = np.False_  # not `greedy`; for a literal, numba would compile each kernel again


class Chain(NamedTuple):
    profiles: Profiles
    prior: Prior
    state: State
    hints: Hints
    alone: Floats  # per motif: ln of its weight as a cluster of its own
    listed: int  # the length of a shortlist


@kernel
def move_each_motif(chain: Chain, greedy: bool, rng: np.random.Generator) -> None:
    """Gibbs sampling of each motif's cluster and placement, given all the others'."""
    profiles, prior, state, hints = chain.profiles, chain.prior, chain.state, chain.hints
    for motif in range(len(state.cluster)):
        old = state.cluster[motif]
        leave(profiles, state, motif)
        renew_hints(hints, prior, state, old)
        clusters, weights = options(chain, motif, old, greedy, rng)
        cluster = clusters[choose(weights, greedy, rng)]
        if cluster == NONE:
            start_cluster(profiles, prior, state, motif, greedy, rng)
        else:
            join(profiles, prior, state, motif, cluster, greedy, rng)
        renew_hints(hints, prior, state, state.cluster[motif])


@kernel
def options(
    chain: Chain, motif: int, old: int, greedy: bool, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """Where a motif that has left the cluster `old` may go, NONE for alone, with log-weights.

    One cluster stands in for all those off the shortlist, with its weight times their number: the
    old one if it is among them, else a random one. As in algorithm 8 of Neal (2000), the choice
    then follows the exact posterior, however poor the shortlist.
    """
    profiles, prior, state = chain.profiles, chain.prior, chain.state
    listed = shortlist(chain.hints, profiles, prior, state, motif, chain.listed)
    is_unlisted = state.size > 0
    clusters, count = np.full(len(listed) + 2, NONE), 1
    for cluster in listed:
        clusters[count], is_unlisted[cluster] = cluster, False
        count += 1
    unlisted = np.count_nonzero(is_unlisted)
    stands_in = is_unlisted[old] or (unlisted > 0 and not greedy)
    if stands_in:
        clusters[count] = old
        while not is_unlisted[clusters[count]]:
            clusters[count] = int(rng.random() * len(is_unlisted))
        count += 1
    weights = np.full(count, chain.alone[motif])
    for row in range(1, count):
        weights[row] = join_weight(profiles, prior, state, motif, clusters[row])
    if stands_in and not greedy:
        weights[-1] += math.log(unlisted)
    return clusters[:count], weights


@kernel
def move_each_core(chain: Chain, greedy: bool, rng: np.random.Generator) -> None:
    """Gibbs sampling of each cluster's widths and edges, which shifts all its members at once."""
    profiles, prior, state = chain.profiles, chain.prior, chain.state
    for cluster in range(len(state.size)):
        if state.size[cluster] > 1:
            members = members_of(state, cluster, cluster)
            for motif in members:
                leave(profiles, state, motif)
            frame(profiles, prior, state, members, cluster, greedy, rng)
            renew_hints(chain.hints, prior, state, cluster)


@kernel
def split_or_merge(chain: Chain, partners: Ints, rng: np.random.Generator) -> None:
    """For each motif and one of its `partners`, try to part their cluster or to unite theirs."""
    state = chain.state
    for anchor in range(len(partners)):
        partner = partners[anchor, int(rng.random() * partners.shape[1])]
        first, second = state.cluster[anchor], state.cluster[partner]
        size = state.size[first] + state.size[second] * (first != second)
        if partner != anchor and size > 2 and rng.random() * size < _EASY_SIZE:
            _split_or_merge(chain, anchor, partner, rng)
            for cluster in (first, second, state.cluster[partner]):
                renew_hints(chain.hints, chain.prior, state, cluster)


@kernel
def _split_or_merge(chain: Chain, anchor: int, partner: int, rng: np.random.Generator) -> None:
    """Sequential allocation (Dahl 2003). The anchor stays; the partner, then the rest, are placed.

    Each motif adds the total weight of the options that it has. The Metropolis-Hastings ratio is
    that product for the new state, over the one by which the old state would have been built.
    """
    profiles, prior, state = chain.profiles, chain.prior, chain.state
    order = _in_random_order(state, anchor, partner, rng)
    clusters, strands, starts = state.cluster[order], state.strand[order], state.start[order]
    widths = state.width[clusters[0]].copy()
    home = state.cluster[anchor]
    splitting = clusters[0] == home

    log_ratio = 0.0
    for motif in order[::-1]:
        leave(profiles, state, motif)
        log_ratio -= log_sum(_two_options(chain, motif, home, partner, not splitting))
    for motif in order:
        weights = _two_options(chain, motif, home, partner, splitting)
        log_ratio += log_sum(weights)
        if log_ratio == -np.inf:
            break
        if splitting and motif == partner:
            start_cluster(profiles, prior, state, motif, _BY_LOT, rng)
        else:
            cluster = state.cluster[partner] if choose(weights, _BY_LOT, rng) else home
            join(profiles, prior, state, motif, cluster, _BY_LOT, rng)
    if rng.random() < math.exp(log_ratio):
        return

    for motif in order:
        if state.cluster[motif] != NONE:
            leave(profiles, state, motif)
    for row, motif in enumerate(order):
        state.strand[motif] = strands[row]
        for block in range(len(widths)):
            state.width[clusters[0], block] = widths[block]
            state.start[motif, block] = starts[row, block]
        enter(profiles, state, motif, clusters[row])


@kernel
def _two_options(chain: Chain, motif: int, home: int, partner: int, split: bool) -> Floats:
    """The log-weights of going with the anchor, and with the partner if they are `split`."""
    profiles, prior, state = chain.profiles, chain.prior, chain.state
    weights = np.full(2, -np.inf)
    if split and motif == partner:
        weights[1] = chain.alone[motif]
    else:
        weights[0] = join_weight(profiles, prior, state, motif, home)
        if split:
            weights[1] = join_weight(profiles, prior, state, motif, state.cluster[partner])
    return weights


@kernel
def _in_random_order(state: State, anchor: int, partner: int, rng: np.random.Generator) -> Ints:
    """The partner, then the others of both their clusters but the anchor."""
    members = members_of(state, state.cluster[anchor], state.cluster[partner])
    order, count = np.full(len(members) - 1, partner), 1
    for motif in members:
        if motif != anchor and motif != partner:
            row = 1 + int(rng.random() * count)
            order[count], order[row] = order[row], motif
            count += 1
    return order


@kernel
def members_of(state: State, first: int, second: int) -> Ints:
    """The motifs in either of two clusters, which may be the same."""
    members = np.empty(state.size[first] + state.size[second] * (first != second), np.int64)
    count = 0
    for motif, cluster in enumerate(state.cluster):
        if cluster in (first, second):
            members[count], count = motif, count + 1
    return members
