"""Rows of the result tables as typed records. Fields are named after the columns."""

import csv
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

from regulonscope.core.errors import UserError
from regulonscope.core.files import open_text
from regulonscope.core.tables import format_cell

Record = TypeVar("Record")


@dataclass(frozen=True)
class _Placed:
    contig: str
    start: int  # 1-based and inclusive; across a circular origin, `end` is less than `start`
    end: int
    strand: str
    position: int  # of its first base, from the gene's first (+1)
    sequence: str
    score: float
    p_value: float
    q_value: float  # NaN where there is none
    step: str


@dataclass(frozen=True)
class Site(_Placed):
    """A site in any genome."""

    genome: str
    gene: str
    reference_gene: str  # empty if the reference lacks the gene


@dataclass(frozen=True)
class Target(_Placed):
    """A gene of the reference, with the best site in its promoter."""

    gene: str
    name: str
    product: str
    tier: str
    relatives_with_site: int
    relatives_judged: int
    in_list: bool | None  # None for the whole genome
    operon_genes: tuple[str, ...]


@dataclass(frozen=True)
class Regulator:
    """A candidate for the protein that binds a motif."""

    gene: str
    name: str
    product: str
    share: float
    evidence: str  # for the first candidate only
    measured_rate: str  # likewise


_PARSERS: dict[Any, Callable[[str], object]] = {
    str: str,
    int: int,
    float: lambda cell: float(cell or math.nan),
    bool | None: {"yes": True, "no": False}.get,
    tuple[str, ...]: lambda cell: tuple(cell.split()),
}


def read_table(path: Path) -> Iterator[dict[str, str]]:
    with open_text(path) as stream:
        for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""):
            yield {_as_written(key or ""): _as_written(cell) for key, cell in row.items() if key}


def parse(kind: type[Record], row: dict[str, str], path: Path, **given: object) -> Record:
    """The record of a row. `given` holds the fields that are not columns."""
    wanted = (field for field in fields(kind) if field.name not in given)  # type: ignore[arg-type]
    try:
        return kind(**{f.name: _PARSERS[f.type](row[f.name]) for f in wanted}, **given)
    except (KeyError, ValueError) as error:
        raise UserError(f"{path}: not as regulonscope wrote it: {error}") from error


def _as_written(cell: str) -> str:
    """Without the quote that keeps a spreadsheet from running it."""
    return cell[1:] if cell.startswith("'") and format_cell(cell[1:]) == cell else cell
