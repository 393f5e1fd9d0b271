"""Small files that unpack to far more than fits, read by a process with little memory and time."""

import gzip
import os
import subprocess
import sys

import pytest
from openpyxl import Workbook

CAPPED = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (3 * 2**30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.contigs import read_contigs
from regulonscope.motifs.formats import read_motifs
from regulonscope.promoters.fasta import read_promoter_records

readers = {
    "genome": lambda path: read_contigs("a", [path]),
    "promoters": lambda path: read_promoter_records(path, 5000),
    "motifs": read_motifs,
    "list": lambda path: read_gene_lists([path]),
}
for path in map(Path, sys.argv[1:]):
    try:
        readers[path.name.partition(".")[0]](path)
    except UserError as error:
        print(error)
"""


@pytest.mark.workflow
def test_a_file_far_past_a_limit_is_refused_within_the_caps(tmp_path):
    files = [tmp_path / f"{kind}.gz" for kind in ("genome", "promoters", "motifs", "list")]
    eight_gigabytes = gzip.compress(b">a\n") + gzip.compress(b"A" * 2**23) * 2**10
    for path in files:
        path.write_bytes(eight_gigabytes)
    files += [tmp_path / "list.csv", tmp_path / "list.xlsx"]
    files[-2].write_text("gene" + "," * 100_000 + "\n" + "a,\n" * 100_000)
    book = Workbook()
    for row in range(1, 1000):
        book.active[f"XFD{row}"] = "a"
    book.save(files[-1])
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *files],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    lines = done.stdout.splitlines()
    assert [line.partition(": ")[0] for line in lines] == list(map(str, files)), done.stderr
    assert all("the limit of" in line for line in lines)
