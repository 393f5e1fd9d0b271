"""A gene list whose entries have been matched to the reference genome."""

from dataclasses import dataclass, field

import numpy as np

from regulonscope.core.arrays import Ints


@dataclass(frozen=True)
class Unmatched:
    entry: str  # as the user wrote it
    reason: str  # such as "not found" or "ambiguous: b0021, b0265"


@dataclass(frozen=True)
class GeneSet:
    name: str
    folder: str  # its folder under the results
    genes: Ints  # rows of the reference's Genes: sorted, each once
    unmatched: tuple[Unmatched, ...]
    # The genes that could have been listed, if not all could: those that an experiment measured.
    background: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    definition: str = ""  # a sentence on how its genes were chosen, if they were from a table
    notes: tuple[str, ...] = ()  # cautions about how its file was read
    annotated_in: str = ""  # the folder to which its expression table is written back, if any
