"""Tables with a header and a row per gene."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from regulonscope.core.delimited import (
    MOST_TITLE_ROWS,
    Rows,
    header_and_body,
    header_key,
    holds_numbers,
    is_missing,
    label_key,
    number_in,
    padded,
)
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.statistics import statistic_of

_GENE_HEADERS = [  # the least ambiguous kind of identifier first
    re.compile(r"(gene)?(locus(tag|id)?s?|bnum(ber)?s?)"),
    re.compile(r"(ensembl)?gene(id|identifier)s?"),
    re.compile(r"gene(s|list|(name|symbol)s?)?|symbols?"),
    re.compile(r"(old|protein|feature|target)(locustag|id)s?|orfs?|ids?|names?"),
]
_ROW_NAMES = re.compile(r"|x|1|v1|unnamed0|index|row(names?)?")  # as R and pandas read them back
_CLUSTER_HEADERS = [
    re.compile(r"([a-z]*clusters?|clust|i?modul(e|on))(id|name|no|number|label|colou?rs?)?"),
    re.compile(r"(group|(gene)?set|regulon)(id|name)?|direction|regulation"),
]
_UNNAMED = re.compile(r"|x|v?[012]")
_POSITION = re.compile(r":\d+-\d+$")  # what Cuffdiff calls a locus
_GALAXY_DESEQ2 = ["gene", "baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj"]
_SAMPLED_ROWS = 200  # by which a column's kind is told


@dataclass(frozen=True)
class GeneTable:
    label: str  # its file, and its sheet if the file has several
    header: list[str]
    rows: Rows  # all as long as the header
    gene_columns: list[int]  # the best first

    @cached_property
    def names(self) -> list[list[str]]:
        """Per row: all that it calls its gene."""
        cells = ([row[column] for column in self.gene_columns] for row in self.rows)
        return [[cell for cell in of_row if not is_missing(cell)] for of_row in cells]

    @cached_property
    def entries(self) -> list[str]:
        """Per row: its first name, or nothing."""
        return [names[0] if names else "" for names in self.names]

    def holds_numbers(self, column: int) -> bool:
        return holds_numbers(row[column] for row in self.rows)

    def column_headed(self, patterns: Sequence[re.Pattern[str]]) -> int | None:
        return next(iter(_columns_headed(self.header, patterns)), None)

    def divided_by(self, column: int) -> dict[str, Self]:
        """A table for each label in a column. Rows without one are in none."""
        parts: dict[str, Rows] = {}
        for row in self.rows:
            if not is_missing(row[column]):
                parts.setdefault(label_key(row[column]), []).append(row)
        return {
            key if key.isdigit() else min(row[column] for row in rows): replace(self, rows=rows)
            for key, rows in sorted(parts.items(), key=lambda part: _by_numbers(part[0]))
        }

    @property
    def cluster_column(self) -> int | None:
        column = self.column_headed(_CLUSTER_HEADERS)
        return column if column is not None and len(self.divided_by(column)) > 1 else None


def find_table(rows: Rows, label: str) -> GeneTable | None:
    """The table in these rows, if a header or their content says what its columns are."""
    rows = _split_at_spaces(rows)
    known = [_known_titles(rows, at) for at in range(min(len(rows), MOST_TITLE_ROWS))]
    if any(known):
        header, body = _with_row_names(*header_and_body(rows, known.index(max(known))))
    elif supplied := _supplied_header(rows):
        header, body = supplied
    else:
        return None
    return GeneTable(label, header, body, _gene_columns(header, body, label))


def is_gene_header(title: str) -> bool:
    return bool(_columns_headed([title], _GENE_HEADERS))


def _known_titles(rows: Rows, at: int) -> int:
    """A word that a neighbouring row repeats is data, such as the type "gene"."""
    row, below = rows[at], rows[at + 1] if at + 1 < len(rows) else []
    if sum(map(bool, row)) < 2 and not (len(below) > 1 and _is_cluster_header(row)):
        return 0
    beside = [other for other in (*rows[max(at - 1, 0) : at], below) if other != row]
    titles = [cell for cell in row if not any(cell in other for other in beside)]
    return sum(
        is_gene_header(x) or _is_cluster_header([x]) or bool(statistic_of(x)) for x in titles
    )


def _is_cluster_header(row: list[str]) -> bool:
    return bool(_columns_headed(row, _CLUSTER_HEADERS))


def _columns_headed(header: list[str], patterns: Sequence[re.Pattern[str]]) -> list[int]:
    keys = [header_key(title) for title in header]
    return [at for kind in patterns for at, key in enumerate(keys) if kind.fullmatch(key)]


def _split_at_spaces(rows: Rows) -> Rows:
    """R's `write.table` puts only spaces between cells if it is told to write no quotes."""
    if len(rows) < 2 or any(len(row) > 1 for row in rows):
        return rows
    header, *body = split = [row[0].split() for row in rows]
    in_columns = {len(row) - len(header) for row in body} in ({0}, {1})
    titled = _is_cluster_header(header) or any(map(statistic_of, header))
    return split if in_columns and titled else rows


def _with_row_names(header: list[str], body: Rows) -> tuple[list[str], Rows]:
    """Saved by a spreadsheet, R's short header gains an empty title at the wrong end."""
    width = max((at + 1 for at, title in enumerate(header) if title), default=0)
    if width == len(header) or not header[0] or not any(row[width] for row in body):
        return header, body
    misplaced = is_gene_header(header[0]) == holds_numbers(row[0] for row in body)
    mostly_filled = 2 * sum(bool(row[width]) for row in body) > len(body)
    return (["", *header[:-1]] if misplaced and mostly_filled else header), body


def _supplied_header(rows: Rows) -> tuple[list[str], Rows] | None:
    """For the two kinds of table that their content gives away."""
    if rows and all(_UNNAMED.fullmatch(header_key(cell)) for cell in rows[0]):
        rows = rows[1:]
    rows = padded(rows)
    if _is_galaxy_deseq2(rows):
        return padded([_GALAXY_DESEQ2, rows[0]])[0], rows
    if rows and len(rows[0]) == 2:
        for genes, labels in ((0, 1), (1, 0)):
            if _are_clusters([row[genes] for row in rows], [row[labels] for row in rows]):
                return (["cluster", "gene"] if genes else ["gene", "cluster"]), rows
    return None


def _is_galaxy_deseq2(rows: Rows) -> bool:
    """It has no header, but its Wald statistic is the fold change over its standard error."""
    if not rows or len(rows[0]) < len(_GALAXY_DESEQ2):
        return False
    agree = []
    for row in rows[:_SAMPLED_ROWS]:
        change, error, wald = (number_in(cell) for cell in row[2:5])
        if change is None or error is None or wald is None:
            return False
        if not math.isnan(change * error * wald):
            agree.append(math.isclose(change, wald * error, rel_tol=0.01, abs_tol=0.01))
    return bool(agree) and all(agree)


def _are_clusters(genes: list[str], labels: list[str]) -> bool:
    """Genes that come once each, and a few plain labels that recur."""
    plain = all(re.fullmatch(r"([a-zA-Z]+[ _]?)?\d*", label) for label in labels)
    few = 1 < len(set(labels) - {""}) <= len(labels) / 3
    return plain and few and len(set(genes)) > 0.9 * len(genes) and not holds_numbers(genes)


def _gene_columns(header: list[str], body: Rows, label: str) -> list[int]:
    """Those with a gene's title and then row names. Failing these, the first column of text."""

    def is_text(column: int) -> bool:
        cells = [row[column] for row in body[:_SAMPLED_ROWS] if not is_missing(row[column])]
        return not holds_numbers(cells) and not any(map(_POSITION.search, cells))

    def is_filled(column: int) -> bool:
        return not body or any(not is_missing(row[column]) for row in body)

    titled = _columns_headed(header, _GENE_HEADERS)
    row_names = _columns_headed(header[:1], [_ROW_NAMES])
    others = (at for at, title in enumerate(header) if not _is_cluster_header([title]))
    columns = [at for at in [*titled, *row_names] if is_text(at) and is_filled(at)] or titled
    columns = columns or [at for at in others if is_text(at) and is_filled(at)][:1]
    if not columns:
        raise UserError(
            f"{label}: no column holds genes; if they were R's row names, save them too"
        )
    return columns


def _by_numbers(label: str) -> list[tuple[int, str]]:
    """Puts cluster 2 before cluster 10."""
    return [(len(part) * part.isdigit(), part) for part in re.split(r"(\d+)", label)]
