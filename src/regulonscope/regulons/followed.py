"""What following a motif through the panel finds. With `results`, the source of every file."""

from dataclasses import dataclass
from enum import IntEnum

from regulonscope.core.arrays import Bytes, Ints, Table
from regulonscope.motifs.discovery import Sites
from regulonscope.regulons.regulators.guesses import Guess
from regulonscope.regulons.results import Described, Screen, SiteScores


class State(IntEnum):
    SITE = 0
    NO_SITE = 1
    CUT_OFF = 2
    ABSENT = 3
    NOT_COMPARED = 4

    @property
    def label(self) -> str:
        return ("site", "no site", "promoter cut off", "gene absent", "not compared")[self]


@dataclass(frozen=True)
class RegulonMap(Table):
    """The groups with a site in any genome, those with the most first."""

    group: Ints
    states: Bytes  # [group, genome]: a State


@dataclass(frozen=True)
class OwnSites:
    """The relatives' sites that a Screen lacks. They are sites of `by_region(promoters)`."""

    sites: Sites
    scores: SiteScores  # the q-value is among the windows of that genome's promoters


@dataclass(frozen=True)
class Followed:
    described: Described
    screen: Screen
    own_sites: OwnSites | None  # only for a finding that is followed beyond the list
    guess: Guess
    across: RegulonMap  # empty for a candidate
    beyond_list: bool  # if not, relatives' sites are kept at the listed genes alone
