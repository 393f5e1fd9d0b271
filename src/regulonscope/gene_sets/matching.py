"""Finding the reference's genes that users' names stand for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.gene_set import GeneSet, Unmatched
from regulonscope.gene_sets.reading import GeneList
from regulonscope.gene_sets.tables import GeneTable
from regulonscope.genomes.genome import Genes, Genome

# What the IDs of GFF3 and FASTA files put about a gene's.
_WRAPPING = re.compile(r"^((gene|cds|rna|transcript)[-:]|gnl\|[^|]*\|)|_gene$")
_COPY_NUMBER = re.compile(r"(?<=[A-Za-z])_\d\d?$")  # as in Prokka's lexA_1 and lexA_2
_PROTEIN_VERSION = re.compile(r"^([A-Z]P_\d+|[A-Z]{3}\d{5,})\.\d+$")
_PUNCTUATION = ".()*'"  # about a name in running text; some names, such as tet(A), hold it too
_EXAMPLES = 3
# Shares of a list's entries. Many genes have no ready promoter, such as those inside operons.
_LEAST_MATCHING, _LEAST_WITH_PROMOTERS = 0.5, 0.1

LookUp = Callable[[str], int | Unmatched]


def match_lists(lists: Sequence[GeneList], reference: Genome) -> tuple[GeneSet, ...]:
    """Each list's genes. It is a UserError if too few of a list's or a table's entries match."""
    look_up = cache(GeneIndex(reference.genes).look_up)
    tables: dict[int, LookUp] = {}  # the lists of one table share it
    gene_sets = []
    for gene_list in lists:
        key = id(gene_list.table or gene_list)
        if key not in tables:
            tables[key] = by_any_name(gene_list.table, look_up)
            _check_most_match(gene_list, tables[key], reference)
        gene_sets.append(_noting_size(gene_set_of(gene_list, tables[key]), reference))
    return tuple(gene_sets)


def by_any_name(table: GeneTable | None, look_up: LookUp) -> LookUp:
    """Where an entry of the table fits no single gene, another name in its row may."""
    others = {names[0]: names[1:] for names in table.names if names} if table else {}

    def look_up_row(entry: str) -> int | Unmatched:
        found = map(look_up, [entry, *others.get(entry, ())])
        return next((item for item in found if isinstance(item, int)), look_up(entry))

    return look_up_row


def gene_set_of(gene_list: GeneList, look_up: LookUp) -> GeneSet:
    contrast = gene_list.contrast
    tested = contrast.tested if contrast and not contrast.filtered else ()
    found = list(map(look_up, gene_list.entries))
    return GeneSet(
        gene_list.name,
        gene_list.folder,
        genes=_rows_among(found),
        unmatched=tuple(item for item in found if isinstance(item, Unmatched)),
        background=_rows_among(map(look_up, tested)),
        definition=gene_list.definition,
        notes=gene_list.notes,
        annotated_in=gene_list.annotated_in,
    )


def find_gene(entry: str, reference: Genome, setting: str) -> int:
    """The row of the gene that a setting names."""
    found = GeneIndex(reference.genes).look_up(entry)
    if isinstance(found, Unmatched):
        raise UserError(
            f"`{setting}`: {entry!r} is {found.reason}; {how_genes_are_named(reference)}"
        )
    return found


class GeneIndex:
    def __init__(self, genes: Genes) -> None:
        aliases = [text.split("\t") for text in genes.aliases.tolist()]
        self._ids: list[str] = genes.id.tolist()
        self._by_precedence = [
            _rows_by_name([gene_id] for gene_id in self._ids),
            _rows_by_name([name] for name in genes.name.tolist()),
            _rows_by_name(aliases),
            _rows_by_name([_PROTEIN_VERSION.sub(r"\1", x) for x in names] for names in aliases),
            _rows_by_name([_COPY_NUMBER.sub("", name)] for name in genes.name.tolist()),
        ]

    def rows(self, entry: str) -> list[int]:
        """All the genes that an entry fits, by the first kind of name that fits any."""
        written = entry.strip().casefold()
        unwrapped = _WRAPPING.sub("", written)
        for name in (written, unwrapped, written.strip(_PUNCTUATION)):
            for rows_by_name in self._by_precedence:
                if name in rows_by_name:
                    return sorted(rows_by_name[name])
        return []

    def look_up(self, entry: str) -> int | Unmatched:
        rows = self.rows(entry)
        if len(rows) == 1:
            return rows[0]
        ids = ", ".join(self._ids[row] for row in rows)
        return Unmatched(entry, f"ambiguous: {ids}" if rows else "not found")


def _rows_by_name(names_of_genes: Iterable[list[str]]) -> dict[str, set[int]]:
    rows = defaultdict(set)
    for row, names in enumerate(names_of_genes):
        for name in filter(None, names):
            rows[name.casefold()].add(row)
    return rows


def _rows_among(found: Iterable[int | Unmatched]) -> Ints:
    return np.unique(np.array([item for item in found if isinstance(item, int)], np.int64))


def _check_most_match(gene_list: GeneList, look_up: LookUp, reference: Genome) -> None:
    table = gene_list.table
    entries = tuple(dict.fromkeys(filter(None, table.entries))) if table else gene_list.entries
    unmatched = [item for item in map(look_up, entries) if isinstance(item, Unmatched)]
    least = _LEAST_WITH_PROMOTERS if reference.promoters_only else _LEAST_MATCHING
    if len(entries) - len(unmatched) < least * len(entries):
        examples = ", ".join(f"{item.entry!r} ({item.reason})" for item in unmatched[:_EXAMPLES])
        whose = "" if table else f" of '{gene_list.name}'"
        raise UserError(
            f"{table.label if table else gene_list.source}: {len(unmatched):,} of the"
            f" {len(entries):,} entries{whose} match no single gene, such as {examples};"
            f" {how_genes_are_named(reference)}"
        )


def _noting_size(gene_set: GeneSet, reference: Genome) -> GeneSet:
    listed, possible = len(gene_set.genes), len(gene_set.background) or len(reference.genes)
    if 2 * listed <= possible:
        return gene_set
    note = (
        f"The list has {listed:,} of the {possible:,} genes that it is compared with, so little"
        " can be enriched in it."
    )
    return replace(gene_set, notes=(*gene_set.notes, note))


def how_genes_are_named(reference: Genome) -> str:
    genes = reference.genes
    examples = ", ".join(
        f"{gene_id} ({name})" if name else gene_id
        for gene_id, name in zip(genes.id[:_EXAMPLES], genes.name, strict=False)
    )
    text = f"the reference {reference.name} has genes such as {examples}"
    if reference.promoters_only or any(genes.name) or any(genes.aliases):
        return text
    return (
        f"{text} and no gene names; if it is a bare FASTA, give it as GenBank or add the GFF3"
        " file that your gene IDs come from"
    )
