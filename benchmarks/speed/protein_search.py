"""Reciprocal best hits by BLASTP and DIAMOND."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from benchmarks.speed.measuring import program
from regulonscope.core.files import write_text
from regulonscope.genomes.genome import Genome

MAX_EVALUE = 1e-10
FIELDS = ["qseqid", "sseqid", "bitscore"]

Pairs = set[tuple[int, int]]


def write_proteins(genome: Genome, folder: Path) -> Path:
    path = folder / f"{genome.name}.faa"
    proteins = enumerate(protein.tobytes().decode() for protein in genome.proteins)
    write_text(path, "".join(f">{row}\n{text}\n" for row, text in proteins if text))
    return path


def blastp_pairs(reference: Path, other: Path, cache: Path) -> Pairs:
    """It takes a minute, so its hits are kept."""

    def search(queries: Path, targets: Path) -> str:
        digest = hashlib.sha256(queries.read_bytes() + targets.read_bytes()).hexdigest()[:16]
        saved = cache / f"blastp_{digest}.tsv"
        if not saved.exists():
            database = targets.with_suffix(".blast")  # or DIAMOND takes the FASTA file for it
            program(["makeblastdb", "-dbtype", "prot", "-in", targets, "-out", database])
            options = ["-evalue", str(MAX_EVALUE), "-outfmt", " ".join(["6", *FIELDS])]
            write_text(saved, program(["blastp", "-query", queries, "-db", database, *options]))
        return saved.read_text()

    return _reciprocal(search(reference, other), search(other, reference))


def diamond_pairs(reference: Path, others: Sequence[Path], mode: Sequence[str]) -> list[Pairs]:
    """One database per genome, and a search each way, on one thread."""

    def search(queries: Path, targets: Path) -> str:
        options = [*mode, "--threads", "1", "--evalue", str(MAX_EVALUE), "--outfmt", "6", *FIELDS]
        files = ["--query", queries, "--db", targets.with_suffix(".dmnd")]
        return program(["diamond", "blastp", *files, *options])

    for path in (reference, *others):
        files = ["--in", path, "--db", path.with_suffix(".dmnd")]
        program(["diamond", "makedb", "--threads", "1", *files])
    return [_reciprocal(search(reference, other), search(other, reference)) for other in others]


def _reciprocal(forward: str, backward: str) -> Pairs:
    return _best_hits(forward) & {(gene, partner) for partner, gene in _best_hits(backward)}


def _best_hits(table: str) -> Pairs:
    """Each query's hit of the best bit score; of equals, the first listed."""
    best: dict[int, tuple[float, int]] = {}
    for line in table.splitlines():
        query, target, bits = line.split()
        if float(bits) > best.get(int(query), (0,))[0]:
            best[int(query)] = float(bits), int(target)
    return {(query, target) for query, (_, target) in best.items()}
