"""The subcommands and their options."""

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from importlib.metadata import version
from pathlib import Path

DEFAULT_CONFIG = Path("config.yaml")

_SNAKEMAKE_OPTIONS = """\
All other options go to Snakemake, such as:
  --cores N                   use N cores instead of all
  --config KEY=VALUE          override a key of the config
  --dry-run                   list the steps without running them
  --workflow-profile slurm    submit the steps to a Slurm cluster
  --unlock                    free a folder that a killed run left locked
"""


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="regulonscope",
        description="Find regulatory DNA motifs, and the genes they control, in related genomes.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=version("regulonscope"))
    commands = top.add_subparsers(dest="command", required=True)
    for name, summary, add_options in (
        ("example", "copy the bundled example's inputs into a new folder", _example),
        ("relatives", "choose genomes at useful distances, and write a sample sheet", _relatives),
        ("init", "write a commented config", _init),
        ("check", "say what a config's inputs hold, and how long its run will take", _check),
        ("run", "run a config; steps that are up to date are not redone", _run),
    ):
        add_options(
            commands.add_parser(
                name,
                help=summary,
                description=f"{summary[0].upper()}{summary[1:]}.",
                formatter_class=RawDescriptionHelpFormatter,
                allow_abbrev=False,
            )
        )
    return top


def _example(command: ArgumentParser) -> None:
    command.add_argument("folder", type=Path)


def _relatives(command: ArgumentParser) -> None:
    command.add_argument(
        "--reference",
        nargs="+",
        required=True,
        metavar="GENOME",
        help="its file, files, folder or accession, or its name among --genomes",
    )
    command.add_argument(
        "--genomes",
        nargs="+",
        default=[],
        metavar="PATH",
        help="choose from a folder, zip, sample sheet, files or accessions",
    )
    command.add_argument(
        "--taxon",
        nargs="+",
        default=[],
        metavar="NAME",
        help="choose from NCBI's reference genomes of these taxa, such as the family or order",
    )
    command.add_argument(
        "--count", type=_positive, default=15, metavar="N", help="at most N (default: %(default)s)"
    )
    command.add_argument(
        "--output",
        "-o",
        type=Path,
        default=Path("genomes.tsv"),
        metavar="FILE",
        help="default: %(default)s",
    )
    command.add_argument("--datasets-url", metavar="URL", help="a mirror of NCBI's Datasets API")
    _add_cores(command)


def _init(command: ArgumentParser) -> None:
    command.epilog = "With no inputs given, the config runs the bundled example."
    command.add_argument(
        "file", nargs="?", type=Path, default=DEFAULT_CONFIG, help="default: %(default)s"
    )
    command.add_argument(
        "--genomes", nargs="+", metavar="PATH", help="a folder, sample sheet, files or accessions"
    )
    command.add_argument("--reference", metavar="NAME", help="the genome whose regulons you want")
    command.add_argument(
        "--gene-sets", nargs="+", metavar="FILE", help="gene lists, GMT files or expression tables"
    )


def _check(command: ArgumentParser) -> None:
    _add_config(command)
    command.add_argument(
        "--download", action="store_true", help="fetch the accessions that the cache lacks"
    )
    _add_cores(command)


def _run(command: ArgumentParser) -> None:
    command.epilog = _SNAKEMAKE_OPTIONS
    _add_config(command)
    command.add_argument("--verbose", action="store_true", help="show all that Snakemake prints")


def _add_config(command: ArgumentParser) -> None:
    command.add_argument(
        "--configfile",
        "--configfiles",
        nargs="+",
        action="extend",
        type=Path,
        metavar="FILE",
        help=f"a config or a record (default: {DEFAULT_CONFIG} in the run's folder, or this one)",
    )
    command.add_argument(
        "--directory",
        "-d",
        type=Path,
        default=Path(),
        metavar="FOLDER",
        help="the run's folder, which gets results/ (default: this one)",
    )


def _add_cores(command: ArgumentParser) -> None:
    command.add_argument("--cores", "-c", type=_cores, metavar="N", help="default: all")


def _cores(text: str) -> int | None:
    return None if text == "all" else _positive(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)
