"""Gene lists with no header to go by: GMT, and a plain list as people type or export it."""

import re
from collections.abc import Iterable
from pathlib import Path

from regulonscope.core.delimited import (
    MOST_TITLE_ROWS,
    Rows,
    holds_numbers,
    is_missing,
    number_in,
    padded,
    read_lines,
    read_rows,
)
from regulonscope.core.errors import UserError
from regulonscope.core.workbooks import is_workbook
from regulonscope.gene_sets.tables import is_gene_header

_UNNAMED_HEADERS = {"x", "V1", "0"}  # what R and pandas call a column that has no name
_ROW_NUMBER = re.compile(r"\d+[.)]?")
_MOST_COLUMNS_WITHOUT_HEADER = 4  # a wider table may be a GMT file under another name


def is_gmt(path: Path) -> bool:
    """An editor may save clusters.gmt as clusters.gmt.txt."""
    return ".gmt" in [suffix.lower() for suffix in path.suffixes]


def read_gmt(path: Path) -> list[tuple[str, list[str]]]:
    """Each line's name and genes. The second column is a description, and is never looked at."""
    rows = read_rows(path)
    if rows and not _has_tabs(path, lines=1):
        raise UserError(f"{path}: a GMT file needs tabs between a name, a description and genes")
    if any(not row[0] for row in rows):
        raise UserError(f"{path}: a line of genes has no name in its first column")
    return [(row[0], words_in(row[2:])) for row in rows]


def plain_list(rows: Rows, path: Path) -> list[str]:
    """The genes of rows that have no header, or one title above a single column."""
    rows = _without_row_numbers(_without_heading([_without_comment(row) for row in rows]))
    if _is_table(path, rows):
        return _first_column(path, rows)
    lines = [words_in(row) for row in rows]
    if 2 * sum(len(line) == 1 for line in lines) <= len(lines):
        words = [word for line in lines for word in line]
        if len({number_in(word) is None for word in words}) > 1:
            raise _no_header_error(path)
        return words
    # Among genes that have a line each, "Induced without LexA" is a title, and must not add lexA.
    # Whole, it is reported as not found.
    cells = (part.strip() for row in rows for cell in row for part in re.split("[,;]", cell))
    return [cell for cell in cells if not is_missing(cell)]


def words_in(cells: Iterable[str]) -> list[str]:
    words = (word for cell in cells for word in re.split(r"[\s,;]+", cell))
    return [word for word in words if not is_missing(word)]


def _is_table(path: Path, rows: Rows) -> bool:
    """Whether cells stand in columns, as those of a list that wraps over lines do not."""
    if sum(sum(map(bool, row)) > 1 for row in rows) < 2:
        return False
    return _has_tabs(path, lines=2) or (len(rows) > 2 and len({len(row) for row in rows}) == 1)


def _first_column(path: Path, rows: Rows) -> list[str]:
    """If the others are free text or one column of numbers. More might be a test's results."""
    first, *others = zip(*padded(rows), strict=True)
    numeric = [column for column in others if holds_numbers(column)]
    words = [column for column in others if any(column) and column not in numeric]
    described = sum(any(" " in cell for cell in row) for row in zip(*words, strict=True))
    wide = len(others) >= _MOST_COLUMNS_WITHOUT_HEADER
    if wide or len(numeric) > 1 or (words and 2 * described < len(rows)):
        raise _no_header_error(path)
    return [cell for cell in first if not is_missing(cell)]


def _no_header_error(path: Path) -> UserError:
    return UserError(
        f"{path}: several columns, and no header that says what they are; use titles such"
        " as gene, log2FoldChange, padj or cluster (with no # before), put one gene on each line,"
        " or name a GMT file *.gmt"
    )


def _without_heading(rows: Rows) -> Rows:
    """The rows below a one-column header, if nothing but title rows stands above it."""
    for number, row in enumerate(rows[:MOST_TITLE_ROWS]):
        text = " ".join(row).strip()
        if text in _UNNAMED_HEADERS or is_gene_header(text):
            return rows[number + 1 :]
        if " " not in text:
            break
    return rows


def _without_row_numbers(rows: Rows) -> Rows:
    split = [[*row[0].split(maxsplit=1), *row[1:]] for row in rows]
    numbered = all(len(row) > 1 and _ROW_NUMBER.fullmatch(row[0]) for row in split)
    return [row[1:] for row in split] if numbered else rows


def _has_tabs(path: Path, lines: int) -> bool:
    return is_workbook(path) or sum("\t" in line.strip() for line in read_lines(path)) >= lines


def _without_comment(row: list[str]) -> list[str]:
    return re.split(r"\s#", "\t".join(row))[0].rstrip(" ").split("\t")
