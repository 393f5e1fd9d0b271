"""The significant pairs: their borders, and what explains them."""

from dataclasses import replace

import numpy as np
from scipy.stats import false_discovery_control

from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.methods.pairs.borders import Counts, Goal, best_ranges, range_counts
from regulonscope.methods.pairs.enrichment import MAX_Q_VALUE
from regulonscope.methods.pairs.pairing import Pair, holders, pair_type
from regulonscope.methods.pairs.singles import Room, p_values_given_sites
from regulonscope.methods.pairs.trial import Round

_NO_SLIDING = np.empty(0, np.int64)


def refined(row: int, round_: Round) -> tuple[Pair, Bools]:
    """A type's tested window with its borders moved to the greatest likelihood ratio, and the
    genes that hold that pair.

    Pt - Pc would stretch a rare pair's range far to take in one more positive.
    """
    trial, pair = round_.trial, _tested_pair(round_, row)
    gaps = trial.gaps(pair.type, int(round_.ranking.level[row]))
    groups = round_.training.positives, round_.training.negatives
    pt, pc = (range_counts(gaps, genes, trial.settings.max_gap) for genes in groups)
    positives, negatives = (int(genes.sum()) for genes in groups)
    counts = Counts(pt, pc, pt, positives, negatives, positives)
    start = np.array([[pair.min_gap, pair.max_gap]])
    least, most = best_ranges(counts, Goal(by_likelihood=True), start, _NO_SLIDING)[0]
    return replace(pair, min_gap=least, max_gap=most), gaps.holders(least, most, len(trial.library))


def pair_calls(row: int, round_: Round) -> Bools | None:
    """Of a type, where it is significant."""
    return refined(row, round_)[1] if round_.ranking.q_values[row] <= MAX_Q_VALUE else None


def best_pair_calls(round_: Round) -> Bools:
    """Of whichever type the round ranks first, significant or not."""
    return refined(int(round_.ranking.log_p.argmin()), round_)[1]


def q_values_given_sites(whole: Round, rows: Ints) -> Floats:
    """[row, 2]: given either factor's sites, and given both's."""
    library, size = whole.trial.library, whole.trial.size
    promoters = library.promoter_counts[:size]
    room = Room(promoters, library.lengths[:size] // promoters)
    # Types that are not listed were searched too, so they count in the correction.
    p_values = np.ones((len(whole.ranking.types), 2))
    for row in rows:
        p_values[row] = _p_values_given_sites(whole, row, room)
    return np.asarray(false_discovery_control(p_values)[rows])


def _p_values_given_sites(whole: Round, row: int, room: Room) -> Floats:
    """In the tested window, and corrected for its choice. Refined borders would flatter it."""
    trial, ranking = whole.trial, whole.ranking
    pair, sites = _tested_pair(whole, row), trial.levels[ranking.level[row]]
    holds = holders(sites, pair)[: trial.size]
    p_values = np.array(p_values_given_sites(sites, pair, room, holds, trial.positive))
    cost = len(trial.levels) * np.exp(trial.windows.log_cost[ranking.window[row]])
    return np.asarray(cost * p_values).clip(max=1)


def _tested_pair(round_: Round, row: int) -> Pair:
    """The test that gave this type its p-value."""
    trial, ranking = round_.trial, round_.ranking
    type_ = pair_type(*ranking.types[row])
    thresholds = trial.level_thresholds[ranking.level[row]][list(type_[:2])]
    return Pair(*type_, *trial.windows.ranges[ranking.window[row]].tolist(), *thresholds.tolist())
