"""Each stage beside its peers, in one run; what users wait for; and large inputs."""

import argparse
import importlib

from benchmarks.runs import Bench, bench_from_arguments, heading
from benchmarks.speed.measuring import print_rows

# Modules of this package. Each has `compare(bench)`, which yields Rows.
STAGES = ["orthologs", "blocksampler", "phyloclus", "alignment", "screening", "pairs"]
# These have `report(bench)`, which prints. The large inputs take an hour, so they must be named.
REPORTS = ["whole_run", "waits"]
LARGE = ["many_genomes", "long_reference", "many_lists", "many_promoters"]


def run(part: str, bench: Bench) -> None:
    module = importlib.import_module(f"benchmarks.speed.{part}")
    heading(module.__doc__.splitlines()[0].rstrip("."))
    if part in STAGES:
        print_rows(module.compare(bench))
    else:
        module.report(bench)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.speed", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=STAGES + REPORTS + LARGE, default=STAGES + REPORTS
    )
    bench, options = bench_from_arguments(parser)
    for part in options.only:
        run(part, bench)


if __name__ == "__main__":
    main()
