from itertools import chain
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.core.threads import using_threads
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.accessory import Founders, join_all
from regulonscope.orthologs.pairs import Orthologs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]), using_threads(snakemake.threads):
    files = zip(snakemake.input.relatives, snakemake.input.orthologs, strict=True)
    parts = chain(
        (Founders.of(load(Genome, genome), load(Orthologs, pairs)) for genome, pairs in files),
        (load(Founders, half) for half in snakemake.input.halves),
    )
    save(join_all(parts, snakemake.params.max_evalue), snakemake.output[0])
