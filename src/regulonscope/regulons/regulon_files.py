"""Writing one search's candidate regulators, and its regulons in every genome."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import NONE
from regulonscope.core.tables import write_tsv
from regulonscope.regulons.followed import Followed, State
from regulonscope.regulons.pangenome import Groups, Pangenome
from regulonscope.regulons.regulators.guesses import Likeness
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.regulons.results import Row

_REGULATOR_COLUMNS = (
    "motif",
    "status",
    "rank",
    "gene",
    "name",
    "product",
    "share",
    "evidence",
    "measured_rate",
    "genes_from_target",
    "relatives_with_gene",
    "relatives_near_target",
    "relatives_lost_both",
    "relatives_with_sites_only",
    "known_motif",
)
_GROUP_COLUMNS = ["motif", "group", "name", "product", "genomes_with_site", "genomes_with_gene"]
_LABELS = np.array([state.label for state in State], object)


def write_regulon_files(folder: Path, motifs: Sequence[Followed], pangenome: Pangenome) -> None:
    groups = pangenome.groups
    regulators = (row for motif in motifs for row in _regulator_rows(motif, groups))
    write_tsv(folder / "regulators.tsv", _REGULATOR_COLUMNS, regulators)
    columns = [*_GROUP_COLUMNS, *pangenome.genome_names.tolist()]
    write_tsv(folder / "regulons.tsv", columns, (r for m in motifs for r in _group_rows(m, groups)))


def _regulator_rows(followed: Followed, groups: Groups) -> Iterator[Row]:
    guess = followed.guess
    candidates = guess.candidates
    for row, gene in enumerate(candidates.gene):
        yield (
            followed.described.id,
            followed.described.status,
            row + 1,
            *(str(column[gene]) for column in (groups.id, groups.name, groups.product)),
            candidates.share[row],
            *((guess.strength, stated_rate(guess.strength)) if row == 0 else (None, None)),
            None if candidates.genes_away[row] == NONE else candidates.genes_away[row],
            candidates.with_gene[row],
            candidates.near_in[row],
            candidates.lost_together[row],
            candidates.sites_without[row],
            Likeness(candidates.likeness[row]).label,
        )


def _group_rows(followed: Followed, groups: Groups) -> Iterator[Row]:
    states, named = followed.across.states, groups.take(followed.across.group)
    counts = (states == State.SITE).sum(axis=1), (states < State.ABSENT).sum(axis=1)
    columns = (named.id, named.name, named.product, *counts, *_LABELS[states.T])
    return zip([followed.described.id] * len(states), *(x.tolist() for x in columns), strict=True)
