"""Writing one search's targets, and its sites in every genome."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genes
from regulonscope.motifs.discovery import Sites
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selection
from regulonscope.regulons.atlas import Atlas
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.labels import label_of
from regulonscope.regulons.letters import by_region, regions_of
from regulonscope.regulons.places import places_of
from regulonscope.regulons.results import Row, SiteScores, Targets, Tier

_SITE = "contig start end strand position sequence score log_odds p_value q_value probability step"
_SITE_COLUMNS = f"motif genome gene reference_gene group {_SITE}".split()
_TARGET_COLUMNS = (
    "motif status gene name product tier relatives_with_site relatives_judged in_list shared_with"
    f" operon_genes operon_names operon_products {_SITE}"
).split()

Columns = list[list[object]]


def write_screen_files(
    folder: Path, motifs: Sequence[Followed], selection: Selection, atlas: Atlas, genes: Genes
) -> None:
    sites = (row for motif in motifs for row in _site_rows(motif, atlas))
    write_tsv(folder / "sites.tsv", _SITE_COLUMNS, sites)
    targets = (row for m in motifs for row in _target_rows(m, selection, atlas.promoters, genes))
    write_tsv(folder / "targets.tsv", _TARGET_COLUMNS, targets)


def _site_rows(followed: Followed, atlas: Atlas) -> Iterator[Row]:
    name, motif = followed.described.id, followed.described.found.motif
    promoters, sites = atlas.promoters, followed.screen.sites
    owners = _owners(regions_of(sites, promoters), promoters.regions.gene[sites.promoter], atlas)
    columns = _site_columns(motif, sites, followed.screen.scores, promoters, "screening")
    yield from zip([name] * len(sites), *owners, *columns, strict=True)
    if own := followed.own_sites:
        regions = own.sites.promoter
        owners = _owners(regions, atlas.group_of[atlas.gene_behind[regions]], atlas)
        columns = _site_columns(motif, own.sites, own.scores, by_region(promoters), "own screen")
        yield from zip([name] * len(regions), *owners, *columns, strict=True)


def _target_rows(
    followed: Followed, selection: Selection, promoters: Promoters, genes: Genes
) -> Iterator[Row]:
    described, screen, best = followed.described, followed.screen, followed.screen.targets.site
    sites, scores = screen.sites.take(best), screen.scores.take(best)
    columns = _site_columns(described.found.motif, sites, scores, promoters, "screening")
    targets = _target_cells(screen.targets, selection, promoters, genes)
    for target, *site in zip(targets, *columns, strict=True):
        yield described.id, described.status, *target, *site


def _owners(regions: Ints, groups: Ints, atlas: Atlas) -> Columns:
    promoters, group_ids = atlas.promoters, atlas.pangenome.groups.id[groups]
    return [
        promoters.genome_names[promoters.regions.genome[regions]].tolist(),
        promoters.regions.gene_id[regions].tolist(),
        np.where(groups < len(promoters.operons), group_ids, "").tolist(),
        group_ids.tolist(),
    ]


def _site_columns(
    motif: Motif, sites: Sites, scores: SiteScores, promoters: Promoters, step: str
) -> Columns:
    places = places_of(sites, motif, promoters)
    columns = (
        *(places.contig, places.start, places.end, places.strand, places.position, places.sequence),
        *(scores.locator, scores.log_odds, scores.p_value, scores.q_value, sites.probability),
        np.where(scores.discovered, "discovery", step),
    )
    return [column.tolist() for column in columns]


def _target_cells(
    targets: Targets, selection: Selection, promoters: Promoters, genes: Genes
) -> Iterator[Row]:
    listed = np.isin(targets.promoter, selection.promoters).tolist()
    target_genes = promoters.regions.gene[targets.promoter].tolist()
    loci, at_locus = promoters.locus[targets.promoter].tolist(), defaultdict(list)
    for gene, locus in zip(target_genes, loci, strict=True):
        at_locus[locus].append(gene)
    for row, gene in enumerate(target_genes):
        operon = promoters.operons.from_gene(gene)
        yield (
            str(genes.id[gene]),
            str(genes.name[gene]),
            str(genes.product[gene]),
            Tier(targets.tier[row]).label,
            targets.holding[row],
            targets.judged[row],
            None if selection.whole_genome else listed[row],
            " ".join(label_of(other, genes) for other in at_locus[loci[row]] if other != gene),
            " ".join(genes.id[operon].tolist()),
            " ".join(label_of(member, genes) for member in operon.tolist()),
            "; ".join(genes.product[operon].tolist()),
        )
