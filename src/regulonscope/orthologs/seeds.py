"""An index of spaced seeds: a few positions of a window, read in a reduced alphabet.

Most shared seeds are chance. Each entry therefore carries its whole window, packed in one word,
and comparing two windows discards most of those in a few cycles, without visiting the proteins.
"""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Bytes, Ints, Ints32, Sequences
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.core.lanes import WORDS, lowest_bit, near_words
from regulonscope.orthologs.scoring import AMINO_ACIDS

GROUPS = ("A", "ST", "KR", "EQ", "DN", "G", "H", "IV", "LM", "FY", "P", "C", "W")
WINDOW = 16  # letters of four bits each
SHAPES = ("0000011101100000", "0000110100110000", "0001100100101000")
MIN_AGREEING = 9  # letters of two windows, the seed's own included
MAX_OCCURRENCES = 1000  # a commoner seed is a run of low complexity, and costs quadratic time

_NO_GROUP = len(GROUPS)  # of unknown residues, and of places past a protein's ends
_GROUP_OF = np.array(
    [*(next(n for n, group in enumerate(GROUPS) if a in group) for a in AMINO_ACIDS), _NO_GROUP]
)
_SHIFTS = np.array([[4 * n for n, used in enumerate(s[::-1]) if used == "1"] for s in SHAPES])
_SHAPE_COUNT, _SEED_LENGTH = _SHIFTS.shape
_NO_SEED = _SHAPE_COUNT * _NO_GROUP**_SEED_LENGTH


class SeedIndex(NamedTuple):
    """The occurrences of seed s are the entries from `starts[s]` to `starts[s + 1]`."""

    starts: Ints32
    positions: Ints32  # among the residues of all proteins, end to end
    windows: Ints


def index_seeds(proteins: Sequences) -> SeedIndex:
    windows = np.concatenate([np.empty(0, np.int64), *map(pack_windows, proteins)])
    counts = np.zeros(_NO_SEED + 1, np.int32)
    _count(windows, counts)
    counts[counts > MAX_OCCURRENCES] = counts[_NO_SEED] = 0
    starts = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=starts[1:])
    size = starts[-1] + WORDS  # the last step may read past the last entry
    index = SeedIndex(starts, np.zeros(size, np.int32), np.zeros(size, np.int64))
    _fill(index, windows, starts[:-1].copy())
    return index


@kernel
def seed_hits(windows: Ints, index: SeedIndex) -> Ints32:
    """One protein's hits, as rows of a position in it and one among all the indexed residues."""
    buckets = np.empty((len(windows) * _SHAPE_COUNT, 3), np.int64)
    hits = np.empty((_look_up(windows, index, buckets), 2), np.int32)
    return hits[: _filter_hits(windows, buckets, index, hits)]


@inner_kernel
def _look_up(windows: Ints, index: SeedIndex, buckets: Ints) -> int:
    """Note where the entries of each window's seeds start and stop, and return their count.

    Each step is a loop of its own, so that many requests to memory are in flight at once.
    """
    total = 0
    for position, window in enumerate(windows):
        for shape in range(_SHAPE_COUNT):
            buckets[position * _SHAPE_COUNT + shape, 0] = _seed_of(window, shape)
    for bucket in buckets:
        seed = np.uint64(bucket[0])
        bucket[0], bucket[1] = index.starts[seed], index.starts[seed + np.uint64(1)]
        total += bucket[1] - bucket[0]
    for bucket in buckets:
        bucket[2] = index.windows[np.uint64(bucket[0])]  # only to bring it into the cache
    return total


@inner_kernel
def _filter_hits(windows: Ints, buckets: Ints, index: SeedIndex, hits: Ints32) -> int:
    """Fill `hits` from the entries whose windows agree, and return their count."""
    count = 0
    for number, bucket in enumerate(buckets):
        position = number // _SHAPE_COUNT
        window = windows[position]
        for first in range(bucket[0], bucket[1], WORDS):
            flags = near_words(index.windows, first, window, WINDOW - MIN_AGREEING)
            flags &= (1 << min(bucket[1] - first, WORDS)) - 1
            while flags:
                hits[count, 0], hits[count, 1] = position, first + lowest_bit(flags)
                flags, count = flags & flags - 1, count + 1
    for hit in range(count):
        hits[hit, 1] = index.positions[hits[hit, 1]]
    return count


@kernel
def _count(windows: Ints, counts: Ints32) -> None:
    for shape in range(_SHAPE_COUNT):
        for window in windows:
            counts[_seed_of(window, shape)] += 1


@kernel
def _fill(index: SeedIndex, windows: Ints, next_free: Ints32) -> None:
    for shape in range(_SHAPE_COUNT):
        for position, window in enumerate(windows):
            seed = _seed_of(window, shape)
            entry = next_free[seed]
            if entry < index.starts[seed + 1]:
                index.positions[entry], index.windows[entry] = position, window
                next_free[seed] += 1


@kernel
def pack_windows(residues: Bytes) -> Ints:
    """For each residue, the groups of the 7 residues before it, its own, and the 8 after it."""
    windows, window = np.empty(len(residues), np.int64), 0
    for ahead in range(-WINDOW // 2, len(residues) + WINDOW // 2):
        group = _GROUP_OF[residues[ahead]] if 0 <= ahead < len(residues) else _NO_GROUP
        window = window << 4 | group
        if ahead >= WINDOW // 2:
            windows[ahead - WINDOW // 2] = window
    return windows


@inner_kernel
def _seed_of(window: int, shape: int) -> int:
    """The shape's number and the groups that it reads, as one number."""
    seed, known = shape, True
    for place in range(_SEED_LENGTH):
        group = window >> _SHIFTS[shape, place] & 15
        seed = seed * _NO_GROUP + group
        known &= group != _NO_GROUP
    return seed if known else _NO_SEED
