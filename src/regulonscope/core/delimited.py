"""Reading users' tables, as spreadsheets, R and pandas write them."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from regulonscope.core.errors import UserError
from regulonscope.core.limits import check_count, read_text
from regulonscope.core.workbooks import is_workbook, read_workbook

Rows = list[list[str]]

MAX_MEGABYTES = 20
MAX_LINES = 500_000
MAX_CELLS = 20_000_000
MOST_TITLE_ROWS = 10

# What shows each delimiter, likeliest first: a table with semicolons may hold decimal commas.
# A space delimits only after a quote, as in R's `write.table`.
_SIGNS = {"\t": "\t", ";": ";", ",": ",", " ": '" '}
_EXCEL_HINTS = {"sep=,", "sep=;"}
_EXCEL_ERROR = re.compile(r"#(N/A|NUM!|DIV/0!|VALUE!|REF!|NAME\?)")
_MISSING = {"", "-", ".", "na", "n/a", "<na>", "nan", "null", "none"}
_WRITTEN_AS_FLOAT = re.compile(r"\d+[.,]0+|\d([.,]\d+)?e\+\d\d")
_TO_POINT = str.maketrans({",": ".", "\N{MINUS SIGN}": "-"})


def read_rows(path: Path, max_megabytes: int = MAX_MEGABYTES) -> Rows:
    """The stripped cells of a file's one table, less empty rows and comments.

    Rows may differ in length, and title rows are left to the caller, who knows the header.
    """
    sheets = read_sheets(path, max_megabytes)
    if len(sheets) > 1:
        raise UserError(f"{path}: has the sheets {', '.join(sheets)}; keep only the one to be read")
    return next(iter(sheets.values()), [])


def read_sheets(path: Path, max_megabytes: int = MAX_MEGABYTES) -> dict[str, Rows]:
    """Likewise for each sheet that is not empty. A text file is one sheet, with no name."""
    raw = read_workbook(path) if is_workbook(path) else {"": _split(path, max_megabytes)}
    sheets = {name: _tidied(rows) for name, rows in raw.items()}
    for rows in sheets.values():
        check_count(len(rows) * max(map(len, rows), default=0), MAX_CELLS, "cells", path)
    return {name: rows for name, rows in sheets.items() if rows}


def read_lines(path: Path, max_megabytes: int = MAX_MEGABYTES) -> list[str]:
    text = read_text(path, max_megabytes)
    check_count(text.count("\n"), MAX_LINES, "lines", path)
    return text.split("\n")


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING or bool(_EXCEL_ERROR.fullmatch(cell))


def number_in(cell: str) -> float | None:
    """With a decimal point or comma. NaN if it is missing, and None if it is text."""
    try:
        return float(cell.translate(_TO_POINT))
    except ValueError:
        return math.nan if is_missing(cell) else None


def holds_numbers(cells: Iterable[str]) -> bool:
    """Whether most of those that are not missing are numbers."""
    numeric = [number_in(cell) is not None for cell in cells if not is_missing(cell)]
    return 2 * sum(numeric) > len(numeric)


def header_key(title: str) -> str:
    """In lower case, without spaces and punctuation."""
    return re.sub(r"[\W_]", "", title.lower())


def label_key(label: str) -> str:
    """The same for labels that differ in case, spaces or a closing full stop, and for 2 and 2.0."""
    text = " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")
    number = number_in(text) if _WRITTEN_AS_FLOAT.fullmatch(text) else None
    return text if number is None else f"{number:.0f}"


def padded(rows: Sequence[Sequence[str]]) -> Rows:
    width = max(map(len, rows), default=0)
    return [[*row, *[""] * (width - len(row))] for row in rows]


def header_and_body(rows: Rows, at: int) -> tuple[list[str], Rows]:
    """The header in this row and the rows below it, all of one length."""
    header = rows[at]
    body = [row for row in rows[at + 1 :] if row != header]
    if all(len(row) == len(header) + 1 for row in body) and any(row[-1] for row in body):
        header = ["", *header]  # R writes no header for its row names
    header, *body = padded([header, *body])
    return header, body


def _split(path: Path, max_megabytes: int) -> Rows:
    lines = read_lines(path, max_megabytes)
    lines = ["" if _is_comment(line) else line.rstrip(" ") for line in lines]
    delimiter = max(_SIGNS, key=lambda each: sum(_SIGNS[each] in line for line in lines))
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return list(reader)
    except csv.Error as error:
        raise UserError(
            f"{path}: not a table; check the quotes in or before line {reader.line_num} ({error})"
        ) from error


def _tidied(rows: Rows) -> Rows:
    stripped = ([cell.strip().replace("\n", " ") for cell in row] for row in rows)
    return [row for row in stripped if any(row) and not _is_comment(row[0])]


def _is_comment(line: str) -> bool:
    text = line.lstrip(' "')
    return (text.startswith("#") and not _EXCEL_ERROR.match(text)) or text.strip() in _EXCEL_HINTS
