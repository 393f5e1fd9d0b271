"""Finding the motifs that are one and the same: by their sites, and by alignment and MCL."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from regulonscope.core.arrays import Floats, Floats32, Ints, Table
from regulonscope.methods.phylogrow.counting import count_loci
from regulonscope.methods.phylogrow.fitting import Fit
from regulonscope.methods.phylogrow.framing import MAX_WIDTH
from regulonscope.methods.phylogrow.model import PSEUDOCOUNT, tie
from regulonscope.methods.phylogrow.panel import Panel
from regulonscope.motifs.mcl import cluster

SAME_PLACE = 6  # bases between two sites' middles
FLANK = 10
SAME_MOTIF = 0.65  # the share of their own score that a motif's sites get from a larger one
LEAST_OWN_SCORE = 3.0
INFLATION = 2.0
_CANVAS = MAX_WIDTH + 16  # columns; holds two boxes with their gap
_MAX_SHIFT = 22
_ROWS = 192  # motifs aligned at once, so that their scores stay in the processor's cache


@dataclass(frozen=True)
class Portraits(Table):
    """Motifs, centred on canvases of one size so that all can be aligned at once."""

    letters: Floats32  # [motif, column, base]: the frequencies in its sites and their flanks
    log_odds: Floats32  # likewise: its matrix
    own_score: Floats  # the mean of its sites under its matrix, which leaves each locus out

    @classmethod
    def of(cls, fits: Sequence[Fit], panel: Panel) -> Self:
        return cls(*map(np.array, zip(*(_portrait(each, panel) for each in fits), strict=True)))

    def likeness_to(self, others: Self) -> Floats:
        """[a, b]: the mean score of a's sites under b's matrix, as a share of their own score.

        It is taken at the best shift and strand.
        """
        best = np.full((len(self), len(others)), -np.inf, np.float32)
        for oriented in (others.log_odds, others.log_odds[:, ::-1, ::-1]):
            matrices = oriented.reshape(len(others), -1).T
            for shift in range(2 * _MAX_SHIFT + 1):
                letters = self.letters[:, shift : shift + _CANVAS].reshape(len(self), -1)
                np.maximum(best, letters @ matrices, out=best)
        shares: Floats = best / np.maximum(self.own_score, LEAST_OWN_SCORE)[:, None]
        return shares


def distinct(middles: Sequence[Ints], most_shared: float) -> list[int]:
    """Of motifs given best first, those with no more than that share of sites on a kept one's."""
    kept: list[int] = []
    holders = defaultdict[int, list[int]](list)
    for number, places in enumerate(middles):
        shared = Counter(other for place in places.tolist() for other in holders.get(place, ()))
        if max(shared.values(), default=0) > most_shared * len(places):
            continue
        for place in set((places[:, None] + np.arange(-SAME_PLACE, SAME_PLACE + 1)).flat):
            holders[int(place)].append(number)
        kept.append(number)
    return kept


def representatives(fits: Sequence[Fit], panel: Panel) -> list[int]:
    """Cluster the motifs whose sites cannot be told apart, and pick one of each cluster."""
    if not fits:
        return []
    size = np.array([fitted.posterior.size for fitted in fits])
    portraits = Portraits.of(fits, panel)
    by_size = np.argsort(-size, kind="stable")[::-1]
    edges = []
    for start in range(0, len(fits), _ROWS):  # each motif is tried under the larger ones only
        smaller, larger = by_size[start : start + _ROWS], by_size[start:]
        likeness = np.triu(portraits.take(smaller).likeness_to(portraits.take(larger)), 1)
        row, column = np.nonzero(likeness > SAME_MOTIF)
        edges.append((smaller[row], larger[column], likeness[row, column]))
    first, second, edge = map(np.concatenate, zip(*edges, strict=True))
    weight = edge - SAME_MOTIF + 0.05
    merit = np.array([fitted.score for fitted in fits]) * np.sqrt(size)
    clusters = cluster(len(fits), first, second, weight, INFLATION)
    return sorted(int(members[np.argmax(merit[members])]) for members in clusters)


def _portrait(fitted: Fit, panel: Panel) -> tuple[Floats32, Floats32, float]:
    model, background = fitted.model, panel.background
    probability = fitted.posterior.probability
    counts = count_loci(panel, fitted.candidates, probability, model.split, model.width, FLANK)[0]
    core = counts[:, FLANK:-FLANK].copy()
    tied, depth = tie(core, model.symmetry), max(core.sum() / model.width, 1e-9)

    def log_odds(of: Floats) -> Floats:
        odds = (of / background + PSEUDOCOUNT) / (of.sum(axis=-1, keepdims=True) + PSEUDOCOUNT)
        logs: Floats = np.log(odds)
        return logs

    own_score = float((core * log_odds(tied.sum(axis=0) - tied)).sum() / depth)
    seen = counts.sum(axis=0) / depth
    letters = seen + (1 - seen.sum(axis=1, keepdims=True)) * background
    gap = int(np.argmax(model.gap_shares))
    return (
        _centred(letters, FLANK + model.split, gap, _CANVAS + 2 * _MAX_SHIFT, background),
        _centred(log_odds(tied.sum(axis=0)), model.split, gap, _CANVAS, np.zeros(4)),
        own_score,
    )


def _centred(columns: Floats, split: int, gap: int, length: int, filler: Floats) -> Floats32:
    canvas = np.tile(filler, (length, 1)).astype(np.float32)
    along = np.arange(len(columns))
    canvas[(length - len(columns) - gap) // 2 + along + gap * (along >= split)] = columns
    return canvas
