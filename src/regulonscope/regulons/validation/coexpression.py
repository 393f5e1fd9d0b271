"""Co-expression of a cluster's genes, against random clusters of the same size."""

from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Floats32, Ints, Table
from regulonscope.core.kernels import kernel
from regulonscope.regulons.validation.expression import MIN_CONDITIONS, Expression
from regulonscope.regulons.validation.units import Units

NULL_CLUSTERS = 999  # so the least p-value is 0.001
_ROWS_AT_ONCE = 256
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
        self._variances = _variances(expression.values, np.arange(len(expression.genes)))
        self._correlations = absolute_correlations(self._values)
        self._shuffles = self._row[units.shuffles(measured, NULL_CLUSTERS, rng)]
        self._nulls: dict[int, Floats] = {}

    def __call__(self, clusters: Ints) -> Coexpression:
        """`clusters` is [cluster, member]: promoters, of different units within a row."""
        rows = self._row[clusters]
        genes, scores = (rows != NONE).sum(axis=1), self._scores(rows)
        p_values = np.full(scores.shape, np.nan)
        for size in np.unique(genes[genes > 1]).tolist():
            if size not in self._nulls:
                self._nulls[size] = self._scores(self._shuffles[:, :size].copy())
            null, observed = self._nulls[size], scores[genes == size, None]
            as_good = (null >= observed).sum(axis=1)
            p_values[genes == size] = (1 + as_good) / (1 + np.isfinite(null).sum(axis=0))
        p_values[np.isnan(scores)] = np.nan
        return Coexpression(genes, scores[:, 0], p_values[:, 0], -scores[:, 1], p_values[:, 1])

    def _scores(self, rows: Ints) -> Floats:
        """[cluster, (S, -T)], so that higher is better for both."""
        s = median_correlations(self._correlations, rows)
        return np.column_stack((s, -variance_ratios(self._values, self._variances, rows)))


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
def median_correlations(correlations: Floats32, clusters: Ints) -> Floats:
    """S of each row of `clusters`, in which NONE is a gene that was not measured."""
    result = np.full(len(clusters), np.nan)
    pairs = np.empty(clusters.shape[1] ** 2 // 2)
    for cluster, members in enumerate(clusters):
        count = 0
        for i, first in enumerate(members):
            for second in members[:i]:
                if first != NONE and second != NONE and not np.isnan(correlations[first, second]):
                    pairs[count] = correlations[first, second]
                    count += 1
        if count:
            result[cluster] = np.median(pairs[:count])
    return result


@kernel
def variance_ratios(values: Floats, total_variances: Floats, clusters: Ints) -> Floats:
    """T = sum of the variances within the cluster / sum of those of all genes.

    Both sums are over the conditions in which two or more members were measured.
    """
    result = np.empty(len(clusters))
    for cluster, members in enumerate(clusters):
        within, total = np.float64(0), np.float64(0)
        for condition, variance in enumerate(_variances(values, members)):
            if not np.isnan(variance):
                within += variance
                total += total_variances[condition]
        result[cluster] = within / total
    return result


@kernel
def _variances(values: Floats, rows: Ints) -> Floats:
    """The sample variance of these rows in each condition; NaN if it has under two values."""
    conditions = values.shape[1]
    counts, sums, squares = np.zeros(conditions), np.zeros(conditions), np.zeros(conditions)
    for row in rows:
        if row != NONE:
            for condition in range(conditions):
                value = values[row, condition]
                known = not np.isnan(value)
                counts[condition] += known
                sums[condition] += value if known else 0.0
                squares[condition] += value * value if known else 0.0
    return np.where(counts > 1, (squares - sums * sums / counts) / (counts - 1), np.nan)
