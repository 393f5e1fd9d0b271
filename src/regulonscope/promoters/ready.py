"""Ready promoters as a Genome, so that every later step takes them as it takes any other."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Ints, Sequences
from regulonscope.core.dna import UNKNOWN, decode
from regulonscope.core.files import write_text
from regulonscope.genomes.genome import GeneKind, Genes, Genome
from regulonscope.promoters.fasta import PromoterRecord, read_promoter_records, without_version
from regulonscope.promoters.overlaps import lay_out

MAX_LENGTH = 5000  # as of a region that is cut from a genome
_NAMED_GENES = 3  # of a contig

_log = logging.getLogger(__name__)


def read_ready_promoters(name: str, files: Sequence[Path]) -> Genome:
    """A contig is a promoter, or several that overlap. A gene is the point where its own ends."""
    by_gene: dict[str, list[PromoterRecord]] = defaultdict(list)
    for file in files:
        for record in read_promoter_records(file, MAX_LENGTH):
            by_gene[record.gene].append(record)
    if several := [gene for gene, own in by_gene.items() if len(own) > 1]:
        _log.warning(
            f"{name}: {len(several):,} genes, such as {several[0]}, have several promoters;"
            " the first by name is used"
        )
    ids = np.array(sorted(by_gene), np.str_)
    records = [by_gene[gene][0] for gene in ids]
    lengths = np.array([len(record.bases) for record in records])
    no_bases = np.full(1, UNKNOWN, np.uint8)  # a contig cannot be empty
    layout = lay_out(Sequences.join([x.bases if len(x.bases) else no_bases for x in records]))
    gene_start = layout.start + lengths * (layout.strand > 0)
    genes = Genes(
        id=ids,
        name=np.array([record.symbol for record in records], np.str_),
        aliases=np.array([_aliases(by_gene[gene]) for gene in ids], np.str_),
        product=np.full(len(ids), ""),
        kind=np.full(len(ids), GeneKind.PROTEIN.value),
        contig=layout.contig,
        start=gene_start,
        end=gene_start,
        strand=layout.strand,
    )
    order = np.lexsort((genes.start, genes.contig))
    _log.info(f"{name}: {len(ids):,} promoters at {len(layout.contigs):,} separate places")
    return Genome(
        name=name,
        contig_names=np.array(_contig_names(ids.tolist(), layout.contig), np.str_),
        circular=np.zeros(len(layout.contigs), bool),
        contigs=layout.contigs,
        genes=genes.take(order),
        proteins=Sequences(np.empty(0, np.uint8), np.zeros(len(ids) + 1, np.int64)),
        promoter_lengths=lengths[order],
    )


def write_contigs(path: Path, genome: Genome) -> None:
    """The sequences that the results' coordinates refer to."""
    names = enumerate(genome.contig_names)
    write_text(path, "".join(f">{name}\n{decode(genome.contigs[at])}\n" for at, name in names))


def _aliases(records: Sequence[PromoterRecord]) -> str:
    names = {name for record in records for name in record.aliases}
    names |= set(map(without_version, names))
    return "\t".join(sorted(names - {records[0].gene, records[0].symbol}))


def _contig_names(ids: Sequence[str], contigs: Ints) -> list[str]:
    genes: list[list[str]] = [[] for _ in range(contigs.max() + 1)]
    for gene, contig in zip(ids, contigs, strict=True):
        genes[contig].append(gene)
    return ["+".join(own[:_NAMED_GENES] + ["more"] * (len(own) > _NAMED_GENES)) for own in genes]
