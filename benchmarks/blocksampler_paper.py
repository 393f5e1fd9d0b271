"""The evaluation of Monsieurs et al. 2006, from a finished run of the lists in paper.gmt.

Only the sites that built a motif count, one for each locus. The paper tells a factor's motif by its
distance to the curated matrix, which six flat columns can satisfy. Here it has to hit the factor's
known sites, at two loci and a quarter of its own, as in the scorer.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.described import results_of
from benchmarks.known_sites import KnownSites, matches
from benchmarks.timing import print_table
from regulonscope.core.arrays import Bools, Ints
from regulonscope.core.storage import load
from regulonscope.motifs.discovery import FoundMotif
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.letters import contig_starts, in_reference
from regulonscope.regulons.results import Result

MIN_LOCI = 2
MIN_SPECIFICITY = 0.25


@dataclass(frozen=True)
class Recovery:
    sensitivity: float  # the share of the list's loci with a known site that the motif hits
    specificity: float  # the share of the motif's reference sites that are known
    genomes: Ints  # those that gave the motif a site


def hits(start: Ints, end: Ints, known: KnownSites) -> Bools:
    return matches(start, end, known.start, known.end).any(axis=1)


def recovery(
    found: FoundMotif, known: KnownSites, listed: Ints, promoters: Promoters
) -> Recovery | None:
    sites, regions = in_reference(found.sites), promoters.regions.take(listed)
    start = contig_starts(sites, found.motif, promoters)
    right = hits(start, start + found.motif.width, known)
    if right.sum() < MIN_LOCI or right.mean() < MIN_SPECIFICITY:
        return None
    known_loci = np.unique(promoters.locus[listed[hits(regions.start, regions.end, known)]])
    reached = np.isin(known_loci, promoters.locus[sites.promoter[right]])
    return Recovery(reached.mean(), right.mean(), np.unique(found.sites.genome))


def evaluate(
    result: Result, factors: dict[str, KnownSites], promoters: Promoters
) -> tuple[dict[str, Recovery], int]:
    """Each recovered factor by its best finding, and the number of other findings."""
    recovered: dict[str, Recovery] = {}
    false = 0
    for found in (motif.found for motif in result.motifs if motif.finding):
        matches = {
            name: match
            for name, known in factors.items()
            if (match := recovery(found, known, result.selection.promoters, promoters))
        }
        if matches:
            name = max(matches, key=lambda name: matches[name].specificity)
            recovered.setdefault(name, matches[name])
        else:
            false += 1
    return recovered, false


def report(shared: Path, run: Path) -> None:
    lists = shared / "data" / "ecoli" / "lists" / "paper.gmt"
    names, known = lists.read_text().split("\t")[1].split(","), KnownSites.read(shared, "ecoli")
    factors = {name: known.take(known.factor == name) for name in names}
    promoters = load(Promoters, run / "work" / "promoters.npz")
    by_noise = defaultdict(list)
    for result in results_of(run, "blocksampler"):
        random_genes = int(result.selection.gene_set.folder.split("_")[1])
        by_noise[random_genes].append(evaluate(result, factors, promoters))

    print("Lists recovered, then the sensitivity and specificity of the motif's sites:\n")
    print_table(
        ["random genes", *names, "false motifs a list"],
        (
            [noise, *(_summary(name, lists) for name in names), mean(float(n) for _, n in lists)]
            for noise, lists in sorted(by_noise.items())
        ),
    )
    print("\nRecovered motifs to which each genome gave a site:\n")
    recovered = [found for lists in by_noise.values() for found, _ in lists]
    print_table(["genome", *names], _contributions(recovered, names, promoters))


def _summary(name: str, lists: list[tuple[dict[str, Recovery], int]]) -> str:
    found = [recovered[name] for recovered, _ in lists if name in recovered]
    if not found:
        return f"0/{len(lists)}"
    quality = mean(f.sensitivity for f in found), mean(f.specificity for f in found)
    return f"{len(found)}/{len(lists)}, {quality[0]:.0%}, {quality[1]:.0%}"


def _contributions(
    recovered: list[dict[str, Recovery]], names: list[str], promoters: Promoters
) -> Iterator[list[str]]:
    for genome, genome_name in enumerate(promoters.genome_names.tolist()):
        gave = [[genome in r[name].genomes for r in recovered if name in r] for name in names]
        yield [genome_name, *(f"{sum(each)}/{len(each)}" for each in gave)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("run", type=Path, help="the run's folder")
    arguments = parser.parse_args()
    report(arguments.shared, arguments.run)


if __name__ == "__main__":
    main()
