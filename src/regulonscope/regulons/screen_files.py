"""Writing one search's targets, and its sites in every genome."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genes
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.atlas import Atlas
from regulonscope.regulons.following import Followed
from regulonscope.regulons.letters import contig_starts, distances_to_gene, regions_of, site_texts
from regulonscope.regulons.motif_files import Row, label_of, status_of
from regulonscope.regulons.own_screens import by_region
from regulonscope.regulons.results import Result, Screen, SiteScores, Tier

_SITE = "contig start end strand position sequence score log_odds p_value q_value probability step"
_SITE_COLUMNS = f"motif genome gene reference_gene group {_SITE}".split()
_TARGET_COLUMNS = (
    "motif status gene name product tier relatives_with_site relatives_judged in_list shared_with"
    f" operon_genes operon_names operon_products {_SITE}"
).split()


def write_screen_files(
    folder: Path, result: Result, motifs: Sequence[Followed], atlas: Atlas, genes: Genes
) -> None:
    promoters = atlas.promoters
    site_rows: list[Row] = []
    target_rows: list[Row] = []
    for followed in motifs:
        described, screen = followed.described, followed.screen
        motif, sites = described.found.motif, screen.sites
        cells = _site_cells(motif, sites, screen.scores, promoters, "screening")
        owners = _owners(
            regions_of(sites, promoters), promoters.regions.gene[sites.promoter], atlas
        )
        site_rows += [(described.id, *a, *b) for a, b in zip(owners, cells, strict=True)]
        targets = _target_cells(result, screen, promoters, genes)
        for target, site in zip(targets, screen.targets.site, strict=True):
            target_rows.append((described.id, status_of(described), *target, *cells[site]))
        if own := followed.own_sites:
            cells = _site_cells(motif, own.sites, own.scores, by_region(promoters), "own screen")
            regions = own.sites.promoter
            owners = _owners(regions, atlas.group_of[atlas.gene_behind[regions]], atlas)
            site_rows += [(described.id, *a, *b) for a, b in zip(owners, cells, strict=True)]
    write_tsv(folder / "sites.tsv", _SITE_COLUMNS, site_rows)
    write_tsv(folder / "targets.tsv", _TARGET_COLUMNS, target_rows)


def _owners(regions: Ints, groups: Ints, atlas: Atlas) -> Iterator[Row]:
    promoters, group_ids = atlas.promoters, atlas.pangenome.groups.id[groups]
    return zip(
        promoters.genome_names[promoters.regions.genome[regions]].tolist(),
        promoters.regions.gene_id[regions].tolist(),
        np.where(groups < len(promoters.operons), group_ids, "").tolist(),
        group_ids.tolist(),
        strict=True,
    )


def _site_cells(
    motif: Motif, sites: Sites, scores: SiteScores, promoters: Promoters, step: str
) -> list[Row]:
    regions = promoters.regions.take(regions_of(sites, promoters))
    start, span = contig_starts(sites, motif, promoters), motif.width + sites.gap
    from_gene = -distances_to_gene(sites, motif, promoters) - span
    columns = (
        regions.contig,
        start + 1,
        (start + span - 1) % regions.contig_length + 1,
        np.where(sites.strand * regions.strand > 0, "+", "-"),
        from_gene + (from_gene >= 0),  # the gene's first base is +1, and there is no 0
        np.array(site_texts(sites, motif, promoters)),
        scores.locator,
        scores.log_odds,
        scores.p_value,
        scores.q_value,
        sites.probability,
        np.where(scores.discovered, "discovery", step),
    )
    return list(zip(*(column.tolist() for column in columns), strict=True))


def _target_cells(
    result: Result, screen: Screen, promoters: Promoters, genes: Genes
) -> Iterator[Row]:
    targets, selection = screen.targets, result.selection
    listed = np.isin(targets.promoter, selection.promoters).tolist()
    target_genes, loci = promoters.regions.gene[targets.promoter], promoters.locus[targets.promoter]
    for row, gene in enumerate(target_genes):
        operon = promoters.operons.from_gene(gene)
        sharing = target_genes[(loci == loci[row]) & (target_genes != gene)]
        yield (
            str(genes.id[gene]),
            str(genes.name[gene]),
            str(genes.product[gene]),
            Tier(targets.tier[row]).label,
            targets.holding[row],
            targets.judged[row],
            None if selection.whole_genome else listed[row],
            " ".join(label_of(other, genes) for other in sharing),
            " ".join(genes.id[operon]),
            " ".join(label_of(member, genes) for member in operon),
            "; ".join(genes.product[operon]),
        )
