"""How well protein words foretell what a run finds out about each relative."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.runs import read_table
from benchmarks.timing import print_table
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.panel.sketch import Sketch
from regulonscope.panel.worth import Comparison
from regulonscope.promoters.promoters import Promoters


def measure(run: Path) -> None:
    """`run` is the folder of a whole genome's run with phylogrow."""
    reference, *relatives = load(Promoters, run / "work" / "promoters.npz").genome_names
    results = run / "results" / "phylogrow" / "genome"
    findings = {line.split("\t")[3] for line in (results / "sites.bed").read_text().splitlines()}
    sites = Counter(
        r["genome"] for r in read_table(results / "sites.tsv") if r["motif"] in findings
    )
    ours, rows = _sketch(run, reference), []
    for name in relatives:
        guess = Comparison.of(ours, _sketch(run, name))
        identity = load(Orthologs, run / "work" / "orthologs" / f"{name}.npz").identity.mean()
        kept = sites[name] / sites[reference]
        rows.append([name, guess.share, guess.identity, identity, guess.sites_kept, kept])
    rows.sort(key=lambda row: -row[1])
    header = ["relative", "shared words", "identity foretold", "found", "sites foretold", "found"]
    print_table(header, rows)
    figures = np.array([row[2:] for row in rows])
    errors = np.abs(figures[:, ::2] - figures[:, 1::2]).mean(axis=0)
    print(f"\nMean error: {errors[0]:.3f} in identity, {errors[1]:.3f} in sites kept.")


def _sketch(run: Path, name: str) -> Sketch:
    contigs = load(Genome, run / "work" / "genomes" / f"{name}.npz").contigs
    return Sketch.of(name, [contigs[number] for number in range(len(contigs))])


if __name__ == "__main__":
    measure(Path(sys.argv[1]))
