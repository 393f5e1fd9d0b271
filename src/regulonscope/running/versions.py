"""The versions of what a run's results depend on. The Snakefile imports this: no NumPy."""

import hashlib
import platform
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from importlib.resources import files
from pathlib import Path

# The libraries that read inputs, compute or write results. Snakemake and the like only move them.
LIBRARIES = (
    "biopython",
    "jinja2",
    "llvmlite",
    "markov-clustering",
    "numba",
    "numpy",
    "openpyxl",
    "pyjaspar",
    "pyrodigal",
    "scipy",
)
_SOURCE_SUFFIXES = (".py", ".html", ".js", ".css", ".json")


@cache
def library_versions() -> dict[str, str]:
    return {name: _version_of(name) for name in LIBRARIES}


def all_versions() -> dict[str, str]:
    """Ours carries a digest of the code, as a clone changes between releases."""
    return {
        "regulonscope": f"{_version_of('regulonscope')}+{_code_digest()}",
        "python": platform.python_version(),
        "snakemake": _version_of("snakemake"),
        **library_versions(),
    }


def _version_of(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:  # under `--sdm conda`, each side lacks some
        return "unknown"


def _code_digest() -> str:
    package = Path(str(files("regulonscope")))
    sources = (path for path in package.rglob("*") if path.suffix in _SOURCE_SUFFIXES)
    ours = sorted(path for path in sources if path.relative_to(package).parts[0] != "bundled")
    return hashlib.sha256(b"".join(path.read_bytes() for path in ours)).hexdigest()[:12]
