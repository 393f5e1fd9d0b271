"""PHYLOCLUS on B. subtilis: with the default settings, and in the evaluation of Jensen et al."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.known_sites import KnownSites, matches
from benchmarks.runs import PROGRAM, Bench, heading, print_figures, print_usage, read_table
from benchmarks.timing import print_table, run_timed
from regulonscope.config.loading import read_yaml
from regulonscope.core.arrays import Bools, Ints, Table, ranges
from regulonscope.core.dna import reverse_complement
from regulonscope.core.files import write_text
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.core.storage import load
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs
from regulonscope.promoters.promoters import REFERENCE, Promoters

CLADE = "bsubtilis"
STUDY_SET = "study_set"
STRATEGIES = {
    "independent, fixed": {"two_blocks": "independent", "cluster_width": 12},
    "independent, variable": {"two_blocks": "independent", "cluster_width": ""},
    "joint, fixed": {"two_blocks": "joint", "cluster_width": 12},
}
CONSERVED_IDENTITY = 0.8  # of a known site's bases, in at least half of its gene's orthologs

CLUSTER_COLUMNS = ["clusters", "one or more", "random", "several", "random", "PurR", "Zur"]


@dataclass(frozen=True)
class Stretches(Table):
    """Of the reference's regions."""

    promoter: Ints
    offset: Ints
    width: Ints

    def starts(self, promoters: Promoters) -> Ints:
        """On the chromosome, which is the reference's only contig."""
        return promoters.regions.positions(self.promoter, self.offset, self.width)


def defaults(bench: Bench) -> None:
    run = bench.run(f"phyloclus_{CLADE}", CLADE, method="phyloclus", **_evidence(bench))
    results = run / "results" / "phyloclus" / "genome"
    heading("phyloclus: B. subtilis, default settings")
    findings = bench.score("genome", CLADE, results / "sites.bed")
    print_figures(
        bench.score("genome", CLADE, results / "sites.bed", results / "candidates.bed")
        | {"recovered_by_findings": findings["recovered"]}
        | bench.score("cover", CLADE, results / "footprints.bed")
    )
    summary = read_table(results / "validation_summary.tsv")
    print()
    print_table(list(summary[0]), (list(row.values()) for row in summary))
    print()
    print_usage(run, "phyloclus")

    config = {"method": "phyloclus", "permute_orthologs": True, **_evidence(bench)}
    control = bench.run(f"phyloclus_{CLADE}_permuted", CLADE, **config)
    heading("phyloclus: permuted orthologs, default settings")
    print_table(
        ["orthologs", "gene motifs", *CLUSTER_COLUMNS],
        (
            [name, len(_gene_motifs(folder)), *_cluster_figures(folder, "genome")]
            for name, folder in (("real", run), ("permuted", control))
        ),
    )


def paper(bench: Bench) -> None:
    example = read_yaml(WORKFLOW_ROOT / "config" / "examples" / "jensen2005.yaml")
    config = {key: value for key, value in example.items() if key not in ("genomes", "reference")}
    config |= {"gene_sets": _write_study_set(bench), **_evidence(bench)}
    run = bench.run("jensen2005", CLADE, whole_genome=True, **config)
    control = bench.run("jensen2005_permuted", CLADE, permute_orthologs=True, **config)

    heading("phyloclus: discovery with the settings of Jensen et al.")
    _print_discovery(bench, run, control)
    print()
    print_usage(run, "phyloclus")

    rows = [["permuted orthologs", STUDY_SET, *_cluster_figures(control, STUDY_SET)]]
    for name, settings in STRATEGIES.items():
        options = ["--configfile", run / "config.yaml", "--directory", run, "--cores", bench.cores]
        run_timed([PROGRAM, "run", *options, "--config", f"phyloclus={json.dumps(settings)}"])
        joint = settings["two_blocks"] == "joint"
        rows += [[name, f, *_cluster_figures(run, f, joint)] for f in (STUDY_SET, "genome")]
    heading("phyloclus: clustering with the settings of Jensen et al.")
    print_table(["strategy", "genes", *CLUSTER_COLUMNS], rows)


def _evidence(bench: Bench) -> dict[str, Path]:
    data = bench.shared / "data" / CLADE
    tables = {name: data / f"{name}.tsv" for name in ("categories", "regulons")}
    return tables | {"expression": data / "expression.tsv.gz"}


def _write_study_set(bench: Bench) -> Path:
    promoters = load(Promoters, bench.prepared(CLADE) / "work" / "promoters.npz")
    genes = promoters.regions.gene_id[np.unique(_known_sites(bench, promoters).promoter)]
    path, text = bench.runs / f"{STUDY_SET}.txt", "\n".join(genes)
    if not path.exists() or path.read_text() != text:  # a new date would redo the runs
        write_text(path, text)
    return path


def _known_sites(bench: Bench, promoters: Promoters) -> Stretches:
    """Those that lie wholly in a region; in two, if it is shared."""
    known = KnownSites.read(bench.shared, CLADE)
    start, end = np.unique((known.start, known.end), axis=1)
    regions = promoters.regions.take(np.arange(len(promoters)))
    site, promoter = np.nonzero((regions.start <= start[:, None]) & (end[:, None] <= regions.end))
    forward, backward = start[site] - regions.start[promoter], regions.end[promoter] - end[site]
    offset = np.where(regions.strand[promoter] > 0, forward, backward)
    return Stretches(promoter, offset, (end - start)[site])


def _is_conserved(promoter: int, offset: int, width: int, promoters: Promoters) -> bool:
    site = promoters.sequences[promoter][offset : offset + width]
    identities = [
        max(
            (sliding_window_view(letters, width) == strand).mean(axis=1).max()
            for strand in (site, reverse_complement(site))
        )
        if len(letters := promoters.sequences[region]) >= width
        else 0
        for region in promoters.members[promoter, promoters.present[promoter]][1:]
    ]
    return bool(identities) and np.mean(np.array(identities) >= CONSERVED_IDENTITY) >= 0.5


def _print_discovery(bench: Bench, run: Path, control: Path) -> None:
    promoters = load(Promoters, run / "work" / "promoters.npz")
    known = _known_sites(bench, promoters)
    studied = np.unique(known.promoter)
    sites = zip(known.promoter, known.offset, known.width, strict=True)
    conserved = np.array([_is_conserved(*site, promoters) for site in sites])
    # A site in two regions is counted once, and as conserved if it is so in either.
    order = np.argsort(~conserved, kind="stable")
    place = np.column_stack((known.starts(promoters), known.width))[order]
    once = order[np.unique(place, axis=0, return_index=True)[1]]
    known, conserved = known.take(once), conserved[once]
    print(f"{len(studied)} promoters hold {len(known)} known sites, {conserved.sum()} conserved\n")

    found = _gene_motifs(run)
    cases = {"one block": found.with_blocks(1), "two blocks": found.with_blocks(2), "both": found}
    cases["both, permuted orthologs"] = _gene_motifs(control)
    columns = ["motifs", "genome", "study set", "bases covered"]
    columns += [
        f"{a}: {b}" for a in ("sensitivity", "specificity") for b in ("all", "conserved", "other")
    ]
    rows = []
    for name, motifs in cases.items():
        of_study = motifs.of_promoters(studied)
        figures = _site_figures(of_study, studied, known, conserved, promoters)
        rows.append([name, None if "permuted" in name else len(motifs), len(of_study), *figures])
    print_table(columns, rows)


def _site_figures(
    motifs: GeneMotifs, studied: Ints, known: Stretches, conserved: Bools, promoters: Promoters
) -> list[float]:
    """A site's gap counts among its bases."""
    held = motifs.sites.genome == REFERENCE
    sites = motifs.sites.take(held)
    width = motifs.summaries.width[motifs.owners[held]] + sites.gap
    start = Stretches(sites.promoter, sites.offset, width).starts(promoters)
    known_start = known.starts(promoters)
    match = matches(start, start + width, known_start, known_start + known.width)
    searched = ranges(promoters.regions.start[studied], promoters.sequences.lengths[studied])
    subsets = (match, match[:, conserved], match[:, ~conserved])
    return [
        float(np.isin(np.unique(searched), ranges(start, width)).mean()),
        *(float(subset.any(axis=0).mean()) for subset in subsets),
        *(float(subset.any(axis=1).sum() / max(len(subset), 1)) for subset in subsets),
    ]


def _gene_motifs(run: Path) -> GeneMotifs:
    files = sorted((run / "work" / "phyloclus" / "gene_motifs").glob("*.npz"))
    return GeneMotifs.join([load(GeneMotifs, file) for file in files])


def _cluster_figures(run: Path, folder: str, joint: bool = False) -> list[object]:
    """The paper's joint strategy has two-block clusters alone; the random shares are of all."""
    results = run / "results" / "phyloclus" / folder
    motifs = {row["motif"]: row for row in read_table(results / "motifs.tsv")}
    of_two_blocks = {
        c["consensus"] for c in read_table(results / "clusters.tsv") if c["blocks"] == "2"
    }
    tested = [
        row | motifs[row["motif"]]
        for row in read_table(results / "validation.tsv")
        if int(row["units"]) > 1
        and (not joint or motifs[row["motif"]]["consensus"] in of_two_blocks)
    ]
    if not tested:
        return [0, *[""] * (len(CLUSTER_COLUMNS) - 1)]
    significant = np.array([int(row["significant_measures"]) for row in tested])
    summary = read_table(results / "validation_summary.tsv")
    random = {
        r["significant_on"]: float(r["random_share"]) for r in summary if r["motifs"] == "all"
    }
    return [
        len(tested),
        float((significant >= 1).mean()),
        random["one or more"],
        float((significant >= 2).mean()),
        random["several"],
        *(_best_for(regulator, tested) for regulator in ("purR", "zur")),
    ]


def _best_for(regulator: str, tested: list[dict[str, Any]]) -> str:
    """The cluster in which the regulator's targets are most significantly over-represented."""
    rows = [
        r for r in tested if r["regulator"] == regulator and float(r["regulator_p_value"]) <= 0.05
    ]
    best = min(rows, key=lambda row: float(row["regulator_p_value"]), default=None)
    return (
        f"{best['consensus']} ({best['regulator_shared_units']} of {best['units']})"
        if best
        else "no"
    )
