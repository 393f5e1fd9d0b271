"""Keeping each set's answers, so that a new gene list does not repeat the others' work.

Snakemake redoes a whole batch when one list changes, and a job per list would mostly be start-up.
`circumstances` must change with anything else that bears on an answer: files, settings, code.
"""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from regulonscope.core.files import replacing
from regulonscope.core.storage import load, save
from regulonscope.motifs.discovery import Discovery
from regulonscope.promoters.selection import Selection

Answer = TypeVar("Answer")


def remembered(
    search: Callable[[Sequence[Selection]], Iterable[Discovery]],
    selections: Sequence[Selection],
    folder: Path,
    circumstances: str,
) -> tuple[Discovery, ...]:
    """What `search` gives for these selections. It is called only with those that are new."""
    paths = [_place(folder / each.gene_set.folder, circumstances, each) for each in selections]
    new = {path: each for path, each in zip(paths, selections, strict=True) if not path.exists()}
    found = {}
    for path, discovery in zip(new, search(list(new.values())) if new else (), strict=True):
        _forget(path.parent)
        save(discovery, path)
        found[path] = discovery
    return tuple(found.get(path) or load(Discovery, path) for path in paths)


def remembered_with_files(
    kind: type[Answer],
    write: Callable[[], Answer],
    files: Sequence[Path],
    folder: Path,
    circumstances: object,
) -> Answer:
    """What `write` returns, and the `files` that it writes, which Snakemake has just deleted."""
    path = _place(folder, circumstances)
    archive = path.with_suffix(".zip")
    if path.exists() and archive.exists():
        with ZipFile(archive) as packed:
            for file in files:
                with replacing(file) as scratch:
                    scratch.write_bytes(packed.read(file.name))
        return load(kind, path)
    answer = write()
    _forget(folder)
    with replacing(archive) as scratch, ZipFile(scratch, "w", ZIP_DEFLATED, compresslevel=1) as to:
        for file in files:
            to.write(file, file.name)
    save(answer, path)
    return answer


def _place(folder: Path, *grounds: object) -> Path:
    """Named by all that an answer depends on, so that a stale one is never found."""
    return folder / f"{hashlib.sha256(b''.join(_parts(grounds))).hexdigest()}.npz"


def _forget(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


def _parts(value: object) -> Iterator[bytes]:
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        yield f"({len(value)}".encode()
        for item in value:
            yield from _parts(item)
    elif isinstance(value, np.ndarray):
        yield f"[{value.dtype}{value.shape}".encode() + value.tobytes()
    else:
        yield f"{value!r},".encode()
