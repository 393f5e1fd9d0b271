"""From what the user listed under `genomes` to named genomes.

The Snakefile imports this in every job, so it loads no heavy library and only peeks into files.
"""

import filecmp
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from regulonscope.config.schema import Config
from regulonscope.core.accessions import is_accession
from regulonscope.core.errors import UserError
from regulonscope.core.files import safe_name
from regulonscope.core.limits import check_count
from regulonscope.core.workbooks import is_workbook
from regulonscope.genomes.archives import genomes_in_archive, is_archive
from regulonscope.genomes.folders import genomes_in_folder, group_files, name_of
from regulonscope.genomes.formats import (
    Format,
    format_of,
    head_of,
    named_format,
    sniff,
)
from regulonscope.genomes.sample_sheet import SheetRow, read_sample_sheet

MAX_GENOMES = 1000


@dataclass(frozen=True)
class GenomeSource:
    """A genome's files, and the accessions to download for it. Together they make the genome."""

    name: str
    files: tuple[Path, ...]
    accessions: tuple[str, ...]

    def __str__(self) -> str:
        return " + ".join([*map(str, self.files), *self.accessions])


def find_panel(config: Config) -> tuple[list[GenomeSource], GenomeSource]:
    """A run's genomes or files of ready promoters, and the reference among them."""
    sources = find_sources(config.genome_entries)
    if config.promoters:
        for source in sources:
            if source.accessions or any(
                sniff(head_of(x)) is not Format.FASTA for x in source.files
            ):
                raise UserError(f"{source}: `promoters` takes FASTA files; genomes go in `genomes`")
        if len(sources) > 1 and not config.orthologs:
            raise UserError("`orthologs` is missing: promoters of several species need its table")
    return sources, find_reference(sources, config.reference)


def find_sources(entries: Sequence[str]) -> list[GenomeSource]:
    """The genomes, by name. An entry is an NCBI accession, or the absolute path of a genome file,
    a folder, a zip or a sample sheet."""
    try:
        rows = [row for entry in entries for row in _rows_of(entry)]
        found = {*_named(rows), *_unnamed(rows)}
    except OSError as error:
        raise UserError(f"{error.filename}: cannot be read: {error.strerror}") from error
    sources = sorted(found, key=lambda source: (source.name, str(source)))
    check_count(len(sources), MAX_GENOMES, "genomes", "genomes")
    for source in sources:
        _check_files(source)
    _check_distinct(sources)
    return sources


def find_reference(sources: Sequence[GenomeSource], name: str | None) -> GenomeSource:
    """The genome of this name or else, if it is the only one, of this accession or file name."""
    if not name:
        if len(sources) > 1:
            raise UserError(
                f"`reference` is missing; choose from {', '.join(x.name for x in sources)}"
            )
        return sources[0]
    exact = [source for source in sources if source.name == name]
    matches = exact or [source for source in sources if _answers_to(source, name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UserError(f"reference: {name} could be {' or '.join(each.name for each in matches)}")
    names = {source.name.lower(): source.name for source in sources}
    closest = [each for each in names if name.lower() in each] or get_close_matches(
        name.lower(), names
    )
    if closest:
        raise UserError(f"reference: no genome is called {name}; did you mean {names[closest[0]]}?")
    raise UserError(f"reference: no genome is called {name}; there are {', '.join(names.values())}")


def _answers_to(source: GenomeSource, name: str) -> bool:
    if not is_accession(name):
        return name in (safe_name(source.name), *(path.name for path in source.files))
    # NCBI's file names start with the accession, as in GCF_000005845.2_ASM584v2_genomic.
    accessions = [*source.accessions, "_".join(source.name.split("_")[:2])]
    bare = name.partition(".")[0]
    return any(each in (name, bare) or each.partition(".")[0] == name for each in accessions)


def _rows_of(entry: str) -> list[SheetRow]:
    if is_accession(entry):
        return [SheetRow("", (), (entry,))]
    path = Path(entry)
    if path.is_dir() or is_archive(path) or named_format(path):
        return [SheetRow("", (path,), ())]
    is_sheet = is_workbook(path) or not sniff(head_of(path))
    return read_sample_sheet(path) if is_sheet else [SheetRow("", (path,), ())]


def _named(rows: list[SheetRow]) -> Iterator[GenomeSource]:
    """Rows with one name are one genome. Where a row has files, its accession only names them."""
    parts = defaultdict(list)
    for row in filter(_name_of_row, rows):
        parts[_name_of_row(row)].append(row)
    for name, group in parts.items():
        files = [file for row in group for path in row.paths for file in _files_of(name, path)]
        accessions = [each for row in group if not row.paths for each in row.accessions[:1]]
        yield GenomeSource(name, tuple(sorted(set(files))), tuple(sorted(set(accessions))))


def _name_of_row(row: SheetRow) -> str:
    return row.name or next(iter(row.accessions), "")


def _unnamed(rows: list[SheetRow]) -> Iterator[GenomeSource]:
    loose = []
    for row in rows:
        if _name_of_row(row):
            continue
        path, *others = row.paths
        if others:
            yield GenomeSource(name_of(path), tuple(sorted(row.paths)), ())
        elif path.is_dir() or is_archive(path):
            yield from _contents(path)
        else:
            loose.append(path)
    yield from (GenomeSource(name, tuple(sorted(files)), ()) for name, files in group_files(loose))


def _contents(path: Path) -> list[GenomeSource]:
    """The genomes of a folder or a zip."""
    if is_archive(path) and not path.is_dir():
        return [GenomeSource(name, (path,), ()) for name in genomes_in_archive(path)]
    genomes = [
        GenomeSource(name, tuple(sorted(files)), ()) for name, files in genomes_in_folder(path)
    ]
    if not genomes:
        raise UserError(
            f"{path}: holds no genome file (such as .gbff, .gbk, .embl, .gff, .fna or .fasta)"
        )
    return genomes


def _files_of(name: str, path: Path) -> tuple[Path, ...]:
    if not (path.is_dir() or is_archive(path)):
        return (path,)
    contents = _contents(path)
    genome, *others = [each for each in contents if each.name == name] or contents
    if others:
        raise UserError(f"{path}: holds {len(others) + 1} genomes, and none is called {name}")
    return genome.files


def _check_files(source: GenomeSource) -> None:
    for path in source.files:
        if not is_archive(path):
            format_of(head_of(path), path)


def _check_distinct(sources: list[GenomeSource]) -> None:
    by_name: dict[str, GenomeSource] = {}
    by_size: dict[object, list[GenomeSource]] = defaultdict(list)
    for source in sources:
        other = by_name.setdefault(safe_name(source.name).lower(), source)
        if other is not source:
            raise UserError(
                f"{other} and {source} are both called {safe_name(source.name)}; "
                "rename one, or name them in a sample sheet"
            )
        sizes = tuple(path.stat().st_size for path in source.files)
        similar = by_size[sizes, tuple(each.partition(".")[0] for each in source.accessions)]
        for other in similar:
            if all(map(_is_copy, other.files, source.files)):
                raise UserError(f"{other} and {source} are one genome, given twice; remove one")
        similar.append(source)


def _is_copy(first: Path, second: Path) -> bool:
    return not is_archive(first) and filecmp.cmp(first, second, shallow=False)
