"""The real promoters, or their decoys, with all that a search needs of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from regulonscope.core.storage import load
from regulonscope.methods.phylogrow.panel import Panel, panel_of
from regulonscope.methods.phylogrow.windows import Footprinting
from regulonscope.promoters.promoters import Promoters


@dataclass(frozen=True)
class Side:
    promoters: Promoters
    footprinting: Footprinting

    @classmethod
    def load(cls, promoters: str, footprint_batches: Iterable[str]) -> Self:
        batches = [load(Footprinting, file) for file in footprint_batches]
        return cls(load(Promoters, promoters), Footprinting.join(batches))

    @cached_property
    def panel(self) -> Panel:
        return panel_of(self.promoters)
