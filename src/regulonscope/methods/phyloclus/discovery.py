"""One search's answer, from the gene motifs and the chains that clustered them."""

from collections.abc import Iterator, Sequence

import numpy as np

from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.methods.phyloclus.clustering import Outcome
from regulonscope.methods.phyloclus.clusters import Cluster, best_clusters
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs
from regulonscope.methods.phyloclus.pools import Pool
from regulonscope.motifs.discovery import Discovery, FoundMotif
from regulonscope.promoters.selection import Selection

AGREED = 0.75  # the chains agree on a cluster if they share this much of its pairs


def ranked_clusters(pools: Sequence[Pool], chains: Sequence[Sequence[Outcome]]) -> list[Cluster]:
    """The best partition of each pool, by falling Bayes factor. `chains` is [chain][pool]."""
    by_pool = zip(pools, zip(*chains, strict=True), strict=True)
    clusters = (cluster for pool, outcomes in by_pool for cluster in best_clusters(pool, outcomes))
    return sorted(clusters, key=lambda cluster: -cluster.log_bayes_factor)


def discover(
    selection: Selection,
    found: GeneMotifs,
    clusters: Sequence[Cluster],
    settings: PhyloclusSettings,
) -> Discovery:
    found = found.of_promoters(selection.promoters)
    large = [cluster for cluster in clusters if cluster.kept.sum() >= settings.min_loci]
    motifs = tuple(
        FoundMotif(
            cluster.motif,
            cluster.sites,
            cluster.log_bayes_factor,
            significant=cluster.strength >= settings.min_strength,
        )
        for cluster in large
    )
    notes = (_footprint_note(selection, found), *_chain_notes(large, settings))
    return Discovery(selection.gene_set.folder, motifs, found.footprints(), notes)


def _footprint_note(selection: Selection, found: GeneMotifs) -> str:
    searched, holding = len(selection.promoters), len(np.unique(found.summaries.promoter))
    if not holding:
        return (
            f"No motif could be found: none of the {searched:,} promoters has a conserved stretch"
            " that beats the null score. Add genomes of related species."
        )
    return (
        f"Conserved motifs were found at {holding:,} of the {searched:,} promoters"
        f" ({len(found):,} in all); elsewhere only the screen can find sites."
    )


def _chain_notes(clusters: Sequence[Cluster], settings: PhyloclusSettings) -> Iterator[str]:
    agreed = sum(cluster.agreement >= AGREED for cluster in clusters)
    if agreed < len(clusters):
        yield (
            f"The {settings.chains} clustering chains agree on {agreed} of the {len(clusters)}"
            " clusters. The members of the others depend on the seed; clusters.tsv shows which."
        )
    elif clusters:
        yield f"The {settings.chains} clustering chains agree on every cluster."
