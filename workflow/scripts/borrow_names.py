from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.borrowing import find_loans, with_loans, write_loans
from regulonscope.orthologs.pairs import Orthologs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    reference = load(Genome, snakemake.input.reference)
    files = zip(snakemake.input.relatives, snakemake.input.orthologs, strict=True)
    relatives = ((load(Genome, genome), load(Orthologs, pairs)) for genome, pairs in files)
    loans = find_loans(reference.genes, relatives)
    write_loans(Path(snakemake.output.table), reference.genes, loans)
    save(replace(reference, genes=with_loans(reference.genes, loans)), snakemake.output.genome)
