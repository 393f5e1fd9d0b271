"""The table of orthologs that users read."""

from collections.abc import Iterable
from pathlib import Path

from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.pairs import Orthologs

COLUMNS = ("gene", "genome", "ortholog", "bit_score", "evalue", "segment_identity")


def write_orthologs(
    path: Path, reference: Genome, others: Iterable[tuple[Genome, Orthologs]]
) -> None:
    """A row for each ortholog of each reference gene, or one of empty cells if it has none."""
    found: list[list[tuple[object, ...]]] = [[] for _ in range(len(reference.genes))]
    for genome, pairs in others:
        columns = (genome.genes.id[pairs.ortholog], pairs.bit_score, pairs.evalue, pairs.identity)
        for gene, *cells in zip(pairs.gene, *(column.tolist() for column in columns), strict=True):
            found[gene].append((genome.name, *cells))
    nothing = [(None,) * (len(COLUMNS) - 1)]
    rows = (
        (gene, *cells)
        for gene, orthologs in zip(reference.genes.id.tolist(), found, strict=True)
        for cells in orthologs or nothing
    )
    write_tsv(path, COLUMNS, rows)
