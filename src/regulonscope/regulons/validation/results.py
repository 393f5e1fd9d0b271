"""What validation found: the source of its tables and of its part of the report."""

from dataclasses import dataclass

from regulonscope.regulons.validation.coverage import Coverage

LEVEL = 0.05  # a p-value up to this is significant


@dataclass(frozen=True)
class Measured:
    """One measure of one motif."""

    measure: str  # category, regulator, S or T
    p_value: float  # NaN if it could not be tested
    units: int  # for a group, those that it shares with the motif; else those that were measured
    group: str = ""  # the most over-represented category or regulator
    group_units: int = 0
    statistic: float = float("nan")  # S or T


@dataclass(frozen=True)
class Validated:
    motif: str  # its ID
    units: int
    measures: tuple[Measured, ...]  # none for a motif of one unit

    @property
    def significant(self) -> list[Measured]:
        return [measured for measured in self.measures if measured.p_value <= LEVEL]


@dataclass(frozen=True)
class Share:
    motifs: str  # "findings" or "all"
    significant_on: str  # a measure, "one or more" or "several"
    tested: int
    significant: int
    random_share: float  # of random clusters of the same sizes

    @property
    def share(self) -> float:
        return self.significant / self.tested


@dataclass(frozen=True)
class Validation:
    """Of one search."""

    motifs: tuple[Validated, ...] = ()  # in the order of the Result's
    shares: tuple[Share, ...] = ()
    measures: tuple[str, ...] = ()  # none if the run has no outside evidence
    coverage: tuple[Coverage, ...] = ()  # one per table
