"""Training and held-out rates of anything that a search finds."""

from collections.abc import Callable

import numpy as np
from scipy.stats import hypergeom

from regulonscope.core.arrays import Bools
from regulonscope.methods.pairs.results import Rates
from regulonscope.methods.pairs.trial import Round, Split
from regulonscope.methods.pairs.verdicts import HeldOutTest

Calls = Callable[[Round], Bools | None]  # the genes that match it, or None if that round lacks it


class Rating:
    """It gathers split after split, so that none has to be kept."""

    def __init__(self, whole: Round, calls: Calls) -> None:
        self._trial, self._calls = whole.trial, calls
        trained = calls(whole)
        self._trained = np.zeros(len(self._trial.library), np.bool_) if trained is None else trained
        # Per split: folds that found it; their matching positives and negatives; their negatives.
        self._tallies: list[tuple[int, int, int, int]] = []

    def add(self, split: Split) -> None:
        positive, size = self._trial.positive, self._trial.size
        found = hits = false_hits = negatives = 0
        for fold, round_ in enumerate(split.rounds):
            if (called := self._calls(round_)) is not None:
                held_out = split.fold == fold
                found += 1
                hits += int(np.count_nonzero(called[:size] & held_out & positive))
                false_hits += int(np.count_nonzero(called[:size] & held_out & ~positive))
                negatives += int(np.count_nonzero(held_out & ~positive))
        self._tallies.append((found, hits, false_hits, negatives))

    def rates(self) -> Rates:
        trial, (found, hits, false_hits, negatives) = self._trial, np.mean(self._tallies, axis=0)
        tested = self._trained[: trial.size] & trial.positive & trial.has_ortholog
        return Rates(
            *trial.training.shares(self._trained),
            held_out_positives=float(hits / trial.positive.sum()),
            held_out_negatives=float(false_hits / negatives) if negatives else 0.0,
            folds_found=round(found),
            orthologs=int(tested.sum()),
            matching_orthologs=int(self._trained[trial.size :][tested].sum()),
        )

    def test(self) -> HeldOutTest:
        """Fisher's, in each split. Where a fold lacks it, the others' negatives stand in."""
        size, positives = self._trial.size, self._trial.positive.sum()
        _, hits, false_hits, negatives = np.transpose(self._tallies)
        others = np.rint(false_hits / np.maximum(negatives, 1) * (size - positives))
        return HeldOutTest(np.asarray(hypergeom.sf(hits - 1, size, hits + others, positives)))
