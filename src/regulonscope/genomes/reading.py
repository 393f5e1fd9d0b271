"""Reading a genome from its files, and finding the genes that they do not annotate."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Sequences
from regulonscope.core.errors import UserError
from regulonscope.genomes.annotation import Locus, find_loci
from regulonscope.genomes.cis_elements import genes_among
from regulonscope.genomes.contigs import read_contigs
from regulonscope.genomes.gene_calling import call_genes
from regulonscope.genomes.genome import GeneKind, Genes, Genome
from regulonscope.genomes.proteins import proteins_of
from regulonscope.genomes.records import Contig
from regulonscope.genomes.stable_rna import STABLE_RNA_TYPES, find_stable_rnas

_log = logging.getLogger(__name__)


def read_genome(name: str, files: Sequence[Path], genetic_code: int = 11) -> Genome:
    """Read one genome. `genetic_code` applies to the genes whose file names none."""
    return genome_of(name, read_contigs(name, files), genetic_code)


def genome_of(name: str, contigs: list[Contig], genetic_code: int = 11) -> Genome:
    """The contigs gain the features that are predicted for them."""
    _add_stable_rnas(contigs)
    _add_called_genes(contigs, genetic_code)
    genes = [
        (contig, locus) for contig in contigs for locus in genes_among(find_loci(contig), contig)
    ]
    kinds = Counter(locus.kind for _, locus in genes)
    if not kinds[GeneKind.PROTEIN]:
        raise UserError(
            f"{contigs[0].path}: has no protein genes; if it is not a genome, leave it out"
        )
    _log.info("%s: %s", name, ", ".join(f"{kinds[kind]} {kind.name.lower()}" for kind in GeneKind))
    # A gene across the origin shows a circle, whatever the file's header says.
    crossed = {contig.name for contig, locus in genes if locus.end > len(contig.bases)}
    return Genome(
        name=name,
        contig_names=np.array([contig.name for contig in contigs]),
        circular=np.array([contig.circular or contig.name in crossed for contig in contigs]),
        contigs=Sequences.join([contig.bases for contig in contigs]),
        genes=_gene_table(genes, contigs),
        proteins=proteins_of(genes, genetic_code),
    )


def _add_stable_rnas(contigs: list[Contig]) -> None:
    """Search for each type in the files that have none of it."""
    annotated = {(contig.path, feature.type) for contig in contigs for feature in contig.features}
    for contig in contigs:
        if missing := {kind for kind in STABLE_RNA_TYPES if (contig.path, kind) not in annotated}:
            contig.features += find_stable_rnas(contig, missing)


def _add_called_genes(contigs: list[Contig], genetic_code: int) -> None:
    """Call genes in the files that have no CDS, having learnt from the whole genome."""
    annotated = {c.path for c in contigs if any(feature.type == "CDS" for feature in c.features)}
    bare = {contig.path for contig in contigs} - annotated
    if not bare:
        return
    _log.info("no CDS in %s: calling genes with Prodigal", ", ".join(map(str, sorted(bare))))
    for contig, calls in zip(contigs, call_genes(contigs, genetic_code), strict=True):
        if contig.path in bare:
            in_rna = np.zeros(len(contig.bases), np.bool_)
            for rna in contig.features:
                if rna.type in STABLE_RNA_TYPES:
                    in_rna[rna.positions % len(in_rna)] = True
            # Prodigal takes open frames inside rRNA for genes.
            contig.features += [
                cds for cds in calls if in_rna.take(cds.positions, mode="wrap").mean() < 0.5
            ]


def _gene_table(genes: list[tuple[Contig, Locus]], contigs: list[Contig]) -> Genes:
    numbers = {contig.name: number for number, contig in enumerate(contigs)}
    loci = [locus for _, locus in genes]
    ids = _gene_ids(genes)
    aliases = [locus.aliases - {gene} for locus, gene in zip(loci, ids, strict=True)]
    return Genes(
        id=np.array(ids, np.str_),
        name=np.array([locus.first("gene") for locus in loci], np.str_),
        aliases=np.array(["\t".join(sorted(names)) for names in aliases], np.str_),
        product=np.array([locus.first("product") for locus in loci], np.str_),
        kind=np.array([locus.kind for locus in loci], np.int64),
        contig=np.array([numbers[contig.name] for contig, _ in genes], np.int64),
        start=np.array([locus.start for locus in loci], np.int64),
        end=np.array([locus.end for locus in loci], np.int64),
        strand=np.array([locus.strand for locus in loci], np.int64),
    )


def _gene_ids(genes: list[tuple[Contig, Locus]]) -> list[str]:
    """A gene's locus tag if it has one to itself, else its place, as in `contig_190_255f`."""
    tags = [locus.first("locus_tag") for _, locus in genes]
    uses = Counter(tags)
    ids: dict[str, None] = {}
    for (contig, locus), tag in zip(genes, tags, strict=True):
        place = f"{contig.name}_{locus.start + 1}_{locus.end}{'f' if locus.strand > 0 else 'r'}"
        gene = tag if tag and uses[tag] == 1 else place
        if gene in ids:
            raise UserError(
                f"{contig.path}: two genes would be called {gene}; fix their locus tags"
            )
        ids[gene] = None
    return list(ids)
