"""Amino acids, their substitution scores, and the significance of a score: BLASTP's defaults."""

import math

import numpy as np
from Bio.Align import substitution_matrices

from regulonscope.core.arrays import Bytes, Floats, Ints, Sequences
from regulonscope.core.kernels import kernel

AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYV"
UNKNOWN = len(AMINO_ACIDS)  # X, and every other letter
BLOSUM62 = np.array(substitution_matrices.load("BLOSUM62").select(AMINO_ACIDS + "X"), np.int8)
GAP_OPEN = 11  # a gap of n residues costs GAP_OPEN + n * GAP_EXTEND
GAP_EXTEND = 1

# The statistics of these scores, from the tables of NCBI BLAST.
LAMBDA = 0.267
K = 0.041
# The moments of an alignment's length on each protein, as (slope, intercept) against its score.
LENGTH_MEAN = (1.9, -26.6016)
LENGTH_VARIANCE = (42.6028, -903.315)
LENGTH_COVARIANCE = (43.6362, -928.117)

_CODES = np.full(256, UNKNOWN, np.uint8)
_CODES[list(AMINO_ACIDS.encode())] = np.arange(UNKNOWN)


def encode(letters: Bytes) -> Bytes:
    return _CODES[letters]


def encoded(proteins: Sequences) -> Sequences:
    return Sequences(encode(proteins.letters), proteins.offsets)


def bit_scores(scores: Floats) -> Floats:
    return (LAMBDA * scores - math.log(K)) / math.log(2)


@kernel
def pair_evalues(scores: Floats, lengths: Ints, other_lengths: Ints) -> Floats:
    """Chance alignments of two proteins that score as much: K * area * exp(-LAMBDA * score).

    The area counts the starts that leave room for so long an alignment (Park et al. 2012).
    """
    evalues = np.empty(len(scores))
    for pair, score in enumerate(scores):
        room, fits = _room(lengths[pair], score)
        other_room, other_fits = _room(other_lengths[pair], score)
        area = room * other_room + _second_moment(LENGTH_COVARIANCE, score) * fits * other_fits
        evalues[pair] = K * area * math.exp(-LAMBDA * score)
    return evalues


@kernel
def _room(length: int, score: float) -> tuple[float, float]:
    """E[max(length - L, 0)] and P(L < length), for a normally distributed alignment length L."""
    spare = length - (LENGTH_MEAN[0] * score + LENGTH_MEAN[1])
    deviation = math.sqrt(_second_moment(LENGTH_VARIANCE, score))
    fits = math.erfc(-spare / deviation / math.sqrt(2)) / 2
    density = math.exp(-((spare / deviation) ** 2) / 2) / math.sqrt(2 * math.pi)
    return spare * fits + deviation * density, fits


@kernel
def _second_moment(line: tuple[float, float], score: float) -> float:
    slope, intercept = line
    return max(slope * score + intercept, 2 * slope / LAMBDA)
