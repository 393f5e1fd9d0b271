"""From users' files to named gene lists. The Snakefile imports this, so it has no NumPy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from regulonscope.config.differential import DifferentialSettings
from regulonscope.core.delimited import Rows, read_sheets
from regulonscope.core.errors import UserError
from regulonscope.core.limits import check_count
from regulonscope.gene_sets.contrasts import Change, Contrast, find_contrasts, statistic_titles
from regulonscope.gene_sets.folders import unique_folders, unique_names
from regulonscope.gene_sets.formats import is_gmt, plain_list, read_gmt
from regulonscope.gene_sets.statistics import statistic_of
from regulonscope.gene_sets.tables import GeneTable, find_table, is_gene_header

MAX_LISTS = 5000
MAX_ENTRIES = 100_000  # of one list


@dataclass(frozen=True)
class GeneList:
    name: str
    folder: str  # under the results; unique even where the file system ignores case
    entries: tuple[str, ...]  # as the user wrote them, each once
    source: Path
    table: GeneTable | None = None  # the whole of it, if the list is from a table
    contrast: Contrast | None = None  # if it is from fold changes and p-values
    # These three are a GeneSet's.
    definition: str = ""
    notes: tuple[str, ...] = ()
    annotated_in: str = ""

    @property
    def is_part_of_table(self) -> bool:
        """Nobody chose its genes one by one, so it may well be small or empty."""
        return bool(self.definition)


def read_gene_lists(
    paths: Sequence[Path], cutoffs: DifferentialSettings | None = None
) -> list[GeneList]:
    """The lists of these files, in order. A file given twice is read once."""
    found: list[GeneList] = []
    for path in {path.resolve(): path for path in paths}.values():
        found += _checked(list(_lists_in(path, cutoffs or DifferentialSettings())), path)
        check_count(len(found), MAX_LISTS, "gene lists", path)
    names = [each.name for each in found]
    folders = unique_folders(names)
    # The last of a contrast's lists is the combined one.
    homes = {id(each.contrast): folder for each, folder in zip(found, folders, strict=True)}
    return [
        replace(
            each,
            name=name,
            folder=folder,
            entries=tuple(dict.fromkeys(each.entries)),
            annotated_in=homes[id(each.contrast)] if each.contrast else "",
        )
        for each, name, folder in zip(found, unique_names(names, folders), folders, strict=True)
    ]


def _checked(lists: list[GeneList], path: Path) -> list[GeneList]:
    if not lists:
        raise UserError(f"{path}: holds no genes")
    for each in lists:
        if each.contrast and not each.contrast.tested:
            raise UserError(f"{path}: no genes have both a fold change and a p-value")
        if not (each.contrast or each.entries):
            raise UserError(f"{path}: the list '{each.name}' has no genes")
        check_count(len(each.entries), MAX_ENTRIES, f"entries in the list '{each.name}'", path)
    return lists


def _lists_in(path: Path, cutoffs: DifferentialSettings) -> Iterator[GeneList]:
    if is_gmt(path):
        yield from (GeneList(name, "", tuple(entries), path) for name, entries in read_gmt(path))
        return
    stem = (path.with_suffix("") if path.suffix.lower() == ".gz" else path).stem
    sheets = read_sheets(path)
    legends = [sheet for sheet, rows in sheets.items() if len(sheets) > 1 and _is_legend(rows)]
    notes = tuple(
        f"The sheet '{sheet}' has no column of genes, and was not read." for sheet in legends
    )
    for sheet in (sheet for sheet in sheets if sheet not in legends):
        name = f"{stem}_{sheet}" if len(sheets) - len(legends) > 1 else stem
        label = f"{path}, sheet '{sheet}'" if len(sheets) > 1 else str(path)
        if table := find_table(sheets[sheet], label):
            yield from _from_table(GeneList(name, "", (), path, table, notes=notes), table, cutoffs)
        else:
            yield GeneList(name, "", tuple(plain_list(sheets[sheet], path)), path, notes=notes)


def _is_legend(rows: Rows) -> bool:
    """Its rows hold nothing but sentences and the titles of other sheets' columns."""

    def could_be_gene(cell: str) -> bool:
        return len(cell.split()) == 1 and not (is_gene_header(cell) or statistic_of(cell))

    return 2 * sum(any(map(could_be_gene, row)) for row in rows) < len(rows)


def _from_table(
    blank: GeneList, table: GeneTable, cutoffs: DifferentialSettings
) -> Iterator[GeneList]:
    if contrasts := find_contrasts(table, cutoffs):
        for contrast in contrasts:
            yield from _from_contrast(blank, contrast, cutoffs)
        return
    if titles := statistic_titles(table):
        note = (
            f"No cut-off was applied to '{titles[0]}': that takes both a fold change and a p-value."
            " Every row of the table counts."
        )
        blank = replace(blank, notes=(*blank.notes, note))
    if (column := table.cluster_column) is None:
        yield replace(blank, entries=tuple(filter(None, table.entries)))
        return
    for label, part in table.divided_by(column).items():
        if entries := tuple(filter(None, part.entries)):
            definition = f"Genes of {blank.source.name} with {table.header[column]} {label}."
            yield replace(
                blank, name=f"{blank.name}_{label}", entries=entries, definition=definition
            )


def _from_contrast(
    blank: GeneList, contrast: Contrast, cutoffs: DifferentialSettings
) -> Iterator[GeneList]:
    title, least = contrast.change_title, cutoffs.min_log2_fold_change
    where = blank.source.name + f" ({contrast.name})" * bool(contrast.name)
    among = "" if contrast.filtered else f", of {len(contrast.tested):,} tested"
    for suffix, rule, changes in (
        ("up", f"{title} ≥ {least:g}", [Change.UP]),
        ("down", f"{title} ≤ -{least:g}", [Change.DOWN]),
        ("combined", f"|{title}| ≥ {least:g}", [Change.UP, Change.DOWN]),
    ):
        entries, rules = contrast.entries(*changes), f"{rule} and {contrast.p_value_rule}"
        empty = (
            f"No gene has {rules}. The cut-offs are under differential_expression in the config."
        )
        yield replace(
            blank,
            name="_".join(filter(None, (blank.name, contrast.name, suffix))),
            entries=entries,
            contrast=contrast,
            definition=f"Genes of {where} with {rules}{among}.",
            notes=(*[empty] * (not entries), *blank.notes, *contrast.notes),
        )
