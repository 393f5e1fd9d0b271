"""140 genomes: each of the E. coli panel's, and nine descendants of it."""

import numpy as np

from benchmarks.runs import Bench, print_usage
from benchmarks.speed.derived_genomes import descendant, write_as_one
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome

DESCENDANTS = 9


def report(bench: Bench) -> None:
    random, derived = np.random.default_rng(1), bench.runs / "descendants"
    for path in sorted((bench.prepared("ecoli") / "work" / "genomes").iterdir()):
        genome = load(Genome, path)
        for number in range(DESCENDANTS):
            write_as_one([descendant(genome, random)], derived / f"{genome.name}_{number}.gff")
    inputs = bench.inputs("ecoli")
    run = bench.run_anew("many_genomes", inputs | {"genomes": [inputs["genomes"], derived]})
    print_usage(run, "phylogrow")
    results = run / "results" / "phylogrow" / "genome"
    score = bench.score("genome", "ecoli", results / "sites.bed", results / "candidates.bed")
    print(f"\n{score['recovered']} factors recovered")
