"""The outside evidence that a run was given."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from regulonscope.genomes.genome import Genome
from regulonscope.regulons.validation.coverage import Coverage
from regulonscope.regulons.validation.expression import Expression, read_expression
from regulonscope.regulons.validation.groups import Groups, read_groups


@dataclass(frozen=True)
class Evidence:
    categories: Groups | None = None
    regulons: Groups | None = None
    expression: Expression | None = None

    @property
    def coverage(self) -> tuple[Coverage, ...]:
        tables = (self.categories, self.regulons, self.expression)
        return tuple(table.coverage for table in tables if table)


def read_evidence(
    reference: Genome, categories: Iterable[str], regulons: Iterable[str], expression: Iterable[str]
) -> Evidence:
    """Each kind of table is one file, or none."""
    return Evidence(
        next((read_groups(Path(file), reference) for file in categories), None),
        next((read_groups(Path(file), reference) for file in regulons), None),
        next((read_expression(Path(file), reference) for file in expression), None),
    )
