"""Keeping each search's answer, so that a new gene list does not repeat the others' searches.

Snakemake redoes a whole batch when one list changes, and a job per list would mostly be start-up.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path

import numpy as np

from regulonscope.core.storage import load, save
from regulonscope.motifs.discovery import Discovery
from regulonscope.promoters.selection import Selection


@dataclass(frozen=True)
class _Answer:
    question: str  # a digest of all that it depends on
    discovery: Discovery


def remembered(
    search: Callable[[Sequence[Selection]], Iterable[Discovery]],
    selections: Sequence[Selection],
    folder: Path,
    circumstances: str,
) -> tuple[Discovery, ...]:
    """What `search` gives for these selections. It is called only with those that are new.

    `circumstances` must change with anything else that bears on an answer: files, settings, code.
    """
    asked = [
        (selection, folder / f"{selection.gene_set.folder}.npz", _digest(circumstances, selection))
        for selection in selections
    ]
    known = {path: kept for _, path, question in asked if (kept := _kept(path, question))}
    new = [(each, path, question) for each, path, question in asked if path not in known]
    answers = search([selection for selection, _, _ in new]) if new else ()
    for (_, path, question), discovery in zip(new, answers, strict=True):
        save(_Answer(question, discovery), path)
        known[path] = discovery
    return tuple(known[path] for _, path, _ in asked)


def _kept(path: Path, question: str) -> Discovery | None:
    if not path.exists():
        return None
    try:
        answer = load(_Answer, path)
    except (KeyError, TypeError):  # saved by a version whose classes had other fields
        return None
    return answer.discovery if answer.question == question else None


def _digest(*values: object) -> str:
    return hashlib.sha256("\0".join(_texts(values)).encode()).hexdigest()


def _texts(value: object) -> Iterator[str]:
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        yield str(len(value))
        for item in value:
            yield from _texts(item)
    else:
        yield repr(value.tolist() if isinstance(value, np.ndarray) else value)
