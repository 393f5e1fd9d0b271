"""The user's own ortholog groups: which genes of two genomes they put together."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.core.delimited import (
    MOST_TITLE_ROWS,
    Rows,
    header_and_body,
    header_key,
    holds_numbers,
    padded,
    read_rows,
)
from regulonscope.core.errors import UserError
from regulonscope.core.limits import check_count
from regulonscope.gene_sets.formats import words_in
from regulonscope.gene_sets.matching import GeneIndex
from regulonscope.genomes.genome import Genome

MAX_MEGABYTES = 100
MAX_PAIRS = 2_000_000  # of genes of two genomes that share a group

_GENOME_HEADER = re.compile(r"(genome|species|strain|organism|taxon|isolate)(name|id)?")
_GROUP_HEADER = re.compile(r"((ortho|ortholog)?group|h?og|cluster|family)(name|id)?")
_ROARY_HEADER = "nonuniquegenename"  # Panaroo's too; it follows a column of gene names
_FILE_ENDING = re.compile(
    r"([._](gz|faa|fa|fasta|fna|gff3?|gbk|gbff|pep|all|aa|protein|genomic))+$"
)
_ASSEMBLY = re.compile(r"GC[AF]_\d{9}\.\d+")
_NO_GENE = re.compile(r"\*|-+|.*_refound_.*")  # Panaroo's refound genes are in no annotation
_DECORATIONS = [
    re.compile(r"(.+?)(___\d+|_pseudo|_len|_stop)+"),  # Roary's for an ID used twice, and Panaroo's
    re.compile(r"lcl\|.*_(?:prot|cds)_(.+)_\d+"),  # NCBI's FASTA files of CDS
    re.compile(r"(cds-.+\.\d+)-\d+"),  # NCBI's GFF3, for further copies of a protein
    re.compile(r"[^|]+\|([^|]+)\|?[^|]*"),  # OrthoMCL's taxon|gene
]
_SAMPLED_ROWS = 2000


class _Side:
    """One of the two genomes, and how the table speaks of it."""

    def __init__(self, genome: Genome, path: Path) -> None:
        self.name, self._path, self._genes = genome.name, path, genome.genes
        self._index, self._ids = GeneIndex(genome.genes), set(genome.genes.id.tolist())
        self.rows = cache(self._rows)

    def fit(self, cells: Sequence[str]) -> int:
        """Human and mouse symbols differ by case alone, so an ID as it is written counts twice."""
        return sum(bool(self.rows(x)) + (x in self._ids) for x in set(_entries(cells)))

    def genes_in(self, cells: Sequence[str]) -> list[set[int]]:
        """Per cell. Most entries must fit, unless they cover half of the genome anyway."""
        entries = [_entries([cell]) for cell in cells]
        distinct = sorted({entry for of_cell in entries for entry in of_cell})
        missing = [entry for entry in distinct if not self.rows(entry)]
        if 2 * (len(distinct) - len(missing)) < min(len(distinct), len(self._genes)):
            raise UserError(
                f"{self._path}: {len(missing):,} of its {len(distinct):,} genes of {self.name},"
                f" such as {missing[0]!r}, are not in that genome, which has genes such as"
                f" {self._genes.id[0]}; give the annotation that the table was made from"
            )
        return [{row for entry in of_cell for row in self.rows(entry)} for of_cell in entries]

    def not_found(self) -> UserError:
        return UserError(
            f"{self._path}: nothing is called {self.name}, and no single column holds its genes,"
            f" such as {self._genes.id[0]}; use that name in the table, or leave the genome out"
        )

    def _rows(self, entry: str) -> list[int]:
        plain = (found[1] for pattern in _DECORATIONS if (found := pattern.fullmatch(entry)))
        return next(filter(None, map(self._index.rows, [entry, *plain])), [])


def read_pairs(
    path: Path, reference: Genome, relative: Genome, names: Sequence[str]
) -> tuple[Ints, Ints]:
    """Every gene of the reference with every gene of the relative in its groups, in order.

    `names` are those of all the run's genomes.
    """
    ours, theirs = _Side(reference, path), _Side(relative, path)
    our_cells, their_cells = _two_columns(read_rows(path, MAX_MEGABYTES), ours, theirs, names)
    groups = list(zip(ours.genes_in(our_cells), theirs.genes_in(their_cells), strict=True))
    check_count(sum(len(a) * len(b) for a, b in groups), MAX_PAIRS, "pairs of orthologs", path)
    pairs = sorted({pair for group in groups for pair in product(*group)})
    if not pairs:
        raise UserError(f"{path}: no group has genes of both {reference.name} and {relative.name}")
    genes, partners = np.array(pairs, np.int64).T
    return genes, partners


def _two_columns(
    rows: Rows, ours: _Side, theirs: _Side, names: Sequence[str]
) -> tuple[list[str], list[str]]:
    """For each group, a cell with the reference's genes and one with the relative's."""
    header, body = _header_and_body(rows, {_name_key(name) for name in names})
    keys = [header_key(title) for title in header]
    columns = [at for at in range(len(header)) if _ROARY_HEADER not in keys[at : at + 2]]
    for at in (at for at, key in enumerate(keys) if _GENOME_HEADER.fullmatch(key)):
        if not holds_numbers(row[at] for row in body):
            return _from_long_table(keys, body, at, ours, theirs)
    titles = [_name_key(title) for title in header]
    free = [at for at in columns if titles[at] not in map(_name_key, names)]
    named = {
        x: titles.index(_name_key(x.name)) for x in (ours, theirs) if _name_key(x.name) in titles
    }
    left = named[ours] if ours in named else _best_column(body, free, ours)
    free = [at for at in free if at != left]
    right = named[theirs] if theirs in named else _best_column(body, free, theirs)
    return [row[left] for row in body], [row[right] for row in body]


def _header_and_body(rows: Rows, genomes: set[str]) -> tuple[list[str], Rows]:
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        keys = [header_key(cell) for cell in row]
        telling = _ROARY_HEADER in keys or any(map(_GENOME_HEADER.fullmatch, keys))
        if sum(map(bool, row)) > 1 and (telling or genomes & set(map(_name_key, row))):
            return header_and_body(rows, at)
    header, *body = padded([[], *rows])
    return header, body


def _from_long_table(
    keys: list[str], body: Rows, genome_column: int, ours: _Side, theirs: _Side
) -> tuple[list[str], list[str]]:
    """A row is a gene and its group, or a reference gene and its orthologs in one genome."""
    key_of = cache(_name_key)
    our_rows, their_rows = (
        [row for row in body if key_of(row[genome_column]) == key_of(side.name)]
        for side in (ours, theirs)
    )
    if not their_rows:
        raise theirs.not_found()
    group = next((at for at, key in enumerate(keys) if _GROUP_HEADER.fullmatch(key)), None)
    columns = [at for at in range(len(keys)) if at not in (genome_column, group)]
    if group is None or not our_rows:
        left = keys.index("gene") if "gene" in keys else _best_column(their_rows, columns, ours)
        right = _best_column(their_rows, [at for at in columns if at != left], theirs)
        return [row[left] for row in their_rows], [row[right] for row in their_rows]
    gene = _best_column(our_rows, columns, ours)
    members: dict[str, list[str]] = defaultdict(lambda: ["", ""])
    for number, rows in enumerate((our_rows, their_rows)):
        for row in (row for row in rows if _entries([row[group]])):
            members[row[group]][number] += f" {row[gene]}"
    return [cells[0] for cells in members.values()], [cells[1] for cells in members.values()]


def _best_column(rows: Rows, columns: Sequence[int], side: _Side) -> int:
    sample = rows[:: 1 + len(rows) // _SAMPLED_ROWS]
    fits = [side.fit([row[at] for row in sample]) for at in columns]
    if not any(fits) or fits.count(max(fits)) > 1:
        raise side.not_found()
    return columns[fits.index(max(fits))]


def _entries(cells: Sequence[str]) -> list[str]:
    return [word for word in words_in(cells) if not _NO_GENE.fullmatch(word)]


def _name_key(name: str) -> str:
    """The same for a genome's name and for the names of its files."""
    if assembly := _ASSEMBLY.match(name):
        return assembly[0]
    return re.sub(r"\W", "_", _FILE_ENDING.sub("", name.lower()))
