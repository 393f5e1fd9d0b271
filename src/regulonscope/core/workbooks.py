"""The cells of an Excel workbook, as text."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from regulonscope.core.errors import UserError
from regulonscope.core.limits import check_count

MAX_MEGABYTES = 200  # unpacked; a cell takes about 40 bytes
MAX_CELLS = 5_000_000


def is_workbook(path: Path) -> bool:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise UserError(f"{path}: save it as .xlsx or .csv")
    return path.suffix.lower() in (".xlsx", ".xlsm")


def read_workbook(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook  # slow to load, and most runs have no workbook

    try:
        with path.open("rb") as stream, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            size = sum(member.file_size for member in ZipFile(stream).infolist())
            check_count(size // 10**6, MAX_MEGABYTES, "MB when unpacked", path)
            book = load_workbook(stream, read_only=True, data_only=True)
            shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return _cells(shown, path)
    except UserError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        cause = getattr(error, "strerror", None) or " ".join(str(error).split())[:200]
        raise UserError(f"{path}: cannot be read as an Excel workbook: {cause}") from error


def _cells(sheets: Iterable[Any], path: Path) -> dict[str, list[list[str]]]:
    rows: dict[str, list[list[str]]] = {}
    cells = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state too few rows, and the rest would be lost
        for row in sheet.iter_rows(values_only=True):
            cells += max(len(row), 1)
            check_count(cells, MAX_CELLS, "cells", path)
            rows.setdefault(sheet.title, []).append(["" if x is None else str(x) for x in row])
    return rows
