"""Gibbs sampling of conserved blocks in one promoter and its orthologs.

Each run starts from one window of the reference. The reference always holds one site, and an
ortholog holds one or none, on its gene's strand.
"""

from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import NONE, Bytes, Floats, Ints
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.methods.blocksampler.consensus import consensus_score
from regulonscope.promoters.promoters import REFERENCE

# From the authors' program: three extensions, each of up to 20 bases a side, led by the next 5.
EXTENSIONS = 3
MAX_GROWTH = 20
LOOKAHEAD = 5


class Sweeps(NamedTuple):
    by_lot: int  # those that draw each site
    by_best: int  # those that follow them, and take the likeliest


# A run that starts from the reference's own window settles within a few sweeps.
OF_SEED = Sweeps(3, 0)
PER_EXTENSION = Sweeps(2, 0)
FINAL = Sweeps(0, 2)


class Orthologs(NamedTuple):
    """A promoter's sequences, the reference first, padded with unknown letters."""

    letters: Bytes  # [sequence, position]
    lengths: Ints
    weights: Floats
    odds: Floats  # [sequence, base, position]: 1 / P(letter | background) for its own base, else 0
    pseudocounts: Floats  # per base


class Rules(NamedTuple):
    prior: float  # that an ortholog holds a site
    min_consensus: float
    seed_width: int
    max_width: int


@kernel
def sample_blocks(
    orthologs: Orthologs, seeds: Ints, rules: Rules, rng: np.random.Generator
) -> tuple[Ints, Ints, Floats]:
    """Per seed: the block's start in each sequence or NONE, its width and its consensus score."""
    all_starts = np.full((len(seeds), len(orthologs.lengths)), NONE)
    widths = np.empty(len(seeds), np.int64)
    scores = np.empty(len(seeds))
    for run in range(len(seeds)):
        starts, width = all_starts[run], rules.seed_width
        starts[REFERENCE] = seeds[run]
        sweep(orthologs, starts, width, rules.prior, OF_SEED, rng)
        for _ in range(EXTENSIONS):
            before, width = width, extend(orthologs, starts, width, rules)
            if width == before:
                break
            sweep(orthologs, starts, width, rules.prior, PER_EXTENSION, rng)
        sweep(orthologs, starts, width, rules.prior, FINAL, rng)
        widths[run] = width
        scores[run] = consensus_score(count_columns(orthologs, starts, 0, width))
    return all_starts, widths, scores


@kernel
def sweep(
    orthologs: Orthologs,
    starts: Ints,
    width: int,
    prior: float,
    sweeps: Sweeps,
    rng: np.random.Generator,
) -> None:
    """Renew each sequence's site given the others.

    P(site at x) is proportional to prior * W(x) / windows, and P(no site) to 1 - prior.
    """
    counts = count_columns(orthologs, starts, 0, width)
    scratch = np.empty(orthologs.letters.shape[1])
    sequences = len(starts)
    for round_number in range(sweeps.by_lot + sweeps.by_best):
        for turn in range(sequences):
            sequence = (turn + 1) % sequences  # the reference moves last
            if sequence == REFERENCE and not _has_ortholog(starts):
                continue
            windows = orthologs.lengths[sequence] - width + 1
            if windows < 1:
                continue
            letters, weight = orthologs.letters[sequence], orthologs.weights[sequence]
            if starts[sequence] != NONE:
                _count(counts, letters, starts[sequence], -weight)
            weights = scratch[:windows]
            site_weights(counts, orthologs.pseudocounts, orthologs.odds[sequence], weights)
            no_site = 0.0 if sequence == REFERENCE else windows * (1 - prior) / prior
            if round_number < sweeps.by_lot:
                starts[sequence] = draw(weights, no_site, rng.random())
            else:
                starts[sequence] = likeliest(weights, no_site)
            if starts[sequence] != NONE:
                _count(counts, letters, starts[sequence], weight)


@inner_kernel
def site_weights(counts: Floats, pseudocounts: Floats, odds: Floats, weights: Floats) -> None:
    """W(x) = P(window at x | matrix) / P(window at x | background), written to `weights`.

    A draw needs every window's weight, where the scanner gives those over a threshold. A sum over
    the bases stands in for a look-up, so that the loop over x is vectorised.
    """
    weights[:] = 1.0
    for column in range(len(counts)):
        a, c = counts[column, 0] + pseudocounts[0], counts[column, 1] + pseudocounts[1]
        g, t = counts[column, 2] + pseudocounts[2], counts[column, 3] + pseudocounts[3]
        scale = 1 / (a + c + g + t)
        is_a, is_c = odds[0, column:], odds[1, column:]
        is_g, is_t = odds[2, column:], odds[3, column:]
        for x in range(len(weights)):
            weights[x] *= scale * (a * is_a[x] + c * is_c[x] + g * is_g[x] + t * is_t[x])


@inner_kernel
def draw(weights: Floats, no_site: float, uniform: float) -> int:
    """A window with probability proportional to its weight, or NONE in proportion to `no_site`."""
    threshold, passed = uniform * (weights.sum() + no_site), 0.0
    for x in range(len(weights)):
        passed += weights[x]
        if passed > threshold:
            return x
    return NONE


@inner_kernel
def likeliest(weights: Floats, no_site: float) -> int:
    """The best window, if a site is likelier than none."""
    best, total = 0, 0.0
    for x in range(len(weights)):
        total += weights[x]
        if weights[x] > weights[best]:
            best = x
    return best if total > no_site else NONE


@kernel
def extend(orthologs: Orthologs, starts: Ints, width: int, rules: Rules) -> int:
    """Grow by a base while the LOOKAHEAD columns on that side are conserved; return the width.

    The sides take turns. An ortholog whose sequence ends before the block does loses its site.
    """
    reach = MAX_GROWTH + LOOKAHEAD
    flanked = count_columns(orthologs, starts, -reach, width + reach)
    reference, start = orthologs.letters[REFERENCE], starts[REFERENCE]
    left = right = 0
    for step in range(MAX_GROWTH):
        if left == step and width + left + right < rules.max_width:
            ahead = flanked[reach - left - LOOKAHEAD : reach - left]
            if _is_known(reference, start - left - 1):
                left += consensus_score(ahead) > rules.min_consensus
        if right == step and width + left + right < rules.max_width:
            ahead = flanked[reach + width + right : reach + width + right + LOOKAHEAD]
            if _is_known(reference, start + width + right):
                right += consensus_score(ahead) > rules.min_consensus
    for sequence in range(len(starts)):
        start = starts[sequence]
        fits = left <= start <= orthologs.lengths[sequence] - width - right
        starts[sequence] = start - left if fits else NONE
    return width + left + right


@kernel
def count_columns(orthologs: Orthologs, starts: Ints, first: int, stop: int) -> Floats:
    """Weighted counts of columns `first` to `stop`, numbered from the sites' starts."""
    counts = np.zeros((stop - first, 4))
    for sequence, start in enumerate(starts):
        if start != NONE:
            _count(counts, orthologs.letters[sequence], start + first, orthologs.weights[sequence])
    return counts


@inner_kernel
def _count(counts: Floats, letters: Bytes, first: int, weight: float) -> None:
    """Add the letters from `first` on. A missing one counts a quarter for each base."""
    for column in range(len(counts)):
        if _is_known(letters, first + column):
            counts[column, letters[first + column]] += weight
        else:
            for base in range(4):
                counts[column, base] += weight / 4


@inner_kernel
def _is_known(letters: Bytes, position: int) -> bool:
    return 0 <= position < len(letters) and letters[position] != UNKNOWN


@inner_kernel
def _has_ortholog(starts: Ints) -> bool:
    held = 0
    for start in starts:
        held += start != NONE
    return held > 1
