"""The user's expression table, written back with the site that may explain each gene's change."""

from collections import UserString
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import NONE, Strings
from regulonscope.core.delimited import number_in
from regulonscope.core.tables import write_tsv
from regulonscope.gene_sets.contrasts import Change, Contrast
from regulonscope.gene_sets.gene_set import Unmatched
from regulonscope.gene_sets.matching import GeneIndex, by_any_name
from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import promoters_of
from regulonscope.regulons.letters import contig_starts, distances_to_gene, site_texts
from regulonscope.regulons.results import Described, Result, Screen, Tier

_GENE = "change direct_target matched_gene matched_gene_name operon_leader operon_leader_name"
_SITE = "site site_gene site_position site_contig site_start site_end site_tier"
_COLUMNS = f"{_GENE} motif motif_set consensus known_motif {_SITE} other_motifs".split()

Search = tuple[Result, Sequence[Screen]]


@dataclass(frozen=True)
class _Target:
    """A finding's best site at one promoter."""

    result: Result
    motif: Described
    screen: Screen
    row: int  # of the screen's targets

    @property
    def tier(self) -> Tier:
        return Tier(self.screen.targets.tier[self.row])

    @property
    def merely_present(self) -> bool:
        """The method looked, and found it no commoner in the set than in the background."""
        found = self.motif.found
        return found.enrichment_p_value >= 0 and not found.enriched

    @property
    def label(self) -> str:
        return f"{self.result.selection.gene_set.folder}/{self.motif.id}"


def write_annotated_table(
    path: Path,
    contrast: Contrast,
    searches: Sequence[Search],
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
    def __init__(self, searches: Sequence[Search], promoters: Promoters, genes: Genes) -> None:
        self._promoters, self._genes = promoters, genes
        self._targets: dict[int, list[_Target]] = {}
        for result, screens in searches:
            for motif, screen in zip(result.motifs, screens, strict=True):
                for row, promoter in enumerate(screen.targets.promoter.tolist()):
                    if motif.finding:
                        target = _Target(result, motif, screen, row)
                        self._targets.setdefault(promoter, []).append(target)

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
                gene not in x.result.selection.gene_set.genes,
                x.merely_present,
                x.tier != Tier.CONSERVED,
                len(x.result.selection.gene_set.genes),
                x.motif.id,
                -x.screen.scores.log_odds[x.screen.targets.site[x.row]],
            ),
        )

    def _site_cells(self, target: _Target) -> Iterator[object]:
        promoters, motif = self._promoters, target.motif.found.motif
        site = target.screen.sites.take(target.screen.targets.site[[target.row]])
        region, span = promoters.regions.take(site.promoter), motif.width + site.gap[0]
        start = contig_starts(site, motif, promoters)[0]
        from_gene = -distances_to_gene(site, motif, promoters)[0] - span
        yield from (target.motif.id, target.result.selection.gene_set.folder, motif.consensus())
        yield target.motif.known_name if target.motif.same_as_known else ""
        yield from (site_texts(site, motif, promoters)[0], region.gene_id[0])
        yield from_gene + (from_gene >= 0)  # the gene's first base is +1, and there is no 0
        yield from (region.contig[0], start + 1, (start + span - 1) % region.contig_length[0] + 1)
        yield target.tier.label


def _verdict(target: _Target, gene: int) -> str:
    listed = gene in target.result.selection.gene_set.genes
    likely = listed and target.tier == Tier.CONSERVED and not target.merely_present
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
