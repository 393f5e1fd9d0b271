"""Comparing motifs, to name a found one after a known one.

The distance is MotifComparison's (Monsieurs et al. 2006). By itself it cannot name a motif: it is
least where six flat columns overlap, whatever the rest says. So a name is chosen by the shape of
both whole motifs, and the distance is taken where those agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Ints, offsets_of
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.shapes import FLAT, shape_of, shapes_of

MIN_OVERLAP = 6  # columns; MotifComparison's default
SAME_DISTANCE = 0.65  # bits per column (Monsieurs et al. 2006)

# Chosen on shuffled and resampled curated matrices: see docs/known-motifs.md.
_SAME_SHAPE = 0.75
_RELATED_SHAPE = 0.7
_LEAST_EVIDENCE = 5.0  # bits
# A base unseen in a few sites is not impossible, and no column is taken as certain.
_PSEUDOCOUNT = 0.25
_PSEUDOCOUNT_PER_SITE = 0.01


@dataclass(frozen=True)
class Match:
    name: str
    distance: float  # bits per column, where the two motifs agree best
    same: bool  # if not, the known motif is only a look-alike and must not lend its name


def motif_distance(first: Motif, second: Motif) -> float:
    """Mean Kullback-Leibler distance per column, in bits.

    It is the least over shifts and strands, taken in each direction and averaged. The overlap
    has at least MIN_OVERLAP columns, or all those of a narrower motif.
    """
    query = _frequencies(first.as_one_block().counts)
    overlays = _Overlays.of(query, [second])
    forward = overlays.sums(_divergence(query[:, None], overlays.columns))
    backward = overlays.sums(_divergence(overlays.columns, query[:, None]))
    least = [(sums / overlays.overlap)[overlays.allowed].min() for sums in (forward, backward)]
    return max(0.0, float(np.mean(least)))


def closest_known(motif: Motif, known: Sequence[Motif]) -> Match | None:
    """The known motif most like this one in shape, or None if no likeness is beyond chance."""
    if not known:
        return None
    query = _frequencies(motif.as_one_block().counts)
    overlays = _Overlays.of(query, known)
    theirs = shapes_of(overlays.columns, overlays.column_offsets)
    likeness = overlays.sums(shape_of(query) @ theirs.T)
    candidates = np.flatnonzero(overlays.allowed & (likeness >= _RELATED_SHAPE))
    # The odds must outweigh the number of known motifs that had a try.
    needed = max(_LEAST_EVIDENCE, np.log2(len(known)))
    for overlay in candidates[np.argsort(-likeness[candidates], kind="stable")]:
        rows, columns = overlays.pairs(overlay)
        if _evidence(query[rows], columns, query.mean(axis=0)) >= needed:
            both_ways = _divergence(query[rows], columns) + _divergence(columns, query[rows])
            distance = max(0.0, float(both_ways.mean() / 2))
            same = bool(likeness[overlay] >= _SAME_SHAPE) and distance < SAME_DISTANCE
            return Match(known[overlays.target[overlay] % len(known)].name, distance, same)
    return None


@dataclass(frozen=True)
class _Overlays:
    """Every shift of a query along every target: the known motifs, then their other strands."""

    query_width: int
    columns: Floats  # the targets' frequencies, end to end
    column_offsets: Ints  # per target
    target: Ints  # per overlay
    shift: Ints  # per overlay: the target's column under the query's first, perhaps outside it

    @classmethod
    def of(cls, query: Floats, known: Sequence[Motif]) -> Self:
        forward = [(motif.as_one_block() if motif.split else motif).counts for motif in known]
        targets = forward + [counts[::-1, ::-1] for counts in forward]
        widths = np.array([len(counts) for counts in targets])
        shifts = widths + len(query) - 1
        target = np.repeat(np.arange(len(targets)), shifts)
        shift = np.arange(len(target)) - offsets_of(shifts)[target] - (len(query) - 1)
        columns = _frequencies(np.concatenate(targets))
        return cls(len(query), columns, offsets_of(widths), target, shift)

    @property
    def target_width(self) -> Ints:
        return np.diff(self.column_offsets)[self.target]

    @property
    def overlap(self) -> Ints:
        overlap: Ints = np.minimum(self.shift + self.query_width, self.target_width)
        return overlap - np.maximum(self.shift, 0)

    @property
    def allowed(self) -> Bools:
        return self.overlap >= np.minimum(self.target_width, min(MIN_OVERLAP, self.query_width))

    def sums(self, scores: Floats) -> Floats:
        """Each overlay's sum of `scores[query column, target column]` over its overlap."""
        starting_at_column = np.flatnonzero(self.shift >= 0)
        sums = np.zeros(len(self.shift))
        for row, row_scores in enumerate(scores):
            sums[starting_at_column - row] += row_scores
        return sums

    def pairs(self, overlay: int) -> tuple[Ints, Floats]:
        """The query's rows in one overlap, and the target's columns under them."""
        start, end = self.column_offsets[self.target[overlay] + np.arange(2)]
        under = start + self.shift[overlay] + np.arange(self.query_width)
        rows = np.flatnonzero((under >= start) & (under < end))
        return rows, self.columns[under[rows]]


def _frequencies(counts: Floats) -> Floats:
    sites = counts.sum(axis=1, keepdims=True)
    return Motif(counts).frequencies(_PSEUDOCOUNT + _PSEUDOCOUNT_PER_SITE * sites)


def _divergence(p: Floats, q: Floats) -> Floats:
    """The sum over bases of p log2(p / q), for columns [..., base]."""
    divergence: Floats = (p * np.log2(p / q)).sum(axis=-1)
    return divergence


def _evidence(first: Floats, second: Floats, composition: Floats) -> float:
    """The log2 odds that aligned columns give the same bases: the sum of log2(p.q / chance).

    Chance is 1/4, or the first motif's own composition if that explains more, so that two
    AT-rich motifs are not alike for that reason alone.
    """
    chance = max(len(second) * np.log2(FLAT), np.log2(second @ composition).sum())
    return float(np.log2((first * second).sum(axis=1)).sum() - chance)
