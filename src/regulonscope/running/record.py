"""A run's record: its resolved config, with versions and checksums under the key `record`.

Being a config, a record is rerun like any other. Users keep records, so every format stays
readable.
"""

import gzip
import hashlib
import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import BaseModel, ValidationError

from regulonscope.config.schema import Config
from regulonscope.core.errors import UserError
from regulonscope.core.files import write_text
from regulonscope.core.phrases import listing
from regulonscope.running.versions import all_versions

_log = logging.getLogger(__name__)

FORMAT: Literal[1] = 1
_DOWNLOADS = "downloads"
# Results do not depend on these, and a mirror's address may hold a password.
_LEFT_OUT = {"batches", "ncbi"}
_MOST_NAMED = 5
_HEAD = """\
# The record of a regulonscope run. It is a config too. To repeat the run:
#   regulonscope run --configfile record.yaml --directory NEW_FOLDER
"""


class Input(BaseModel, frozen=True):
    role: str
    name: str  # without its folder, so that inputs may move
    sha256: str


class Record(BaseModel, frozen=True):
    format: int
    versions: dict[str, str]
    inputs: list[Input]

    @classmethod
    def take(
        cls, files: Mapping[str, Sequence[Path | str]], downloads: Sequence[Path | str]
    ) -> Self:
        """The record of this installation and these inputs, as they are now."""
        inputs = [
            Input(role=role, name=path.name, sha256=_checksum(path, unpack=role == _DOWNLOADS))
            for role, paths in {**files, _DOWNLOADS: downloads}.items()
            for path in map(Path, paths)
        ]
        return cls(format=FORMAT, versions=all_versions(), inputs=inputs)

    @classmethod
    def parse(cls, values: object) -> Self:
        """From what a config holds under `record`."""
        written = values.get("format") if isinstance(values, Mapping) else None
        if written is not None and str(written) != str(FORMAT):
            raise UserError(f"the record has format {written}; upgrade regulonscope to rerun it")
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            key = ".".join(map(str, ("record", *error.errors()[0]["loc"])))
            raise UserError(f"the record is damaged at `{key}`") from error


def recorded_settings(config: Config) -> dict[str, Any]:
    return config.model_dump(mode="json", exclude=_LEFT_OUT)


def write_record(path: Path, settings: Mapping[str, Any], record: Record) -> None:
    values = {**settings, "record": record.model_dump()}
    write_text(path, _HEAD + yaml.safe_dump(values, sort_keys=False, allow_unicode=True))


def check_rerun(recorded: Record, current: Record) -> None:
    """Other inputs are a UserError. Other versions get a warning, as they seldom matter."""
    if changes := list(_changed_inputs(recorded.inputs, current.inputs)):
        raise UserError(
            f"not the recorded run: {listing(changes, _MOST_NAMED)}. To run with "
            "today's inputs, copy the record and delete its `record` section"
        )
    if others := [
        f"{name} is {now}, not {then}"
        for name, now in current.versions.items()
        if (then := recorded.versions.get(name, now)) != now
    ]:
        _log.warning("results may differ from the recorded run's: %s", "; ".join(others))


def _changed_inputs(recorded: list[Input], current: list[Input]) -> Iterator[str]:
    lost = {(each.role, each.name) for each in set(recorded) - set(current)}
    gained = {(each.role, each.name) for each in set(current) - set(recorded)}
    for role, name in sorted(lost | gained):
        change = "is new" if (role, name) not in lost else "is gone"
        yield f"{name} ({role}) {'has changed' if (role, name) in lost & gained else change}"


def _checksum(path: Path, unpack: bool) -> str:
    """Downloads are packed by us, and versions of zlib pack differently."""
    try:
        with gzip.open(path) if unpack else path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from error
