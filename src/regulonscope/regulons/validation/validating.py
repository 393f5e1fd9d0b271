"""Testing each motif's genes, and random clusters of the same sizes, on every measure."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from regulonscope.core.arrays import Floats, Ints
from regulonscope.core.seeds import generator
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import background_of, promoters_behind
from regulonscope.regulons.letters import surest_promoters
from regulonscope.regulons.results import Result
from regulonscope.regulons.validation.coexpression import CoexpressionTest
from regulonscope.regulons.validation.enrichment import EnrichmentTest
from regulonscope.regulons.validation.evidence import Evidence
from regulonscope.regulons.validation.results import (
    LEVEL,
    Measured,
    Share,
    Validated,
    Validation,
)
from regulonscope.regulons.validation.units import Units

RANDOM_CLUSTERS = 500  # of each size


class Validator:
    def __init__(self, evidence: Evidence, promoters: Promoters, seed: int) -> None:
        self._evidence, self._promoters, self._seed = evidence, promoters, seed
        # Plain lists share one background, and so do the sets of one table, which stand together.
        self._against = lru_cache(maxsize=2)(self._prepare)

    def validate(self, result: Result) -> Validation:
        if not self._evidence.coverage:
            return Validation()
        background = background_of(result.selection.gene_set, self._promoters)
        return self._against(tuple(background.tolist())).validate(result)

    def _prepare(self, genes: tuple[int, ...]) -> "_Tests":
        background = promoters_behind(np.array(genes), self._promoters)
        return _Tests(self._evidence, Units(self._promoters), background, self._seed)


class _Tests:
    """Every measure, against one background."""

    def __init__(self, evidence: Evidence, units: Units, background: Ints, seed: int) -> None:
        self._units, self._seed, self._coverage = units, seed, evidence.coverage
        tables = {"category": evidence.categories, "regulator": evidence.regulons}
        self._enrichment = {
            measure: EnrichmentTest(groups, units, background)
            for measure, groups in tables.items()
            if groups
        }
        self._coexpression = evidence.expression and CoexpressionTest(
            evidence.expression, units, background, generator(seed, "validation", "null")
        )
        self._measures = (*self._enrichment, *(["S", "T"] if self._coexpression else []))

    def validate(self, result: Result) -> Validation:
        """P-values are against the background; random clusters come from the searched promoters.

        So a list that is co-expressed as a whole raises the share of random clusters too.
        """
        # A unit is represented by the promoter of its surest site.
        clusters = [self._units.one_each(surest_promoters(m.found.sites)) for m in result.motifs]
        sizes = sorted({len(members) for members in clusters if len(members) > 1})
        rng = generator(self._seed, "validation", "random")
        shuffles = self._units.shuffles(result.selection.promoters, RANDOM_CLUSTERS, rng)
        random = zip(sizes, self._p_values(shuffles, sizes) if sizes else (), strict=True)
        by_size = {size: _outcomes(p_values).mean(axis=0) for size, p_values in random}
        motifs = tuple(
            Validated(described.id, len(members), tuple(self._measure(members)))
            for described, members in zip(result.motifs, clusters, strict=True)
        )
        tested = [motif for motif in motifs if motif.measures]
        findings = {described.id for described in result.motifs if described.finding}
        shares = (
            *self._shares("findings", [m for m in tested if m.motif in findings], by_size),
            *self._shares("all", tested, by_size),
        )
        return Validation(motifs, shares, self._measures, self._coverage)

    def _measure(self, members: Ints) -> Iterator[Measured]:
        if len(members) < 2:
            return
        for measure, test in self._enrichment.items():
            best = test(members[None])
            yield Measured(measure, best.p_value[0], best.shared[0], best.name[0], best.size[0])
        if self._coexpression:
            (found,) = self._coexpression(members[None], np.array([len(members)]))
            yield Measured("S", found.s_p_value[0], found.genes[0], statistic=found.s[0])
            yield Measured("T", found.t_p_value[0], found.genes[0], statistic=found.t[0])

    def _p_values(self, shuffles: Ints, sizes: Sequence[int]) -> Floats:
        """[size, cluster, measure], of the clusters that the first members of each row make."""
        tests = self._enrichment.values()
        measures = [[test(shuffles[:, :size]).p_value for size in sizes] for test in tests]
        if self._coexpression:
            found = list(self._coexpression(shuffles[:, : sizes[-1]], np.array(sizes)))
            measures += [[each.s_p_value for each in found], [each.t_p_value for each in found]]
        return np.stack(measures, axis=2)

    def _shares(
        self, name: str, motifs: Sequence[Validated], random_by_size: dict[int, Floats]
    ) -> Iterator[Share]:
        if not motifs:
            return
        p_values = np.array([[each.p_value for each in motif.measures] for motif in motifs])
        significant = _outcomes(p_values).sum(axis=0)
        random = np.mean([random_by_size[motif.units] for motif in motifs], axis=0)
        labels = [*self._measures, "one or more", "several"]
        for row in range(len(labels) if len(self._measures) > 1 else 1):
            yield Share(name, labels[row], len(motifs), int(significant[row]), random[row])


def _outcomes(p_values: Floats) -> Floats:
    """Per cluster, 1 or 0: significant on each measure, on one or more, and on several."""
    significant = p_values <= LEVEL
    count = significant.sum(axis=1)
    return np.column_stack((significant, count >= 1, count >= 2)).astype(np.float64)
