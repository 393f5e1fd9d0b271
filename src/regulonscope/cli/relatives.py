"""`regulonscope relatives`."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from regulonscope.cli.columns import print_columns
from regulonscope.config.ncbi import NcbiSettings
from regulonscope.core.accessions import is_accession
from regulonscope.core.errors import UserError
from regulonscope.core.files import safe_name, write_text
from regulonscope.core.phrases import counted
from regulonscope.core.steps import WARNING
from regulonscope.genomes.ncbi.taxa import assemblies_of
from regulonscope.genomes.sources import GenomeSource, find_reference, find_sources
from regulonscope.panel.advice import spread_cautions
from regulonscope.panel.candidates import Candidates
from regulonscope.panel.choosing import Verdict, choose_relatives
from regulonscope.panel.reading import sketch_of
from regulonscope.panel.sheet import sheet_name, sheet_text
from regulonscope.panel.shortlist import explore, is_good

DOWNLOADS_PER_RELATIVE = 4
_MOST_LISTED = 10  # of those left out; the sheet has all


def relatives(
    reference: Sequence[str],
    genomes: Sequence[str],
    taxa: Sequence[str],
    count: int,
    output: Path,
    datasets_url: str | None,
    cores: int | None,
) -> None:
    if not (genomes or taxa):
        raise UserError("say where to look: --genomes FOLDER, or --taxon NAME")
    if output.exists():
        raise UserError(f"{output}: exists already; choose another name with --output")
    ncbi = _ncbi_settings(datasets_url)
    local = find_sources(list(map(_entry, genomes)))
    source = _find_reference(reference, local)
    pool = Candidates(sketch_of(source, ncbi), ncbi, cores)
    pool.read([each for each in local if not _same_name(each.name, source.name)])
    if taxa:
        found = {each.accession: each for taxon in taxa for each in assemblies_of(taxon, ncbi)}
        good = list(filter(is_good, found.values()))
        budget = DOWNLOADS_PER_RELATIVE * count
        print(
            f"NCBI has {len(found)} reference genomes there, {len(good)} of good quality. "
            f"Trying {min(budget, len(good))}."
        )
        explore(good, budget, pool.download)

    verdicts = choose_relatives(pool.reference, pool.sketches, count)
    _print_verdicts(verdicts, pool.unusable)
    chosen = sum(verdict.chosen for verdict in verdicts)
    if not chosen:
        raise UserError(
            f"no genome is a useful relative of {source.name}; look among the other species of "
            "its family or order"
        )
    write_text(output, sheet_text(source, pool.sources, verdicts, pool.unusable, output.parent))
    for caution in spread_cautions([each.comparison.distance for each in verdicts if each.useful]):
        print(WARNING + caution)
    command = ["init", "--genomes", str(output), "--reference", sheet_name(source.name)]
    print(f"\nWrote {output}, with the reference and {counted(chosen, 'relative')}. Next:")
    print(f"  regulonscope {shlex.join(command)} --gene-sets YOUR_LIST")


def _same_name(first: str, second: str) -> bool:
    return safe_name(first).lower() == safe_name(second).lower()


def _entry(typed: str) -> str:
    return typed if is_accession(typed) else str(Path(typed).absolute())


def _find_reference(typed: Sequence[str], local: Sequence[GenomeSource]) -> GenomeSource:
    """One of the `local` genomes by its name, or else files or an accession of its own."""
    first = typed[0]
    is_location = is_accession(first) or Path(first).exists() or len(Path(first).parts) > 1
    if local and len(typed) == 1 and not is_location:
        return find_reference(local, first)
    source, *others = find_sources(list(map(_entry, typed)))
    if others:
        raise UserError(
            f"--reference: holds {len(others) + 1} genomes, such as {source.name} and "
            f"{others[0].name}; give one"
        )
    return source


def _ncbi_settings(datasets_url: str | None) -> NcbiSettings:
    try:
        return NcbiSettings(datasets_url=datasets_url) if datasets_url else NcbiSettings()
    except ValidationError as error:
        raise UserError("--datasets-url: not an http or https address") from error


def _print_verdicts(verdicts: Sequence[Verdict], unusable: dict[str, str]) -> None:
    rows = [
        (
            verdict.sketch.name,
            verdict.comparison.distance,
            f"{verdict.comparison.identity:.0%}",
            f"{verdict.comparison.sites_kept:.0%}",
            verdict.reason,
        )
        for verdict in verdicts
        if verdict.chosen
    ]
    if rows:
        print_columns(("chosen", "distance", "protein identity", "sites kept", "why"), rows)
    left_out = unusable | {each.sketch.name: each.reason for each in verdicts if not each.chosen}
    for name, reason in list(left_out.items())[:_MOST_LISTED]:
        print(f"left out: {name}: {reason}")
    if len(left_out) > _MOST_LISTED:
        print(f"left out: {len(left_out) - _MOST_LISTED} more")
