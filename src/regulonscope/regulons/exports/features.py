"""A search's findings as features of the reference: what every track holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.labels import label_of
from regulonscope.regulons.letters import contig_starts, site_texts
from regulonscope.regulons.places import pieces
from regulonscope.regulons.results import Tier


@dataclass(frozen=True)
class Feature:
    """One site. Between divergent genes it is still one."""

    contig: str
    pieces: tuple[tuple[int, int], ...]  # 0-based and half-open; two across a circular origin
    strand: int
    motif: str
    sequence: str
    score: float  # MotifLocator's
    p_value: float
    tier: str  # the best of its targets'
    targets: tuple[str, ...]  # names, or else IDs
    regulator: str  # a guess, or empty
    degree: str  # of that guess: likely or possible
    evidence: str  # for it

    @property
    def sign(self) -> str:
        return "+" if self.strand > 0 else "-"


def features_of(findings: Sequence[Followed], promoters: Promoters, genes: Genes) -> list[Feature]:
    """Every site of a finding at one of its targets, in order of position."""
    features = (feature for each in findings for feature in _features(each, promoters, genes))
    return sorted(features, key=lambda feature: (feature.contig, feature.pieces))


def _features(finding: Followed, promoters: Promoters, genes: Genes) -> Iterator[Feature]:
    described, screen, guess = finding.described, finding.screen, finding.guess
    motif, targets = described.found.motif, screen.targets
    tier_of = dict(zip(targets.promoter.tolist(), targets.tier.tolist(), strict=True))
    rows = (screen.sites.genome == REFERENCE) & np.isin(screen.sites.promoter, targets.promoter)
    sites, scores = screen.sites.take(rows), screen.scores.take(rows)
    regions, texts = promoters.regions.take(sites.promoter), site_texts(sites, motif, promoters)
    copies: dict[tuple[str, int], list[int]] = {}
    starts = contig_starts(sites, motif, promoters).tolist()
    for row in np.argsort(-scores.log_odds, kind="stable").tolist():
        copies.setdefault((str(regions.contig[row]), starts[row]), []).append(row)
    regulator, behind = guess.names(genes), regions.gene.tolist()
    tiers = [tier_of[promoter] for promoter in sites.promoter.tolist()]
    for (contig, start), rows_here in copies.items():
        row = rows_here[0]
        yield Feature(
            contig=contig,
            pieces=tuple(pieces(start, start + len(texts[row]), int(regions.contig_length[row]))),
            strand=int(sites.strand[row] * regions.strand[row]),
            motif=described.id,
            sequence=texts[row],
            score=float(scores.locator[row]),
            p_value=float(scores.p_value[row]),
            tier=Tier(min(tiers[each] for each in rows_here)).label,
            targets=tuple(label_of(x, genes) for x in sorted({behind[each] for each in rows_here})),
            regulator=regulator,
            degree=guess.degree,
            evidence=guess.strength if regulator else "",
        )
