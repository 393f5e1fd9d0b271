"""Reading many genomes outside a run, on several cores."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from tqdm import tqdm

from regulonscope.config.ncbi import NcbiSettings
from regulonscope.core.errors import UserError
from regulonscope.genomes.contigs import read_contigs
from regulonscope.genomes.ncbi.download import download
from regulonscope.genomes.records import Contig
from regulonscope.genomes.sources import GenomeSource
from regulonscope.panel.sketch import Sketch

Result = TypeVar("Result")

_MOST_PROCESSES = 8  # each takes up to 0.5 GB


def contigs_of(source: GenomeSource, ncbi: NcbiSettings) -> list[Contig]:
    """Accessions that the cache lacks are downloaded into it."""
    with TemporaryDirectory() as folder:
        downloads = [Path(folder, f"{accession}.gbff.gz") for accession in source.accessions]
        for accession, path in zip(source.accessions, downloads, strict=True):
            download(accession, path, ncbi)
        return read_contigs(source.name, [*source.files, *downloads])


def sketch_of(source: GenomeSource, ncbi: NcbiSettings) -> Sketch:
    return Sketch.of(source.name, [contig.bases for contig in contigs_of(source, ncbi)])


def read_each(
    read: Callable[[GenomeSource], Result], sources: Sequence[GenomeSource], cores: int | None
) -> Iterator[Result | UserError]:
    """What `read` makes of each genome, or why it could not, with a bar on a terminal."""
    processes = min(len(sources), cores or min(_MOST_PROCESSES, os.cpu_count() or 1))
    pool = ProcessPoolExecutor(processes) if processes > 1 else ThreadPoolExecutor(1)
    try:
        results = pool.map(partial(_result_or_error, read), sources)
        yield from tqdm(results, "reading", len(sources), leave=False, disable=None, unit="genome")
    finally:
        pool.shutdown(cancel_futures=True)


def _result_or_error(
    read: Callable[[GenomeSource], Result], source: GenomeSource
) -> Result | UserError:
    gc.disable()  # a genome is a million small objects, which would be searched again and again
    try:
        return read(source)
    except UserError as error:
        return error
    finally:
        gc.enable()
