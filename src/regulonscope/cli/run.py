"""`regulonscope run`."""

import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from regulonscope.cli.options import DEFAULT_CONFIG
from regulonscope.cli.progress import progress_bar
from regulonscope.cli.transcript import Transcript
from regulonscope.config.loading import INPUT_KEYS, read_yaml
from regulonscope.core.errors import UserError
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.report.summary import SUMMARY_FILE, closing_words

LOG = Path("logs", "snakemake.log")


def find_configs(given: Sequence[Path] | None, folder: Path, options: Sequence[str]) -> list[Path]:
    found = [path for path in (folder / DEFAULT_CONFIG, DEFAULT_CONFIG) if path.exists()]
    # With no file and no input after --config, the Snakefile would run its example.
    if not (given or found or INPUT_KEYS & {option.partition("=")[0] for option in options}):
        raise UserError(
            f"{DEFAULT_CONFIG}: not found; write one with `regulonscope init`, or give --configfile"
        )
    return list(given or found[:1])


def run(configs: Sequence[Path], folder: Path, options: Sequence[str], verbose: bool) -> int:
    """Run Snakemake with these further options, and return its exit status."""
    for config in configs:
        read_yaml(config)  # under a profile of the user's, Snakemake would end in a traceback
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder}: is a file, but --directory needs a folder")
    command = [sys.executable, "-P", "-m", "snakemake"]
    command += ["--configfile", *map(str, configs)] * bool(configs)
    command += ["--directory", str(folder), "--snakefile", str(WORKFLOW_ROOT / "Snakefile")]
    transcript = Transcript(folder)
    status, interrupted = _follow([*command, *options], folder / LOG, transcript, verbose)
    if interrupted:
        print("Stopped. The same command continues from here.", file=sys.stderr)
        return 128 + interrupted
    if status:
        print(transcript.failure(folder / LOG), file=sys.stderr)
    elif transcript.up_to_date:
        print("Nothing to do: all is up to date.")
        if (folder / SUMMARY_FILE).exists():
            print(f"The last finished run ended with:\n{closing_words(folder)}")
    elif transcript.finished_all:
        print(closing_words(folder))
    elif not (transcript.started or verbose):  # an option such as --unlock, with its own answer
        print(*transcript.lines, sep="\n", file=sys.stderr)
    return status


def _follow(
    command: Sequence[str], log: Path, transcript: Transcript, verbose: bool
) -> tuple[int, int]:
    """The command's exit status, and the signal that interrupted it or 0."""
    interrupted = 0

    def wait_for_snakemake(number: int, _frame: object) -> None:
        nonlocal interrupted
        interrupted = number
        if number == signal.SIGTERM:  # Ctrl-C reaches the whole process group by itself
            process.terminate()

    log.parent.mkdir(parents=True, exist_ok=True)
    with (
        log.open("ab", buffering=0) as log_file,
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as process,
        progress_bar(transcript) as show,
    ):
        signal.signal(signal.SIGINT, wait_for_snakemake)
        signal.signal(signal.SIGTERM, wait_for_snakemake)
        _append(log_file, f"\n$ {shlex.join(command)}\n")
        for line in process.stderr or ():
            _append(log_file, line)
            news = transcript.read(line.rstrip("\n"))
            if verbose:
                show(line.rstrip("\n"))
            elif news:
                show(news)
    return process.returncode, interrupted


def _append(log_file: BinaryIO, text: str) -> None:
    with suppress(OSError):  # a full disk is for Snakemake to meet, and to clear up after
        log_file.write(text.encode(errors="replace"))
