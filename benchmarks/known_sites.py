"""A reference's curated sites, and whether a prediction matches one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from regulonscope.core.arrays import Bools, Ints, Strings, Table


@dataclass(frozen=True)
class KnownSites(Table):
    """On the chromosome, which is the reference's only contig."""

    start: Ints
    end: Ints
    factor: Strings

    @classmethod
    def read(cls, shared: Path, clade: str) -> Self:
        lines = (shared / "data" / clade / "known_sites.bed").read_text().splitlines()
        start, end, factor = np.array([x.split("\t")[1:4] for x in lines if x[0] != "#"]).T
        return cls(start.astype(np.int64), end.astype(np.int64), factor)


def matches(start: Ints, end: Ints, known_start: Ints, known_end: Ints) -> Bools:
    """[stretch, known site]: whether they share half of the shorter one's bases."""
    shared = np.minimum.outer(end, known_end) - np.maximum.outer(start, known_start)
    return 2 * shared >= np.minimum.outer(end - start, known_end - known_start)
