"""What users wait for, in seconds on the clock."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from Bio import SeqIO

from benchmarks.runs import PROGRAM, REFERENCES, Bench
from benchmarks.timing import print_table, run_timed
from regulonscope.core.files import open_text

READ = """
import sys; from pathlib import Path; from regulonscope.genomes.reading import read_genome
read_genome("genome", [Path(file) for file in sys.argv[1:]])
"""
API = """
import sys; from pathlib import Path; import regulonscope
motif = regulonscope.read_motifs(sys.argv[1])[0]
regulonscope.scan(motif, Path(sys.argv[2]))
"""


def report(bench: Bench) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with patch.dict(os.environ, REGULONSCOPE_CACHE=str(folder / "cache")):
            rows = [[task, *_timed(command)] for task, command in _tasks(bench, folder)]
    print_table(["task", "seconds", "CPU-seconds"], rows)


def _tasks(bench: Bench, folder: Path) -> Iterator[tuple[str, list]]:
    """Each is run before the next is made."""
    data, cores = bench.shared / "data" / "ecoli", ["--cores", bench.cores]
    yield "--help", [PROGRAM, "--help"]
    yield "the example, compiling the kernels", bench.example_command(folder / "first")
    yield "the example", bench.example_command(folder / "second")
    yield "the example, with nothing to do", bench.example_command(folder / "second")
    run = folder / "panel"
    yield "a dry run, 14 genomes", bench.command(run, bench.inputs("ecoli"), "--dry-run")
    yield "check, 14 genomes", [PROGRAM, "check", "--directory", run, *cores]

    genbank = next((data / "genomes").glob(f"{REFERENCES['ecoli']}.*"))
    with open_text(genbank) as stream:
        SeqIO.write(SeqIO.parse(stream, "genbank"), folder / "K12.embl", "embl")
    fasta, gff = sorted((data / "reference_as_gff").iterdir())
    forms = {"GenBank": [genbank], "EMBL": [folder / "K12.embl"], "FASTA and GFF3": [fasta, gff]}
    for form, files in {**forms, "FASTA, calling genes": [fasta]}.items():
        yield f"reading K-12 as {form}", [sys.executable, "-c", READ, *files]
    scan = [sys.executable, "-c", API, data / "known_motifs.meme", fasta]
    run_timed(scan)
    yield "Python: import, read motifs, scan K-12", scan


def _timed(command: list) -> tuple[float, float]:
    start = time.perf_counter()
    cpu_seconds = run_timed(command)[1]
    return time.perf_counter() - start, cpu_seconds
