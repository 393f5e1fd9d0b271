"""The settings that a report shows. The Snakefile imports this: no NumPy."""

from pathlib import Path
from typing import Any

from regulonscope.config.schema import Config

# Those that bear on the results, whatever the method.
_SHARED = {
    "method",
    "seed",
    "genetic_code",
    "ortholog_evalue",
    "permute_orthologs",
    "promoters",
    "orthologs",
    "operons",
    "known_motifs",
    "regions",
    "screening",
}


def shown_settings(config: Config) -> dict[str, Any]:
    values: dict[str, Any] = without_folders(config.model_dump(include={*_SHARED, config.method}))
    return values


def without_folders(value: Any) -> Any:
    """With files by their names alone, a report is the same wherever its inputs lie."""
    if isinstance(value, dict):
        return {key: without_folders(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [without_folders(each) for each in value]
    return value.name if isinstance(value, Path) else value
