import json
from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.report.pairs_index import Digest, publish_index
from regulonscope.report.summary import save_summary

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    batches = (json.loads(Path(file).read_bytes()) for file in snakemake.input)
    by_folder = {folder: Digest(*each) for batch in batches for folder, each in batch.items()}
    digests = [by_folder[folder] for folder in snakemake.params.folders]
    lines, first_page = publish_index(Path(snakemake.output.page).parent, digests)
    save_summary(Path(snakemake.output.summary), lines, first_page)
