"""How often a motif's first candidate regulator is right. It rewrites the rates that reports state.

A motif counts if its sites are a curated factor's, by the scorer's rule for lists. Its guess is
right if it is a gene of that factor, or of another that fits at least half as well.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.described import results_of
from benchmarks.runs import Bench, heading
from benchmarks.timing import print_table
from regulonscope.config.screening import ScreeningSettings
from regulonscope.core.files import write_text
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genes, Genome
from regulonscope.motifs.comparison import closest_known
from regulonscope.motifs.formats import read_motifs
from regulonscope.orthologs.accessory import Founders
from regulonscope.orthologs.borrowing import find_loans, with_loans
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.following import Follower
from regulonscope.regulons.pangenome import Pangenome, build_pangenome
from regulonscope.regulons.regulators.guesses import Strength
from regulonscope.regulons.regulators.names import GenesByFactor
from regulonscope.regulons.regulators.rates import RATES_FILE
from regulonscope.regulons.results import Described, Kind, Result
from regulonscope.regulons.screening import Screener

SPECIES = {"ecoli": "E. coli", "bsubtilis": "B. subtilis"}
KNOWN = {"ecoli": "known_motifs.meme", "bsubtilis": "known_motifs.transfac"}
PAGE = Path(__file__).parents[1] / "docs" / "regulators.md"
LEAST_LOCI = 2
_TABLE = re.compile(r"(?m)^\| evidence \| \*E\. coli.*\n(\|.*\n)+")
_NOT_A_FACTOR = re.compile("Trn")  # DBTBS lists the tRNAs that T-boxes sense
# DBTBS's names for genes that the genome's annotation has since renamed.
_RENAMED = {
    "YkmA": "OhrR",
    "YkvE": "MhqR",
    "YocG": "DesR",
    "YqzB": "CcpN",
    "YrxA": "NiaR",
    "YrzC": "CymR",
    "YsiA": "FadR",
    "YvaN": "RghR",
    "YvbA": "SdpR",
    "YvqC": "LiaR",
    "YwfK": "CysL",
    "YycF": "WalR",
}


@dataclass(frozen=True)
class Outcome:
    strength: str
    finding: bool
    place: int  # of the right regulator among the candidates, from 1; 0 if it is not there


def report(bench: Bench, runs: dict[str, Path]) -> None:
    """`runs` are whole-genome runs of phylogrow, by clade."""
    plain = {SPECIES[clade]: measure(bench, clade, run) for clade, run in runs.items()}
    known = {SPECIES[clade]: measure(bench, clade, run, known=True) for clade, run in runs.items()}
    columns = {f"*{species}*": outcomes for species, outcomes in plain.items()}
    columns |= {f"*{species}*, known motifs": outcomes for species, outcomes in known.items()}
    columns["*E. coli*, borrowed names"] = measure(bench, "ecoli", runs["ecoli"], bare=True)
    heading("the first candidate regulator: right, of the motifs with a curated factor")
    header, rows = ["evidence", *columns], _rows(list(columns.values()))
    print_table(header, rows)

    lines = ["| " + " | ".join(row) + " |" for row in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|")
    write_text(PAGE, _TABLE.sub("\n".join(lines) + "\n", PAGE.read_text(encoding="utf-8")))
    rates = {
        strength: {
            species: _count([x for x in outcomes if x.strength == strength])
            for species, outcomes in (known if strength == Strength.KNOWN else plain).items()
        }
        for strength in Strength
    }
    write_text(Path(str(RATES_FILE)), json.dumps(rates, indent=2) + "\n")


def measure(
    bench: Bench, clade: str, run: Path, known: bool = False, bare: bool = False
) -> list[Outcome]:
    """`known` adds the curated matrices, and `bare` takes the reference's names and products."""
    work = run / "work"
    reference = load(Genome, work / "named_reference.npz")
    genes, pangenome = reference.genes, load(Pangenome, work / "pangenome.npz")
    if bare:
        genes, pangenome = _unannotated(reference, work)
    screener = Screener(load(Promoters, work / "promoters.npz"), ScreeningSettings())
    follower = Follower(screener, pangenome, genes)
    matrices = read_motifs(bench.shared / "data" / clade / KNOWN[clade]) if known else []
    [result] = results_of(run, "phylogrow")
    outcomes = []
    for motif, right in _with_curated_genes(bench, clade, run, result, reference.genes):
        if match := closest_known(motif.found.motif, matrices):
            motif = replace(motif, known_name=match.name, same_as_known=match.same)
        outcomes.append(_outcome(follower, motif, result, right))
    return outcomes


def _unannotated(reference: Genome, work: Path) -> tuple[Genes, Pangenome]:
    others = [
        (load(Genome, work / "genomes" / path.name), load(Orthologs, path))
        for path in sorted((work / "orthologs").glob("*.npz"))
    ]
    empty = np.full(len(reference.genes), "")
    genes = replace(reference.genes, name=empty, aliases=empty, product=empty)
    genes = with_loans(genes, find_loans(genes, others))
    unpaired_groups = load(Founders, work / "founders" / f"1-{len(others)}.npz").group
    return genes, build_pangenome(replace(reference, genes=genes), others, unpaired_groups)


def _with_curated_genes(
    bench: Bench, clade: str, run: Path, result: Result, genes: Genes
) -> Iterator[tuple[Described, list[int]]]:
    """A factor whose gene is not found by its name still counts, and can only be missed."""
    scorer, genes_of = bench.scorer(), GenesByFactor(genes)
    truth = scorer.Truth(bench.shared / "data" / clade / "known_sites.bed")
    folder = run / "results" / "phylogrow" / result.selection.gene_set.folder
    sites = scorer.top_motifs(scorer.MAX_MOTIFS, folder / "sites.bed", folder / "candidates.bed")
    for motif in result.motifs:
        matches = [
            match
            for match in truth.matches(motif.id, sites.get(motif.id, []))
            if match.known_hit >= LEAST_LOCI
            and match.precision >= scorer.MIN_PRECISION
            and not _NOT_A_FACTOR.match(match.factor)
        ]
        if matches and motif.kind in (Kind.REGULATOR, Kind.SIGMA_BOX):
            best = max(match.f1 for match in matches)
            factors = [match.factor for match in matches if match.f1 >= best / 2]
            yield motif, [gene for x in factors for gene in genes_of(_RENAMED.get(x, x))]


def _outcome(follower: Follower, motif: Described, result: Result, right: list[int]) -> Outcome:
    guess = follower.follow(motif, result.selection).guess
    places = np.flatnonzero(np.isin(guess.candidates.gene, right)) + 1
    return Outcome(guess.strength, motif.finding, int(places[0]) if len(places) else 0)


def _rows(columns: Sequence[Sequence[Outcome]]) -> list[list[str]]:
    def cell(outcomes: list[Outcome], worst_place: int = 1) -> str:
        counts = _count(outcomes, worst_place)
        return f"{counts['right']} of {counts['guesses']}" if outcomes else ""

    findings = [[x for x in column if x.finding] for column in columns]
    return [
        *(
            [strength, *(cell([x for x in c if x.strength == strength]) for c in columns)]
            for strength in Strength
        ),
        ["all motifs", *(cell(list(column)) for column in columns)],
        ["all findings", *map(cell, findings)],
        ["all findings, among the first three", *(cell(column, 3) for column in findings)],
    ]


def _count(outcomes: Sequence[Outcome], worst_place: int = 1) -> dict[str, int]:
    right = sum(0 < outcome.place <= worst_place for outcome in outcomes)
    return {"right": right, "guesses": len(outcomes)}
