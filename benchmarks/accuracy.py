"""Every accuracy figure, measured by running the workflow on real genomes."""

import argparse
import subprocess
import sys
from collections.abc import Callable

from benchmarks import (
    accessory,
    blocksampler_paper,
    operons,
    phyloclus_paper,
    phylogrow,
    phylogrow_local,
    phylogrow_parts,
    phylogrow_simulated,
    regulators,
    standard_cases,
    targets,
)
from benchmarks.runs import Bench, bench_from_arguments, heading


def phylogrow_genomes(bench: Bench) -> None:
    for clade in ("ecoli", "bsubtilis"):
        run = phylogrow.whole_genome(bench, clade)
        targets.report(bench, clade, run, phylogrow.results_of(run))


def phylogrow_lists(bench: Bench) -> None:
    phylogrow.gene_lists(bench, bench.run("phylogrow_ecoli", "ecoli", method="phylogrow"))


def candidate_regulators(bench: Bench) -> None:
    runs = {x: bench.run(f"phylogrow_{x}", x, method="phylogrow") for x in regulators.SPECIES}
    regulators.report(bench, runs)


def accessory_groups(bench: Bench) -> None:
    accessory.report(bench.run("phylogrow_ecoli", "ecoli", method="phylogrow"))


def local_regulators(bench: Bench) -> None:
    for clade in ("ecoli", "bsubtilis"):
        phylogrow_local.report(bench, clade)


def simulated(bench: Bench) -> None:
    heading("phylogrow: simulated clades")
    phylogrow_simulated.report()


def streme(bench: Bench) -> None:
    phylogrow.beside_streme(bench.run("phylogrow_ecoli", "ecoli", method="phylogrow"))


def blocksampler(bench: Bench) -> None:
    run = standard_cases.gene_lists(bench, "blocksampler", "paper")
    heading("blocksampler: the evaluation of Monsieurs et al.")
    blocksampler_paper.report(bench.shared, run)
    standard_cases.real_cases(bench, "blocksampler")
    standard_cases.whole_genome(bench, "blocksampler", "ecoli")


def phyloclus(bench: Bench) -> None:
    phyloclus_paper.defaults(bench)
    standard_cases.whole_genome(bench, "phyloclus", "ecoli")
    for lists in ("paper", "random"):
        standard_cases.gene_lists(bench, "phyloclus", lists)


def jensen2005(bench: Bench) -> None:
    phyloclus_paper.paper(bench)


def pairs(bench: Bench) -> None:
    subprocess.run([sys.executable, "-m", "benchmarks.pairs", bench.shared], check=True)


PARTS: dict[str, Callable[[Bench], None]] = {
    "phylogrow": phylogrow_genomes,
    "lists": phylogrow_lists,
    "variants": phylogrow.variants,
    "gff": phylogrow.reference_as_gff,
    "parts": phylogrow_parts.report,
    "regulators": candidate_regulators,
    "accessory": accessory_groups,
    "local": local_regulators,
    "simulated": simulated,
    "streme": streme,
    "operons": operons.report,
    "blocksampler": blocksampler,
    "phyloclus": phyloclus,
    "jensen2005": jensen2005,
    "pairs": pairs,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    bench, options = bench_from_arguments(parser)
    for part in options.only:
        PARTS[part](bench)


if __name__ == "__main__":
    main()
