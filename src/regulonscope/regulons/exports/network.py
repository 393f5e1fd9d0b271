"""The findings as a table of edges, for Cytoscape."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.following import Regulon
from regulonscope.regulons.motif_files import Row, label_of
from regulonscope.regulons.results import Result, Screen, Tier

_COLUMNS = (
    "source",
    "interaction",
    "target",
    "source_name",
    "target_name",
    "target_product",
    "evidence",
    "p_value",
    "in_list",
)


def write_network(
    path: Path,
    result: Result,
    screens: Sequence[Screen],
    regulons: Sequence[Regulon],
    promoters: Promoters,
    genes: Genes,
) -> None:
    """Edges run from a likely regulator to its motif, and from there to each gene.

    With the motif as a node between them, a wrong guess at the regulator spoils only one edge.
    """
    listed = None if result.selection.whole_genome else set(result.selection.gene_set.genes)
    rows: list[Row] = []
    for motif, screen, regulon in zip(result.motifs, screens, regulons, strict=True):
        if not motif.finding:
            continue
        for gene in regulon.guess.likely_genes:
            edge = (str(genes.id[gene]), "may bind", motif.id, label_of(gene, genes), motif.id)
            rows.append((*edge, None, regulon.guess.strength, None, None))
        for gene, interaction, tier, p_value in _served(screen, promoters):
            edge = (motif.id, interaction, str(genes.id[gene]), motif.id, label_of(gene, genes))
            in_list = None if listed is None else gene in listed
            rows.append((*edge, str(genes.product[gene]), tier.label, p_value, in_list))
    write_tsv(path, _COLUMNS, rows)


def _served(screen: Screen, promoters: Promoters) -> Iterator[tuple[int, str, Tier, float]]:
    """Each gene once, by its best target."""
    targets, seen = screen.targets, set()
    for promoter, site, tier in zip(targets.promoter, targets.site, targets.tier, strict=True):
        for place, gene in enumerate(promoters.operons.from_gene(promoters.regions.gene[promoter])):
            if gene not in seen:
                seen.add(gene)
                interaction = "site before its operon" if place else "site before it"
                yield gene, interaction, Tier(tier), screen.scores.p_value[site]
