"""Picking the relatives that together tell most about the reference's sites."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regulonscope.panel.sketch import Sketch
from regulonscope.panel.worth import Comparison, Distance, intact_share, panel_worth

MIN_INTACT = 0.8  # about 1,100 contigs in 5 Mb
MIN_GAIN = 0.01  # independent witnesses; a relative that adds less only costs time


@dataclass(frozen=True)
class Verdict:
    sketch: Sketch
    comparison: Comparison  # of the reference with it
    chosen: bool
    useful: bool  # chosen, or left out only for lack of room
    reason: str


def choose_relatives(reference: Sketch, candidates: Sequence[Sketch], count: int) -> list[Verdict]:
    """A verdict on every candidate. The chosen come first, each adding most to those before it."""
    panel = _Panel(reference, sorted(candidates, key=lambda sketch: sketch.name))
    chosen: list[Verdict] = []
    while len(chosen) < count:
        gains = {each: panel.gain(each) for each in panel.outside if not panel.objection(each)}
        best = max(gains, key=gains.__getitem__, default=None)
        if best is None or gains[best] < MIN_GAIN:
            break
        chosen.append(panel.verdict(best, chosen=True))
        panel.add(best)
    return chosen + [panel.verdict(each, chosen=False) for each in panel.outside]


class _Panel:
    """Genomes go by number, and the reference is 0. Only members are compared with the others."""

    def __init__(self, reference: Sketch, candidates: Sequence[Sketch]) -> None:
        self._sketches = [reference, *candidates]
        self.outside = list(range(len(self._sketches)))
        self._comparisons: dict[int, list[Comparison]] = {}  # of each member with every genome
        self._kinships = np.eye(len(self._sketches))
        self.add(0)
        kept = [comparison.sites_kept for comparison in self._comparisons[0]]
        self._kept = np.array(kept) * [1, *map(intact_share, candidates)]

    def add(self, genome: int) -> None:
        self.outside.remove(genome)
        row = [Comparison.of(self._sketches[genome], other) for other in self._sketches]
        self._comparisons[genome] = row
        self._kinships[genome] = self._kinships[:, genome] = [each.kinship for each in row]

    def gain(self, genome: int) -> float:
        return self._worth([*self._comparisons, genome]) - self._worth([*self._comparisons])

    def objection(self, genome: int) -> str:
        sketch = self._sketches[genome]
        for member, row in self._comparisons.items():
            if row[genome].distance is Distance.SAME_SPECIES:
                return f"the same species as {self._sketches[member].name}"
        if self._comparisons[0][genome].distance is Distance.TOO_FAR:
            return "too far to share regulatory sites"
        if intact_share(sketch) < MIN_INTACT:
            return f"too fragmented: {sketch.pieces:,} pieces"
        return ""

    def verdict(self, genome: int, chosen: bool) -> Verdict:
        gain = self.gain(genome)
        objection = self.objection(genome) or "adds nothing to those chosen" * (gain < MIN_GAIN)
        worth = f"{gain:.2f} independent witnesses"
        reason = f"adds {worth}" if chosen else objection or f"no room; it would add {worth}"
        comparison = self._comparisons[0][genome]
        return Verdict(self._sketches[genome], comparison, chosen, not objection, reason)

    def _worth(self, genomes: list[int]) -> float:
        return panel_worth(self._kept[genomes], self._kinships[np.ix_(genomes, genomes)])
