"""Upstream sets as the files that a user would bring."""

import numpy as np

from regulonscope.core.arrays import NONE
from regulonscope.core.dna import decode
from regulonscope.core.files import write_text
from regulonscope.core.tables import write_tsv


def write_ready_promoters(promoters, folder):
    """A FASTA file per genome, and orthologs.tsv."""
    ids = promoters.regions.gene_id
    for number, name in enumerate(promoters.genome_names):
        rows = np.flatnonzero(promoters.regions.genome == number)
        records = (f">{ids[row]}\n{decode(promoters.sequences[row])}\n" for row in rows)
        write_text(folder / f"{name}.fa", "".join(records))
    cells = np.where(promoters.members == NONE, "", ids[promoters.members])
    write_tsv(folder / "orthologs.tsv", promoters.genome_names.tolist(), cells.tolist())
