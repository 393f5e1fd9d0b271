"""The motifs that were found gene by gene, before any clustering."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regulonscope.core.arrays import Floats, Ints, Table, offsets_of, ranges
from regulonscope.motifs.discovery import Footprints, Sites
from regulonscope.promoters.promoters import REFERENCE


@dataclass(frozen=True)
class Summaries(Table):
    """One row per motif."""

    promoter: Ints
    split: Ints  # columns before the gap; 0 for one block
    width: Ints  # columns, without the gap
    score: Floats  # BioOptimizer's, less the null score
    site_count: Ints


@dataclass(frozen=True)
class GeneMotifs:
    summaries: Summaries
    sites: Sites  # motif by motif; the first of each is in the reference

    def __len__(self) -> int:
        return len(self.summaries)

    @property
    def owners(self) -> Ints:
        """For each site, the row of its motif."""
        return np.repeat(np.arange(len(self)), self.summaries.site_count)

    @property
    def first_sites(self) -> Sites:
        return self.sites.take(offsets_of(self.summaries.site_count)[:-1])

    def take(self, rows: Ints) -> Self:
        counts = self.summaries.site_count
        site_rows = ranges(offsets_of(counts)[rows], counts[rows])
        return type(self)(self.summaries.take(rows), self.sites.take(site_rows))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """In order of promoter, however the promoters were divided among the parts."""
        none, no_scores = np.empty(0, np.int64), np.empty(0)
        summaries = [Summaries(none, none, none, no_scores, none), *(p.summaries for p in parts)]
        sites = [Sites(none, none, none, none, none, no_scores), *(p.sites for p in parts)]
        joined = cls(Summaries.concatenate(summaries), Sites.concatenate(sites))
        return joined.take(np.argsort(joined.summaries.promoter, kind="stable"))

    def of_promoters(self, promoters: Ints) -> Self:
        return self.take(np.flatnonzero(np.isin(self.summaries.promoter, promoters)))

    def with_blocks(self, blocks: int) -> Self:
        return self.take(np.flatnonzero(1 + (self.summaries.split > 0) == blocks))

    def as_single_blocks(self) -> Self:
        """One-block motifs as they are, and each block of the others as a motif of its own."""
        pairs = self.with_blocks(2)
        summaries, sites, owners = pairs.summaries, pairs.sites, pairs.owners
        parts = [self.with_blocks(1)]
        for width, strand in ((summaries.split, 1), (summaries.width - summaries.split, -1)):
            skipped = (summaries.width - width)[owners] + sites.gap
            offset = sites.offset + np.where(sites.strand == strand, 0, skipped)
            score = summaries.score * width / summaries.width
            alone = replace(summaries, split=np.zeros_like(width), width=width, score=score)
            parts.append(
                type(self)(alone, replace(sites, offset=offset, gap=np.zeros_like(offset)))
            )
        return self.join(parts)

    def footprints(self) -> Footprints:
        """Every block in the reference, with its score per column."""
        blocks = self.as_single_blocks()
        held = blocks.sites.genome == REFERENCE
        sites, motifs = blocks.sites.take(held), blocks.summaries.take(blocks.owners[held])
        return Footprints(sites.promoter, sites.offset, motifs.width, motifs.score / motifs.width)
