from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.running.folder import RunFolder
from regulonscope.running.record import Record, write_record

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    record = Record.take(snakemake.params.files, snakemake.input.downloads)
    path, results = Path(snakemake.output.record), list(map(Path, snakemake.params.results))
    write_record(path, snakemake.params.settings, record)
    RunFolder(path.parents[2], path.parent.name, results).mark_finished()
