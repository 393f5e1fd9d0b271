from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import save
from regulonscope.methods.phylogrow.side import Side
from regulonscope.methods.phylogrow.sprouting import sprout_batch

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    batch = int(snakemake.wildcards.batch), snakemake.params.batches
    for name in ("real", "decoy"):
        side = Side.load(snakemake.input[name], snakemake.input[f"{name}_footprints"])
        save(sprout_batch(side, snakemake.params.seeds, *batch), snakemake.output[name])
