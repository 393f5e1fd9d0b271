"""Which types of pair are commoner in the positives than the search would find by chance.

Nothing that is tested here depends on the labels: sites are taken at the floor and at the strict
thresholds, and gaps in a fixed set of windows. Each test is Fisher's. A type's p-value is the least
of its tests', after a weighted Bonferroni correction, and q-values are Benjamini and Hochberg's
over all types. Counts add up, so one pass serves every fold of the cross-validation.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln
from scipy.stats import false_discovery_control

from regulonscope.core.arrays import NONE, Bools, Floats, Ints
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.methods.pairs.borders import CLOSE_MIDDLE_FAR
from regulonscope.methods.pairs.match import Sites
from regulonscope.methods.pairs.pairing import CLASSES, Found, class_shares, site_pairs

MAX_Q_VALUE = 0.05

# Windows: their length, the step between them, and the last gap that they cover. Only factors that
# nearly touch keep their distance to the base.
_SCALES = (
    (1, 1, 30),
    (3, 2, 60),
    (6, 3, None),
    (12, 6, None),
    (24, 12, None),
    (48, 16, None),
    (96, 32, None),
    (160, 48, None),
)
# After its correction, no greater ln p could be significant. Skipping them saves most tests.
_WORTH_TESTING = np.log(0.01)

Tallies = NDArray[np.uint16]


@dataclass(frozen=True)
class Windows:
    ranges: Ints  # [window, 2]: the least and the greatest gap
    log_cost: Floats  # ln of its Bonferroni factor; each scale gets an equal share of the risk


@dataclass(frozen=True)
class Ranking:
    """Of one training set, with a row for each type."""

    types: Ints  # [type, 3]: two factors and a class
    log_p: Floats
    q_values: Floats
    level: Ints  # of the best test: which sites
    window: Ints

    @property
    def order(self) -> Ints:
        return np.argsort(self.log_p, kind="stable")

    def significant(self) -> Ints:
        """The rows, best first."""
        return self.order[: np.sum(self.q_values <= MAX_Q_VALUE)]

    def best_factors(self, count: int) -> Ints:
        """Those of the best types, sorted."""
        in_order = self.types[self.order, :2].ravel()
        firsts = np.sort(np.unique(in_order, return_index=True)[1])
        return np.sort(in_order[firsts[:count]])


class _Design(NamedTuple):
    group: Ints  # per gene: its fold, plus the number of folds for a negative
    cover: Tallies  # [gap, window]: 1 if the window has the gap
    log_cost: Floats
    totals: Ints  # [round, 2]: positives and negatives
    most_negatives: Ints  # [round, positives with the pair]: for a test to be worth making
    log_factorials: Floats


def windows_up_to(max_gap: int) -> Windows:
    scales = [[(0, max_gap)], [(a, min(b, max_gap)) for a, b in CLOSE_MIDDLE_FAR if a <= max_gap]]
    for length, step, reach in _SCALES:
        last = min(reach or max_gap, max_gap) - length + 1
        if last > 0:
            scales.append([(a, a + length - 1) for a in (*range(0, last, step), last)])
    costs = [len(scales) * len(scale) for scale in scales for _ in scale]
    return Windows(np.array([each for scale in scales for each in scale]), np.log(costs))


def rank_types(
    levels: Sequence[Sites], positive: Bools, fold: Ints, windows: Windows
) -> list[Ranking]:
    """Without each fold in turn, and last with every gene.

    `levels` are the same sites at several thresholds. The genes are their first ones.
    """
    design, palindromic = _design(positive, fold, windows), levels[0].palindromic
    factor_pairs = np.column_stack(np.triu_indices(len(palindromic)))
    possible = np.zeros((len(factor_pairs), CLASSES), np.bool_)
    for row, (first, second) in enumerate(factor_pairs.tolist()):
        possible[row, list(class_shares(first, second, palindromic))] = True
    rows, kinds = np.nonzero(possible)
    log_p = np.zeros((len(design.totals), len(rows)))
    level, window = np.zeros((2, *log_p.shape), np.int64)
    for number, sites in enumerate(levels):
        own_log_p, own_window = (x[:, possible] for x in _best_tests(sites, factor_pairs, design))
        better = own_log_p < log_p
        log_p[better], window[better], level[better] = own_log_p[better], own_window[better], number
    log_p += np.log(len(levels))
    q_values = false_discovery_control(np.exp(log_p.clip(max=0)), axis=1)
    types = np.column_stack((factor_pairs[rows], kinds))
    return [Ranking(types, *each) for each in zip(log_p, q_values, level, window, strict=True)]


def _design(positive: Bools, fold: Ints, windows: Windows) -> _Design:
    folds = int(fold.max()) + 1
    group = fold + folds * ~positive
    sizes = np.bincount(group, minlength=2 * folds).reshape(2, folds).T
    totals = sizes.sum(axis=0) - np.vstack((sizes, [0, 0]))
    gaps = np.arange(windows.ranges.max() + 1)[:, None]
    cover = ((windows.ranges[:, 0] <= gaps) & (gaps <= windows.ranges[:, 1])).astype(np.uint16)
    log_factorials = gammaln(np.arange(len(positive) + 1) + 1)
    most_negatives = _most_negatives(totals, log_factorials)
    return _Design(group, cover, windows.log_cost, totals, most_negatives, log_factorials)


@inner_kernel
def log_fisher(
    held: int, positives: int, others: int, negatives: int, log_factorials: Floats
) -> float:
    """ln P(`held` or more positives hold a pair), given that `held + others` genes do."""
    ln, holding, genes = log_factorials, held + others, positives + negatives
    log_first = ln[positives] + ln[negatives] + ln[holding] + ln[genes - holding] - ln[genes]
    log_first -= ln[held] + ln[positives - held] + ln[others] + ln[negatives - others]
    total = term = 1.0
    for more in range(min(positives - held, others)):
        term *= (positives - held - more) * (others - more)
        term /= (held + more + 1) * (negatives - others + more + 1)
        total += term
        if term < 1e-12 * total:
            break
    return float(log_first + np.log(total))


@kernel
def _most_negatives(totals: Ints, log_factorials: Floats) -> Ints:
    most = np.full((len(totals), totals[-1, 0] + 1), -1)
    for round_ in range(len(totals)):
        positives, negatives, others = totals[round_, 0], totals[round_, 1], 0
        for held in range(positives + 1):
            while log_fisher(held, positives, others, negatives, log_factorials) <= _WORTH_TESTING:
                others += 1
            most[round_, held] = others - 1
    return most


@kernel
def _best_tests(sites: Sites, factor_pairs: Ints, design: _Design) -> tuple[Floats, Ints]:
    """[round, factor pair, class]: the least corrected ln p, or 0, and its window."""
    rounds, (gaps, windows) = len(design.totals), design.cover.shape
    log_p = np.zeros((rounds, len(factor_pairs), CLASSES))
    best = np.zeros(log_p.shape, np.int64)
    tallies = np.empty((CLASSES, 2 * (rounds - 1), windows), np.uint16)
    for row in range(len(factor_pairs)):
        first, second = factor_pairs[row]
        _count_genes(site_pairs(sites, first, second, len(design.group), gaps - 1), design, tallies)
        for kind in range(CLASSES):
            _test_windows(tallies[kind], design, log_p[:, row, kind], best[:, row, kind])
    return log_p, best


@kernel
def _count_genes(found: Found, design: _Design, tallies: Tallies) -> None:
    """tallies[class, group, window] becomes the number of genes that have such a pair."""
    genes, kinds, gaps, cover, group = found.gene, found.kind, found.gap, design.cover, design.group
    tallies.fill(0)
    counted = np.zeros((CLASSES, cover.shape[1]), np.uint16)  # for the latest gene
    latest = np.full(CLASSES, NONE)
    for row in range(len(genes)):
        gene, kind, gap = genes[row], np.uint64(kinds[row]), np.uint64(gaps[row])
        same_gene, own = np.uint16(latest[kind] == gene), np.uint64(group[gene])
        latest[kind] = gene
        for window in range(cover.shape[1]):
            before = counted[kind, window] & same_gene
            tallies[kind, own, window] += cover[gap, window] & ~before
            counted[kind, window] = before | cover[gap, window]


@inner_kernel
def _test_windows(tallies: Tallies, design: _Design, log_p: Floats, best: Ints) -> None:
    folds, totals, most_negatives = len(tallies) // 2, design.totals, design.most_negatives
    for window in range(tallies.shape[1]):
        all_held = all_others = 0
        for fold in range(folds):
            all_held += tallies[fold, window]
            all_others += tallies[folds + fold, window]
        for round_ in range(folds + 1 if all_held else 0):
            held, others = all_held, all_others
            if round_ < folds:
                held -= tallies[round_, window]
                others -= tallies[folds + round_, window]
            if others <= most_negatives[round_, held]:
                corrected = design.log_cost[window] + log_fisher(
                    held, totals[round_, 0], others, totals[round_, 1], design.log_factorials
                )
                if corrected < log_p[round_]:
                    log_p[round_], best[round_] = corrected, window
