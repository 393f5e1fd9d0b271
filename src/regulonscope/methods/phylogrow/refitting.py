"""The second half of a round of growth: a new model from the sites that were found."""

from dataclasses import replace
from enum import Enum, auto

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.methods.phylogrow.candidates import Candidates
from regulonscope.methods.phylogrow.counting import count_loci
from regulonscope.methods.phylogrow.fitting import Fit
from regulonscope.methods.phylogrow.framing import FLANK, MAX_WIDTH, best_box, best_frame
from regulonscope.methods.phylogrow.model import ASYMMETRIC, Model, tie
from regulonscope.methods.phylogrow.panel import Panel
from regulonscope.promoters.promoters import REFERENCE

BOX_FLANK = 2  # columns that a box can gain on each side in one round
MAX_GAP = 22
FIXED_GAP = 0.75  # the share of the sites with one gap, from which it counts as fixed
GAP_PSEUDOCOUNT = 0.7  # for each gap that was seen, and its neighbours


class Refit(Enum):
    COUNTS = auto()
    WIDTH = auto()
    SYMMETRY = auto()


def refit(fitted: Fit, panel: Panel, what: Refit) -> Model:
    model = replace(fitted.model, size=fitted.posterior.size)
    found, probability = fitted.candidates, fitted.posterior.probability
    if not model.split:
        return _one_block(model, found, probability, panel, what)
    if what is Refit.SYMMETRY and (joined := _joined(model, found, probability, panel)):
        return joined
    return _two_boxes(model, found, probability, panel, reframe=what is not Refit.COUNTS)


def _joined(model: Model, found: Candidates, probability: Floats, panel: Panel) -> Model | None:
    """Two boxes as one block, if their gap hardly varies and they are the halves of a dimer's."""
    gaps = np.bincount(found.gap[:, REFERENCE], probability)
    gap = int(np.argmax(gaps))
    if gaps[gap] < FIXED_GAP * gaps.sum() or model.width + gap > MAX_WIDTH + 2 * BOX_FLANK:
        return None
    block = Model(np.zeros((0, model.width + gap, 4)), model.loci[:0], size=model.size)
    fixed = found._replace(gap=np.zeros_like(found.gap), kept=found.kept * (found.gap == gap))
    fits = found.gap[:, REFERENCE] == gap
    usable = fits & fits[np.arange(len(fits)) - found.further]
    joined = _one_block(block, fixed, probability * usable, panel, Refit.SYMMETRY)
    return None if joined.symmetry == ASYMMETRIC else joined


def _one_block(
    model: Model, found: Candidates, probability: Floats, panel: Panel, what: Refit
) -> Model:
    flank = 0 if what is Refit.COUNTS or model.given else FLANK
    counts, loci = count_loci(panel, found, probability, 0, model.width, flank)
    symmetry = model.symmetry
    if flank:
        frame = best_frame(counts, symmetry, panel.background, what is Refit.SYMMETRY)
        counts, symmetry = counts[:, frame.first : frame.stop].copy(), frame.symmetry
    counts = tie(counts, symmetry)
    if model.given:
        # However many sites are found, they weigh no more than the matrix, so it cannot drift.
        counts *= min(1, model.counts[0].sum() / max(counts.sum(), 1e-9))
        counts, loci = np.concatenate((model.counts[:1], counts)), np.append(model.loci[:1], loci)
    return replace(model, counts=counts, loci=loci, symmetry=symmetry)


def _two_boxes(
    model: Model, found: Candidates, probability: Floats, panel: Panel, reframe: bool
) -> Model:
    flank, gaps = BOX_FLANK * reframe, found.gap[:, REFERENCE]
    # Counted as a motif whose boxes reach that far into the gap, each box has both its flanks.
    narrowed = found._replace(gap=found.gap - 2 * flank)
    split, width = model.split + flank, model.width + 2 * flank
    counts, loci = count_loci(panel, narrowed, probability, split, width, flank)
    left, right = counts[:, : split + flank], counts[:, split + flank :]
    if reframe:
        before, after = best_box(left, panel.background), best_box(right, panel.background)
        gaps = gaps - 2 * flank + left.shape[1] - before.stop + after.first
        left, right = left[:, before.first : before.stop], right[:, after.first : after.stop]
    seen = np.bincount(np.clip(gaps, 0, MAX_GAP), probability, MAX_GAP + 1)
    counts = np.concatenate((left, right), axis=1)
    return replace(
        model, counts=counts, loci=loci, split=left.shape[1], gap_shares=_shares(seen.astype(float))
    )


def _shares(seen: Floats) -> Floats:
    allowed = np.convolve(seen >= min(0.5, seen.max()), np.ones(3), "same") > 0
    smoothed = np.trim_zeros((seen + GAP_PSEUDOCOUNT) * allowed, "b")
    shares: Floats = smoothed / smoothed.sum()
    return shares
