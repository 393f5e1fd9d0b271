from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.files import fingerprint
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.methods.phylogrow.discovery import discover
from regulonscope.methods.phylogrow.side import Side
from regulonscope.methods.phylogrow.survey import Survey
from regulonscope.motifs.discovery import Discoveries, Discovery
from regulonscope.promoters.selection import Selection, Selections
from regulonscope.running.remembering import remembered

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

files, params = snakemake.input, snakemake.params


def search(selections: Sequence[Selection]) -> Iterator[Discovery]:
    real = Side.load(files.real, files.real_footprints)
    grows = params.seeks_new_motifs and not all(each.whole_genome for each in selections)
    decoy = Side.load(files.decoy, files.decoy_footprints) if grows else None
    return discover(selections, load(Survey, files.survey), real, decoy, params.max_q_value)


with step(snakemake.log[0]):
    output, selections = Path(snakemake.output[0]), load(Selections, files.selections).items
    batch = selections[int(snakemake.wildcards.batch) :: params.batches]
    shared = fingerprint(Path(file) for file in files if file != files.selections)
    circumstances = repr((shared, params.max_q_value, params.seeks_new_motifs, params.code))
    save(Discoveries(remembered(search, batch, output.parent / "sets", circumstances)), output)
