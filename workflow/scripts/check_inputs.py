from typing import TYPE_CHECKING

from regulonscope.config.schema import Config
from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.running.checks import check_inputs, check_method

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    config, reference = Config(**snakemake.params.inputs), load(Genome, snakemake.input.reference)
    check_inputs(config, reference)
    check_method(config, reference)
