from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.paralogs import read_orthologs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    (table,) = snakemake.params.table
    reference = load(Genome, snakemake.input.reference)
    relative = load(Genome, snakemake.input.relative)
    orthologs = read_orthologs(Path(table), reference, relative, snakemake.params.names)
    save(orthologs, snakemake.output[0])
