"""Limits on inputs. They lie well above real use, and make a wrong file fail at once."""

from pathlib import Path
from typing import TextIO

from regulonscope.core.errors import UserError
from regulonscope.core.files import open_text

_CHARACTERS_PER_MEGABYTE = 10**6


def read_text(path: Path, max_megabytes: int) -> str:
    with open_text(path) as stream:
        return read_stream(stream, path, max_megabytes)


def read_stream(stream: TextIO, path: Path, max_megabytes: int) -> str:
    """The whole text. No more than the limit is ever unpacked."""
    most = max_megabytes * _CHARACTERS_PER_MEGABYTE
    text = stream.read(most + 1)
    if len(text) > most:
        raise UserError(f"{path}: its text is larger than the limit of {max_megabytes} MB")
    if "\0" in text:  # as in UTF-16 with no byte-order mark, or after a copy that failed
        raise UserError(f"{path}: not UTF-8 text; save it as plain text in UTF-8")
    return text


def check_count(count: int, most: int, things: str, source: Path | str) -> None:
    if count > most:
        raise UserError(f"{source}: more than the limit of {most:,} {things}")
