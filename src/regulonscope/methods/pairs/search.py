"""The paper's search: common pairs, pairs of pairs, complementary pairs and leave-one-out."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.methods.pairs.borders import (
    CLOSE_MIDDLE_FAR,
    ROUNDING,
    Counts,
    Gaps,
    Goal,
    best_ranges,
    gaps_of,
    range_counts,
)
from regulonscope.methods.pairs.match import Sites, above
from regulonscope.methods.pairs.pairing import (
    COMMON,
    COMPLEMENTARY,
    PAIR_OF_PAIRS,
    Pair,
    PairType,
    Rule,
    class_shares,
    gene_count,
    pair_type,
    site_pairs,
)

_MOST_PARTNERS = 100  # the best pairs that are tried in twos

Key = frozenset[PairType]


@dataclass(frozen=True)
class Training:
    """Masks over the genes and then, in the same order, their orthologs."""

    positives: Bools
    negatives: Bools
    seeds: Bools  # with their orthologs

    @property
    def anchors(self) -> Bools:
        return self.seeds if self.seeds.any() else self.positives

    def without(self, genes: Ints) -> "Training":
        """Less these genes and their orthologs."""
        kept = np.ones((2, len(self.seeds) // 2), np.bool_)
        kept[:, genes] = False
        return Training(*(x & kept.ravel() for x in (self.positives, self.negatives, self.seeds)))

    def shares(self, holds: Bools) -> tuple[float, float]:
        """Pt and Pc."""
        pt, pc = (
            np.count_nonzero(holds & genes) / np.count_nonzero(genes)
            for genes in (self.positives, self.negatives)
        )
        return float(pt), float(pc)

    def merit(self, holds: Bools) -> float:
        pt, pc = self.shares(holds)
        return pt - pc


class Candidate(NamedTuple):
    rule: Rule
    by_pair: tuple[Bools, ...]  # the genes that hold each of its pairs, training or not

    @property
    def holds(self) -> Bools:
        return self.rule.combine(self.by_pair)

    @property
    def key(self) -> Key:
        return frozenset(pair.type for pair in self.rule.pairs)


class Findings(NamedTuple):
    """Each has one candidate for a set of types, and the best first."""

    common: dict[Key, Candidate]
    doubles: dict[Key, Candidate]  # pairs of pairs
    couples: dict[Key, Candidate]  # complementary pairs

    def like(self, candidate: Candidate) -> Candidate | None:
        """The one of its kind and types."""
        of_kind = {COMMON: self.common, PAIR_OF_PAIRS: self.doubles, COMPLEMENTARY: self.couples}
        return of_kind[candidate.rule.kind].get(candidate.key)


class Search:
    """Over these factors, each at its threshold."""

    def __init__(
        self, sites: Sites, factors: Ints, thresholds: Floats, settings: PairsSettings
    ) -> None:
        self.settings, self.thresholds, self.genes = settings, thresholds, gene_count(sites)
        used = np.isin(np.arange(len(thresholds)), factors)
        self._sites = above(sites, np.where(used, thresholds, np.inf))
        self._factors = sorted(factors.tolist())
        starts = CLOSE_MIDDLE_FAR if settings.scheme != "sliding" else ()
        lengths = settings.sliding_lengths if settings.scheme != "three_ranges" else []
        self._starts = np.array(starts, np.int64).reshape(-1, 2), np.array(lengths, np.int64)

    def find(self, training: Training, only: Collection[PairType] | None = None) -> Findings:
        settings, goal = self.settings, self._common_goal(training)
        any_negatives = goal._replace(most_negatives=1.0)
        of_subset = goal._replace(
            least_positives=0.0, least_anchors=settings.min_subset, most_anchors=settings.max_subset
        )
        least_anchors = min(settings.min_subset, settings.min_positives)
        common, widespread, partial = [], [], []
        for type_, gaps, counts in self._tabulate(training, least_anchors, only):
            if wide := self._candidates(type_, gaps, counts, any_negatives)[:1]:
                common += self._candidates(type_, gaps, counts, goal)[:1]
                widespread += wide
            partial += self._candidates(type_, gaps, counts, of_subset)
        return Findings(
            _by_key(_best_first(common, training)),
            _by_key(self._doubles(_best_first(widespread, training)[:_MOST_PARTNERS], training)),
            _by_key(self._couples(_best_first(partial, training)[:_MOST_PARTNERS], training)),
        )

    def robust(self, findings: Findings, training: Training) -> Findings:
        """Those that are found again, with overlapping ranges, without each seed in turn."""
        seeds = np.flatnonzero(training.seeds & training.positives)
        for seed in seeds if len(seeds) > 1 else ():
            types = {type_ for found in findings for key in found for type_ in key}
            again = self.find(training.without(np.array([seed])), types)
            findings = Findings(*map(_confirmed, findings, again))
        return findings

    def funnel(self, training: Training) -> list[int]:
        """The types of pair that pass the t-test; and are in every seed; and meet C1; and C2."""
        goal = self._common_goal(training)
        goals = [
            Goal(goal.least_t),
            Goal(goal.least_t, least_anchors=goal.least_anchors),
            goal._replace(most_negatives=1.0),
            goal,
        ]
        passed = [0] * len(goals)
        for _, _, counts in self._tabulate(training, 0.0, None):
            for step, each in enumerate(goals):
                if not best_ranges(counts, each, *self._starts):
                    break
                passed[step] += 1
        return passed

    def _common_goal(self, training: Training) -> Goal:
        settings, degrees = self.settings, training.positives.sum() + training.negatives.sum() - 2
        least_t = float(stdtrit(degrees, 1 - settings.t_test_p_value / 2))
        return Goal(
            least_t,
            settings.min_positives,
            settings.max_negatives,
            least_anchors=float(training.seeds.any()),
            by_likelihood=settings.borders_by == "likelihood",
        )

    def _tabulate(
        self, training: Training, least_anchors: float, only: Collection[PairType] | None
    ) -> Iterator[tuple[PairType, Gaps, Counts]]:
        max_gap, anchors, seeded = self.settings.max_gap, training.anchors, training.seeds.any()
        totals = [int(x.sum()) for x in (training.positives, training.negatives, anchors)]
        for first, second in combinations_with_replacement(self._factors, 2):
            kinds = class_shares(first, second, self._sites.palindromic)
            wanted = [k for k in kinds if only is None or pair_type(first, second, k) in only]
            if not wanted:
                continue
            found = site_pairs(self._sites, first, second, self.genes, max_gap)
            for kind in wanted:
                gaps = gaps_of(found, found.kind == kind, max_gap)
                of_anchors = range_counts(gaps, anchors, max_gap)
                if of_anchors[0, max_gap] >= least_anchors * totals[2] - ROUNDING:
                    counts = Counts(
                        range_counts(gaps, training.positives, max_gap) if seeded else of_anchors,
                        range_counts(gaps, training.negatives, max_gap),
                        of_anchors,
                        *totals,
                    )
                    yield pair_type(first, second, kind), gaps, counts

    def _candidates(
        self, type_: PairType, gaps: Gaps, counts: Counts, goal: Goal
    ) -> list[Candidate]:
        if counts.positives[0, -1] < goal.least_positives * counts.positive_total - ROUNDING:
            return []
        thresholds = self.thresholds[list(type_[:2])].tolist()
        return [
            Candidate(
                Rule((Pair(*type_, least, most, *thresholds),)),
                (gaps.holders(least, most, self.genes),),
            )
            for least, most in best_ranges(counts, goal, *self._starts)
        ]

    def _doubles(self, pairs: list[Candidate], training: Training) -> Iterator[Candidate]:
        """Two pairs that meet C1 and C2 together, and leave fewer negatives than either alone."""
        pt, pc = (_joint_shares(pairs, x) for x in (training.positives, training.negatives))
        allowed = pt >= self.settings.min_positives - ROUNDING
        allowed &= pc <= self.settings.max_negatives + ROUNDING
        allowed &= pc < np.minimum.outer(pc.diagonal(), pc.diagonal())
        return _in_twos(pairs, allowed, pt - pc, either=False)

    def _couples(self, pairs: list[Candidate], training: Training) -> Iterator[Candidate]:
        groups = training.positives, training.negatives, training.anchors
        joint = [_joint_shares(pairs, genes) for genes in groups]
        pt, pc, covered = (np.add.outer(x.diagonal(), x.diagonal()) - x for x in joint)
        allowed = covered >= (1 if training.seeds.any() else self.settings.min_positives) - ROUNDING
        allowed &= joint[2] <= self.settings.max_overlap + ROUNDING
        allowed &= pc <= self.settings.max_negatives + ROUNDING
        return _in_twos(pairs, allowed, pt - pc, either=True)


def _joint_shares(pairs: list[Candidate], genes: Bools) -> Floats:
    """[i, j]: the share of these genes that hold both pairs."""
    count = np.count_nonzero(genes)
    holds = np.array([each.by_pair[0][genes] for each in pairs], np.float64).reshape(-1, count)
    return np.asarray(holds @ holds.T / count)


def _in_twos(
    pairs: list[Candidate], allowed: Bools, merits: Floats, either: bool
) -> Iterator[Candidate]:
    rows, columns = np.nonzero(np.triu(allowed, 1))
    for at in np.argsort(-merits[rows, columns], kind="stable"):
        one, other = pairs[rows[at]], pairs[columns[at]]
        if one.key != other.key:
            rule = Rule(one.rule.pairs + other.rule.pairs, either)
            yield Candidate(rule, one.by_pair + other.by_pair)


def _best_first(candidates: list[Candidate], training: Training) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -training.merit(each.by_pair[0]))


def _by_key(candidates: Iterable[Candidate]) -> dict[Key, Candidate]:
    best: dict[Key, Candidate] = {}
    for candidate in candidates:
        best.setdefault(candidate.key, candidate)
    return best


def _confirmed(found: dict[Key, Candidate], again: dict[Key, Candidate]) -> dict[Key, Candidate]:
    return {
        key: candidate
        for key, candidate in found.items()
        if key in again
        and all(any(map(pair.overlaps, again[key].rule.pairs)) for pair in candidate.rule.pairs)
    }
