"""Each stage beside its peers, in one run; what users wait for; and large inputs."""

import argparse
import importlib
from collections.abc import Iterable

from benchmarks.runs import Bench, bench_from_arguments, heading
from benchmarks.speed.measuring import Row
from benchmarks.timing import print_table

# Modules of this package. Each has `compare(bench)`, which yields Rows.
STAGES = ["orthologs", "blocksampler", "phyloclus", "alignment", "screening", "pairs", "whole_run"]
# These have `report(bench)`, which prints. The large inputs take an hour, so they must be named.
REPORTS = ["cores", "waits"]
LARGE = ["many_genomes", "long_reference", "many_lists", "many_promoters"]


def print_rows(rows: Iterable[Row]) -> None:
    ours: dict[str, float] = {}
    lines = []
    for row in rows:
        if row.turn is None:
            lines.append([row.work, row.tool, None, None, None, None])
            continue
        seconds = row.turn.cpu_seconds
        ratio = seconds / ours.setdefault(row.work, seconds)
        lines.append([row.work, row.tool, seconds, ratio, row.turn.peak_mb, row.quality])
    print_table(["work", "tool", "CPU-seconds", "times ours", "peak MB", "answer"], lines)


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
