"""What the analysis of a gene set gives."""

from dataclasses import dataclass

from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.methods.pairs.chance import Chances
from regulonscope.methods.pairs.enrichment import MAX_Q_VALUE
from regulonscope.methods.pairs.pairing import Pair, Rule
from regulonscope.methods.pairs.verdicts import HeldOutTest, Permutations


@dataclass(frozen=True)
class Rates:
    """Shares that match. The held-out ones, and `folds_found`, are means over the splits.

    A fold whose search misses the thing counts against it both ways: its positives are missed, and
    its negatives are left out.
    """

    positives: float
    negatives: float
    held_out_positives: float
    held_out_negatives: float
    folds_found: int
    orthologs: int  # of the matching positives
    matching_orthologs: int


@dataclass(frozen=True)
class SignificantPair:
    pair: Pair
    q_value: float
    singles_q_value: float  # given the sites of either factor alone
    spacing_q_value: float  # given the numbers of sites of both
    rates: Rates
    holds: Bools  # per positive

    @property
    def beats_singles(self) -> bool:
        return self.singles_q_value <= MAX_Q_VALUE

    @property
    def spacing_matters(self) -> bool:
        return self.spacing_q_value <= MAX_Q_VALUE


@dataclass(frozen=True)
class RatedRule:
    rule: Rule
    q_values: Floats  # of each pair's factors and class
    rates: Rates
    holds: Bools  # [pair, positive]


@dataclass(frozen=True)
class Analysis:
    folder: str
    folds: int
    splits: int  # behind each held-out rate; the model's may have more
    types_tested: int
    pairs: tuple[SignificantPair, ...]  # best first
    best_pair_rates: Rates  # of whichever pair each round ranks first, significant or not
    model: tuple[RatedRule, ...]  # M1 and then the couples of M2; empty if there is no model
    model_rates: Rates
    m1_rates: Rates
    m2_rates: Rates
    permutations: Permutations
    model_beats_chance: bool  # by that test or, where there was none, by its pairs' q-values
    held_out: HeldOutTest  # that the model tells held-out positives from negatives
    rules: tuple[RatedRule, ...]  # the best of each kind that meet the paper's constraints
    model_factors: Ints
    thresholds: Floats  # the paper's, per factor
    strict_thresholds: Floats
    funnel: Ints  # types of pair left after the t-test, the seeds, C1, C2 and leave-one-out
    couples_found: Ints  # before and after leave-one-out
    chances: Chances

    @property
    def model_is_significant(self) -> bool:
        """Both are needed: one enriched factor lets a model of chance pairs beat the shuffles."""
        return self.model_beats_chance and self.held_out.passed

    @property
    def model_is_borderline(self) -> bool:
        """Whether the test that it did not pass was too close to call."""
        if self.model_beats_chance:
            return not self.held_out.settled
        return bool(self.permutations.count) and not self.permutations.settled


@dataclass(frozen=True)
class Analyses:
    items: tuple[Analysis, ...]
