from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.core.threads import using_threads
from regulonscope.methods.phylogrow.decoys import make_decoys
from regulonscope.promoters.promoters import Promoters

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]), using_threads(snakemake.threads):
    decoys = make_decoys(load(Promoters, snakemake.input[0]), snakemake.params.seed)
    save(decoys, snakemake.output[0])
