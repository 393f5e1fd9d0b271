"""The groups of genes that the reference lacks, against a full search between two relatives."""

from pathlib import Path

import numpy as np

from benchmarks.runs import heading
from benchmarks.timing import print_table
from regulonscope.core.arrays import NONE
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.search import find_orthologs
from regulonscope.regulons.pangenome import Pangenome

PAIRS = [
    ("citrobacter_koseri_BAA895", "serratia_marcescens_KS10"),
    ("shewanella_baltica_OS185", "yersinia_pestis_KIM"),
]


def report(run: Path) -> None:
    """`run` is one on the E. coli panel."""
    pangenome = load(Pangenome, run / "work" / "pangenome.npz")
    accessory = pangenome.members[pangenome.members[:, 0] == NONE]
    rows = []
    for names in PAIRS:
        columns = [pangenome.genome_names.tolist().index(name) for name in names]
        first, members = pangenome.first_gene[columns], accessory[:, columns]
        grouped = set(map(tuple, members[(members != NONE).all(axis=1)].tolist()))
        hits = find_orthologs(*(load(Genome, run / "work" / "genomes" / f"{x}.npz") for x in names))
        pairs = np.column_stack((hits.gene, hits.ortholog)) + first
        true = set(map(tuple, pairs[np.isin(pairs, members).all(axis=1)].tolist()))
        rows.append([" and ".join(names), len(true), len(grouped), len(true & grouped)])
    heading("pairs of genes that the reference lacks")
    print_table(["genomes", "reciprocal best hits", "in one group", "both"], rows)
