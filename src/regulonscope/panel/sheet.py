"""The sample sheet of a chosen panel."""

import csv
import io
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from regulonscope.core.files import safe_name
from regulonscope.genomes.sources import GenomeSource
from regulonscope.panel.choosing import Verdict

_COLUMNS = ("name", "location", "distance", "protein_identity", "sites_kept", "contigs", "reason")


def sheet_name(name: str) -> str:
    """One that neither a spreadsheet takes for a formula, nor a reader for a comment."""
    return name if name[0].isalnum() else f"_{safe_name(name)[1:]}"


def sheet_text(
    reference: GenomeSource,
    sources: Mapping[str, GenomeSource],
    verdicts: Sequence[Verdict],
    unusable: Mapping[str, str],
    folder: Path,
) -> str:
    """For a sheet in this folder. Genomes that were left out are rows turned into comments."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows(_rows(reference, folder, ["", "", "", "", "the reference"]))
    for verdict in verdicts:
        comparison = verdict.comparison
        facts = [comparison.distance, f"{comparison.identity:.2f}", f"{comparison.sites_kept:.2f}"]
        facts += [str(verdict.sketch.contigs), verdict.reason]
        writer.writerows(_rows(sources[verdict.sketch.name], folder, facts, verdict.chosen))
    for name, reason in unusable.items():
        writer.writerows(
            _rows(sources[name], folder, ["", "", "", "", f"unusable: {reason}"], False)
        )
    return text.getvalue()


def _rows(
    source: GenomeSource, folder: Path, facts: list[str], chosen: bool = True
) -> Iterator[list[str]]:
    name = sheet_name(source.name) if chosen else f"#{sheet_name(source.name)}"
    for location in (*(_seen_from(folder, path) for path in source.files), *source.accessions):
        yield [name, location, *facts]


def _seen_from(folder: Path, path: Path) -> str:
    """Relative where the two would be moved together, and else absolute."""
    folder, path = folder.resolve(), path.parent.resolve() / path.name
    if not path.is_relative_to(folder.parent) or folder.parent == Path(folder.anchor):
        return str(path)
    relative = os.path.relpath(path, folder)
    return relative if relative[0].isalnum() or relative[0] == "." else f"./{relative}"
