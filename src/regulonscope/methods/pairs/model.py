"""The saved model, model.yaml. It holds all that a screen needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import yaml
from pydantic import Field, ValidationError

from regulonscope.config.loading import read_yaml
from regulonscope.config.pairs import MAX_GAP
from regulonscope.config.section import Section
from regulonscope.core.errors import UserError
from regulonscope.core.files import write_text
from regulonscope.methods.pairs.factors import Factor, check_scorable
from regulonscope.methods.pairs.pairing import SAME_STRAND_SWAPPED, Pair, Rule, class_shares
from regulonscope.motifs.motif import Motif

FORMAT = 1

_HEAD = """\
# A promoter model of regulonscope. To screen other promoters with it, set `pairs.model`.
# A gene matches if it holds the pair of m1 and, of each couple in m2, either pair.
# A matrix has a row for each position, with the frequencies of A, C, G and T.
"""
_ROUNDED_SUM = 0.02  # how far a row of frequencies may sum from one

_Share = Annotated[float, Field(ge=0, le=1)]
_Threshold = Annotated[float, Field(ge=0.5, le=1)]
_Gap = Annotated[int, Field(ge=0, le=MAX_GAP)]


@dataclass(frozen=True)
class Model:
    trained_on: str
    significant: bool
    performance: Mapping[str, float]
    min_core_similarity: float
    factors: tuple[Factor, ...]
    rules: tuple[Rule, ...]  # M1 and then the couples; empty if no model was found

    @property
    def pairs(self) -> list[Pair]:
        return list(dict.fromkeys(pair for rule in self.rules for pair in rule.pairs))

    def trimmed(self) -> "Model":
        """With only the factors that it uses."""
        used = sorted({factor for pair in self.pairs for factor in (pair.first, pair.second)})

        def renumbered(pair: Pair) -> Pair:
            return replace(pair, first=used.index(pair.first), second=used.index(pair.second))

        rules = tuple(replace(x, pairs=tuple(map(renumbered, x.pairs))) for x in self.rules)
        return replace(self, factors=tuple(self.factors[factor] for factor in used), rules=rules)


class _SavedPair(Section):
    matrix_1: str
    matrix_2: str
    orientation: Literal["same strand", "convergent", "divergent", "any"]
    min_gap: _Gap
    max_gap: _Gap
    threshold_1: _Threshold
    threshold_2: _Threshold


class _SavedCouple(Section):
    subset_1: _SavedPair
    subset_2: _SavedPair


class _SavedMatrix(Section):
    name: str
    palindromic: bool
    frequencies: list[tuple[_Share, _Share, _Share, _Share]] = Field(min_length=2)


class _Saved(Section):
    format: int
    trained_on: str
    significant: bool
    performance: dict[str, float]
    min_core_similarity: _Threshold
    m1: _SavedPair | None
    m2: list[_SavedCouple]
    matrices: dict[str, _SavedMatrix]
    # Each row of a matrix is a line, so a file that is cut short could pass for a narrower one.
    complete: bool


def write_model(path: Path, model: Model) -> None:
    factors = model.factors

    def saved(pair: Pair) -> dict[str, Any]:
        return {
            "matrix_1": factors[pair.first].id,
            "matrix_2": factors[pair.second].id,
            "orientation": pair.orientation(factors),
            "min_gap": pair.min_gap,
            "max_gap": pair.max_gap,
            "threshold_1": pair.first_threshold,
            "threshold_2": pair.second_threshold,
        }

    values = {
        "format": FORMAT,
        "trained_on": model.trained_on,
        "significant": model.significant,
        "performance": dict(model.performance),
        "min_core_similarity": model.min_core_similarity,
        "m1": next((saved(rule.pairs[0]) for rule in model.rules if not rule.either), None),
        "m2": [
            {"subset_1": saved(rule.pairs[0]), "subset_2": saved(rule.pairs[1])}
            for rule in model.rules
            if rule.either
        ],
        "matrices": {
            x.id: {
                "name": x.name,
                "palindromic": x.palindromic,
                "frequencies": x.frequencies.tolist(),
            }
            for x in factors
        },
        "complete": True,
    }
    text = yaml.safe_dump(
        values, sort_keys=False, default_flow_style=None, allow_unicode=True, width=100
    )
    write_text(path, _HEAD + text)


def read_model(path: Path) -> Model:
    values = read_yaml(path)
    if "format" not in values:
        raise UserError(f"{path}: not a model.yaml: it has no `format`")
    if values["format"] != str(FORMAT):
        raise UserError(
            f"{path}: the model has format {values['format']}, but this regulonscope reads {FORMAT}"
        )
    try:
        saved = _Saved.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        raise UserError(f"{path}: damaged at `{where}`: {problem['msg'].lower()}") from error
    if not (saved.m1 or saved.m2):
        raise UserError(f"{path}: holds no model, as none was found for '{saved.trained_on}'")
    factors = tuple(_factor(key, matrix, path) for key, matrix in saved.matrices.items())
    rules = [Rule((_pair(saved.m1, factors, path),))] if saved.m1 else []
    for couple in saved.m2:
        pairs = (_pair(each, factors, path) for each in (couple.subset_1, couple.subset_2))
        rules.append(Rule(tuple(pairs), either=True))
    return Model(
        saved.trained_on,
        saved.significant,
        saved.performance,
        saved.min_core_similarity,
        factors,
        tuple(rules),
    )


def _factor(identifier: str, matrix: _SavedMatrix, path: Path) -> Factor:
    motif = Motif(np.array(matrix.frequencies), name=matrix.name)
    factor = Factor(motif, identifier, matrix.palindromic)
    if np.abs(factor.frequencies.sum(axis=1) - 1).max() > _ROUNDED_SUM:
        raise UserError(f"{path}: a row of the matrix {identifier} does not sum to 1")
    check_scorable(factor, path)
    return factor


def _pair(saved: _SavedPair, factors: Sequence[Factor], path: Path) -> Pair:
    ids, names = [factor.id for factor in factors], (saved.matrix_1, saved.matrix_2)
    for name in names:
        if name not in ids:
            raise UserError(f"{path}: a pair uses {name}, which is not among the `matrices`")
    label = f"{path}: the pair of {' and '.join(names)}"
    if saved.min_gap > saved.max_gap:
        raise UserError(f"{label} has a min_gap greater than its max_gap")
    first, second = map(ids.index, names)
    rest = saved.min_gap, saved.max_gap, saved.threshold_1, saved.threshold_2
    for kind in sorted(class_shares(first, second, np.array([x.palindromic for x in factors]))):
        if kind != SAME_STRAND_SWAPPED:
            pair = Pair(first, second, kind, *rest)
            if pair.orientation(factors) == saved.orientation:
                return pair
    raise UserError(f"{label} cannot have the orientation '{saved.orientation}'")
