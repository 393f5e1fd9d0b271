"""The whole default run on the E. coli panel, beside DIAMOND's orthologs alone."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.runs import REFERENCES, Bench, print_usage
from benchmarks.speed.measuring import OURS, Row, Turn, measure, on_path, print_rows, program
from benchmarks.speed.protein_search import diamond_pairs, write_proteins
from benchmarks.timing import print_table, run_timed
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.search import find_orthologs

WORK = "14 genomes"


def report(bench: Bench) -> None:
    run_timed(bench.example_command(bench.runs / "example"))  # compiles the kernels
    folder = bench.runs / "whole_run"

    runs: list[tuple[int, Turn]] = []

    def run_on(*counts: int) -> None:
        for cores in counts:
            shutil.rmtree(folder, ignore_errors=True)
            command = bench.command(folder, bench.inputs("ecoli"), cores=cores)
            runs.append((cores, measure(_ours, command, cores)))

    # A shared machine's speed drifts, so the runs alternate on both sides of DIAMOND's.
    run_on(2, 1, 2)
    results = folder / "results" / "phylogrow" / "genome"
    score = bench.score("genome", "ecoli", results / "sites.bed", results / "candidates.bed")
    quality = f"{score['recovered']} factors recovered"
    genomes = {x.stem: load(Genome, x) for x in sorted((folder / "work" / "genomes").iterdir())}
    reference, others = genomes.pop(REFERENCES["ecoli"]), list(genomes.values())
    peer = measure(_diamond, reference, others) if on_path("diamond") else None
    run_on(1, 2, 1)
    cpu_seconds = median(turn.cpu_seconds for _, turn in runs)
    print_rows(
        [
            Row(WORK, OURS, replace(runs[-1][1], cpu_seconds=cpu_seconds), quality),
            Row(WORK, "DIAMOND --sensitive", peer, "orthologs only"),
        ]
    )
    print()
    print_table(
        ["cores", "seconds", "CPU-seconds", "cores kept busy"],
        ([n, x.answer, x.cpu_seconds, x.cpu_seconds / x.answer] for n, x in runs),
    )
    print()
    one, two = (median(turn.answer for n, turn in runs if n == cores) for cores in (1, 2))
    print_table(
        ["one core's median over two's", "the same for work with no serial part"],
        [[one / two, _best_gain(reference, others[-1])]],
    )
    print()
    print_usage(folder, "phylogrow")


def _ours(command, cores: int):
    """Snakemake's own process must share those cores too."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    return partial(_wall_seconds, partial(program, command))


def _diamond(reference: Genome, others: list[Genome]):
    folder = TemporaryDirectory()
    first, *rest = (write_proteins(x, Path(folder.name)) for x in (reference, *others))

    def search() -> None:
        with folder:
            diamond_pairs(first, rest, ["--sensitive"])

    return search


def _best_gain(reference: Genome, other: Genome, searches: int = 8) -> float:
    """Two of a cloud machine's cores are often two threads of one, and then give well under 2."""

    def search_on(threads: int) -> None:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(find_orthologs, [reference] * searches, [other] * searches))

    find_orthologs(reference, other)
    return _wall_seconds(partial(search_on, 1)) / _wall_seconds(partial(search_on, 2))


def _wall_seconds(call) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
