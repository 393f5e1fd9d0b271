"""Sites by the core and matrix similarity of Match (Kel et al. 2003)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from regulonscope.core.arrays import Bools, Bytes, Floats, Ints
from regulonscope.core.kernels import kernel
from regulonscope.methods.pairs.factors import Factor
from regulonscope.methods.pairs.library import Library
from regulonscope.motifs.scanning import PER_NAT, Matrix, Text, find_hits, text_of

CORE_WIDTH = 5
# A site's place is its promoter times this, plus its start, so two promoters' sites never pair.
PROMOTER_SPAN = 2**32
_DECIMALS = 4  # of a similarity, so that a printed threshold is exact
_BEST_SCORE = 20_000  # in the scanner's integers


class Sites(NamedTuple):
    """In order of factor, gene and place."""

    first: Ints  # [factor, gene]: the sites first[f, g]:first[f, g + 1]
    place: Ints
    strand: NDArray[np.int8]  # +1 or -1
    score: Floats  # matrix similarity
    width: Ints  # per factor
    palindromic: Bools  # per factor


def find_sites(
    library: Library, factors: Sequence[Factor], least_core: float, least_matrix: float
) -> Sites:
    sequences, promoters = library.sequences, np.arange(len(library.sequences))
    text = text_of(sequences, np.zeros(len(sequences.letters), np.float32), promoters)
    to_place = promoters * PROMOTER_SPAN - sequences.offsets[:-1]
    first, parts, count = np.empty((len(factors), len(library) + 1), np.int64), [], 0
    for row, factor in enumerate(factors):
        position, strand, score = _scan(text, factor, least_core, least_matrix)
        per_promoter = np.searchsorted(position, sequences.offsets)
        first[row], count = count + per_promoter[library.first], count + len(position)
        parts.append((position + np.repeat(to_place, np.diff(per_promoter)), strand, score))
    place, strand, score = map(np.concatenate, zip(*parts, strict=True))
    widths = np.array([factor.width for factor in factors])
    return Sites(first, place, strand, score, widths, np.array([x.palindromic for x in factors]))


def above(sites: Sites, thresholds: Floats) -> Sites:
    """The sites that reach their factor's threshold, which may be infinite."""
    first, kept = np.zeros(sites.first.shape, np.int64), [np.empty(0, np.int64)]
    for factor in np.flatnonzero(np.isfinite(thresholds)):
        start, stop = sites.first[factor, [0, -1]]
        passes = sites.score[start:stop] >= thresholds[factor]
        before = np.concatenate(([0], np.cumsum(passes)))
        first[factor] = sum(map(len, kept)) + before[sites.first[factor] - start]
        kept.append(start + np.flatnonzero(passes))
    rows = np.concatenate(kept)
    return sites._replace(
        first=first, place=sites.place[rows], strand=sites.strand[rows], score=sites.score[rows]
    )


@kernel
def best_scores(sites: Sites) -> Floats:
    """[factor, gene]: the score of the best site, or 0."""
    factors, genes = sites.first.shape[0], sites.first.shape[1] - 1
    best = np.zeros((factors, genes))
    for factor in range(factors):
        for gene in range(genes):
            for site in range(sites.first[factor, gene], sites.first[factor, gene + 1]):
                best[factor, gene] = max(best[factor, gene], sites.score[site])
    return best


def weights_of(factor: Factor) -> tuple[Floats, Floats]:
    """[column, base] for the matrix and for its core: a site's similarity is the sum of its own.

    They are I(i) f(i, base), with I(i) the sum of f ln(4f), scaled so that the worst site has 0
    and the best 1. The core is the five consecutive columns with most information.
    """
    frequencies = factor.frequencies
    information = xlogy(frequencies, 4 * frequencies).sum(axis=1)
    weights = information[:, None] * (frequencies - frequencies.min(axis=1, keepdims=True))
    width = min(CORE_WIDTH, factor.width)
    start = np.argmax(np.convolve(information, np.ones(width), "valid").round(9))
    core = np.zeros_like(weights)
    core[start : start + width] = weights[start : start + width]
    return weights / weights.max(axis=1).sum(), core / core.max(axis=1).sum()


def _scan(
    text: Text, factor: Factor, least_core: float, least_matrix: float
) -> tuple[Ints, NDArray[np.int8], Floats]:
    """The scanner proposes windows by rounded weights, a strand at a time; exact scores decide."""
    forward = weights_of(factor)
    reverse = tuple(np.ascontiguousarray(weights[::-1, ::-1]) for weights in forward)
    lenient = (least_matrix * _BEST_SCORE - factor.width - 2) / PER_NAT
    found = []
    for sign, (weights, core) in ((1, forward), (-1, reverse)):
        rounded = np.rint(_BEST_SCORE * weights).astype(np.int16)
        matrix = Matrix(rounded[None], 0, 0, np.zeros(1, np.int16))
        starts = find_hits(text, matrix, text.offsets[:1], text.offsets[-1:], lenient).position
        scores = similarities(text.letters, starts, weights, core, least_core)
        kept = scores >= least_matrix
        found.append((starts[kept], np.full(kept.sum(), sign, np.int8), scores[kept]))
    position, strand, score = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-score, position))
    if factor.palindromic:  # one site, however many strands it matches
        order = order[np.diff(position[order], prepend=-1) > 0]
    return position[order], strand[order], score[order]


@kernel
def similarities(
    letters: Bytes, starts: Ints, weights: Floats, core: Floats, least_core: float
) -> Floats:
    """The matrix similarity of each window, or 0 if its core similarity is too low."""
    scores = np.zeros(len(starts))
    for window, start in enumerate(starts):
        of_matrix = of_core = 0.0
        for column in range(len(weights)):
            of_matrix += weights[column, letters[start + column]]
            of_core += core[column, letters[start + column]]
        if np.rint(of_core * 10**_DECIMALS) / 10**_DECIMALS >= least_core:
            scores[window] = np.rint(of_matrix * 10**_DECIMALS) / 10**_DECIMALS
    return scores
