from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.methods.phylogrow.windows import footprint_batch
from regulonscope.promoters.promoters import Promoters

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    batch = int(snakemake.wildcards.batch), snakemake.params.batches
    for promoters, output in zip(snakemake.input, snakemake.output, strict=True):
        save(footprint_batch(load(Promoters, promoters), *batch), output)
