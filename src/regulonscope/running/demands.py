"""How the memory and time of a job grow with the inputs. The Snakefile imports this: no NumPy."""

import math
import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from regulonscope.genomes.formats import Format, named_format, unzipped
from regulonscope.genomes.sources import GenomeSource

TYPICAL_BASES = 5_000_000  # the rules' figures are for genomes of this size
_UNSEEN_BASES = 8_000_000  # assumed of a genome that is still to be downloaded or unzipped
_BYTES_PER_BASE = {Format.FASTA: 1.0, Format.GFF: 1.3, Format.GENBANK: 2.3, Format.EMBL: 2.3}
_GZIP_SIZE_FIELD = 4  # the last bytes of a gzip file hold its unpacked size


@dataclass(frozen=True)
class Workload:
    genomes: int
    lists: int
    scale: float  # the largest genome over a typical one; at least 1

    @classmethod
    def of(cls, sources: Collection[GenomeSource], lists: int) -> Self:
        largest = max(map(_estimated_bases, sources), default=0)
        return cls(len(sources), lists, max(1, largest / TYPICAL_BASES))

    def demand(self, fixed: float, per_genome: float, per_list: float, attempt: int) -> int:
        """Each retry doubles it."""
        typical = fixed + per_genome * self.genomes + per_list * self.lists
        return math.ceil(typical * self.scale * (1 << attempt - 1))


def _estimated_bases(source: GenomeSource) -> float:
    """From the files' sizes alone, as every cluster job works this out again."""
    formats = [named_format(path) for path in source.files]
    if source.accessions or None in formats:
        return _UNSEEN_BASES
    beside_fasta = Format.GFF if Format.FASTA in formats else None
    return sum(
        _unpacked_size(path) / _BYTES_PER_BASE[kind]
        for path, kind in zip(source.files, formats, strict=True)
        if kind and kind is not beside_fasta
    )


def _unpacked_size(path: Path) -> int:
    packed = path.stat().st_size
    if unzipped(path) == path or packed < _GZIP_SIZE_FIELD:
        return packed
    with path.open("rb") as stream:
        stream.seek(-_GZIP_SIZE_FIELD, os.SEEK_END)
        stated = int.from_bytes(stream.read(), "little")
    # bgzip states the size of its last block, and a damaged file anything. DNA packs to a third.
    return stated if 2 * packed < stated < 6 * packed else 3 * packed
