"""phylogrow's figures on real genomes."""

import re
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks import standard_cases
from benchmarks.runs import REFERENCES, Bench, heading, print_figures, read_table
from benchmarks.timing import print_table, run_timed
from regulonscope.core.dna import decode
from regulonscope.core.steps import logged_usage
from regulonscope.core.storage import load
from regulonscope.promoters.promoters import Promoters

METHOD = "phylogrow"
_RULES = [
    "make_decoys",
    "find_footprints",
    "grow_seeds",
    "merge_motifs",
    "judge_motifs",
    "search_sets",
]
_RNA_REGULON = re.compile(r"-box|riboswitch")
_REP = re.compile("GCC[GT]GATG[CG]|[CG]CATC[AC]GGC")
_RIBOSOME_SITE = re.compile("AGGA|GGAG|GAGG|TCCT|CTCC|CCTC")


def results_of(run: Path) -> Path:
    return run / "results" / METHOD / "genome"


def whole_genome(bench: Bench, clade: str) -> Path:
    run = standard_cases.whole_genome(bench, METHOD, clade)
    findings = bench.score("genome", clade, results_of(run) / "sites.bed")
    print()
    print_figures(
        {"findings": findings["motifs"], "recovered by findings alone": findings["recovered"]}
        | _impostors(bench, clade, results_of(run))
    )
    return run


def _impostors(bench: Bench, clade: str, results: Path) -> dict[str, str]:
    """The findings most of whose sites look like something else, by tests that kinds do not use."""
    regulons = read_table(bench.shared / "data" / clade / "regulons.tsv")
    behind_rna = {row["gene"] for row in regulons if _RNA_REGULON.search(row["regulator"])}
    tests = {
        "before a riboswitch's or T-box's genes": lambda site: site["gene"] in behind_rna,
        "in a REP": lambda site: bool(_REP.search(site["sequence"])),
        "on a ribosome site": lambda site: (
            int(site["position"]) + len(site["sequence"]) > -10
            and bool(_RIBOSOME_SITE.search(site["sequence"]))
        ),
    }
    sites = defaultdict(list)
    for row in read_table(results / "targets.tsv"):
        if row["status"] == "finding" and row["step"] == "discovery":
            sites[row["motif"]].append(row)
    return {
        f"findings mostly {name}": " ".join(
            motif for motif, rows in sites.items() if np.mean([*map(test, rows)]) > 0.5
        )
        or "none"
        for name, test in tests.items()
    }


def variants(bench: Bench) -> None:
    data = bench.shared / "data" / "ecoli"
    for name, config in {
        "start_from": {METHOD: {"start_from": data / "known_motifs.meme"}},
        "strains": {"genomes": [data / "genomes", data / "strains"]},
    }.items():
        results = results_of(bench.run(f"{METHOD}_{name}", "ecoli", method=METHOD, **config))
        heading(f"{METHOD}: the whole genome, ecoli, with {name}")
        print_figures(
            bench.score("genome", "ecoli", results / "sites.bed", results / "candidates.bed")
        )


def reference_as_gff(bench: Bench) -> None:
    """K-12 as FASTA with GFF3, from another release of its annotation."""
    data = bench.shared / "data" / "ecoli"
    relatives = [
        x for x in sorted((data / "genomes").iterdir()) if REFERENCES["ecoli"] not in x.name
    ]
    genomes = [*relatives, data / "reference_as_gff"]
    results = results_of(bench.run(f"{METHOD}_gff", "ecoli", method=METHOD, genomes=genomes))
    heading(f"{METHOD}: the whole genome, ecoli, with the reference as GFF3")
    print_figures(bench.score("genome", "ecoli", results / "sites.bed", results / "candidates.bed"))


def gene_lists(bench: Bench, run: Path) -> None:
    """All four files of lists, in one run that starts from the whole genome's."""
    files = [bench.lists(f"{name}.gmt") for name in ("paper", "sparse", "imodulons", "random")]
    lists = bench.run(f"{METHOD}_lists", "ecoli", start=run, method=METHOD, gene_sets=files)
    for file in files:
        heading(f"{METHOD}: {file.name}")
        print_figures(bench.score("lists", "ecoli", file, lists / "results" / METHOD))


def beside_streme(run: Path) -> None:
    heading(f"{METHOD}: CPU-seconds from upstream sets to motifs, beside STREME for 100 motifs")
    every_log = (run / "logs" / METHOD).rglob("*.log")
    logs = [log for log in every_log if log.stem in _RULES or log.parent.name in _RULES]
    ours, theirs = sum(usage.cpu_seconds for usage in map(logged_usage, logs) if usage), None
    if shutil.which("streme"):
        with tempfile.TemporaryDirectory() as folder:
            fasta = Path(folder, "promoters.fasta")
            write_promoters(run, fasta)
            options = ["--dna", "--nmotifs", "100", "--minw", "8", "--maxw", "24", "--text"]
            theirs = run_timed(["streme", "--p", fasta, *options])[1]
    print_table([METHOD, "STREME", "ratio"], [[ours, theirs, theirs and ours / theirs]])


def write_promoters(run: Path, path: Path) -> None:
    promoters = load(Promoters, run / "work" / "promoters.npz")
    path.write_text(
        "".join(f">{p}\n{decode(promoters.sequences[p])}\n" for p in range(len(promoters)))
    )
