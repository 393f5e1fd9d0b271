from typing import TYPE_CHECKING

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.methods.blocksampler.sampling import find_blocks
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selections

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    needed = load(Selections, snakemake.input.selections).promoters
    blocks = find_blocks(
        load(Promoters, snakemake.input.promoters),
        needed[int(snakemake.wildcards.batch) :: snakemake.params.batches],
        BlockSamplerSettings(**snakemake.params.settings),
        snakemake.params.seed,
    )
    save(blocks, snakemake.output[0])
