"""From config files and command-line values to a validated Config."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from regulonscope.config.schema import Config
from regulonscope.config.section import HOLDS_PATHS, subsection
from regulonscope.core.accessions import is_accession
from regulonscope.core.errors import UserError
from regulonscope.core.files import open_text

INPUT_KEYS = {"genomes", "promoters", "reference", "gene_sets"}


class _Loader(yaml.SafeLoader):
    """Leaves values as text for the schema to convert: YAML would read the strain 042 as 34."""

    yaml_implicit_resolvers = {  # noqa: RUF012 (the base class declares it)
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = []
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"`{key.value}` is given twice", problem_mark=key.start_mark
                )
            seen.append(key.value)
        return super().construct_mapping(node, deep)


@dataclass(frozen=True)
class _Source:
    label: str
    folder: Path
    values: Mapping[str, Any]


def load_config(
    files: Sequence[Path], overrides: Mapping[str, Any], run_folder: Path, example: Path
) -> Config:
    """Later files win over earlier ones, and `overrides` over all.

    The `example` file is read only for a run that has no file and names no input of its own.
    """
    if not files and not INPUT_KEYS & overrides.keys():
        files = [example]
    sources = [_Source(str(path), path.absolute().parent, read_yaml(path)) for path in files]
    if overrides:
        sources.append(_Source("--config", run_folder, overrides))
    merged: dict[str, Any] = {}
    for source in sources:
        _merge(merged, source.values, source.folder, Config)
    merged.pop("record", None)  # a run's record is also a config; see running/record.py
    try:
        return Config.model_validate(merged)
    except ValidationError as error:
        # A mistyped key also leaves its right spelling missing, and is the better thing to report.
        problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        holder = max(reversed(sources), key=lambda source: _depth(source.values, problem["loc"]))
        blamed = holder if _depth(holder.values, problem["loc"]) else sources[0]
        raise UserError(f"{blamed.label}: {_explain(problem)}") from error


def read_yaml(path: Path) -> Mapping[str, Any]:
    with open_text(path) as stream:
        try:
            values = yaml.load(stream, _Loader)
        except yaml.MarkedYAMLError as error:
            line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
            problem = "use spaces, not tabs" if r"'\t'" in str(error.problem) else error.problem
            raise UserError(f"{path}{line}: not valid YAML: {problem}") from error
        except yaml.YAMLError as error:
            raise UserError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(values, dict):
        raise UserError(f"{path}: expected lines of the form `key: value`")
    return values


def _merge(
    merged: dict[str, Any], values: Mapping[str, Any], folder: Path, model: type[BaseModel]
) -> None:
    for key, value in values.items():
        field, section = model.model_fields.get(key), subsection(model, key)
        if field and value in (None, ""):  # `key:` with nothing after it asks for the default
            merged.pop(key, None)
        elif section and isinstance(value, Mapping) and isinstance(merged.get(key, {}), dict):
            _merge(merged.setdefault(key, {}), value, folder, section)
        elif field and HOLDS_PATHS in field.metadata:
            merged[key] = _anchor(value, folder, accessions=key == "genomes")
        else:
            merged[key] = value


def _anchor(value: object, folder: Path, accessions: bool) -> object:
    if isinstance(value, list):
        return [_anchor(item, folder, accessions) for item in value]
    if not isinstance(value, str | int) or (accessions and is_accession(str(value))):
        return value
    # Resolved, so that two ways to write one path do not look like a changed input. The last part
    # stays as it is, since a genome or a list is named after its link and not the link's target.
    path = folder / os.path.expanduser(str(value))  # noqa: PTH111 (pathlib raises on `~$list.txt`)
    return str(path.parent.resolve() / path.name)


def _depth(values: object, keys: Sequence[str | int]) -> int:
    """How many of these nested keys the values hold."""
    if keys and isinstance(values, Mapping) and keys[0] in values:
        return 1 + _depth(values[keys[0]], keys[1:])
    return 0


def _explain(problem: ErrorDetails) -> str:
    model: type[BaseModel] = Config
    keys = []
    for part in problem["loc"]:
        keys.append(str(part))
        section = subsection(model, str(part))
        if not section:
            break
        model = section
    key = ".".join(keys)
    if problem["type"] == "extra_forbidden":
        return f"unknown key `{key}`; {_suggest(keys[-1], model)}"
    if problem["type"] == "model_type":
        return f"`{key}` takes indented `key: value` lines, but it is {problem['input']!r}"
    if problem["type"] == "missing":
        return f"`{key}` is missing. {model.model_fields[keys[-1]].description}"
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "value_error":
        return f"`{key}`: {message}" if key else message
    return f"`{key}`: {message[0].lower()}{message[1:]}, but it is {problem['input']!r}"


def _suggest(key: str, model: type[BaseModel]) -> str:
    """The key that was meant: a wrongly indented one, or else one that is spelled alike."""
    if key in Config.model_fields:
        return f"`{key}` belongs at the top level, not indented"
    for name in Config.model_fields:
        section = subsection(Config, name)
        if section and key in section.model_fields:
            return f"`{key}` belongs under `{name}:`, indented"
    close = get_close_matches(key.lower(), model.model_fields, n=1)
    return f"did you mean `{close[0]}`?" if close else f"known: {', '.join(model.model_fields)}"
