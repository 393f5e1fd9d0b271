from typing import TYPE_CHECKING

from regulonscope.config.schema import Config
from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.regulons.inputs import check_inputs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    config = Config(**snakemake.params.inputs, phylogrow=snakemake.params.phylogrow)
    check_inputs(config, load(Genome, snakemake.input.reference))
