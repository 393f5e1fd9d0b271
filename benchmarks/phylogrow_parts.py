"""What each part of phylogrow adds: the E. coli genome's score with that part switched off."""

import tempfile
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.runs import Bench, heading
from benchmarks.timing import print_table
from regulonscope.config.phylogrow import PhylogrowSettings
from regulonscope.core.arrays import NONE
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.methods.phylogrow import competition, maturing, seeds
from regulonscope.methods.phylogrow.refitting import Refit, refit
from regulonscope.methods.phylogrow.sprouting import sprout_batch
from regulonscope.methods.phylogrow.survey import of_sprouts
from regulonscope.motifs.discovery import Discovery, Footprints
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.promoters.selection import select_genome
from regulonscope.regulons import describing
from regulonscope.regulons.motif_files import write_motif_files
from regulonscope.regulons.results import Kind
from tests.methods.phylogrow.searches import side_of

FIGURES = ("recovered", "recovered_in_top_50", "f1_sum")


def report(bench: Bench) -> None:
    work = bench.prepared("ecoli") / "work"
    promoters = load(Promoters, work / "promoters.npz")
    genes = load(Genome, work / "genomes" / f"{promoters.genome_names[REFERENCE]}.npz").genes

    def sprouts(promoters):
        return [sprout_batch(side_of(promoters), PhylogrowSettings().seeds, 0, 1)]

    def scores(promoters, grown):
        found = tuple(each.found for each in grown.regulons)
        nothing = Footprints(*np.empty((4, 0), np.int64))
        result = describing.describe(
            Discovery("", found, nothing), select_genome(promoters), promoters, []
        )
        with tempfile.TemporaryDirectory() as folder:
            write_motif_files(Path(folder), result, promoters, genes)
            figures = bench.score("genome", "ecoli", Path(folder, "candidates.bed"))
        return [figures[name] for name in FIGURES]

    usual = sprouts(promoters)
    whole = of_sprouts(promoters, usual)
    rows = [["nothing", *scores(promoters, whole)]]
    with patch.object(describing, "kinds_of", lambda motifs, _: [Kind.REGULATOR] * len(motifs)):
        rows.append(["ranking by kind", *scores(promoters, whole)])
    later_parts = {
        "competition": patch.object(competition.Claims, "add", lambda *_: None),
        "merging": patch.object(maturing, "representatives", lambda fits, _: range(len(fits))),
        "fitted width and symmetry": patch.object(
            competition, "refit", lambda fit, panel, _: refit(fit, panel, Refit.COUNTS)
        ),
        "leaving the own locus out, once motifs compete": patch.object(
            competition, "refit", _refit_with_own_locus
        ),
    }
    for name, switched_off in later_parts.items():
        with switched_off:
            rows.append([name, *scores(promoters, of_sprouts(promoters, usual))])
    from_the_start = {
        "seeds other than palindromes": (
            promoters,
            patch.object(seeds, "SHAPE_SHARES", (1, 1e-9, 1e-9, 1e-9)),
        ),
        "the relatives": (_alone(promoters), nullcontext()),
    }
    for name, (used, switched_off) in from_the_start.items():
        with switched_off:
            rows.append([name, *scores(used, of_sprouts(used, sprouts(used)))])
    heading("phylogrow: the whole genome, ecoli, with one part switched off")
    print_table(["without", *FIGURES], rows)


def _refit_with_own_locus(*arguments):
    model = refit(*arguments)
    return replace(model, loci=np.full_like(model.loci, NONE))


def _alone(promoters: Promoters) -> Promoters:
    only = np.arange(len(promoters.genome_names)) == REFERENCE
    weights = np.tile(only.astype(float), (len(promoters), 1))
    return replace(promoters, members=np.where(only, promoters.members, NONE), weights=weights)
