"""Digests of source code, so that cached kernels and finished steps go stale with it."""

import ast
import hashlib
import re
from functools import cache
from pathlib import Path

_LIBRARY = Path(__file__).parent.parent
_FIRST_DEFINITION = re.compile(rb"\n\n\n(?=def |class |@)")


@cache
def source_digest(source: Path) -> str:
    """A digest of a Python file and of every library module that it imports, at any depth."""
    reached, pending = set(), [source]
    while pending:
        path = pending.pop()
        if path not in reached:
            reached.add(path)
            pending.extend(_imported_files(path))
    digests = sorted(hashlib.sha256(path.read_bytes()).digest() for path in reached)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


@cache
def _imported_files(source: Path) -> list[Path]:
    names: list[str] = []
    # Imports stand before the first definition, and parsing the rest would slow every job's start.
    for node in ast.parse(_FIRST_DEFINITION.split(source.read_bytes(), maxsplit=1)[0]).body:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    ours = (name.split(".")[1:] for name in names if name.startswith(f"{_LIBRARY.name}."))
    candidates = (_LIBRARY.joinpath(*parts).with_suffix(".py") for parts in ours)
    return [path for path in candidates if path.is_file()]
