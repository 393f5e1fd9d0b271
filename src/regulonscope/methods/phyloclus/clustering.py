"""One chain of the clustering sampler, from every motif alone to its best partition."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from regulonscope.core.arrays import NONE, Floats, Ints, Table, groups_of
from regulonscope.core.seeds import generator
from regulonscope.methods.phyloclus.mixture import (
    Prior,
    State,
    cluster_weight,
    empty_state,
    enter,
    leave,
    start_cluster,
)
from regulonscope.methods.phyloclus.moves import (
    Chain,
    move_each_core,
    move_each_motif,
    options,
    split_or_merge,
)
from regulonscope.methods.phyloclus.pools import Pool
from regulonscope.methods.phyloclus.profiles import Profiles
from regulonscope.methods.phyloclus.shortlist import empty_hints, renew_hints, shortlist

SHORTLIST = 8  # clusters that are weighed in full for each motif
GREEDY_SWEEPS = 3


@dataclass(frozen=True)
class Partition(Table):
    """One row per motif."""

    cluster: Ints
    strand: Ints  # 0 or 1
    start: Ints  # [motif, block]: the core's first column in that strand of its profile
    width: Ints  # [motif, block]: its cluster's
    probability: Floats  # of being in its cluster, given where all the others are

    def clusters(self) -> list[Ints]:
        """The members of each cluster of two or more."""
        return [members for members in groups_of(self.cluster) if len(members) > 1]


@dataclass(frozen=True)
class Outcome:
    partition: Partition
    log_posterior: float  # less that of every motif being alone


@dataclass(frozen=True)
class ChainOutcomes:
    items: tuple[tuple[Outcome, ...], ...]  # [selection][pool]


def run_chain(pools: list[Pool], seed: int, chain: int) -> tuple[Outcome, ...]:
    """The same genes give the same result, whatever their list is called."""
    rng = generator(seed, "phyloclus", "chain", str(chain))
    return tuple(
        ClusterSampler(pool.profiles, pool.prior, rng).best_outcome(pool.settings.sweeps)
        for pool in pools
    )


class ClusterSampler:
    def __init__(
        self, profiles: Profiles, prior: Prior, rng: np.random.Generator, listed: int = SHORTLIST
    ) -> None:
        state, motifs = empty_state(profiles), range(len(profiles.locus))
        alone = np.array([cluster_weight(profiles, prior, state, np.array([m])) for m in motifs])
        self._chain = Chain(profiles, prior, state, empty_hints(state), alone, listed)
        self._rng = rng
        for motif in motifs:
            start_cluster(profiles, prior, state, motif, greedy=False, rng=rng)
            renew_hints(self._chain.hints, prior, state, motif)
        self._partners = np.array([self._look_alikes(motif) for motif in motifs])

    @property
    def state(self) -> State:
        return self._chain.state

    def sweeps(self, count: int) -> Iterator[State]:
        """The state after each sweep; it changes in place."""
        for _ in range(count):
            move_each_motif(self._chain, greedy=False, rng=self._rng)
            split_or_merge(self._chain, self._partners, self._rng)
            move_each_core(self._chain, greedy=False, rng=self._rng)
            yield self.state

    def best_outcome(self, sweeps: int) -> Outcome:
        """The most probable partition that the chain visits, climbed to the peak above it."""
        visited = ((self.log_posterior(), self._partition()) for _ in self.sweeps(sweeps))
        self._restore(max(visited, key=lambda pair: pair[0])[1])
        for _ in range(GREEDY_SWEEPS):
            move_each_core(self._chain, greedy=True, rng=self._rng)
            move_each_motif(self._chain, greedy=True, rng=self._rng)
        partition = self._partition()
        partition.probability[:] = [self._probability(m) for m in range(len(partition))]
        return Outcome(partition, self.log_posterior())

    def log_posterior(self) -> float:
        profiles, prior, state, _, alone, _ = self._chain
        return sum(
            float(cluster_weight(profiles, prior, state, members) - alone[members].sum())
            for members in self._partition().clusters()
        )

    def _look_alikes(self, motif: int) -> Ints:
        """While every motif is alone, the slots are the motifs."""
        profiles, prior, state, hints, _, listed = self._chain
        slots = shortlist(hints, profiles, prior, state, motif, listed + 1)
        return np.resize(self._rng.permutation(slots), listed + 1)

    def _partition(self) -> Partition:
        state = self.state
        placements = (state.cluster.copy(), state.strand.copy(), state.start.copy())
        return Partition(*placements, state.width[state.cluster], np.ones(len(state.cluster)))

    def _restore(self, partition: Partition) -> None:
        profiles, prior, state, hints, _, _ = self._chain
        state.size[:] = state.counts[:] = 0
        state.strand[:], state.start[:] = partition.strand, partition.start
        state.width[partition.cluster] = partition.width
        for motif, cluster in enumerate(partition.cluster):
            enter(profiles, state, motif, cluster)
            renew_hints(hints, prior, state, cluster)

    def _probability(self, motif: int) -> float:
        profiles, prior, state, hints, _, _ = self._chain
        own = state.cluster[motif]
        leave(profiles, state, motif)
        renew_hints(hints, prior, state, own)
        clusters, weights = options(self._chain, motif, own, greedy=True, rng=self._rng)
        chosen = clusters == (own if state.size[own] else NONE)
        enter(profiles, state, motif, own)
        renew_hints(hints, prior, state, own)
        return float(softmax(weights)[chosen].sum())
