"""Writing one search's motifs, their sites in the reference, and its footprints and genes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import NONE, Ints
from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genes
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.writing import write_jaspar, write_meme, write_transfac
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.promoters.selection import Selection, promoters_of
from regulonscope.regulons.labels import label_of
from regulonscope.regulons.letters import contig_starts, in_reference, surest_promoters
from regulonscope.regulons.places import BED_SCALE, pieces
from regulonscope.regulons.results import Described, Result, Row

_NAMED_GENES = 20


def write_motif_files(folder: Path, result: Result, promoters: Promoters, genes: Genes) -> None:
    motifs, background = result.motifs, promoters.base_frequencies[REFERENCE]
    columns = "motif status kind consensus width gaps loci sites score q_value in_list"
    columns += " enrichment_p_value grown_from known_motif resembles known_distance genes"
    columns += " gap_after gap_shares"
    write_tsv(
        folder / "motifs.tsv", columns.split(), (_motif_row(m, promoters, genes) for m in motifs)
    )
    matrices = [replace(m.found.motif, name=m.id) for m in motifs]
    write_meme(folder / "motifs.meme", matrices, background)
    write_jaspar(folder / "motifs.jaspar", matrices)
    write_transfac(folder / "motifs.transfac", matrices)
    reference_motifs = [replace(m.reference_motif, name=m.id) for m in motifs]
    write_meme(folder / "reference_motifs.meme", reference_motifs, background)
    for name, finding in (("sites.bed", True), ("candidates.bed", False)):
        chosen = (motif for motif in motifs if motif.finding == finding)
        write_tsv(folder / name, (), (row for m in chosen for row in _site_rows(m, promoters)))
    write_tsv(folder / "footprints.bed", (), _footprint_rows(result, promoters))
    gene_rows = _gene_rows(result.selection, promoters, genes)
    write_tsv(folder / "genes.tsv", ("gene", "name", "status", "promoters"), gene_rows)


def _motif_row(described: Described, promoters: Promoters, genes: Genes) -> Row:
    found, surest_first = described.found, surest_promoters(described.found.sites)
    names = list(dict.fromkeys(label_of(g, genes) for g in promoters.regions.gene[surest_first]))
    gaps = np.flatnonzero(found.motif.gap_shares)
    return (
        described.id,
        described.status,
        described.kind,
        found.motif.consensus(),
        found.motif.width + found.motif.commonest_gap,
        f"{gaps[0]} to {gaps[-1]}" if len(gaps) > 1 else "",
        described.loci,
        len(surest_first),
        found.score,
        found.q_value,
        described.standing_in_list,
        found.enrichment_p_value,
        found.motif.name,
        described.matched_name,
        "" if described.same_as_known else described.known_name,
        described.known_distance,
        " ".join(names[:_NAMED_GENES] + ["..."] * (len(names) > _NAMED_GENES)),
        found.motif.split or None,
        _gap_shares(found.motif),
    )


def _gap_shares(motif: Motif) -> str:
    """Such as "6:0.7 5:0.3": the commonest gap comes first."""
    shares = motif.gap_shares
    gaps = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
    return " ".join(f"{gap}:{shares[gap]:.3g}" for gap in gaps) if motif.split else ""


def _site_rows(described: Described, promoters: Promoters) -> Iterator[Row]:
    motif, sites = described.found.motif, in_reference(described.found.sites)
    sites = sites.take(
        np.lexsort((sites.offset, sites.promoter, -np.nan_to_num(sites.probability)))
    )
    return _bed_rows(
        promoters,
        sites.promoter,
        contig_starts(sites, motif, promoters),
        motif.width + sites.gap,
        [described.id] * len(sites),
        np.rint(BED_SCALE * np.nan_to_num(sites.probability)).astype(np.int64),
        sites.strand,
    )


def _footprint_rows(result: Result, promoters: Promoters) -> Iterator[Row]:
    """BED's score falls with the rank, as each method has a scale of its own."""
    footprints = result.footprints.take(np.argsort(-result.footprints.score, kind="stable"))
    promoter, count = footprints.promoter, len(footprints)
    return _bed_rows(
        promoters,
        promoter,
        promoters.regions.positions(promoter, footprints.offset, footprints.width),
        footprints.width,
        promoters.regions.gene_id[promoter].tolist(),
        BED_SCALE - BED_SCALE * np.arange(count) // max(count, 1),
        np.ones(count, np.int64),
    )


def _bed_rows(
    promoters: Promoters,
    promoter: Ints,
    starts: Ints,
    widths: Ints,
    names: list[str],
    scores: Ints,
    strands: Ints,
) -> Iterator[Row]:
    """`strands` are relative to the genes. A stretch across a circular origin takes two rows."""
    regions = promoters.regions.take(promoter)
    for row, name in enumerate(names):
        rest = (name, scores[row], "+" if strands[row] * regions.strand[row] > 0 else "-")
        for piece in pieces(starts[row], starts[row] + widths[row], regions.contig_length[row]):
            yield (str(regions.contig[row]), *piece, *rest)


def _gene_rows(selection: Selection, promoters: Promoters, genes: Genes) -> Iterator[Row]:
    gene_set = selection.gene_set
    for unmatched in gene_set.unmatched:
        yield unmatched.entry, "", unmatched.reason, ""
    for gene, pair in zip(gene_set.genes, promoters_of(gene_set.genes, promoters), strict=True):
        used = dict.fromkeys(promoters.regions.gene_id[pair[pair != NONE]].tolist())
        status = "searched" if used else "no usable promoter"
        yield str(genes.id[gene]), str(genes.name[gene]), status, " ".join(used)
