"""The outcome of a search of the real promoters, or of the decoys."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.methods.phylogrow.fitting import Fit
from regulonscope.methods.phylogrow.model import Model


@dataclass(frozen=True)
class Grown:
    models: tuple[Model, ...]
    scores: Floats
    recurrence: Floats = field(default_factory=lambda: np.empty(0))  # see footprints.py


def grown_of(fits: Sequence[Fit]) -> Grown:
    return Grown(tuple(each.model for each in fits), np.array([each.merit for each in fits]))
