"""A motif made ready to score sites against one genome's background."""

import numpy as np

from regulonscope.core.arrays import Bytes, Floats
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.scanning import matrix_of
from regulonscope.promoters.background import NO_CONTEXT
from regulonscope.regulons.p_values import ScoreTail


class Scorer:
    def __init__(self, motif: Motif, transitions: Floats) -> None:
        self.motif, self._background = motif, transitions[NO_CONTEXT]
        self._frequencies = motif.frequencies(self._background)
        mirror = motif.reverse_complement()
        palindrome = mirror.split == motif.split and np.allclose(mirror.counts, motif.counts)
        self.matrix = matrix_of(self._frequencies, motif.split, motif.gap_shares, palindrome)
        self.tail = ScoreTail(self._frequencies, motif.gap_shares, transitions)

    @property
    def least_span(self) -> int:
        return self.motif.width + int(self.matrix.least_gap)

    @property
    def strands(self) -> int:
        """Those that give separate tests: a palindrome has one."""
        return len(self.matrix.scores)

    def locator(self, letters: Bytes) -> Floats:
        """MotifLocator's (ln W - least) / (most - least), with W against plain base frequencies."""
        log_odds = np.log(self._frequencies / self._background)
        least, most = log_odds.min(axis=1).sum(), log_odds.max(axis=1).sum()
        totals = np.pad(log_odds, ((0, 0), (0, 1)))[np.arange(self.motif.width), letters]
        scores: Floats = (totals.sum(axis=1) - least) / (most - least)
        return scores
