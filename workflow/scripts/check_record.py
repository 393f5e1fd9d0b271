from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.running.record import Record, check_rerun

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    current = Record.take(snakemake.params.files, snakemake.input.downloads)
    check_rerun(Record.parse(snakemake.params.recorded), current)
