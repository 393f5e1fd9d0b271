from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.orthologs.table import write_orthologs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    files = zip(snakemake.input.relatives, snakemake.input.orthologs, strict=True)
    relatives = ((load(Genome, genome), load(Orthologs, pairs)) for genome, pairs in files)
    write_orthologs(Path(snakemake.output[0]), load(Genome, snakemake.input.reference), relatives)
