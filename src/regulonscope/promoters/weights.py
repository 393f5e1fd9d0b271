"""How alike orthologous regions are, and so how much each one counts."""

import numpy as np

from regulonscope.core.arrays import NONE, Bytes, Floats, Ints, Ints32, Sequences
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.core.threads import in_threads
from regulonscope.promoters.words import word_codes

WORD = 9
KINSHIP_EXPONENT = 0.7  # shared words fall off faster with distance than shared history does
_MOST_PAIRS = 2**20  # of regions, compared in one call


def similarities(sequences: Sequences, first: Ints, second: Ints) -> Floats:
    """[row, a, b]: of the regions `first[row, a]` and `second[row, b]`; 0 if either is NONE.

    It is the share of the shorter one's words that both hold.
    """
    first, second = np.ascontiguousarray(first), np.ascontiguousarray(second)
    return _similarities(sequences.letters, sequences.offsets, first, second)


def sequence_weights(sequences: Sequences, members: Ints) -> Floats:
    """weight(s) = 1 / sum over the promoter's sequences t of similarity(s, t)^0.7"""
    genomes = np.arange(members.shape[1])

    def weights_of(regions: Ints) -> Floats:
        kinship = similarities(sequences, regions, regions) ** KINSHIP_EXPONENT
        kinship[:, genomes, genomes] = 1
        return np.asarray((regions != NONE) / kinship.sum(axis=2))

    blocks = np.array_split(members, members.size * len(genomes) // _MOST_PAIRS + 1)
    return np.concatenate(list(in_threads(weights_of, blocks)))


@kernel
def _similarities(letters: Bytes, offsets: Ints, first: Ints, second: Ints) -> Floats:
    """Each word has a flag per region of `first`, so one vector sum serves all those regions."""
    shares = np.zeros((len(first), first.shape[1], second.shape[1]))
    slot_of = np.zeros(4**WORD, np.int32)  # a word's row of `holders`; row 0 is held by none
    for row in range(len(first)):
        words = [_words_of(letters, offsets, region) for region in first[row]]
        holders = _holders_of(words, slot_of)
        for column, region in enumerate(second[row]):
            theirs, shared = _words_of(letters, offsets, region), np.zeros(len(words), np.int32)
            _add_holders(theirs, slot_of, holders, shared)
            for holder, own in enumerate(words):
                fewer = max(1, min(len(own), len(theirs)))
                shares[row, holder, column] = min(1.0, shared[holder] / fewer)
        for own in words:
            for word in own:
                slot_of[word] = 0
    return shares


@kernel
def _holders_of(words: list[Ints], slot_of: Ints32) -> Bytes:
    """[slot, region]: whether it holds that word. Each new word is given a slot."""
    slots = 1
    for own in words:
        for word in own:
            if slot_of[word] == 0:
                slot_of[word], slots = slots, slots + 1
    holders = np.zeros((slots, len(words)), np.uint8)
    for holder, own in enumerate(words):
        for word in own:
            holders[slot_of[word], holder] = 1
    return holders


@kernel
def _words_of(letters: Bytes, offsets: Ints, region: int) -> Ints:
    bounds = np.zeros(2, np.int64)
    if region != NONE:
        bounds[1] = offsets[region + 1] - offsets[region]
    words, count = word_codes(letters[offsets[region] :][: bounds[1]], bounds, WORD)[0], 0
    for word in words:
        words[count], count = word, count + (word != NONE)
    return words[:count]


@inner_kernel
def _add_holders(words: Ints, slot_of: Ints32, holders: Bytes, shared: Ints32) -> None:
    for word in words:
        flags = holders[slot_of[word]]
        for holder in range(len(shared)):
            shared[holder] += flags[holder]
