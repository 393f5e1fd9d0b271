"""Laying overlapping sequences out on shared contigs.

Ready promoters come without positions, but those of divergent genes are one stretch of DNA read
from both ends. Taken as two, every site there would seem to recur.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import NONE, Bytes, Ints, Sequences
from regulonscope.core.dna import reverse_complement
from regulonscope.promoters.words import word_codes

WORD = 31  # the least overlap, and the longest word that fits an integer
MAX_COPIES = 20  # a commoner word is a repeat, and says nothing of where it lies

# Another sequence, and (shift, flip): its letter i lies on this one's letter shift + flip * i.
Link = tuple[int, int, int]


@dataclass(frozen=True)
class Layout:
    contigs: Sequences
    contig: Ints  # per sequence, as are the next two
    start: Ints
    strand: Ints


def lay_out(sequences: Sequences) -> Layout:
    """Sequences share a contig if an end of one lies in another, and all that overlaps agrees."""
    links = _links(sequences)
    contig, start, strand = np.full((3, len(sequences)), NONE)
    contigs: list[Bytes] = []
    for first in range(len(sequences)):
        if contig[first] != NONE:
            continue
        letters, left, members = sequences[first], 0, [first]
        contig[first], start[first], strand[first] = len(contigs), 0, 1
        for placed in members:  # which grows
            for other, shift, flip in links[placed]:
                if contig[other] != NONE:
                    continue
                own, way = sequences[other], strand[placed] * flip
                origin = start[placed] + (strand[placed] < 0) * (len(sequences[placed]) - 1)
                at = origin + strand[placed] * shift - (way < 0) * (len(own) - 1)
                merged = _merged(letters, own if way > 0 else reverse_complement(own), at - left)
                if merged is not None:
                    letters, left = merged, min(left, at)
                    contig[other], start[other], strand[other] = len(contigs), at, way
                    members.append(other)
        start[members] -= left
        contigs.append(letters)
    return Layout(Sequences.join(contigs), contig, start, strand)


def _merged(letters: Bytes, other: Bytes, at: int) -> Bytes | None:
    """With `other` laid on from position `at`, which may be negative. None if they disagree."""
    first, stop = max(at, 0), min(at + len(other), len(letters))
    if not np.array_equal(letters[first:stop], other[first - at : stop - at]):
        return None
    return np.concatenate((other[: first - at], letters, other[stop - at :]))


def _links(sequences: Sequences) -> dict[int, list[Link]]:
    links = defaultdict(list)
    for one, other, shift, flip in _shared_ends(sequences):
        links[one].append((other, shift, flip))
        links[other].append((one, -flip * shift, flip))
    return links


def _shared_ends(sequences: Sequences) -> Iterator[tuple[int, int, int, int]]:
    """For the first and the last word of each sequence, a link to each other that holds it."""
    forward, reverse = word_codes(sequences.letters, sequences.offsets, WORD)
    words, known = np.minimum(forward, reverse), np.flatnonzero(forward != NONE)
    bounds = np.searchsorted(known, sequences.offsets)
    with_words = np.diff(bounds) > 0
    ends = np.union1d(known[bounds[:-1][with_words]], known[bounds[1:][with_words] - 1])
    copies = defaultdict(list)
    for place in known[np.isin(words[known], words[ends])].tolist():
        copies[words[place]].append(place)
    owners = sequences.owners
    for end in ends:
        for place in copies[words[end]] if len(copies[words[end]]) <= MAX_COPIES else ():
            one, other = int(owners[end]), int(owners[place])
            here, there = end - sequences.offsets[one], place - sequences.offsets[other]
            if one != other and forward[end] == forward[place]:
                yield one, other, here - there, 1
            elif one != other:
                yield one, other, here - (WORD - 1) + there, -1
