"""The clusters of the best partition: their strength, their sites, and what other chains say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.methods.phyloclus.clustering import Outcome, Partition
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs
from regulonscope.methods.phyloclus.pools import Pool
from regulonscope.methods.phyloclus.priors import log_marginal
from regulonscope.methods.phyloclus.profiles import flanked_blocks
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.regulons.letters import regions_of
from regulonscope.regulons.site_counts import motif_of

# Weak motifs gather in narrow clusters by chance, as there are many motifs, offsets and strands to
# pick from. Each member of those adds up to this many nats to the log Bayes factor.
CHANCE_GAIN = 6.0


@dataclass(frozen=True)
class Cluster:
    members: GeneMotifs
    probability: Floats  # per member
    kept: Bools  # per member: whether it passes the filter
    log_bayes_factor: float  # of those kept; 0 if they are fewer than two
    agreement: float  # the share of their pairs that the other chains have together too
    sites: Sites  # theirs, cut to the core
    motif: Motif  # from those sites

    @property
    def strength(self) -> float:
        """The part of the log Bayes factor that neither chance nor the seed explains."""
        return float((self.log_bayes_factor - CHANCE_GAIN * self.kept.sum()) * self.agreement)


def best_clusters(pool: Pool, outcomes: Sequence[Outcome]) -> list[Cluster]:
    """The clusters of the chain whose partition is the most probable."""
    best, *others = (o.partition for o in sorted(outcomes, key=lambda o: -o.log_posterior))
    clusters = []
    for members in best.clusters():
        probability = best.probability[members]
        kept = probability >= pool.settings.min_probability
        sure, widths = members[kept], best.width[members[0]]
        shape = Motif(np.zeros((widths.sum(), 4)), int(widths[:-1].sum()))
        sites = _core_sites(pool, pool.motifs.take(sure), best.take(sure), shape)
        clusters.append(
            Cluster(
                members=pool.motifs.take(members),
                probability=probability,
                kept=kept,
                log_bayes_factor=_log_bayes_factor(pool, best, sure),
                agreement=_agreement(sure, others),
                sites=sites,
                motif=motif_of(sites, shape, pool.promoters, pool.settings.weighted),
            )
        )
    return clusters


def _log_bayes_factor(pool: Pool, partition: Partition, members: Ints) -> float:
    """ln m(sum of the members' cores) - sum of ln m(each core)"""
    if len(members) < 2:
        return 0.0
    rising, total = pool.prior.dirichlet.rising, 0.0
    for block, width in enumerate(partition.width[members[0]]):
        columns = partition.start[members, block, None] + np.arange(width)
        rows = members[:, None]
        cores = pool.profiles.counts[rows, partition.strand[rows], block, columns]
        total += log_marginal(rising, cores.sum(axis=0))
        total -= log_marginal(rising, cores.reshape(-1, 4))
    return total


def _agreement(members: Ints, others: Sequence[Partition]) -> float:
    if len(members) < 2:
        return np.nan
    first, second = members[np.array(np.triu_indices(len(members), 1))]
    return float(np.mean([other.cluster[first] == other.cluster[second] for other in others]))


def _core_sites(pool: Pool, motifs: GeneMotifs, placed: Partition, shape: Motif) -> Sites:
    """The members' sites under the cluster's core, but for those that run off their region."""
    flipped, blocks = placed.strand[:, None] == 1, placed.start.shape[1]
    starts, stops = flanked_blocks(motifs, pool.promoters)
    # The core's edges in each member's own columns and order of blocks.
    width = np.where(flipped, placed.width[:, ::-1], placed.width)
    first = np.where(flipped, stops - placed.start[:, ::-1] - width, starts + placed.start)
    sites, owners = motifs.sites, motifs.owners
    begin, end = first[owners, 0], (first + width)[owners, -1] + (blocks - 1) * sites.gap
    span = motifs.summaries.width[owners] + sites.gap
    sites = replace(
        sites,
        offset=sites.offset + np.where(sites.strand > 0, begin, span - end),
        strand=np.where(flipped[owners, 0], -sites.strand, sites.strand),
        gap=end - begin - shape.width,
        probability=placed.probability[owners],
    )
    length = pool.promoters.sequences.lengths[regions_of(sites, pool.promoters)]
    return sites.take((sites.offset >= 0) & (sites.offset + end - begin <= length))
