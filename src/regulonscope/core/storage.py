"""Frozen dataclasses as `.npz` files, which hold data only and never code.

A field is an array, a str, int, float or bool, such a dataclass or named tuple, or
a `tuple[X, ...]` of them.
"""

import json
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from regulonscope.core.files import replacing

Record = TypeVar("Record")


def save(record: object, path: Path | str) -> None:
    # One pool per dtype keeps a record of thousands of small arrays quick to store and load.
    pools: dict[str, list[np.ndarray]] = {}
    sizes: dict[str, int] = {}

    def describe(value: Any) -> Any:
        if is_dataclass(value):
            return {field.name: describe(getattr(value, field.name)) for field in fields(value)}
        if isinstance(value, tuple):
            return [describe(item) for item in value]
        if isinstance(value, np.ndarray):
            pool = value.dtype.name
            start = sizes.get(pool, 0)
            sizes[pool] = start + value.size
            pools.setdefault(pool, []).append(value.ravel())
            return {"pool": pool, "start": start, "stop": sizes[pool], "shape": value.shape}
        return value.item() if isinstance(value, np.generic) else value

    layout = np.frombuffer(json.dumps(describe(record)).encode(), np.uint8)
    arrays: dict[str, Any] = {name: np.concatenate(parts) for name, parts in pools.items()}
    with replacing(Path(path)) as scratch, scratch.open("wb") as stream:
        np.savez(stream, layout=layout, **arrays)


def load(kind: type[Record], path: Path | str) -> Record:
    with np.load(path, allow_pickle=False) as archive:
        pools = dict(archive)
    hints = cache(get_type_hints)

    def build(hint: Any, entry: Any) -> Any:
        if isinstance(hint, type) and is_dataclass(hint):
            return hint(**{name: build(hints(hint)[name], part) for name, part in entry.items()})
        if hasattr(hint, "_fields"):
            return hint(*map(build, hints(hint).values(), entry))
        if get_origin(hint) is tuple:
            return tuple(build(get_args(hint)[0], item) for item in entry)
        if isinstance(entry, dict):
            return pools[entry["pool"]][entry["start"] : entry["stop"]].reshape(entry["shape"])
        return entry

    return cast(Record, build(kind, json.loads(pools["layout"].tobytes())))
