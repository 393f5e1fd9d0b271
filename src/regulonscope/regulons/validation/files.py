"""Writing the tables of validation."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from regulonscope.core.tables import write_tsv
from regulonscope.regulons.validation.coverage import Coverage
from regulonscope.regulons.validation.results import Measured, Validated, Validation

_GROUP_COLUMNS = ("", "_shared_units", "_units", "_p_value")
_STATISTIC_COLUMNS = ("", "_genes", "_p_value")
_SHARE_COLUMNS = ("motifs", "significant_on", "tested", "significant", "share", "random_share")

logger = logging.getLogger(__name__)


def write_validation(folder: Path, validation: Validation) -> None:
    _write_motifs(folder / "validation.tsv", validation.motifs, validation.measures)
    shares = ([getattr(share, name) for name in _SHARE_COLUMNS] for share in validation.shares)
    write_tsv(folder / "validation_summary.tsv", _SHARE_COLUMNS, shares)


def write_skipped(path: Path, tables: Sequence[Coverage]) -> None:
    skipped = ((table.file, gene.entry, gene.reason) for table in tables for gene in table.skipped)
    write_tsv(path, ("file", "gene", "reason"), skipped)
    for table in tables:
        level = logging.WARNING if table.skipped or table.remarks else logging.INFO
        logger.log(level, "%s", table.sentence)


def _write_motifs(path: Path, motifs: Sequence[Validated], measures: Sequence[str]) -> None:
    columns = ["motif", "units", "significant_measures"]
    columns += [measure + suffix for measure in measures for suffix in _suffixes(measure)]
    rows = (list(_cells(motif)) for motif in motifs)
    write_tsv(path, columns, (row + [None] * (len(columns) - len(row)) for row in rows))


def _suffixes(measure: str) -> Sequence[str]:
    return _STATISTIC_COLUMNS if measure in ("S", "T") else _GROUP_COLUMNS


def _cells(motif: Validated) -> Iterator[object]:
    yield from (motif.motif, motif.units, len(motif.significant))
    for measured in motif.measures:
        yield from _measure_cells(measured)


def _measure_cells(measured: Measured) -> tuple[object, ...]:
    if _suffixes(measured.measure) == _STATISTIC_COLUMNS:
        return measured.statistic, measured.units, measured.p_value
    if not measured.group:
        return None, None, None, measured.p_value
    return measured.group, measured.units, measured.group_units, measured.p_value
