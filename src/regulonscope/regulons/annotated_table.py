"""The user's expression table, written back with the site that may explain each gene's change."""

from collections import UserString
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from regulonscope.core.arrays import NONE, Floats, Ints, Strings
from regulonscope.core.delimited import number_in
from regulonscope.core.tables import write_tsv
from regulonscope.gene_sets.contrasts import Change, Contrast
from regulonscope.gene_sets.gene_set import GeneSet, Unmatched
from regulonscope.gene_sets.matching import GeneIndex, by_any_name
from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import promoters_of
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.places import Places, places_of
from regulonscope.regulons.results import Tier

_GENE = "change direct_target matched_gene matched_gene_name operon_leader operon_leader_name"
_SITE = "site site_gene site_position site_contig site_start site_end site_tier"
_COLUMNS = f"{_GENE} motif motif_set consensus known_motif {_SITE} other_motifs".split()


@dataclass(frozen=True)
class FindingSites:
    """A finding's best site at each of its targets."""

    motif: str
    consensus: str
    known_motif: str
    merely_present: bool
    promoter: Ints
    tier: Ints
    log_odds: Floats
    places: Places

    @classmethod
    def of(cls, finding: Followed, promoters: Promoters) -> Self:
        described, screen, targets = finding.described, finding.screen, finding.screen.targets
        return cls(
            motif=described.id,
            consensus=described.found.motif.consensus(),
            known_motif=described.matched_name,
            merely_present=described.merely_present,
            promoter=targets.promoter,
            tier=targets.tier,
            log_odds=screen.scores.log_odds[targets.site],
            places=places_of(screen.sites.take(targets.site), described.found.motif, promoters),
        )


Searches = Sequence[tuple[GeneSet, Sequence[FindingSites]]]


@dataclass(frozen=True)
class _Target:
    gene_set: GeneSet
    finding: FindingSites
    row: int

    @property
    def tier(self) -> Tier:
        return Tier(self.finding.tier[self.row])

    @property
    def label(self) -> str:
        return f"{self.gene_set.folder}/{self.finding.motif}"


def write_annotated_table(
    path: Path,
    contrast: Contrast,
    searches: Searches,
    promoters: Promoters,
    genes: Genes,
    names: Strings,
) -> None:
    """Rows and cells stay as the user has them.

    `searches` are those of the contrast's sets, and `names` the genes' names to show.
    """
    table = contrast.table
    look_up = by_any_name(table, GeneIndex(genes).look_up)
    annotator = _Annotator(searches, promoters, replace(genes, name=names))
    rows = []
    for cells, entry, change in zip(table.rows, table.entries, contrast.changes, strict=True):
        gene = look_up(entry)
        added = (
            [None, gene.reason] if isinstance(gene, Unmatched) else annotator.cells(gene, change)
        )
        blanks = [None] * (len(_COLUMNS) - 1 - len(added))
        rows.append([*map(_as_written, cells), change.value, *added, *blanks])
    write_tsv(path, [*table.header, *_unlike(table.header)], rows)


class _Annotator:
    def __init__(self, searches: Searches, promoters: Promoters, genes: Genes) -> None:
        self._promoters, self._genes = promoters, genes
        self._targets: dict[int, list[_Target]] = {}
        for gene_set, findings in searches:
            for finding in findings:
                for row, promoter in enumerate(finding.promoter.tolist()):
                    self._targets.setdefault(promoter, []).append(_Target(gene_set, finding, row))

    def cells(self, gene: int, change: Change) -> list[object]:
        leader = self._promoters.operons.leader[gene]
        known = [x[row] for row in (gene, leader) for x in (self._genes.id, self._genes.name)]
        targets = self._best_first(gene)
        if not targets:
            return [None, *known]
        best = targets[0]
        others = dict.fromkeys(each.label for each in targets if each.label != best.label)
        verdict = _verdict(best, gene) if change in (Change.UP, Change.DOWN) else None
        return [verdict, *known, *self._site_cells(best), " ".join(others)]

    def _best_first(self, gene: int) -> list[_Target]:
        """Those of the sets that list the gene lead, and then the likelier to explain it."""
        own = dict.fromkeys(promoters_of(np.array([gene]), self._promoters)[0].tolist())
        targets = [x for each in own if each != NONE for x in self._targets.get(each, ())]
        return sorted(
            targets,
            key=lambda x: (
                gene not in x.gene_set.genes,
                x.finding.merely_present,
                x.tier != Tier.CONSERVED,
                len(x.gene_set.genes),
                x.finding.motif,
                -x.finding.log_odds[x.row],
            ),
        )

    def _site_cells(self, target: _Target) -> Iterator[object]:
        finding, places, row = target.finding, target.finding.places, target.row
        yield from (finding.motif, target.gene_set.folder, finding.consensus, finding.known_motif)
        yield from (places.sequence[row], self._promoters.regions.gene_id[finding.promoter[row]])
        yield from (places.position[row], places.contig[row], places.start[row], places.end[row])
        yield target.tier.label


def _verdict(target: _Target, gene: int) -> str:
    listed = gene in target.gene_set.genes
    likely = listed and target.tier == Tier.CONSERVED and not target.finding.merely_present
    return "likely" if likely else "possible"


def _as_written(cell: str) -> object:
    """A number keeps its digits and its sign, where text that starts with one would be quoted."""
    return cell if number_in(cell) is None or len(cell.split()) > 1 else UserString(cell)


def _unlike(header: Sequence[str]) -> Iterator[str]:
    """Our titles. The table may have them already, as one that was written back does."""
    for title in _COLUMNS:
        while title in header:
            title = f"new_{title}"
        yield title
