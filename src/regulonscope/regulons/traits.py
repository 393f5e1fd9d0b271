"""Traits of a motif and its sites that hint at what it is."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import bdtr

from regulonscope.core.arrays import NONE, Bytes, Floats, Ints
from regulonscope.core.dna import UNKNOWN, encode, reverse_complement
from regulonscope.core.kernels import kernel
from regulonscope.motifs.discovery import FoundMotif, Sites
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.promoters.words import word_codes
from regulonscope.regulons.letters import (
    at_every_promoter,
    distances_to_gene,
    in_reference,
    site_letters,
)

_COMPARED_SITES = 20  # the surest, where each is compared with every other
_FLANK = 15
_BY_START_CODON = 15  # bases before the gene
_SURROUNDINGS = 100
_SHARED_WORD = 10  # letters at 50% GC; with a skewed composition a word needs more to be as rare
_LONGEST_WORD = 16
_LEAST_PERIOD = 7
# An intrinsic terminator: a GC-rich hairpin, then a run of T.
_LEAST_STEM, _LEAST_STRONG_PAIRS, _LOOPS, _TAIL, _LEAST_IN_TAIL = 6, 4, (3, 11), 7, 5
_C, _G, _T = 1, 2, 3


@dataclass(frozen=True)
class Traits:
    loci: Ints
    towards_gene: Floats  # the motif's frequencies, as most of its sites read towards their genes
    strand_share: float  # of the sites that read so
    strand_p_value: float
    symmetry: float  # 1 for a palindrome
    periodicity: float  # 0.5 for a direct repeat of two boxes
    distance: float  # median, to the nearest gene that the promoter leads to
    by_start_codon: float  # share of the sites
    flank_identity: float  # median, of each site with the likest at another locus
    shared_words: float  # the same, of words in their wider surroundings
    beside_repeat: float  # share of the sites
    in_terminator: float  # likewise

    def likeness(self, word: str) -> float:
        """The mean frequency of a word's letters where it fits best; N is any."""
        letters = encode(word)
        columns = np.flatnonzero(letters != UNKNOWN)
        if len(self.towards_gene) < len(letters):
            return 0.0
        windows = sliding_window_view(self.towards_gene, len(letters), axis=0)
        return float(windows[:, letters[columns], columns].mean(axis=1).max())


def traits_of(found: FoundMotif, promoters: Promoters) -> Traits:
    motif, sites = found.motif, _one_per_locus(found, promoters)
    forward = int((sites.strand > 0).sum())
    fewer = min(forward, len(sites) - forward)
    block = (motif.reverse_complement() if 2 * forward < len(sites) else motif).as_one_block()
    background = promoters.base_frequencies[REFERENCE]
    frequencies = block.frequencies(background)
    departures = frequencies - background
    power = max(float((departures**2).sum()), 1e-9)
    shifted = _correlation(departures, departures)[block.width - 1 + _LEAST_PERIOD :]
    surest = sites.take(np.arange(min(len(sites), _COMPARED_SITES)))
    contexts, repeated = _contexts(sites, motif, promoters)
    distances = distances_to_gene(sites, motif, promoters)
    return Traits(
        loci=promoters.locus[sites.promoter],
        towards_gene=frequencies,
        strand_share=1 - fewer / len(sites),
        strand_p_value=2 * float(bdtr(fewer, len(sites), 0.5)),
        symmetry=_correlation(departures, departures[::-1, ::-1]).max() / power,
        periodicity=shifted.max(initial=0) / power,
        distance=float(np.median(distances)),
        by_start_codon=float(np.mean(distances < _BY_START_CODON)),
        flank_identity=_flank_identity(site_letters(surest, motif, promoters, _FLANK)),
        shared_words=_shared_words(
            site_letters(surest, motif, promoters, _SURROUNDINGS), background
        ),
        beside_repeat=float(np.mean(repeated)),
        in_terminator=float(
            np.mean([has_terminator(x) or has_terminator(reverse_complement(x)) for x in contexts])
        ),
    )


@kernel
def has_terminator(letters: Bytes) -> bool:
    """Whether a stem of Watson-Crick or G-T pairs, rich in G-C, ends just before a run of T."""
    for left in range(len(letters)):
        for right in range(left + 1 + _LOOPS[0], min(left + 1 + _LOOPS[1], len(letters))):
            stem = strong = 0
            while stem <= left and right + stem < len(letters):
                low = min(letters[left - stem], letters[right + stem])
                high = max(letters[left - stem], letters[right + stem])
                if low + high != _T and not (low == _G and high == _T):
                    break
                stem, strong = stem + 1, strong + (low == _C)
                if stem >= _LEAST_STEM and strong >= _LEAST_STRONG_PAIRS:
                    tail = letters[right + stem - 1 : right + stem - 1 + _TAIL]
                    if np.count_nonzero(tail == _T) >= _LEAST_IN_TAIL:
                        return True
    return False


def _one_per_locus(found: FoundMotif, promoters: Promoters) -> Sites:
    """Each locus's surest site, the surest first. Between two genes, it goes to the nearer."""
    sites = in_reference(found.sites)
    sites = sites.take(np.argsort(-sites.probability, kind="stable"))
    sites = sites.take(np.sort(np.unique(promoters.locus[sites.promoter], return_index=True)[1]))
    copies, row = at_every_promoter(sites, found.motif, promoters)
    nearest_first = np.argsort(distances_to_gene(copies, found.motif, promoters), kind="stable")
    return copies.take(nearest_first[np.unique(row[nearest_first], return_index=True)[1]])


def _correlation(first: Floats, second: Floats) -> Floats:
    by_base = [np.correlate(first[:, base], second[:, base], "full") for base in range(4)]
    total: Floats = np.sum(by_base, axis=0)
    return total


def _contexts(sites: Sites, motif: Motif, promoters: Promoters) -> tuple[list[Bytes], list[bool]]:
    """Each site with its gap and flanks, and whether a masked repeat reaches into those."""
    offsets = promoters.sequences.offsets
    start = offsets[sites.promoter] + sites.offset
    firsts = np.maximum(start - _FLANK, offsets[sites.promoter])
    stops = np.minimum(start + motif.width + sites.gap + _FLANK, offsets[sites.promoter + 1])
    spans = [slice(first, stop) for first, stop in zip(firsts, stops, strict=True)]
    letters, repeats = promoters.sequences.letters, promoters.repeats
    return [letters[span] for span in spans], [bool(repeats[span].any()) for span in spans]


def _flank_identity(letters: Bytes) -> float:
    flanks = np.hstack((letters[:, :_FLANK], letters[:, -_FLANK:]))
    return _median_of_likest(((flanks[:, None] == flanks) & (flanks != UNKNOWN)).mean(axis=2))


def _shared_words(letters: Bytes, background: Floats) -> float:
    length = min(int(_SHARED_WORD * np.log(0.25) / np.log(background @ background)), _LONGEST_WORD)
    letters[:, _SURROUNDINGS:-_SURROUNDINGS] = UNKNOWN
    offsets = letters.shape[1] * np.arange(len(letters) + 1)
    codes = word_codes(letters.ravel(), offsets, length)[0].reshape(letters.shape)
    site, place = np.nonzero(codes != NONE)
    holds = np.zeros((len(codes), len(site)), np.float32)
    holds[site, np.unique(codes[site, place], return_inverse=True)[1]] = 1
    return _median_of_likest((holds @ holds.T).astype(np.float64))


def _median_of_likest(likeness: Floats) -> float:
    np.fill_diagonal(likeness, 0)
    return float(np.median(likeness.max(axis=1)))
