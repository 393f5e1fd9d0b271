"""`regulonscope init`."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from regulonscope.config.describing import config_template
from regulonscope.config.loading import INPUT_KEYS, load_config
from regulonscope.core.accessions import is_accession
from regulonscope.core.errors import UserError
from regulonscope.core.installation import EXAMPLE_CONFIG


def init(
    file: Path,
    genomes: Sequence[str] | None,
    reference: str | None,
    gene_sets: Sequence[str] | None,
) -> None:
    if file.is_dir():
        raise UserError(
            f"{file}: is a folder; name the file to write, as in {file / 'config.yaml'}"
        )
    if genomes and reference:
        values: dict[str, object] = {"genomes": _seen_from(file, genomes), "reference": reference}
        if gene_sets:
            values["gene_sets"] = _seen_from(file, gene_sets)
        advice = "Next:"
    elif genomes or reference or gene_sets:
        raise UserError("give both --genomes and --reference, or no inputs to get the example's")
    else:
        example = load_config([], {}, Path.cwd(), EXAMPLE_CONFIG)
        values = example.model_dump(mode="json", include=INPUT_KEYS)
        advice = "Put your own genomes, reference and gene_sets in place of the example's, then:"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as stream:
            stream.write(config_template(values))
    except FileExistsError as error:
        raise UserError(f"{error.filename}: exists already; choose another name") from error
    print(f"Wrote {file}. {advice}")
    for command in ("check", "run"):
        print(f"  regulonscope {command} --configfile {shlex.quote(str(file))}")


def _seen_from(config: Path, entries: Sequence[str]) -> list[str]:
    """Paths as typed here, made relative to the config that will hold them."""
    return [
        entry
        if is_accession(entry) or entry.startswith(("/", "~"))
        else os.path.relpath(entry, config.parent.resolve())
        for entry in entries
    ]
