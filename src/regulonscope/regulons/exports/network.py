"""The findings as a table of edges, for Cytoscape."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selection
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.labels import label_of
from regulonscope.regulons.results import Row, Screen, Tier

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
    findings: Sequence[Followed],
    selection: Selection,
    promoters: Promoters,
    genes: Genes,
) -> None:
    """Edges run from a guessed regulator to its motif, and from there to each gene.

    With the motif as a node between them, a wrong guess at the regulator spoils only one edge.
    """
    listed = None if selection.whole_genome else set(selection.gene_set.genes.tolist())
    rows: list[Row] = []
    for finding in findings:
        motif = finding.described
        for gene in finding.guess.named_genes:
            edge = (str(genes.id[gene]), "may bind", motif.id, label_of(gene, genes), motif.id)
            rows.append((*edge, None, finding.guess.strength, None, None))
        for gene, interaction, tier, p_value in _served(finding.screen, promoters):
            edge = (motif.id, interaction, str(genes.id[gene]), motif.id, label_of(gene, genes))
            in_list = None if listed is None else gene in listed
            rows.append((*edge, str(genes.product[gene]), tier, p_value, in_list))
    write_tsv(path, _COLUMNS, rows)


def _served(screen: Screen, promoters: Promoters) -> Iterator[tuple[int, str, str, float]]:
    """Each gene once, by its best target."""
    targets, seen = screen.targets, set()
    for promoter, site, tier in zip(targets.promoter, targets.site, targets.tier, strict=True):
        evidence = Tier(tier).label, float(screen.scores.p_value[site])
        operon = promoters.operons.from_gene(promoters.regions.gene[promoter])
        for place, gene in enumerate(operon.tolist()):
            if gene not in seen:
                seen.add(gene)
                yield gene, "site before its operon" if place else "site before it", *evidence
