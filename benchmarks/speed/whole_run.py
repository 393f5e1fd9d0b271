"""The whole default run on the E. coli panel, beside DIAMOND's orthologs alone."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean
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

    def run_on(cores: int) -> Turn:
        shutil.rmtree(folder, ignore_errors=True)
        return measure(_ours, bench.command(folder, bench.inputs("ecoli"), cores=cores), cores)

    # Runs on two cores come before and after each of the others, which evens out a machine's drift.
    first, one, second = run_on(2), run_on(1), run_on(2)
    results = folder / "results" / "phylogrow" / "genome"
    score = bench.score("genome", "ecoli", results / "sites.bed", results / "candidates.bed")
    quality = f"{score['recovered']} factors recovered"
    genomes = {x.stem: load(Genome, x) for x in sorted((folder / "work" / "genomes").iterdir())}
    reference, others = genomes.pop(REFERENCES["ecoli"]), list(genomes.values())
    peer = measure(_diamond, reference, others) if on_path("diamond") else None
    third = run_on(2)
    beside_peer = replace(third, cpu_seconds=mean((second.cpu_seconds, third.cpu_seconds)))
    print_rows(
        [
            Row(WORK, OURS, beside_peer, quality),
            Row(WORK, "DIAMOND --sensitive", peer, "orthologs only"),
        ]
    )
    print()
    runs = zip((2, 1, 2, 2), (first, one, second, third), strict=True)
    print_table(
        ["cores", "seconds", "CPU-seconds", "cores kept busy"],
        ([n, x.answer, x.cpu_seconds, x.cpu_seconds / x.answer] for n, x in runs),
    )
    print()
    print_table(
        ["one core's seconds over two's", "the same for work with no serial part"],
        [[one.answer / mean((first.answer, second.answer)), _best_gain(reference, others[-1])]],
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
