"""Reading gene lists and giving each a folder. The Snakefile imports this, so it has no NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from regulonscope.core.errors import UserError
from regulonscope.core.limits import check_count
from regulonscope.gene_sets.folders import unique_folders
from regulonscope.gene_sets.formats import read_gmt, read_plain_list

MAX_LISTS = 5000
MAX_ENTRIES = 100_000  # of one list


@dataclass(frozen=True)
class GeneList:
    name: str
    folder: str  # under the results; unique even where the file system ignores case
    entries: tuple[str, ...]  # as the user wrote them, each once
    source: Path


def read_gene_lists(paths: Sequence[Path]) -> list[GeneList]:
    """The lists of plain and GMT files, in order. A file given twice is read once."""
    files = {path.resolve(): path for path in paths}.values()
    found: list[tuple[str, list[str], Path]] = []
    for path in files:
        found += [(name, entries, path) for name, entries in _lists_in(path)]
        check_count(len(found), MAX_LISTS, "gene lists", path)
    folders = unique_folders([name for name, _, _ in found])
    return [
        GeneList(name, folder, tuple(dict.fromkeys(entries)), path)
        for (name, entries, path), folder in zip(found, folders, strict=True)
    ]


def _lists_in(path: Path) -> list[tuple[str, list[str]]]:
    unzipped = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    # An editor may save clusters.gmt as clusters.gmt.txt.
    if ".gmt" in [suffix.lower() for suffix in unzipped.suffixes]:
        lists = read_gmt(path)
    else:
        lists = [(unzipped.stem, read_plain_list(path))]
    if not lists:
        raise UserError(f"{path}: holds no gene lists")
    for name, entries in lists:
        if not entries:
            raise UserError(f"{path}: the list '{name}' has no genes")
        check_count(len(entries), MAX_ENTRIES, f"entries in the list '{name}'", path)
    return lists
