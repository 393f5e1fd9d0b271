"""Sample sheets: tables with a row per genome, or per file or accession of a genome."""

import re
from dataclasses import dataclass
from pathlib import Path

from regulonscope.core.accessions import is_accession
from regulonscope.core.delimited import Rows, header_and_body, header_key, is_missing, read_rows
from regulonscope.core.errors import UserError
from regulonscope.genomes.formats import named_format

# Headers are compared in lower case, without spaces or punctuation. The first that is there names.
_NAME_HEADERS = ("name", "genomename", "samplename", "sample", "sampleid", "genomeid", "id")
_KIND = r"genome|assembly|annotation|sequence|fasta|fna|gff3?|genbank|gbk|gbff|embl|refseq|ncbi"
_LOCATION_HEADER = re.compile(rf"({_KIND})*(file(name|path)?|path|accession|location)?s?")


@dataclass(frozen=True)
class SheetRow:
    name: str  # empty if it has none
    paths: tuple[Path, ...]
    accessions: tuple[str, ...]


def read_sample_sheet(sheet: Path) -> list[SheetRow]:
    rows = [["" if is_missing(cell) else cell for cell in row] for row in read_rows(sheet)]
    first = next(
        (n for n, row in enumerate(rows) if any(_is_location(c, sheet) for c in row)), None
    )
    if first is None:
        raise UserError(
            f"{sheet}: neither a genome nor a sample sheet that lists files or accessions"
        )
    for number in reversed(range(first)):
        if any(key and _LOCATION_HEADER.fullmatch(key) for key in map(header_key, rows[number])):
            header, body = header_and_body([row for row in rows[number:] if any(row)], 0)
            return _with_header(list(map(header_key, header)), body, sheet)
    if first > 0:
        raise UserError(
            f"{sheet}: '{', '.join(rows[first - 1])}' is neither a genome nor a header with a "
            "column called path, file, genome, accession, fasta or gff"
        )
    return [_without_header(row, sheet) for row in rows if any(row)]


def _with_header(header: list[str], rows: Rows, sheet: Path) -> list[SheetRow]:
    candidates = [n for n, cell in enumerate(header) if cell and _LOCATION_HEADER.fullmatch(cell)]
    located = [n for n in candidates if any(_is_location(row[n], sheet) for row in rows)]
    naming = [header.index(cell) for cell in _NAME_HEADERS if cell in header]
    # A column called `genome` may hold names instead of files.
    naming += [n for n in candidates if n not in located and header[n] == "genome"]
    for column in sorted({*range(len(header))} - {*located, *naming}):
        for cell in (row[column] for row in rows):
            if named_format(Path(cell)) and _exists(_path(cell, sheet)):
                raise UserError(
                    f"{sheet}: {cell} is in a column that would not be read; "
                    "call that column path, fasta or gff, or remove it"
                )
    return [
        _row(row[naming[0]] if naming else "", [row[n] for n in located], row, sheet)
        for row in rows
    ]


def _without_header(row: list[str], sheet: Path) -> SheetRow:
    if len(row) > 1 and not _is_location(row[0], sheet):
        return _row(row[0], row[1:], row, sheet)
    return _row("", row, row, sheet)


def _row(name: str, locations: list[str], row: list[str], sheet: Path) -> SheetRow:
    if not any(locations):
        raise UserError(f"{sheet}: the row '{', '.join(row)}' has no file or accession")
    accessions = tuple(filter(is_accession, locations))
    paths = tuple(_path(cell, sheet) for cell in locations if cell and cell not in accessions)
    for path in paths:
        if not _exists(path):
            raise UserError(f"{sheet}: it lists {path}, which does not exist")
    return SheetRow(name, paths, accessions)


def _is_location(cell: str, sheet: Path) -> bool:
    if is_accession(cell) or named_format(Path(cell)):
        return True
    return bool(cell) and _exists(_path(cell, sheet))


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # such as a remark that is too long for a file name
        return False


def _path(cell: str, sheet: Path) -> Path:
    return sheet.parent / (Path(cell).expanduser() if cell.startswith("~/") else cell)
