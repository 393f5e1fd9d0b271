"""A Gibbs sampler after BioProspector (Liu et al. 2001): both strands, any number of sites in a
sequence, and one block or two with a gap that varies.

A run starts from one window of the reference instead of random sites, and so needs few sweeps.
"""

import math

import numpy as np

from regulonscope.core.arrays import Floats, Ints
from regulonscope.core.kernels import kernel
from regulonscope.methods.phyloclus.alignment import GAP, POSITION, Alignment, Gene, replace_sites
from regulonscope.methods.phyloclus.score import Model, possible_sites, score

MAX_SWEEPS = 4


@kernel
def sample_motifs(
    gene: Gene, model: Model, split: int, width: int, rng: np.random.Generator
) -> list[tuple[float, Alignment]]:
    """Each run's best score and alignment. The runs' first windows lie half a width apart."""
    gaps, step = np.flatnonzero(model.gap_shares), width // 2
    found = []
    for position in range(int(rng.random() * step), gene.text.offsets[1], step):
        gap = gaps[int(rng.random() * len(gaps))]
        if gene.text.room[position] >= width + gap:
            start = Alignment(np.array([[position, 1, gap]]), split, width)
            found.append(_run(gene, model, start, rng))
    return found


@kernel
def _run(
    gene: Gene, model: Model, alignment: Alignment, rng: np.random.Generator
) -> tuple[float, Alignment]:
    """Redraw each sequence's sites given the others', until a sweep no longer raises the score."""
    offsets = gene.text.offsets
    sequences = len(offsets) - 1
    best, best_score = alignment, -np.inf
    for _ in range(MAX_SWEEPS):
        for turn in range(sequences):
            sequence = (turn + 1) % sequences  # the reference moves last
            first, stop = offsets[sequence], offsets[sequence + 1]
            others = replace_sites(alignment, first, stop, alignment.sites[:0])
            if len(others.sites):
                windows, log_odds = possible_sites(gene, model, others, first, stop)
                drawn = draw_sites(windows, log_odds, alignment.width, rng)
                alignment = replace_sites(others, first, stop, drawn)
        reached = score(gene, model, alignment)
        if reached <= best_score:
            break
        best, best_score = alignment, reached
        if len(alignment.sites) == 1:
            break
    return best_score, best


@kernel
def draw_sites(windows: Ints, log_odds: Floats, width: int, rng: np.random.Generator) -> Ints:
    """Windows that do not overlap: any such set, in proportion to the product of its odds.

    With Z(i) the sum over the sets of windows from i on, Z(i) = Z(i + 1) + odds(i) * Z(next(i)).
    """
    count = len(windows)
    log_sums, following = np.zeros(count + 1), np.empty(count, np.int64)
    for row in range(count - 1, -1, -1):
        end, after = windows[row, POSITION] + width + windows[row, GAP], row + 1
        while after < count and windows[after, POSITION] < end:
            after += 1
        following[row] = after
        log_sums[row] = np.logaddexp(log_sums[row + 1], log_odds[row] + log_sums[after])
    drawn, row, taken = np.empty_like(windows), 0, 0
    while row < count:
        if rng.random() < math.exp(log_sums[row + 1] - log_sums[row]):
            row += 1
        else:
            for field in range(windows.shape[1]):
                drawn[taken, field] = windows[row, field]
            row, taken = following[row], taken + 1
    return drawn[:taken]
