"""The footprints that users see: conserved windows, ranked with what growing them showed."""

from collections.abc import Sequence

import numpy as np

from regulonscope.core.arrays import Floats, Ints
from regulonscope.methods.phylogrow.model import ASYMMETRIC
from regulonscope.methods.phylogrow.panel import Panel
from regulonscope.methods.phylogrow.sprouting import Sprout
from regulonscope.methods.phylogrow.windows import Shape, Windows
from regulonscope.motifs.discovery import Footprints

RECURRENCE = 4.0  # a window's gain per ln of the best score of a symmetric seed with a site on it
REACH = 2  # bases between their middles
PER_PROMOTER = 2.5  # on average; about a fifth of the promoters' sequence


def recurrence_of(sprouts: Sequence[Sprout], panel: Panel) -> Floats:
    """Per place of the reference. Asymmetric seeds grow mostly into promoter boxes."""
    gains = np.zeros(panel.places)
    for each in sprouts:
        if each.model.symmetry != ASYMMETRIC:
            places = np.clip(
                each.middles[:, None] + np.arange(-REACH, REACH + 1), 0, len(gains) - 1
            )
            gains[places] = np.maximum(gains[places], RECURRENCE * np.log1p(max(each.score, 0)))
    return gains


def best_footprints(windows: Windows, recurrence: Floats, chosen: Ints, panel: Panel) -> Footprints:
    """Of the chosen promoters, less any window that a better one nearly coincides with."""
    windows = windows.take(np.isin(windows.promoter, chosen) & (windows.shape != Shape.TWO_BOXES))
    middle = panel.reference.offsets[windows.promoter] + windows.offset + windows.width // 2
    place = panel.place[middle]
    score = windows.score + (recurrence[place] if len(recurrence) else 0)
    rows, taken = list[int](), set[int]()
    for row in np.argsort(-score, kind="stable").tolist():
        if len(rows) >= PER_PROMOTER * len(chosen):
            break
        if place[row] not in taken:
            taken.update(range(place[row] - REACH, place[row] + REACH + 1))
            rows.append(row)
    return Footprints(
        windows.promoter[rows], windows.offset[rows], windows.width[rows], score[rows]
    )
