"""The files that a run reads. The Snakefile imports this: no NumPy."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from regulonscope.config.schema import Config
from regulonscope.config.section import HOLDS_PATHS, Section
from regulonscope.genomes.sources import GenomeSource


def input_files(config: Config, sources: Iterable[GenomeSource]) -> dict[str, list[Path]]:
    """By their role: a config key, or a genome, whatever folder or sample sheet led to it."""
    genomes = {f"genome {source.name}": list(source.files) for source in sources if source.files}
    listed = {Path(entry) for entry in config.genome_entries}
    others = {
        # The loader makes every path absolute, so the rest are names, such as JASPAR's.
        key: [path for path in paths if path.is_absolute() and path not in listed]
        for key, paths in _paths_in(config)
        if not key.startswith("ncbi.") and key != "genomes"
    }
    return genomes | {key: paths for key, paths in others.items() if paths}


def _paths_in(section: Section, prefix: str = "") -> Iterator[tuple[str, list[Path]]]:
    for key, field in type(section).model_fields.items():
        value = getattr(section, key)
        if isinstance(value, Section):
            yield from _paths_in(value, f"{prefix}{key}.")
        elif value and HOLDS_PATHS in field.metadata:
            yield prefix + key, list(map(Path, value if isinstance(value, list) else [value]))
