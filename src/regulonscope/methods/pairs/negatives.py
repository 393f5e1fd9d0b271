"""Negatives that match the positives in GC content and length."""

from collections.abc import Iterator

import numpy as np

from regulonscope.core.arrays import Floats, Ints
from regulonscope.methods.pairs.library import Library

MIN_NEGATIVES = 20
MAX_NEGATIVES = 20_000  # more would add time and memory, and no power

# In standard deviations of GC content or of log length: how far the negatives' mean may drift from
# the positives', and how far from its positive a negative may be, on average.
_MAX_DRIFT = 0.05
_MAX_DISTANCE = 0.5
_NOTABLE_DRIFT = 0.2  # gets a caution
_LEAST_SPREADS = (0.01, 0.1)  # differences well below these do not matter
_LEAST_ROUNDS = 3


def traits_of(library: Library) -> Floats:
    """[gene, 2]: GC content, and the log of the number of known bases. NaN if there is none."""
    counts = library.base_counts()
    lengths = np.where(counts.any(axis=1), counts.sum(axis=1), np.nan)
    return np.column_stack(((counts[:, 1] + counts[:, 2]) / lengths, np.log(lengths)))


def matched(traits: Floats, positives: Ints, pool: Ints, count: int) -> Ints:
    """In rounds, each positive takes the likest gene that is left, for as long as they match."""
    traits = traits / _spreads(traits)
    wanted, offered = traits[positives], traits[pool].T.copy()
    rounds = min(max(count // len(positives), _LEAST_ROUNDS), len(pool) // len(positives))
    if rounds < _LEAST_ROUNDS:  # too few to choose from
        return np.sort(pool)
    queues = [_nearest(own, offered, rounds * len(positives)) for own in wanted]
    is_used = np.zeros(len(pool), np.bool_)
    taken: list[int] = []
    for done in range(rounds):
        picks = []
        for queue in queues:
            picks.append(next(row for row in queue if not is_used[row]))
            is_used[picks[-1]] = True
        drift = np.abs(traits[pool[taken + picks]].mean(axis=0) - wanted.mean(axis=0)).max()
        distance = np.abs(traits[pool[picks]] - wanted).mean(axis=0).max()
        enough = done >= _LEAST_ROUNDS and len(taken) >= MIN_NEGATIVES
        if enough and (drift > _MAX_DRIFT or distance > _MAX_DISTANCE):
            break
        taken += picks
    return np.sort(pool[taken])


def mismatch(traits: Floats, positives: Ints, negatives: Ints) -> str:
    """What they differ in: by more than a random list of this size would, and enough to matter."""
    drift = np.abs(traits[positives].mean(axis=0) - np.nanmean(traits[negatives], axis=0))
    differs = drift / _spreads(traits) > max(_NOTABLE_DRIFT, 2 / np.sqrt(len(positives)))
    return " and ".join(np.array(["GC content", "length"])[differs])


def _nearest(own: Floats, offered: Floats, count: int) -> Iterator[int]:
    """At least `count` of the [trait, gene], nearest first; of equals, the earlier."""
    distance = (offered[0] - own[0]) ** 2 + (offered[1] - own[1]) ** 2
    near = np.flatnonzero(distance <= np.partition(distance, count - 1)[count - 1])
    return iter(near[np.argsort(distance[near], kind="stable")].astype(np.int32))


def _spreads(traits: Floats) -> Floats:
    return np.asarray(np.maximum(np.nanstd(traits, axis=0), _LEAST_SPREADS))
