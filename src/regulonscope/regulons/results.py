"""What is known of each motif once a method is done: the source of every table and report."""

import math
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from regulonscope.core.arrays import Bools, Floats, Ints, Table
from regulonscope.motifs.discovery import Footprints, FoundMotif, Sites
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.selection import Selection

Row = tuple[object, ...]  # of a result table


class Kind(StrEnum):
    REGULATOR = "regulator"
    SIGMA_BOX = "sigma-factor box"
    RIBOSOME_SITE = "ribosome site"
    TERMINATOR = "terminator"
    REPEAT = "repeat"
    RNA_ELEMENT = "RNA element"


class Tier(IntEnum):
    CONSERVED = 0
    REFERENCE_ONLY = 1
    NO_ORTHOLOGS = 2

    @property
    def label(self) -> str:
        return ("conserved site", "site in the reference only", "no orthologs to judge by")[self]


@dataclass(frozen=True)
class Described:
    id: str  # m001, m002, ... by rank
    found: FoundMotif  # for a gene list, its sites are those at the list's promoters
    other_sites: Sites  # those that the method found at promoters outside the list
    reference_motif: Motif  # from the reference's sites alone
    kind: str  # a Kind
    finding: bool  # if not, a candidate
    loci: int  # of the reference, that hold its sites
    known_name: str  # of the closest known motif, or empty
    known_distance: float
    same_as_known: bool  # if not, the known motif is only a look-alike

    @property
    def status(self) -> str:
        return "finding" if self.finding else "candidate"

    @property
    def standing_in_list(self) -> str:
        """Empty unless the method tested the motif against the rest of the genome."""
        if math.isnan(self.found.enrichment_p_value):
            return ""
        return "enriched" if self.found.enriched else "present"

    @property
    def merely_present(self) -> bool:
        """The method looked, and found it no commoner in the list than elsewhere."""
        return self.standing_in_list == "present"

    @property
    def matched_name(self) -> str:
        return self.known_name if self.same_as_known else ""


@dataclass(frozen=True)
class Result:
    selection: Selection
    motifs: tuple[Described, ...]  # by rank
    footprints: Footprints
    notes: tuple[str, ...]


@dataclass(frozen=True)
class SiteScores(Table):
    """One row per row of a Sites."""

    log_odds: Floats  # nats
    locator: Floats  # MotifLocator's score: 0 for the worst possible site and 1 for the best
    p_value: Floats
    q_value: Floats  # among all windows of the reference's promoters; NaN in other genomes
    discovered: Bools  # it built the motif; if not, screening found it


@dataclass(frozen=True)
class Targets(Table):
    """The promoters that hold a site in the reference, by tier and then by their best sites."""

    promoter: Ints
    site: Ints  # the row of its best site
    tier: Ints  # a Tier
    holding: Ints  # relatives with a site
    judged: Ints  # relatives with a site, or with a whole region that lacks one


@dataclass(frozen=True)
class Screen:
    """One motif's sites in all promoters. A site between divergent genes is listed under both."""

    sites: Sites
    scores: SiteScores
    targets: Targets
