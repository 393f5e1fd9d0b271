"""The background model: a Markov chain per genome, tilted towards the local GC content."""

import numpy as np

from regulonscope.core.arrays import NONE, Bytes, Floats, Floats32, Ints, Sequences
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.kernels import kernel
from regulonscope.promoters.words import word_codes

ORDER = 3
CONTEXTS = 4**ORDER
NO_CONTEXT = CONTEXTS  # the last row of the transitions holds the plain base frequencies
LOCAL_REACH = 50  # bases on each side that set the local GC content
LOCAL_PRIOR = 60.0  # bases' worth of the genome's GC content that is mixed into it


def fit_transitions(sequences: Sequences) -> Floats:
    """P(base | context) as [context, base], from both strands."""
    words = np.concatenate(word_codes(sequences.letters, sequences.offsets, ORDER + 1))
    counts = np.bincount(words[words != NONE], minlength=4 * CONTEXTS).reshape(CONTEXTS, 4) + 1.0
    overall = counts.sum(axis=0)
    counts = np.vstack((counts, overall + overall[::-1]))
    transitions: Floats = counts / counts.sum(axis=1, keepdims=True)
    return transitions


def local_gc(sequences: Sequences, transitions: Floats) -> Floats:
    """For each letter, the GC content of those around it."""
    genome_gc = transitions[NO_CONTEXT, 1:3].sum()
    return _local_gc(sequences.letters, sequences.offsets, genome_gc)


@kernel
def _local_gc(letters: Bytes, offsets: Ints, genome_gc: float) -> Floats:
    known = letters != UNKNOWN
    strong = (letters == 1) | (letters == 2)
    known_until, strong_until = np.cumsum(known), np.cumsum(strong)
    gc = np.empty(len(letters))
    for sequence in range(len(offsets) - 1):
        for at in range(offsets[sequence], offsets[sequence + 1]):
            first = max(at - LOCAL_REACH, offsets[sequence])
            last = min(at + LOCAL_REACH, offsets[sequence + 1] - 1)
            around = known_until[last] - known_until[first] + known[first] - known[at]
            gc_around = strong_until[last] - strong_until[first] + strong[first] - strong[at]
            gc[at] = (gc_around + LOCAL_PRIOR * genome_gc) / (around + LOCAL_PRIOR)
    return gc


@kernel
def log_background(letters: Bytes, offsets: Ints, transitions: Floats, gc: Floats) -> Floats32:
    """ln P(letter | context, local GC), or 0 for an unknown letter.

    The odds of G or C against A or T are the chain's, times local odds over the genome's odds.
    """
    genome_gc = transitions[NO_CONTEXT, 1] + transitions[NO_CONTEXT, 2]
    result = np.zeros(len(letters), np.float32)
    for sequence in range(len(offsets) - 1):
        context = known = 0
        for at in range(offsets[sequence], offsets[sequence + 1]):
            base = np.int64(letters[at])
            if base == UNKNOWN:
                known = 0
                continue
            row = context if known >= ORDER else NO_CONTEXT
            tilt = gc[at] / (1 - gc[at]) * (1 - genome_gc) / genome_gc
            total = 1 + (tilt - 1) * (transitions[row, 1] + transitions[row, 2])
            result[at] = np.log(transitions[row, base] * (tilt if 1 <= base <= 2 else 1.0) / total)
            context = (4 * context + base) % CONTEXTS
            known += 1
    return result


def log_chain(windows: Bytes, transitions: Floats) -> Floats:
    """ln P of each [column, window] of known letters, where the GC content is the genome's."""
    return _log_chain(windows, np.log(transitions).astype(np.float32).ravel())


@kernel
def _log_chain(windows: Bytes, logs: Floats32) -> Floats:
    totals, words = np.zeros(windows.shape[1]), np.zeros(windows.shape[1], np.uint8)
    for column in range(len(windows)):
        bases = windows[column]
        for window in range(len(words)):
            words[window] = words[window] % CONTEXTS * 4 + bases[window]
        table, codes = (logs, words) if column >= ORDER else (logs[4 * NO_CONTEXT :], bases)
        for window in range(len(codes)):
            totals[window] += table[codes[window]]
    return totals
