"""The two tests of a model. Each rests on random draws, and must be clear of their noise."""

import math
from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import Floats

MAX_P_VALUE = 0.05
_SURE = 3  # standard errors between a share of the draws and the share that decides


@dataclass(frozen=True)
class Permutations:
    """Of `count` models rebuilt on shuffled labels, how many had each property."""

    count: int = 0
    with_common_pair: int = 0
    with_couple: int = 0
    as_good: int = 0  # in Pt - Pc

    @property
    def p_value(self) -> float:
        return (self.as_good + 1) / (self.count + 1)

    @property
    def settled(self) -> bool:
        return _is_settled(self.as_good, self.count, MAX_P_VALUE)

    @property
    def passed(self) -> bool:
        return self.settled and self.p_value <= MAX_P_VALUE


@dataclass(frozen=True)
class HeldOutTest:
    by_split: Floats  # the p-value of each cross-validation

    @property
    def p_value(self) -> float:
        """Twice the median, which is valid however the splits depend on one another."""
        return min(1.0, 2 * float(np.median(self.by_split)))

    @property
    def settled(self) -> bool:
        return _is_settled(int(np.sum(2 * self.by_split <= MAX_P_VALUE)), len(self.by_split), 1 / 2)

    @property
    def passed(self) -> bool:
        return self.settled and self.p_value <= MAX_P_VALUE


def _is_settled(hits: int, draws: int, share: float) -> bool:
    return draws > 0 and abs(hits - share * draws) >= _SURE * math.sqrt(share * (1 - share) * draws)
