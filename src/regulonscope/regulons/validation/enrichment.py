"""Over-representation of a group of genes in a cluster: hypergeometric, Bonferroni-corrected."""

from dataclasses import dataclass

import numpy as np
import scipy  # it loads `stats` on first use, which a run with no evidence is spared

from regulonscope.core.arrays import Floats, Ints, Strings, Table
from regulonscope.regulons.validation.groups import Groups
from regulonscope.regulons.validation.units import Units

MIN_SHARED = 2  # one unit in common is no over-representation, however small the group


@dataclass(frozen=True)
class Overlaps(Table):
    """Each cluster's most over-represented group."""

    name: Strings  # empty if no group shares two units with it
    shared: Ints  # units of both
    size: Ints  # units of the group
    p_value: Floats


class EnrichmentTest:
    """A unit is in a group if a gene right after one of its promoters is."""

    def __init__(self, groups: Groups, units: Units, background: Ints) -> None:
        """`background` holds the promoters from which a cluster could have been drawn."""
        holds = np.zeros((len(units), len(groups.names)), bool)
        genes, unit = units.gene[background], units.unit[background]
        unit_of = dict(zip(genes.tolist(), unit.tolist(), strict=True))
        pairs = np.flatnonzero(np.isin(groups.gene, genes))
        holds[[unit_of[gene] for gene in groups.gene[pairs]], groups.group[pairs]] = True
        testable = holds.sum(axis=0) >= MIN_SHARED
        # The first column is an empty group, which stands for none.
        self._holds = np.pad(holds[:, testable], ((0, 0), (1, 0)))
        self._names = np.append("", groups.names[testable])
        self._sizes = self._holds.sum(axis=0)
        self._unit, self._population = units.unit, len(np.unique(unit))

    def __call__(self, clusters: Ints) -> Overlaps:
        """`clusters` is [cluster, member]: promoters, of different units within a row."""
        shared = sum(self._holds[self._unit[members]].astype(np.int64) for members in clusters.T)
        shared = np.where(np.less(shared, MIN_SHARED), 0, shared)
        cluster, group = np.nonzero(shared)
        # Random clusters ask for the same few tails many times over.
        pairs = np.column_stack((shared[cluster, group], self._sizes[group]))
        cases, case_of = np.unique(pairs, axis=0, return_inverse=True)
        of_case = scipy.stats.hypergeom.sf(
            cases[:, 0] - 1, self._population, cases[:, 1], clusters.shape[1]
        )
        tails = np.ones(shared.shape)
        tails[cluster, group] = np.take(of_case, case_of.ravel())
        best, rows = tails.argmin(axis=1), np.arange(len(clusters))
        corrected = np.minimum(1, tails[rows, best] * max(1, len(self._names) - 1))
        return Overlaps(self._names[best], shared[rows, best], self._sizes[best], corrected)
