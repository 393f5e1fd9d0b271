"""Writing result tables."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from regulonscope.core.files import replacing

# A spreadsheet runs a cell that starts like this, and a quote opens a quoted field.
_FORMULA = re.compile(r'[=@"]|[+-].')
_FLOATS, _BOOLS = (float, np.floating), (bool, np.bool_)


def format_cell(value: object) -> str:
    """Numbers get four significant digits, a missing one is empty, and text stays text."""
    if isinstance(value, str):
        return _as_text(value)
    if isinstance(value, _FLOATS):
        return "" if math.isnan(value) else f"{value:.4g}"
    if isinstance(value, _BOOLS):
        return "yes" if value else "no"
    return "" if value is None else str(value)


@lru_cache(maxsize=2**16)  # a table's names and labels repeat from row to row
def _as_text(value: str) -> str:
    text = " ".join(value.split())
    return f"'{text}" if _FORMULA.match(text) else text


def write_tsv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """With no `columns` there is no header line, as in BED."""
    lines = chain([columns] if columns else [], rows)
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines("\t".join(map(format_cell, line)) + "\n" for line in lines)
