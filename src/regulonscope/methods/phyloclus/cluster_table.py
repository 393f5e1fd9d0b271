"""Writing the best partition in full, with the small clusters and the members that were dropped."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genes
from regulonscope.methods.phyloclus.clusters import Cluster
from regulonscope.promoters.promoters import Promoters

_OF_CLUSTER = ("cluster", "consensus", "blocks", "log_bayes_factor", "agreement", "strength")
_OF_MEMBER = ("gene", "name", "probability", "kept", "discovery_score", "contig", "start", "end")


def write_cluster_table(
    path: Path, clusters: Sequence[Cluster], promoters: Promoters, genes: Genes
) -> None:
    rows = (
        (f"c{rank:03}", *_cluster_cells(cluster), *member)
        for rank, cluster in enumerate(clusters, start=1)
        for member in _member_rows(cluster, promoters, genes)
    )
    write_tsv(path, (*_OF_CLUSTER, *_OF_MEMBER), rows)


def _cluster_cells(cluster: Cluster) -> tuple[object, ...]:
    motif = cluster.motif
    consensus = motif.consensus() if len(cluster.sites) else ""
    blocks = 1 + bool(motif.split)
    return consensus, blocks, cluster.log_bayes_factor, cluster.agreement, cluster.strength


def _member_rows(
    cluster: Cluster, promoters: Promoters, genes: Genes
) -> Iterator[tuple[object, ...]]:
    """Each with its first site in the reference, as it was discovered."""
    summaries, sites = cluster.members.summaries, cluster.members.first_sites
    regions = promoters.regions
    gene, span = regions.gene[summaries.promoter], summaries.width + sites.gap
    start = regions.positions(summaries.promoter, sites.offset, span)
    return zip(
        genes.id[gene].tolist(),
        genes.name[gene].tolist(),
        cluster.probability,
        cluster.kept,
        summaries.score,
        regions.contig[summaries.promoter].tolist(),
        start + 1,
        start + span,
        strict=True,
    )
