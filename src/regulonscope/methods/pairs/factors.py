"""The candidate factors: from JASPAR or from files, and grouped where a whole collection is."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pyjaspar import jaspardb

from regulonscope.core.arrays import Floats
from regulonscope.core.dna import BASES
from regulonscope.core.errors import UserError
from regulonscope.core.limits import check_count
from regulonscope.motifs.formats import read_motifs
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.scanning import MAX_SPAN
from regulonscope.motifs.shapes import likenesses, symmetry

RELEASE = "JASPAR2024"
MAX_FACTORS = 1000

# Likenesses of shape.
NEAR_IDENTICAL = 0.9
PALINDROMIC = 0.85
_JASPAR_ID = re.compile(r"[A-Z]{2}\d{4}(\.\d+)?")


@dataclass(frozen=True)
class Factor:
    motif: Motif  # as frequencies; that of a group has all its names, with slashes between them
    id: str  # of its matrix; unique in a run
    palindromic: bool  # if so, its sites have no strand

    @property
    def name(self) -> str:
        return self.motif.name

    @property
    def frequencies(self) -> Floats:
        return self.motif.counts

    @property
    def width(self) -> int:
        return self.motif.width


def factor_of(name: str, identifier: str, counts: Floats) -> Factor:
    # Rounded as model.yaml keeps them, so that a saved model finds the very same sites.
    frequencies = np.round(counts / counts.sum(axis=1, keepdims=True), 6)
    return Factor(Motif(frequencies, name=name), identifier, symmetry(frequencies) >= PALINDROMIC)


def check_scorable(factor: Factor, source: Path) -> None:
    check_count(factor.width, MAX_SPAN, f"positions in the matrix '{factor.name}'", source)
    if np.ptp(factor.frequencies, axis=1).max() < 0.01:
        raise UserError(f"{source}: the matrix '{factor.name}' prefers no base at any position")


def load_factors(entries: Sequence[str], collection: str) -> tuple[Factor, ...]:
    """An entry is a JASPAR ID or name, or a file's absolute path. None means the collection."""
    if not entries:
        return grouped(jaspar_collection(collection))
    factors = []
    for entry in dict.fromkeys(entries):
        is_file = Path(entry).is_absolute()
        factors += _from_file(Path(entry)) if is_file else [_from_jaspar(entry, collection)]
    distinct = {(factor.id, factor.frequencies.tobytes()): factor for factor in factors}
    check_count(len(distinct), MAX_FACTORS, "matrices", "pairs.matrices")
    return _with_unique_ids(list(distinct.values()))


@cache
def jaspar_collection(collection: str) -> list[Factor]:
    records = jaspardb(release=RELEASE).fetch_motifs(collection="CORE", tax_group=[collection])
    return sorted(map(_factor_of_record, records), key=lambda factor: factor.id)


def grouped(factors: Sequence[Factor]) -> tuple[Factor, ...]:
    """One matrix for each group: that with most near-identical others, under all their names.

    Every member is like the one that stands for it, so groups do not grow by chaining.
    """
    likeness = likenesses([factor.frequencies for factor in factors])
    np.fill_diagonal(likeness, 1)
    weights = np.where(likeness >= NEAR_IDENTICAL, np.round(likeness, 9), 0)
    groups, left = [], np.arange(len(factors))
    while len(left):
        leader = left[np.argmax(weights[np.ix_(left, left)].sum(axis=1))]
        members = left[weights[leader, left] > 0]
        names = dict.fromkeys(factors[member].name for member in (leader, *members))
        motif = replace(factors[leader].motif, name="/".join(names))
        groups.append(replace(factors[leader], motif=motif))
        left = np.setdiff1d(left, members)
    return tuple(sorted(groups, key=lambda factor: factor.id))


def _from_file(path: Path) -> list[Factor]:
    factors = [factor_of(motif.name, motif.name, motif.counts) for motif in read_motifs(path)]
    for factor in factors:
        check_scorable(factor, path)
    return factors


def _from_jaspar(entry: str, collection: str) -> Factor:
    database = jaspardb(release=RELEASE)
    with warnings.catch_warnings(action="ignore"):  # of an unknown ID, which is reported below
        if _JASPAR_ID.fullmatch(entry.upper()) and (
            one := database.fetch_motif_by_id(entry.upper())
        ):
            return _factor_of_record(one)
    # pyjaspar pastes a name into its SQL, so the user's text is compared here instead.
    known = jaspar_collection(collection)
    named = [factor for factor in known if factor.name.casefold() == entry.casefold()]
    if len(named) == 1:
        return named[0]
    if named:
        choices = " or ".join(f"{factor.id} ({factor.width} bp)" for factor in named)
        raise UserError(f"pairs.matrices: {entry} could be {choices}; give the ID")
    spellings = {factor.name.upper(): factor.name for factor in known}
    close = " or ".join(spellings[name] for name in get_close_matches(entry.upper(), spellings))
    raise UserError(
        f"pairs.matrices: {entry} is no file, and no ID or name among the {collection} of"
        f" {RELEASE}{f'; did you mean {close}?' if close else ''}"
    )


def _factor_of_record(record: Any) -> Factor:
    counts = np.array([record.counts[base] for base in BASES], np.float64).T
    return factor_of(record.name, record.matrix_id, counts)


def _with_unique_ids(factors: Sequence[Factor]) -> tuple[Factor, ...]:
    uses = Counter(factor.id for factor in factors)
    return tuple(
        factor if uses[factor.id] == 1 else replace(factor, id=f"{factor.id} #{number}")
        for number, factor in enumerate(factors, start=1)
    )
