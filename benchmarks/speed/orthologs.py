"""Orthologs, beside DIAMOND, with BLASTP's pairs as the standard."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.runs import REFERENCES, Bench
from benchmarks.speed.measuring import OURS, Row, measure, on_path
from benchmarks.speed.protein_search import (
    MAX_EVALUE,
    Pairs,
    blastp_pairs,
    diamond_pairs,
    write_proteins,
)
from regulonscope.genomes.genome import Genome
from regulonscope.genomes.reading import read_genome
from regulonscope.orthologs.search import find_orthologs

RELATIVES = [
    ("ecoli", "haemophilus_influenzae_RdKW20"),
    ("ecoli", "yersinia_pestis_KIM"),
    ("ecoli", "vibrio_cholerae_N16961"),
    ("bsubtilis", "listeria_monocytogenes_EGDe"),
]
MODES = {"DIAMOND --sensitive": ["--sensitive"], "DIAMOND": []}


def compare(bench: Bench) -> Iterator[Row]:
    for clade, name in RELATIVES:
        data = bench.shared / "data" / clade / "genomes"
        genomes = [read_genome(x, sorted(data.glob(f"{x}.*"))) for x in (REFERENCES[clade], name)]
        with TemporaryDirectory() as folder:
            files = [write_proteins(genome, Path(folder)) for genome in genomes]
            truth = blastp_pairs(*files, bench.runs / "blastp") if on_path("blastp") else None
            turns = {OURS: measure(_ours, *genomes)}
            for tool, mode in MODES.items():
                turns[tool] = measure(_diamond, *files, mode) if on_path("diamond") else None
        for tool, turn in turns.items():
            yield Row(name, tool, turn, _agreement(turn.answer, truth) if turn else "")


def _ours(reference: Genome, other: Genome):
    def search() -> Pairs:
        found = find_orthologs(reference, other, MAX_EVALUE)
        return set(zip(found.gene.tolist(), found.ortholog.tolist(), strict=True))

    search()
    return search


def _diamond(reference: Path, other: Path, mode: list[str]):
    search = partial(diamond_pairs, reference, [other], mode)
    return lambda: search()[0]


def _agreement(pairs: Pairs, truth: Pairs | None) -> str:
    if truth is None:
        return f"{len(pairs):,} pairs"
    both = len(pairs & truth)
    return (
        f"{len(pairs):,} pairs; recall {both / len(truth):.1%}, precision {both / len(pairs):.1%}"
    )
