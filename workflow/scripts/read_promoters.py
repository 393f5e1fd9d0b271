from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import save
from regulonscope.promoters.ready import read_ready_promoters

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    files = [Path(file) for file in snakemake.params.files]
    save(read_ready_promoters(snakemake.params.name, files), snakemake.output[0])
