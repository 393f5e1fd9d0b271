"""Reading an expression table: a row per gene, and a column per condition."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Floats, Ints
from regulonscope.core.delimited import (
    Rows,
    header_and_body,
    header_key,
    number_in,
    padded,
    read_rows,
)
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.columns import Matcher
from regulonscope.gene_sets.gene_set import Unmatched
from regulonscope.genomes.genome import Genome
from regulonscope.regulons.validation.coverage import Coverage

MIN_CONDITIONS = 3  # two points always correlate perfectly
MOST_LOG_VALUE = 100  # a table that goes higher holds counts or intensities
_SAMPLED_ROWS = 200  # by which the column of genes is told

_POSITION_HEADER = re.compile(r"chr(om(osome)?)?|start|end|stop|strand|(gene)?length")
_NUMBERING_HEADER = re.compile(r"|no|row|index|unnamed0|(entrez|gene)?id")
_STATISTIC_HEADER = re.compile(r"basemean|(adj)?[pq](adj|val(ue)?)|fdr")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+")


@dataclass(frozen=True)
class Expression:
    genes: Ints  # rows of the reference's Genes: sorted, each once
    values: Floats  # [gene, condition]: logs, less the gene's mean; NaN where missing
    coverage: Coverage


def read_expression(path: Path, reference: Genome) -> Expression:
    """Rows of one gene are averaged. A gene whose values do not vary is left out."""
    matcher = Matcher(path, reference)
    header, rows = _header_and_body(path, matcher)
    gene_column = matcher.best_column(rows[:_SAMPLED_ROWS], range(len(header)))
    gene_of, skipped = matcher.match_some([row[gene_column] for row in rows if row[gene_column]])
    rows = [row for row in rows if row[gene_column] in gene_of]
    values = _read_values(path, header, rows, gene_column)
    remarks = []
    if not (values < 0).any() and (values > MOST_LOG_VALUE).any():
        remarks.append(f"its values reach {np.nanmax(values):.0f}, so log2(1 + value) is used")
        values = np.log2(1 + values)

    genes, of_row = np.unique([gene_of[row[gene_column]] for row in rows], return_inverse=True)
    values = _mean_by_gene(values, of_row)
    spread = np.fmax.reduce(values, axis=1) - np.fmin.reduce(values, axis=1)
    usable = (spread > 0) & (np.isfinite(values).sum(axis=1) >= MIN_CONDITIONS)
    reason = f"constant, or under {MIN_CONDITIONS} values"
    if not usable.any():
        raise UserError(f"{path}: every gene's row is {reason}")
    skipped += [Unmatched(str(gene), reason) for gene in reference.genes.id[genes[~usable]]]
    centred = values[usable] - np.nanmean(values[usable], axis=1, keepdims=True)
    coverage = Coverage(path.name, len(centred), tuple(skipped), tuple(remarks))
    return Expression(genes[usable], centred, coverage)


def _header_and_body(path: Path, matcher: Matcher) -> tuple[list[str], Rows]:
    """The header is the first wide row, unless that is already a gene's."""
    rows = read_rows(path)
    wide = (number for number, row in enumerate(rows) if sum(map(bool, row)) >= MIN_CONDITIONS)
    top = next(wide, None)
    if top is None:
        raise _too_few_conditions(path)
    if any(matcher.match(row)[0] for row in rows[: top + 1]):
        header, *body = padded([[], *rows])
        return header, body
    return header_and_body(rows, top)


def _read_values(path: Path, header: list[str], rows: Rows, gene_column: int) -> Floats:
    """[row, condition], from the columns that are not text, positions or numbers of rows."""
    columns, with_comma, with_point = [], [], False
    for column in range(len(header)):
        title, cells = header[column], [row[column] for row in rows]
        if _STATISTIC_HEADER.fullmatch(header_key(title)):
            raise UserError(
                f"{path}: the column '{title}' is a test's result; give only the expression of"
                " each gene in each condition"
            )
        numbers = [number_in(cell) for cell in cells]
        texts = numbers.count(None)
        read = sum(number is not None and not math.isnan(number) for number in numbers)
        numbering = column == gene_column or (
            column == 0 and _NUMBERING_HEADER.fullmatch(header_key(title))
        )
        if read <= texts or numbering or _POSITION_HEADER.fullmatch(header_key(title)):
            continue
        if texts:
            row = rows[numbers.index(None)]
            raise UserError(
                f"{path}: {row[column]!r}, in the row of {row[gene_column]} and column"
                f" {column + 1}, is not a number"
            )
        columns.append(numbers)
        with_comma += [cell for cell in cells if "," in cell]
        with_point = with_point or any("." in cell[1:] for cell in cells)
    _check_commas(path, with_comma, with_point)
    if len(columns) < MIN_CONDITIONS:
        raise _too_few_conditions(path)
    values = np.array(columns).T
    return np.where(np.isfinite(values), values, np.nan)


def _check_commas(path: Path, with_comma: Sequence[str], with_point: bool) -> None:
    if with_comma and (with_point or all(map(_THOUSANDS.fullmatch, with_comma))):
        raise UserError(
            f"{path}: the comma in {with_comma[0]!r} may mark decimals or thousands;"
            " save the numbers with decimal points and no other marks"
        )


def _mean_by_gene(values: Floats, of_row: Ints) -> Floats:
    sums, counts = np.zeros((2, of_row.max() + 1, values.shape[1]))
    np.add.at(sums, of_row, np.nan_to_num(values))
    np.add.at(counts, of_row, np.isfinite(values))
    means: Floats = sums / np.where(counts, counts, np.nan)
    return means


def _too_few_conditions(path: Path) -> UserError:
    return UserError(
        f"{path}: expected a row per gene, with its ID and then numbers for at least"
        f" {MIN_CONDITIONS} conditions"
    )
