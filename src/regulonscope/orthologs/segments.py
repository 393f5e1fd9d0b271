"""Which pairs of proteins are worth aligning: those with a good ungapped segment about a seed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import NONE, Bytes, Ints, Ints32, Sequences, Table
from regulonscope.core.buffers import with_room
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.core.threads import in_threads
from regulonscope.orthologs.scoring import BLOSUM62
from regulonscope.orthologs.seeds import SeedIndex, index_seeds, pack_windows, seed_hits

DROP = 20  # an extension stops this far below its best score
MIN_SCORE = 50
MOST_INDEXED = 5_000_000  # residues at once: more than any genome's, yet few seeds get too common

_QUERY, _TARGET, _SCORE, _QUERY_START, _TARGET_START, _LENGTH = range(6)  # as in Segments


@dataclass(frozen=True)
class Segments(Table):
    """Ungapped alignments of pairs of proteins. Starts count within each protein."""

    query: Ints
    target: Ints
    score: Ints
    query_start: Ints
    target_start: Ints
    length: Ints


class _Targets(NamedTuple):
    letters: Bytes
    offsets: Ints
    owners: Ints32
    row: Ints  # per target: that of the last segment found with it


def best_segments(queries: Sequences, targets: Sequences) -> Segments:
    """The best segment found for each pair of encoded proteins, if it scores MIN_SCORE or more."""

    def among(numbers: Ints) -> Ints:
        part = targets.take(numbers)
        owners, rows = part.owners.astype(np.int32), np.full(len(part), NONE)
        ready = _Targets(part.letters, part.offsets, owners, rows)
        found = _search(queries.letters, queries.offsets, index_seeds(part), ready)
        found[:, _TARGET] = numbers[found[:, _TARGET]]
        return found

    blocks = np.flatnonzero(np.diff(targets.offsets[:-1] // MOST_INDEXED)) + 1
    found = list(in_threads(among, np.split(np.arange(len(targets)), blocks)))
    segments = Segments(*np.concatenate(found).T)
    return segments.take(np.lexsort((segments.target, segments.query)))


@kernel
def _search(queries: Bytes, offsets: Ints, index: SeedIndex, targets: _Targets) -> Ints:
    found, count = np.empty((0, _LENGTH + 1), np.int64), 0
    for query in range(len(offsets) - 1):
        residues = queries[offsets[query] : offsets[query + 1]]
        hits = seed_hits(pack_windows(residues), index)
        found, first = with_room(found, count + len(hits)), count
        count = _extend_hits(residues, hits, _owners_of(hits, targets), targets, found, first)
        for row in range(first, count):
            found[row, _QUERY] = query
    return found[:count]


@kernel
def _owners_of(hits: Ints32, targets: _Targets) -> Ints32:
    """Each hit's target, and its letter there, which is read only to bring it into the cache.

    In a loop of its own, many requests to memory are in flight at once.
    """
    owners = np.empty((len(hits), 2), np.int32)
    for hit in range(len(hits)):
        place = np.uint64(hits[hit, 1])
        owners[hit, 0], owners[hit, 1] = targets.owners[place], targets.letters[place]
    return owners


@inner_kernel
def _extend_hits(
    query: Bytes, hits: Ints32, owners: Ints32, targets: _Targets, found: Ints, first: int
) -> int:
    """Keep each target's best segment in the rows from `first` on, and return the next free row."""
    free = first
    for hit in range(len(hits)):
        position, place = hits[hit, 0], hits[hit, 1]
        target = owners[hit, 0]
        partner, row = place - targets.offsets[target], targets.row[target]
        to_beat = MIN_SCORE - 1
        if row >= first:
            into_best, to_beat = position - found[row, _QUERY_START], found[row, _SCORE]
            if into_best == partner - found[row, _TARGET_START] and into_best < found[row, _LENGTH]:
                continue
        room_before = min(position, partner)
        room_after = min(len(query) - position, targets.offsets[target + 1] - place)
        left, before = _extend(query, position - 1, targets.letters, place - 1, -1, room_before)
        right, after = _extend(query, position, targets.letters, place, 1, room_after)
        if left + right > to_beat:
            if row < first:
                targets.row[target] = row = free
                free += 1
            found[row, _TARGET], found[row, _SCORE] = target, left + right
            found[row, _QUERY_START], found[row, _TARGET_START] = (
                position - before,
                partner - before,
            )
            found[row, _LENGTH] = before + after
    return free


@inner_kernel
def _extend(
    query: Bytes, position: int, target: Bytes, partner: int, step: int, room: int
) -> tuple[int, int]:
    """The score and length of the best ungapped run from a pair of residues, in one direction."""
    score = best = length = done = 0
    while done < room and score >= best - DROP:
        # Unsigned indices spare the check for negative ones.
        score += BLOSUM62[query[np.uint64(position)], target[np.uint64(partner)]]
        position, partner, done = position + step, partner + step, done + 1
        length = done if score > best else length
        best = max(best, score)
    return best, length
