from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.promoters.ready import write_contigs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    write_contigs(Path(snakemake.output[0]), load(Genome, snakemake.input[0]))
