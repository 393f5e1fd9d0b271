"""Finding the genes of a FASTA file by the names in a list, or in a table of orthologs."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

from regulonscope.core.delimited import read_rows
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.gene_set import GeneSet, Unmatched
from regulonscope.gene_sets.matching import by_any_name, gene_set_of
from regulonscope.gene_sets.reading import GeneList
from regulonscope.promoters.fasta import without_version

_COLUMNS_TRIED = 12  # of an ortholog table
_FEW = 0.1  # of the genes that could have had an ortholog

logger = logging.getLogger(__name__)


class Names:
    """A name is matched as it is written, and failing that in any case."""

    def __init__(self, names_of_genes: Sequence[set[str]]) -> None:
        self._count = len(names_of_genes)
        self.written: dict[str, set[int]] = defaultdict(set)
        self._folded: dict[str, set[int]] = defaultdict(set)
        for gene, names in enumerate(names_of_genes):
            for name in names:
                self.written[name].add(gene)
                self._folded[_folded(name)].add(gene)

    def __len__(self) -> int:
        return self._count

    def genes(self, name: str) -> set[int]:
        return self.written.get(name) or self._folded.get(_folded(name), set())

    def look_up(self, name: str) -> int | Unmatched:
        genes = self.genes(name)
        return (
            min(genes)
            if len(genes) == 1
            else Unmatched(name, "ambiguous" if genes else "not found")
        )

    def match(self, gene_list: GeneList) -> GeneSet:
        return gene_set_of(gene_list, by_any_name(gene_list.table, self.look_up))


def _folded(name: str) -> str:
    return without_version(name.strip()).casefold()


def read_orthologs(path: Path, ours: Names, theirs: Names) -> set[tuple[int, int]]:
    """From the two columns that name most genes of the two species."""
    rows = [row for row in read_rows(path) if len(row) > 1]
    width = min(max(map(len, rows), default=0), _COLUMNS_TRIED)
    columns = [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]

    def fit(names: Names) -> list[int]:
        # Human and mouse symbols differ by case alone, so a name as written counts twice.
        return [sum(bool(names.genes(x)) + (x in names.written) for x in c) for c in columns]

    our_fit, their_fit = fit(ours), fit(theirs)
    pairs: set[tuple[int, int]] = set()
    if columns:
        left, right = max(
            permutations(range(width), 2), key=lambda c: our_fit[c[0]] * their_fit[c[1]]
        )
        for our_name, their_name in zip(columns[left], columns[right], strict=True):
            genes, orthologs = ours.genes(our_name), theirs.genes(their_name)
            if len(genes) == len(orthologs) == 1:
                pairs.add((min(genes), min(orthologs)))
    if not pairs:
        raise UserError(
            f"{path}: no row names both a gene of `promoters` and one of `ortholog_promoters`"
        )
    if (found := len({gene for gene, _ in pairs})) < min(len(ours), len(theirs), len(rows)) * _FEW:
        logger.warning(
            f"{path}: only {found:,} of the {len(ours):,} genes of `promoters` got an ortholog;"
            " check that the table names genes as the two FASTA files do"
        )
    return pairs
