"""phylogrow on simulated clades: the planted regulons that it finds, and its false findings."""

import argparse
from collections import Counter
from itertools import count, islice

from benchmarks.timing import print_table
from regulonscope.simulate.settings import RegulonSettings, Shape
from tests.methods.phylogrow.searches import agreement, answers_for, described
from tests.worlds import World

GC_CONTENTS = (0.3, 0.5, 0.7)
LOCI = (5, 8, 15)
GENES, GENOMES = 600, 8
FOUND, TRUE = 0.5, 0.25  # the least precision and recall of a find; the least precision of a truth


def report(clades: int = 5, empty_clades: int = 10, first_seed: int = 100) -> None:
    regulons = tuple(RegulonSettings(shape, loci) for shape in Shape for loci in LOCI)
    rows, seeds = [], count(first_seed)  # a seed also sets the planted motifs
    for gc in GC_CONTENTS:
        found, findings, false = Counter(), 0, 0
        for seed in islice(seeds, clades):
            world = World.simulate(seed, GENES, genomes=GENOMES, gc=gc, regulons=regulons)
            motifs = [motif for motif in described(answers_for(world.promoters)) if motif.finding]
            table = [
                [agreement(m, regulon, world) for m in motifs] for regulon in world.clade.regulons
            ]
            for regulon, pairs in zip(world.clade.regulons, table, strict=True):
                found[regulon.shape] += any(min(pair) >= FOUND for pair in pairs)
            findings += len(motifs)
            false += sum(max(p for p, _ in pairs) < TRUE for pairs in zip(*table, strict=True))
        shares = (f"{found[shape]}/{clades * len(LOCI)}" for shape in Shape)
        rows.append([gc, *shares, f"{false}/{findings}"])
    print_table(["GC", *Shape, "false findings"], rows)

    with_findings = 0
    for number in range(empty_clades):
        gc = GC_CONTENTS[number % len(GC_CONTENTS)]
        world = World.simulate(first_seed + number, GENES, genomes=GENOMES, gc=gc)
        with_findings += any(motif.finding for motif in described(answers_for(world.promoters)))
    print(f"\nClades with no regulon that have a finding: {with_findings} of {empty_clades}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clades", type=int, default=5, help="per GC content")
    parser.add_argument("--empty-clades", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=100)
    report(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
