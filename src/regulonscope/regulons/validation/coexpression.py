"""Co-expression of a cluster's genes, against random clusters of the same size."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Floats32, Ints, Table
from regulonscope.core.kernels import kernel
from regulonscope.regulons.validation.expression import MIN_CONDITIONS, Expression
from regulonscope.regulons.validation.units import Units

NULL_CLUSTERS = 999  # so the least p-value is 0.001
_ROWS_AT_ONCE = 256
_BINS = 1024  # a power of two, so that their edges are exact
_FLAT = 1e-9  # a smaller share of a sum of squares is rounding error, not variance


@dataclass(frozen=True)
class Coexpression(Table):
    """One row per cluster. A statistic and its p-value are NaN if too little was measured."""

    genes: Ints  # those that the table has
    s: Floats  # the median absolute correlation of two genes; high is good
    s_p_value: Floats
    t: Floats  # variance within the cluster over that of all genes; low is good
    t_p_value: Floats


class CoexpressionTest:
    def __init__(
        self, expression: Expression, units: Units, background: Ints, rng: np.random.Generator
    ) -> None:
        """`background` holds the promoters from which random clusters are drawn."""
        measured = background[np.isin(units.gene[background], expression.genes)]
        self._row = np.full(len(units.gene), NONE)  # per promoter
        self._row[measured] = np.arange(len(measured))
        self._values = expression.values[np.searchsorted(expression.genes, units.gene[measured])]
        every_gene, moments = np.arange(len(expression.genes)), np.zeros((3, self._values.shape[1]))
        self._variances = _variances(expression.values, every_gene, moments)
        self._correlations = absolute_correlations(self._values)
        self._shuffles = self._row[units.shuffles(measured, NULL_CLUSTERS, rng)]
        self._nulls: dict[int, Floats] = {}

    def __call__(self, members: Ints, sizes: Ints) -> Iterator[Coexpression]:
        """For each of the rising `sizes`: of the clusters that the first members of each row make.

        `members` is [cluster, member]: promoters, of different units within a row.
        """
        rows = self._row[members]
        measured = np.cumsum(rows != NONE, axis=1)[:, sizes - 1]
        if len(new := np.setdiff1d(measured, [0, 1, *self._nulls])):
            self._nulls.update(zip(new.tolist(), self._scores(self._shuffles, new), strict=True))
        for genes, scores in zip(measured.T, self._scores(rows, sizes), strict=True):
            p_values = np.full(scores.shape, np.nan)
            for size in np.unique(genes[genes > 1]).tolist():
                null, observed = self._nulls[size], scores[genes == size, None]
                as_good = (null >= observed).sum(axis=1)
                p_values[genes == size] = (1 + as_good) / (1 + np.isfinite(null).sum(axis=0))
            p_values[np.isnan(scores)] = np.nan
            yield Coexpression(genes, scores[:, 0], p_values[:, 0], -scores[:, 1], p_values[:, 1])

    def _scores(self, rows: Ints, sizes: Ints) -> Floats:
        """[size, cluster, (S, -T)], so that higher is better for both."""
        rows = np.ascontiguousarray(rows)
        s = median_correlations(self._correlations, rows, sizes)
        return np.stack((s, -variance_ratios(self._values, self._variances, rows, sizes)), axis=2)


def absolute_correlations(values: Floats) -> Floats32:
    """|Pearson's r| of each two rows, over the conditions that both have; NaN if undefined."""
    known, filled = np.isfinite(values).astype(np.float64), np.nan_to_num(values)
    squared, result = filled**2, np.empty((len(values), len(values)), np.float32)
    for first in range(0, len(values), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        count = np.maximum(known[rows] @ known.T, 1)
        x, xx = filled[rows] @ known.T, squared[rows] @ known.T
        y, yy = known[rows] @ filled.T, known[rows] @ squared.T
        x_spread, y_spread = xx - x * x / count, yy - y * y / count
        defined = (count >= MIN_CONDITIONS) & (x_spread > _FLAT * xx) & (y_spread > _FLAT * yy)
        covariance = filled[rows] @ filled.T - x * y / count
        result[rows] = np.abs(covariance) / np.sqrt(np.where(defined, x_spread * y_spread, np.nan))
    return result


@kernel
def median_correlations(correlations: Floats32, clusters: Ints, sizes: Ints) -> Floats:
    """[size, cluster]: S of the first members of each row, in which NONE was not measured.

    A larger cluster only adds pairs. They are counted in bins, so that few need be sorted.
    """
    result = np.full((len(sizes), len(clusters)), np.nan)
    pairs, in_bin = np.empty(sizes[-1] ** 2 // 2, np.float32), np.empty(_BINS + 1, np.int64)
    middle = np.empty(len(pairs))
    for cluster, members in enumerate(clusters):
        count = joined = 0
        in_bin[:] = 0
        for step, size in enumerate(sizes):
            for place in range(joined, size):
                first = members[place]
                for second in members[:place]:
                    if first == NONE or second == NONE:
                        continue
                    pairs[count] = correlation = correlations[first, second]
                    if not np.isnan(correlation):
                        in_bin[min(int(correlation * _BINS), _BINS)] += 1
                        count += 1
            joined = size
            if count:
                result[step, cluster] = _median(pairs[:count], in_bin, middle)
    return result


@kernel
def _median(values: Floats32, in_bin: Ints, middle: Floats) -> float:
    """`in_bin` counts the values by `int(value * _BINS)`, and `middle` is room to work."""
    ranks, reached = ((len(values) - 1) // 2, len(values) // 2), np.cumsum(in_bin)
    low, high = np.searchsorted(reached, ranks[0] + 1), np.searchsorted(reached, ranks[1] + 1)
    least = low / _BINS
    beyond = np.inf if high == _BINS else (high + 1) / _BINS
    count, below = 0, reached[low] - in_bin[low]
    for value in values:
        middle[count] = value
        count += (value >= least) & (value < beyond)
    middle[:count].sort()
    return float(middle[ranks[0] - below] + middle[ranks[1] - below]) / 2


@kernel
def variance_ratios(values: Floats, total_variances: Floats, clusters: Ints, sizes: Ints) -> Floats:
    """[size, cluster]: T = sum of the variances within the cluster / sum of those of all genes.

    Both sums are over the conditions in which two or more members were measured.
    """
    result = np.empty((len(sizes), len(clusters)))
    for cluster, members in enumerate(clusters):
        moments, joined = np.zeros((3, values.shape[1])), 0
        for step, size in enumerate(sizes):
            within, total = np.float64(0), np.float64(0)
            for condition, variance in enumerate(_variances(values, members[joined:size], moments)):
                if not np.isnan(variance):
                    within += variance
                    total += total_variances[condition]
            result[step, cluster], joined = within / total, size
    return result


@kernel
def _variances(values: Floats, rows: Ints, moments: Floats) -> Floats:
    """The sample variance in each condition, once these rows have joined the earlier `moments`.

    It is NaN with under two values.
    """
    counts, sums, squares = moments[0], moments[1], moments[2]
    for row in rows:
        if row != NONE:
            for condition in range(values.shape[1]):
                value = values[row, condition]
                known = not np.isnan(value)
                counts[condition] += known
                sums[condition] += value if known else 0.0
                squares[condition] += value * value if known else 0.0
    return np.where(counts > 1, (squares - sums * sums / counts) / (counts - 1), np.nan)
