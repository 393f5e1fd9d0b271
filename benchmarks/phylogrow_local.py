"""How often `regulator: GENE` finds a known site, for factors with one or two known loci."""

from pathlib import Path

import numpy as np

from benchmarks.runs import Bench, heading
from benchmarks.timing import print_table
from regulonscope.core.errors import UserError
from regulonscope.core.storage import load
from regulonscope.gene_sets.matching import find_gene
from regulonscope.genomes.genome import Genome
from regulonscope.methods.phylogrow.survey import of_regulator
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.letters import contig_starts, in_reference
from tests.methods.phylogrow.searches import Answers, described, side_of

NEARBY = 10_000  # bases


def report(bench: Bench, clade: str) -> None:
    """The rules' own steps in one process, as a run per factor would take a minute each."""
    scorer, work = bench.scorer(), bench.prepared(clade) / "work"
    truth = scorer.Truth(bench.shared / "data" / clade / "known_sites.bed")
    promoters = load(Promoters, work / "promoters.npz")
    reference = load(Genome, Path(work, "genomes", f"{promoters.genome_names[REFERENCE]}.npz"))
    side = side_of(promoters)
    ranks, near = [], []
    for factor, known in scorer.by_name(truth.sites).items():
        try:
            gene = find_gene(factor, reference, "regulator")
        except UserError:
            continue
        if truth.loci[factor] > 2:
            continue
        motifs = described(Answers(of_regulator(promoters, gene, factor), side))
        hits = [_hits(motif.found, factor, promoters, scorer, truth) for motif in motifs]
        ranks.append(hits.index(True) + 1 if any(hits) else np.inf)
        near.append(any(abs(site.start - reference.genes.start[gene]) < NEARBY for site in known))
    heading(f"phylogrow: operators of local regulators, {clade}")
    groups = {"all": np.array(ranks), "with a known site within 10 kb": np.array(ranks)[near]}
    print_table(
        ["factors", "count", "first motif hits", "one of three", "one of five"],
        ([name, len(x), *(int((x <= n).sum()) for n in (1, 3, 5))] for name, x in groups.items()),
    )


def _hits(found, factor, promoters, scorer, truth) -> bool:
    sites = in_reference(found.sites)
    places = zip(
        promoters.regions.contig[sites.promoter],
        contig_starts(sites, found.motif, promoters),
        strict=True,
    )
    return any(
        known.name == factor
        for contig, start in places
        for known in truth.hit_by(scorer.Site(str(contig), start, start + found.motif.width, ""))
    )
