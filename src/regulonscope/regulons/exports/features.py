"""A search's findings as features of the reference: what every track holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.following import Regulon
from regulonscope.regulons.letters import contig_starts, site_texts
from regulonscope.regulons.motif_files import label_of, pieces
from regulonscope.regulons.results import Described, Result, Screen, Tier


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
    regulator: str  # the likely one, or empty
    evidence: str  # for that regulator

    @property
    def sign(self) -> str:
        return "+" if self.strand > 0 else "-"


def features_of(
    result: Result,
    screens: Sequence[Screen],
    regulons: Sequence[Regulon],
    promoters: Promoters,
    genes: Genes,
) -> list[Feature]:
    """Every site of a finding at one of its targets, in order of position."""
    features = [
        feature
        for described, screen, regulon in zip(result.motifs, screens, regulons, strict=True)
        if described.finding
        for feature in _features(described, screen, regulon, promoters, genes)
    ]
    return sorted(features, key=lambda feature: (feature.contig, feature.pieces))


def _features(
    described: Described, screen: Screen, regulon: Regulon, promoters: Promoters, genes: Genes
) -> Iterator[Feature]:
    motif, targets = described.found.motif, screen.targets
    tier_of = dict(zip(targets.promoter.tolist(), targets.tier.tolist(), strict=True))
    rows = (screen.sites.genome == REFERENCE) & np.isin(screen.sites.promoter, targets.promoter)
    sites, scores = screen.sites.take(rows), screen.scores.take(rows)
    regions, texts = promoters.regions.take(sites.promoter), site_texts(sites, motif, promoters)
    copies: dict[tuple[str, int], list[int]] = {}
    starts = contig_starts(sites, motif, promoters).tolist()
    for row in np.argsort(-scores.log_odds, kind="stable").tolist():
        copies.setdefault((str(regions.contig[row]), starts[row]), []).append(row)
    likely = regulon.guess.likely_names(genes)
    for (contig, start), (row, *others) in copies.items():
        yield Feature(
            contig=contig,
            pieces=tuple(pieces(start, start + len(texts[row]), int(regions.contig_length[row]))),
            strand=int(sites.strand[row] * regions.strand[row]),
            motif=described.id,
            sequence=texts[row],
            score=float(scores.locator[row]),
            p_value=float(scores.p_value[row]),
            tier=Tier(min(tier_of[each] for each in sites.promoter[[row, *others]])).label,
            targets=tuple(
                label_of(gene, genes) for gene in np.unique(regions.gene[[row, *others]])
            ),
            regulator=likely,
            evidence=regulon.guess.strength if likely else "",
        )
