"""Tables of fold changes and p-values: which genes went up, and which went down."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from regulonscope.config.differential import DifferentialSettings
from regulonscope.core.delimited import is_missing, number_in
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.statistics import Statistic, statistic_of
from regulonscope.gene_sets.tables import GeneTable

_CONTRAST_HEADER = re.compile(r"(contrast|comparison|condition|treatment)(name)?")
_MAY_BE_BELOW_P = re.compile(r"(?<![a-z])[qs]", re.IGNORECASE)  # Storey's q and Stephens's s
# A table with no gene beyond both of these was filtered before it was saved.
_UNCHANGED_P_VALUE = 0.25
_UNCHANGED_LOG2 = 0.5


class Change(StrEnum):
    UP = "up"
    DOWN = "down"
    UNCHANGED = "unchanged"
    UNTESTED = "not tested"


@dataclass(frozen=True)
class Contrast:
    """One comparison of two conditions."""

    name: str  # empty if its table has no other
    table: GeneTable
    changes: list[Change]  # per row
    change_title: str  # as in "log2FoldChange"
    p_value_rule: str  # as in "padj ≤ 0.05 (adjusted p-value)"
    filtered: bool  # the table lacks the genes that did not change
    notes: tuple[str, ...]

    def entries(self, *changes: Change) -> tuple[str, ...]:
        rows = zip(self.table.entries, self.changes, strict=True)
        return tuple(dict.fromkeys(entry for entry, change in rows if entry and change in changes))

    @property
    def tested(self) -> tuple[str, ...]:
        return self.entries(Change.UP, Change.DOWN, Change.UNCHANGED)


Columns = dict[Statistic, int]


def find_contrasts(table: GeneTable, cutoffs: DifferentialSettings) -> list[Contrast]:
    """None unless the table has both fold changes and p-values.

    Several may stand side by side, with their names in the titles, or one below the other.
    """
    side_by_side = _paired_columns(table)
    column = table.column_headed([_CONTRAST_HEADER])
    stacked = table.divided_by(column) if column is not None else {}
    return [
        _contrast("_".join(filter(None, (outer, inner))), part, columns, cutoffs)
        for outer, part in (stacked if len(stacked) > 1 else {"": table}).items()
        for inner, columns in side_by_side.items()
    ]


def statistic_titles(table: GeneTable) -> list[str]:
    return [title for title in table.header if statistic_of(title)]


def _paired_columns(table: GeneTable) -> dict[str, Columns]:
    """The columns of each comparison: those whose titles agree but for the statistic."""
    by_rest: dict[str, Columns] = defaultdict(dict)
    for column, text in enumerate(table.header):
        title = statistic_of(text)
        filled = any(not is_missing(row[column]) for row in table.rows)
        if title and (not filled or any(_number(row[column]) is not None for row in table.rows)):
            first = by_rest[title.rest].setdefault(title.statistic, column)
            if first != column and (table.header[first] == text or _is_change(title.statistic)):
                raise UserError(
                    f"{table.label}: the columns '{table.header[first]}' and '{text}' are both a"
                    f" {title.statistic.value}; add each comparison's name to its titles"
                )
    whole = {rest: x for rest, x in by_rest.items() if set(map(_is_change, x)) == {True, False}}
    if len(whole) > 1:
        return whole
    if whole and "" not in whole and "" in by_rest:  # as in `lfc_shrunk`, `pval_shrunk`, `padj`
        return {"": by_rest[""] | next(iter(whole.values()))}
    return {"": next(iter(whole.values()))} if whole else _only_columns(table, by_rest)


def _only_columns(table: GeneTable, by_rest: dict[str, Columns]) -> dict[str, Columns]:
    """Titles such as `avg_log2FC` and `padj` go together if there is no other choice."""
    found = [pair for columns in by_rest.values() for pair in columns.items()]
    if {_is_change(statistic) for statistic, _ in found} != {True, False}:
        return {}
    if len(dict(found)) < len(found):
        titles = ", ".join(f"'{table.header[column]}'" for _, column in found)
        raise UserError(
            f"{table.label}: cannot tell which of {titles} go together; keep one fold change and"
            " its p-values, or add each comparison's name to its titles"
        )
    return {"": dict(found)}


def _is_change(statistic: Statistic) -> bool:
    return statistic in (Statistic.LOG2_CHANGE, Statistic.FOLD_CHANGE)


def _contrast(
    name: str, table: GeneTable, columns: Columns, cutoffs: DifferentialSettings
) -> Contrast:
    _check_one_row_per_gene(table)
    changes, change_title = _log2_changes(table, columns)
    given = {kind: _p_values(table, at) for kind, at in columns.items() if not _is_change(kind)}
    _check_not_swapped(table, columns, given)
    rawest = given[Statistic.RAW_P if Statistic.RAW_P in given else Statistic.ADJUSTED_P]
    filtered = not any(
        p_value > _UNCHANGED_P_VALUE and abs(change) < _UNCHANGED_LOG2
        for p_value, change in zip(rawest, changes, strict=True)
    )
    p_values, p_title, remark = _chosen_p_values(table, columns, given, cutoffs, filtered)
    return Contrast(
        name,
        table,
        [_change(*pair, cutoffs) for pair in zip(changes, p_values, strict=True)],
        change_title,
        f"{p_title} ≤ {cutoffs.max_p_value:g} ({remark})",
        filtered,
        tuple(_notes(table, cutoffs, filtered)),
    )


def _change(log2_change: float, p_value: float, cutoffs: DifferentialSettings) -> Change:
    if math.isnan(log2_change) or math.isnan(p_value):
        return Change.UNTESTED
    too_small = log2_change == 0 or abs(log2_change) < cutoffs.min_log2_fold_change
    if too_small or p_value > cutoffs.max_p_value:
        return Change.UNCHANGED
    return Change.UP if log2_change > 0 else Change.DOWN


def _notes(table: GeneTable, cutoffs: DifferentialSettings, filtered: bool) -> Iterator[str]:
    if cutoffs.p_values == "raw":
        yield "The p-values are not adjusted for multiple testing: many genes may pass by chance."
    if filtered:
        yield (
            "The table seems to hold only genes that changed, so the whole genome is the"
            " background. The unfiltered table would allow for genes that were not measured."
        )
    if (column := table.cluster_column) is not None and len(table.divided_by(column)) > 3:
        yield (
            f"The column '{table.header[column]}' was not used. For a set per cluster, remove the"
            " fold changes or the p-values."
        )


def _log2_changes(table: GeneTable, columns: Columns) -> tuple[list[float], str]:
    if Statistic.LOG2_CHANGE in columns:
        column = columns[Statistic.LOG2_CHANGE]
        return _numbers(table, column), table.header[column]
    title = table.header[columns[Statistic.FOLD_CHANGE]]
    values = _numbers(table, columns[Statistic.FOLD_CHANGE])
    # A halving is written as 0.5 or as -2, but never both ways.
    if any(value < 0 for value in values) and any(abs(value) < 1 for value in values):
        raise UserError(
            f"{table.label}: '{title}' has negative values and values between -1 and 1, which plain"
            " fold changes do not; if they are logarithms to base 2, head the column log2FoldChange"
        )
    logs = [math.log2(abs(value)) if value else -math.inf for value in values]
    signed = [-log if value < 0 else log for log, value in zip(logs, values, strict=True)]
    return signed, f"log2({title})"


def _chosen_p_values(
    table: GeneTable,
    columns: Columns,
    given: dict[Statistic, list[float]],
    cutoffs: DifferentialSettings,
    filtered: bool,
) -> tuple[list[float], str, str]:
    """The values, their column's title, and what they are."""
    wanted = Statistic.RAW_P if cutoffs.p_values == "raw" else Statistic.ADJUSTED_P
    if wanted in given:
        return given[wanted], table.header[columns[wanted]], wanted.value
    (other,) = given
    title = table.header[columns[other]]
    if other is Statistic.RAW_P and not filtered:
        return benjamini_hochberg(given[other]), title, "after Benjamini-Hochberg adjustment"
    advice = (
        "give the unfiltered table or a column padj, or set differential_expression.p_values to raw"
        if other is Statistic.RAW_P
        else "add them, or set differential_expression.p_values to adjusted"
    )
    raise UserError(
        f"{table.label}: has {other.value}s ('{title}') but no {wanted.value}s; {advice}"
    )


def benjamini_hochberg(p_values: Sequence[float]) -> list[float]:
    """The least of p * tests / rank, over this p-value and all greater ones. NaN is no test."""
    tested = sorted((p, row) for row, p in enumerate(p_values) if not math.isnan(p))
    adjusted, least = [math.nan] * len(p_values), 1.0
    for rank, (p_value, row) in reversed(list(enumerate(tested, start=1))):
        adjusted[row] = least = min(least, p_value * len(tested) / rank)
    return adjusted


def _p_values(table: GeneTable, column: int) -> list[float]:
    values = _numbers(table, column)
    for entry, value in zip(table.entries, values, strict=True):
        if value < 0 or value > 1:
            raise UserError(
                f"{table.label}: {value:g}, in the row of {entry} and the column"
                f" '{table.header[column]}', is not a p-value"
            )
    return values


def _numbers(table: GeneTable, column: int) -> list[float]:
    values = []
    for entry, row in zip(table.entries, table.rows, strict=True):
        if (value := _number(row[column])) is None:
            raise UserError(
                f"{table.label}: {row[column]!r}, in the row of {entry} and the column"
                f" '{table.header[column]}', is not a number"
            )
        values.append(value)
    return values


def _number(cell: str) -> float | None:
    return number_in(cell.removeprefix("<"))  # as in "<0.001"


def _check_not_swapped(
    table: GeneTable, columns: Columns, given: dict[Statistic, list[float]]
) -> None:
    if len(given) < 2:
        return
    raw, adjusted = (table.header[columns[x]] for x in (Statistic.RAW_P, Statistic.ADJUSTED_P))
    pairs = list(zip(given[Statistic.RAW_P], given[Statistic.ADJUSTED_P], strict=True))
    lowered, raised = sum(b < a for a, b in pairs), sum(b > a for a, b in pairs)
    if lowered > raised and not _MAY_BE_BELOW_P.match(adjusted):
        raise UserError(
            f"{table.label}: '{adjusted}' is mostly below '{raw}', but adjusting never lowers a"
            " p-value; are the titles over the right columns?"
        )


def _check_one_row_per_gene(table: GeneTable) -> None:
    """A few genes may have two rows, as in a table of probes or of transcripts."""
    entries = list(filter(None, table.entries))
    if entries and 2 * len(set(entries)) <= len(entries):
        raise UserError(
            f"{table.label}: its {len(entries):,} rows name only {len(set(entries)):,} genes; keep"
            " one row per gene, or head the column that tells them apart 'contrast'"
        )
