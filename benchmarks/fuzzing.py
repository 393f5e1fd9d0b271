"""Coverage-guided fuzzing of each parser: any input is read, or refused in one line.

    pip install atheris
    python -m benchmarks.fuzzing gff --seconds 600

The first inputs are the tests' samples. One input for each distinct failure is kept in `--folder`,
and so is the corpus, from which a later run goes on.
"""

import argparse
import gc
import logging
import os
import re
import sys
import time
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from types import FunctionType

import atheris

from benchmarks.fuzz_targets import TARGETS
from regulonscope.core.errors import UserError

# The modules whose branches guide the search.
PARSERS = re.compile(
    r"Bio\.GenBank|Bio\.motifs\.transfac|regulonscope\.(config|core\.(delimited|workbooks)|gene_sets"
    r"|genomes\.(?!.rna)|motifs\.formats|methods\.pairs\.(model|sources)|orthologs\.groups"
    r"|promoters\.(fasta|operon_table|overlaps|ready)|regulons\.validation\.(expression|groups))"
)
LONGEST_INPUT = 4096
MOST_SECONDS = 60  # for one input, which may be the first to need a kernel
MOST_MEGABYTES = 3000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument("--folder", type=Path, default=Path("work", "fuzzing"))
    options = parser.parse_args()
    target, folder = TARGETS[options.target], options.folder.resolve() / options.target
    for name in ("corpus", "scratch"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (folder / "corpus" / f"seed{number}").write_bytes(seed)
    instrument()
    warnings.simplefilter("error")
    logging.disable()
    failures: set[tuple[object, ...]] = set()
    deadline, inputs = time.process_time() + options.seconds, 0

    def try_one(data: bytes) -> None:
        nonlocal inputs
        inputs += 1
        try:
            with suppress(UserError):
                target.read(data, folder / "scratch")
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (type(error), frame.filename, frame.lineno)) not in failures:
                failures.add(place)
                (kept := folder / f"failure{len(failures)}").write_bytes(data)
                print(f"{kept}:\n{traceback.format_exc(-3)}", flush=True)
        if time.process_time() > deadline:
            summary = f"{inputs:,} inputs in {options.seconds:g} s, {len(failures)} failures"
            print(f"{options.target}: {summary}", flush=True)
            os._exit(bool(failures))  # libFuzzer never returns

    limits = {"max_len": LONGEST_INPUT, "timeout": MOST_SECONDS, "rss_limit_mb": MOST_MEGABYTES}
    flags = {**limits, "verbosity": 0, "artifact_prefix": f"{folder}/"}
    arguments = [f"-{name}={value}" for name, value in flags.items()]
    atheris.Setup([sys.argv[0], *arguments, str(folder / "corpus")], try_one)
    atheris.Fuzz()


def instrument() -> None:
    """Only the parsers: numba cannot compile what atheris has instrumented."""
    for found in gc.get_objects():
        if type(found) is FunctionType and PARSERS.match(found.__globals__.get("__name__", "")):
            atheris.instrument_func(found)


if __name__ == "__main__":
    main()
