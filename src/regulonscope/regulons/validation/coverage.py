"""How much of a table's column of genes could be used."""

from dataclasses import dataclass

from regulonscope.gene_sets.gene_set import Unmatched


@dataclass(frozen=True)
class Coverage:
    file: str
    used: int  # genes
    skipped: tuple[Unmatched, ...]
    remarks: tuple[str, ...] = ()

    @property
    def sentence(self) -> str:
        parts = [f"genes used: {self.used:,}"]
        if self.skipped:
            first = self.skipped[0]
            parts.append(f"left out: {len(self.skipped):,}, such as {first.entry} ({first.reason})")
        return f"{self.file}: {'; '.join([*parts, *self.remarks])}."
