"""Finding the column of a user's table that names genes, and the genes that it names."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from regulonscope.core.delimited import Rows
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.gene_set import Unmatched
from regulonscope.gene_sets.matching import GeneIndex, how_genes_are_named
from regulonscope.genomes.genome import Genome


class Matcher:
    """Matches the entries of one file to the reference's genes."""

    def __init__(self, path: Path, reference: Genome) -> None:
        self._path, self._reference = path, reference
        self.look_up = cache(GeneIndex(reference.genes).look_up)

    def best_column(self, rows: Rows, columns: Iterable[int]) -> int:
        """The one that names the most different genes; of equals, the first that is given."""
        return max(columns, key=lambda column: len(self.match(row[column] for row in rows)[0]))

    def match(self, entries: Iterable[str]) -> tuple[dict[str, int], list[Unmatched]]:
        """The row of each entry's gene, and the entries that have none; each once."""
        found = {entry: self.look_up(entry) for entry in entries}
        rows = {entry: item for entry, item in found.items() if isinstance(item, int)}
        return rows, [item for item in found.values() if isinstance(item, Unmatched)]

    def match_some(self, entries: Sequence[str]) -> tuple[dict[str, int], list[Unmatched]]:
        """The same, but it is a UserError if none matches."""
        if not entries:
            raise UserError(f"{self._path}: holds no genes")
        rows, unmatched = self.match(entries)
        if not rows:
            raise UserError(
                f"{self._path}: none of its genes, such as {entries[-1]!r}, is in the reference;"
                f" {how_genes_are_named(self._reference)}"
            )
        return rows, unmatched
