"""Loading a run's results from its tables, so that a moved or mailed folder loads too."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
from markupsafe import Markup

from regulonscope.api.rows import Regulator, Site, Target, parse, read_table
from regulonscope.core.errors import UserError
from regulonscope.motifs.formats import read_motifs
from regulonscope.motifs.motif import Motif
from regulonscope.report.logos import standalone_logo
from regulonscope.running.folder import UNFINISHED

_INDEX = "index.tsv"
_LAST_BEFORE_GENOMES = "genomes_with_gene"  # a column of regulons.tsv


@dataclass(frozen=True)
class MotifResult:
    """One motif of a set. Its tables are read when they are first asked for."""

    id: str
    status: str  # "finding" or "candidate"
    kind: str
    consensus: str
    loci: int
    score: float
    q_value: float  # NaN if the method has none
    in_list: str  # "enriched", "present" or empty
    known_motif: str
    matrix: Motif = field(repr=False, compare=False)
    owner: "SetResults" = field(repr=False)

    @property
    def targets(self) -> list[Target]:
        return [parse(Target, *each) for each in self._rows("targets.tsv")]

    @property
    def sites(self) -> list[Site]:
        return [parse(Site, *each) for each in self._rows("sites.tsv")]

    @property
    def regulators(self) -> list[Regulator]:
        """The best first."""
        return [parse(Regulator, *each) for each in self._rows("regulators.tsv")]

    @property
    def regulon(self) -> dict[str, dict[str, str]]:
        """By ortholog group and then genome: "site", "no site", "gene absent" and so on."""
        states = {}
        for row, _ in self._rows("regulons.tsv"):
            genomes = list(row)[list(row).index(_LAST_BEFORE_GENOMES) + 1 :]
            states[row["group"]] = {genome: row[genome] for genome in genomes}
        return states

    def _rows(self, table: str) -> Iterator[tuple[dict[str, str], Path]]:
        return ((row, self.owner.folder / table) for row in self.owner.rows(table, self.id))

    def _repr_html_(self) -> str:
        words = Markup("<p>{} ({}, {})</p>").format(self.id, self.status, self.kind)
        return str(words + standalone_logo(self.matrix))


@dataclass(frozen=True)
class SetResults:
    """The results of one gene set, or of the whole genome. Index it by a motif's ID."""

    name: str
    folder: Path
    _tables: dict[str, dict[str, list[dict[str, str]]]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @cached_property
    def motifs(self) -> list[MotifResult]:
        """The best first."""
        path = self.folder / "motifs.tsv"
        rows = list(read_table(path))
        matrices = {x.name: x for x in read_motifs(self.folder / "motifs.meme")} if rows else {}
        return [
            parse(
                MotifResult,
                row,
                path,
                id=row["motif"],
                matrix=_with_gaps(matrices[row["motif"]], row),
                owner=self,
            )
            for row in rows
        ]

    @property
    def findings(self) -> list[MotifResult]:
        return [motif for motif in self.motifs if motif.status == "finding"]

    def __getitem__(self, motif: str) -> MotifResult:
        return {each.id: each for each in self.motifs}[motif]

    def __iter__(self) -> Iterator[MotifResult]:
        return iter(self.motifs)

    def rows(self, table: str, motif: str) -> list[dict[str, str]]:
        """A motif's rows of any table of this set, with every column, as text."""
        if table not in self._tables:
            by_motif = defaultdict(list)
            for row in read_table(self.folder / table):
                by_motif[row["motif"]].append(row)
            self._tables[table] = by_motif
        return self._tables[table].get(motif, [])


def load_results(path: str | PathLike[str], method: str | None = None) -> dict[str, SetResults]:
    """Each set's results by its name; those of the whole genome are called "genome".

    `path` is a run's folder, its `results`, or one method's folder in that. `method` chooses among
    several methods' results.
    """
    root, name = Path(path), method or "*"
    patterns = (_INDEX, f"{name}/{_INDEX}", f"results/{name}/{_INDEX}")
    indexes = [index for pattern in patterns for index in sorted(root.glob(pattern))]
    indexes = [index for index in indexes if any(index.parent.glob("*/motifs.tsv"))]
    if not indexes:
        raise UserError(
            f"{root}: holds no motifs from a finished run{f' of {method}' * bool(method)}"
        )
    if len(indexes) > 1:
        methods = " and ".join(index.parent.name for index in indexes)
        raise UserError(f"{root}: holds results of {methods}; choose one with `method`")
    folder = indexes[0].parent
    if (folder / UNFINISHED).exists():
        message = f"{folder}: a rerun has not finished, so its files may come from different runs"
        warnings.warn(message, stacklevel=2)
    return {x["set"]: SetResults(x["set"], folder / x["folder"]) for x in read_table(indexes[0])}


def _with_gaps(block: Motif, row: dict[str, str]) -> Motif:
    """Undo `as_one_block`, which a matrix file needs."""
    if not row.get("gap_after"):
        return block
    pairs = (each.split(":") for each in row["gap_shares"].split())
    given = {int(gap): float(share) for gap, share in pairs}
    shares = np.array([given.get(gap, 0) for gap in range(max(given) + 1)])
    split, gap = int(row["gap_after"]), next(iter(given))  # the commonest comes first
    counts = np.delete(block.counts, slice(split, split + gap), axis=0)
    return replace(block, counts=counts, split=split, gap_shares=shares / shares.sum())
