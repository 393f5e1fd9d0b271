"""Reading groups of genes: functional categories, or the targets of known regulators."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Ints, Strings
from regulonscope.core.delimited import (
    MOST_TITLE_ROWS,
    Rows,
    header_and_body,
    header_key,
    is_missing,
    label_key,
    padded,
    read_rows,
)
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.columns import Matcher
from regulonscope.gene_sets.formats import is_gmt, read_gmt, words_in
from regulonscope.genomes.genome import Genome
from regulonscope.regulons.validation.coverage import Coverage

_GENE_HEADER = re.compile(r"((target|regulated)?(gene|locus)|target|regulated)(tag|id|name)?s?")
_GROUP_HEADER = re.compile(
    r"((functional|cog)?categor(y|ies)|regulator|regulon|tf|(transcription)?factor|group)(name)?s?"
)


@dataclass(frozen=True)
class Groups:
    names: Strings
    group: Ints  # per pair of a group and a gene
    gene: Ints  # a row of the reference's Genes
    coverage: Coverage


def read_groups(path: Path, reference: Genome) -> Groups:
    """A GMT file, or a table with a group and one or more of its genes in each row."""
    matcher = Matcher(path, reference)
    lists = read_gmt(path) if is_gmt(path) else _read_table(path, matcher)
    spelling = {label_key(name): name for name, _ in reversed(lists)}  # the first one wins
    pairs = [(spelling[label_key(name)], entry) for name, entries in lists for entry in entries]
    genes, unmatched = matcher.match_some([entry for _, entry in pairs])
    matched = [(name, genes[entry]) for name, entry in pairs if entry in genes]
    names, group = np.unique([name for name, _ in matched], return_inverse=True)
    coverage = Coverage(path.name, len(set(genes.values())), tuple(unmatched))
    return Groups(names, group, np.array([gene for _, gene in matched]), coverage)


def _read_table(path: Path, matcher: Matcher) -> list[tuple[str, list[str]]]:
    header, rows = _header_and_body([row for row in read_rows(path) if sum(map(bool, row)) > 1])
    if not rows:
        raise UserError(f"{path}: expected two columns, with a group and a gene in each row")
    header, *rows = padded([header, *rows])
    filled = [column for column in range(len(header)) if any(row[column] for row in rows)]
    of_genes = [c for c in filled if _GENE_HEADER.fullmatch(header_key(header[c]))]
    of_groups = [c for c in filled if _GROUP_HEADER.fullmatch(header_key(header[c]))]
    # A regulator has a gene's name too, but its targets are more, and by custom come second.
    choices = of_genes or [c for c in reversed(filled) if c not in of_groups] or filled
    gene = matcher.best_column(rows, choices)
    groups = [c for c in of_groups or filled if c != gene and c not in of_genes]
    if len(groups) != 1:
        raise UserError(
            f"{path}: cannot tell which column holds the groups; head one column 'gene', and just"
            " one 'category' or 'regulator', or name a GMT file *.gmt"
        )
    return [
        (row[groups[0]], words_in([row[gene]])) for row in rows if not is_missing(row[groups[0]])
    ]


def _header_and_body(rows: Rows) -> tuple[list[str], Rows]:
    """The header is empty if no row near the top looks like one."""
    for number, row in enumerate(rows[:MOST_TITLE_ROWS]):
        keys = [header_key(cell) for cell in row]
        if any(_GENE_HEADER.fullmatch(key) or _GROUP_HEADER.fullmatch(key) for key in keys):
            return header_and_body(rows, number)
    return [], rows
