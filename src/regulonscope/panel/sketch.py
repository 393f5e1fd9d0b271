"""A sample of a genome's protein words, taken straight from its DNA.

Words of DNA are lost within a family, while those of proteins reach across a class. No annotation
is read and no gene is called, so every format gives the same sketch, in a fraction of a second.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from regulonscope.core.arrays import Bytes, Floats
from regulonscope.core.dna import UNKNOWN, reverse_complement
from regulonscope.genomes.translation import BACTERIAL_CODE, STOP, translate
from regulonscope.orthologs import scoring

WORD = 8  # residues, which fill one 64-bit number
ONE_IN = 20  # words that are kept, by their hash, so that all genomes keep the same ones
MIN_LOG_ODDS = 10  # nats, for an open frame to pass for a protein

# In the order of scoring.AMINO_ACIDS, over the proteins of 28 Proteobacteria and Firmicutes.
_PER_MILLE = (88, 50, 40, 51, 10, 43, 63, 71, 22, 65, 104, 54, 27, 41, 41, 60, 54, 13, 31, 70)
_IN_PROTEINS = np.array(_PER_MILLE) / 1000
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)  # multiplying by it scatters the words
_BREAK = np.full(3, UNKNOWN, np.uint8)
_GAP = 10  # unknown bases in a row


@dataclass(frozen=True)
class Sketch:
    name: str
    bases: int
    contigs: int
    pieces: int  # more than the contigs where runs of N break them
    words: NDArray[np.uint64]  # sorted, each once

    @classmethod
    def of(cls, name: str, contigs: Sequence[Bytes]) -> Self:
        dna = np.concatenate([part for contig in contigs for part in (contig, _BREAK)])
        pieces = sum(1 + _count_gaps(contig) for contig in contigs)
        words = _sampled_words(likely_proteins(dna))
        return cls(name, sum(map(len, contigs)), len(contigs), pieces, words)

    def shared_words(self, other: "Sketch") -> int:
        return len(np.intersect1d(self.words, other.words, assume_unique=True))


def likely_proteins(dna: Bytes) -> Bytes:
    """The open frames, end to end, whose residues are more typical of proteins than of all six.

    log odds = sum over residues of ln(frequency in proteins / frequency in the six frames)

    Length alone would not do: in a GC-rich genome, most long open frames are shadows of genes.
    """
    frames = [
        scoring.encode(np.append(translate(strand[offset:], BACTERIAL_CODE), np.uint8(STOP)))
        for strand in (dna, reverse_complement(dna))
        for offset in range(3)
    ]
    counts = np.sum([np.bincount(frame) for frame in frames], axis=0)
    in_frames = (counts[: scoring.UNKNOWN] + 1) / counts.sum()
    log_odds = np.append(np.log(_IN_PROTEINS / in_frames), 0)
    return np.concatenate([_likely_in(frame, log_odds) for frame in frames])


def _likely_in(frame: Bytes, log_odds: Floats) -> Bytes:
    stops = np.flatnonzero(frame == scoring.UNKNOWN)
    lengths = np.diff(stops, prepend=-1)
    scores = np.add.reduceat(log_odds.take(frame), stops - lengths + 1)
    return frame[np.repeat(scores > MIN_LOG_ODDS, lengths)]


def _sampled_words(residues: Bytes) -> NDArray[np.uint64]:
    count = max(0, len(residues) - WORD + 1)
    hashes = np.ndarray((count,), "<u8", residues, strides=(1,)) * _GOLDEN_RATIO
    kept = np.sort(hashes[hashes < 2**64 // ONE_IN])  # np.unique takes far longer
    return np.delete(kept, np.flatnonzero(kept[1:] == kept[:-1]))


def _count_gaps(bases: Bytes) -> int:
    edges = np.flatnonzero(np.diff(bases == UNKNOWN, prepend=False, append=False))
    return int(np.sum(edges[1::2] - edges[::2] >= _GAP))
