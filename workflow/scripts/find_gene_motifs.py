from typing import TYPE_CHECKING

from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.methods.phyloclus.footprinting import Finder
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selections

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    needed = load(Selections, snakemake.input.selections).promoters
    finder = Finder(
        load(Promoters, snakemake.input.promoters),
        PhyloclusSettings(**snakemake.params.settings),
        two_blocks=snakemake.wildcards.blocks == "2",
    )
    batch = needed[int(snakemake.wildcards.batch) :: snakemake.params.batches]
    save(finder.find(batch, snakemake.params.seed), snakemake.output[0])
