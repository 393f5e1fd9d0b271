"""500 gene lists beside 50, on the E. coli genomes."""

import shutil
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.runs import PROGRAM, REFERENCES, Bench, print_usage
from benchmarks.timing import print_table, run_timed
from regulonscope.core.files import write_text
from regulonscope.core.seeds import generator
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.regulons.validation.groups import read_groups

COUNTS = (50, 500)

# As from RNA-seq: some of the targets of up to three regulators, among genes that chance lists.
_USUAL_GENES, _SPREAD, _FEWEST, _MOST = 50, 0.7, 15, 300
_MOST_REGULATORS = 3
_LEAST_TARGETS = 5  # of a regulator
_TRUE_SHARES = (0.2, 0.7)


def report(bench: Bench, counts: Sequence[int] = COUNTS) -> None:
    """Each run starts where all that no list bears on is done, so it shows what the lists cost."""
    lines = list(_gmt_lines(bench, max(counts) + 1))
    gene_sets = bench.runs / "many_lists.gmt"
    write_text(gene_sets, lines[-1])
    start = bench.run("many_lists_1", "ecoli", gene_sets=gene_sets)
    rows = []
    for count in counts:
        folder = bench.runs / f"many_lists_{count}"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(start, folder)
        write_text(gene_sets, "".join(lines[:count]))
        rows.append([count, "a dry run", *_timed_run(folder, "--dry-run")])
        rows.append([count, "the run", *_timed_run(folder, "--cores", bench.cores)])
        print(f"{count} lists:\n")
        print_usage(folder, "phylogrow")
        print(f"\nresults/ holds {_megabytes(folder / 'results'):,} MB,", end=" ")
        print(f"and work/ {_megabytes(folder / 'work'):,} MB.\n")
        rows.append([count, "again, with nothing to do", *_timed_run(folder)])
        write_text(gene_sets, "".join([lines[count], *lines[:count]]))
        rows.append([count, "with a list added", *_timed_run(folder, "--cores", bench.cores)])
    print_table(["lists", "command", "CPU-seconds", "seconds"], rows)


def _gmt_lines(bench: Bench, count: int) -> Iterator[str]:
    genomes = bench.prepared("ecoli") / "work" / "genomes"
    reference = load(Genome, genomes / f"{REFERENCES['ecoli']}.npz")
    known = read_groups(bench.shared / "data" / "ecoli" / "regulons.tsv", reference)
    regulators = np.flatnonzero(np.bincount(known.group) >= _LEAST_TARGETS)
    for name in (f"list_{number}" for number in range(1, count + 1)):
        rng = generator(1, "many lists", name)
        size = int(np.clip(rng.lognormal(np.log(_USUAL_GENES), _SPREAD), _FEWEST, _MOST))
        acting = rng.choice(regulators, rng.integers(_MOST_REGULATORS + 1))
        targets = rng.permutation(np.unique(known.gene[np.isin(known.group, acting)]))
        targets = targets[: round(size * rng.uniform(*_TRUE_SHARES))]
        noise = rng.permutation(len(reference.genes))[: size - len(targets)]
        yield "\t".join([name, "-", *reference.genes.id[np.union1d(targets, noise)]]) + "\n"


def _timed_run(folder: Path, *options: str) -> tuple[float, float]:
    started = time.perf_counter()
    _, cpu_seconds = run_timed([PROGRAM, "run", "--directory", folder, *options])
    return cpu_seconds, time.perf_counter() - started


def _megabytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*")) // 10**6
