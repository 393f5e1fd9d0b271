from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.core.threads import using_threads
from regulonscope.methods.phylogrow.sprouting import Sprouts
from regulonscope.methods.phylogrow.survey import of_sprouts
from regulonscope.promoters.promoters import Promoters

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]), using_threads(snakemake.threads):
    batches = [load(Sprouts, file) for file in snakemake.input.sprouts]
    save(of_sprouts(load(Promoters, snakemake.input.promoters), batches), snakemake.output[0])
