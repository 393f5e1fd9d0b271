"""Frozen dataclasses as `.npz` files, which hold data only and never code.

A field is an array, a str, int, float or bool, such a dataclass or named tuple, or
a `tuple[X, ...]` of them.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints
from zipfile import ZipFile

import numpy as np
from numpy.lib.format import write_array_header_1_0

from regulonscope.core.files import replacing

Record = TypeVar("Record")

_LAYOUT = "layout"  # JSON: the record, with each array's place in its pool


@dataclass
class _Pool:
    """The arrays of one dtype. Stored as one, thousands of small arrays are quick to load."""

    parts: list[np.ndarray] = field(default_factory=list)
    size: int = 0


def save(record: object, path: Path | str) -> None:
    pools = defaultdict[str, _Pool](_Pool)
    layout = np.frombuffer(json.dumps(_describe(record, pools)).encode(), np.uint8)
    pools[_LAYOUT] = _Pool([layout], layout.size)
    with replacing(Path(path)) as scratch, ZipFile(scratch, "w") as archive:
        for name, pool in pools.items():
            # Part by part, as np.savez would need a joined copy of them all.
            with archive.open(f"{name}.npy", "w", force_zip64=True) as stream:
                kind = pool.parts[0].dtype.str
                header = {"descr": kind, "fortran_order": False, "shape": (pool.size,)}
                write_array_header_1_0(stream, header)
                for part in pool.parts:
                    stream.write(part.ravel().view(np.uint8).data)


def load(kind: type[Record], path: Path | str) -> Record:
    with np.load(path, allow_pickle=False) as archive:
        pools = dict(archive)
    return cast(Record, _build(kind, json.loads(pools[_LAYOUT].tobytes()), pools))


def _describe(value: Any, pools: defaultdict[str, _Pool]) -> Any:
    if is_dataclass(value):
        return {each.name: _describe(getattr(value, each.name), pools) for each in fields(value)}
    if isinstance(value, tuple):
        return [_describe(item, pools) for item in value]
    if isinstance(value, np.ndarray):
        name = value.dtype.name
        start = pools[name].size
        pools[name].parts.append(value)
        pools[name].size += value.size
        return {"pool": name, "start": start, "stop": start + value.size, "shape": value.shape}
    return value.item() if isinstance(value, np.generic) else value


def _build(hint: Any, entry: Any, pools: dict[str, np.ndarray]) -> Any:
    if isinstance(hint, type) and is_dataclass(hint):
        hints = _hints_of(hint)
        return hint(**{name: _build(hints[name], part, pools) for name, part in entry.items()})
    if hasattr(hint, "_fields"):
        parts = zip(_hints_of(hint).values(), entry, strict=False)
        return hint(*(_build(kind, part, pools) for kind, part in parts))
    if get_origin(hint) is tuple:
        return tuple(_build(get_args(hint)[0], item, pools) for item in entry)
    if isinstance(entry, dict):
        return pools[entry["pool"]][entry["start"] : entry["stop"]].reshape(entry["shape"])
    return entry


_hints_of = cache(get_type_hints)
