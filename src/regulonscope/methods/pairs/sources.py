"""Where promoters come from: a FASTA file, or the genomes. Each source knows its genes' names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import NONE
from regulonscope.core.delimited import read_rows
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.gene_set import GeneSet, Unmatched
from regulonscope.gene_sets.matching import by_any_name, gene_set_of, match_lists
from regulonscope.gene_sets.reading import GeneList
from regulonscope.genomes.genome import Genome
from regulonscope.methods.pairs.library import Library, Promoter
from regulonscope.promoters.fasta import read_promoter_records, without_version
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import promoters_behind, promoters_of

MAX_LENGTH = 20_000  # of a promoter
_COLUMNS_TRIED = 12  # of an ortholog table


@dataclass(frozen=True)
class Source:
    library: Library
    orthologs: Library  # row for row; a gene with no ortholog has no promoters here
    match: Callable[[GeneList], GeneSet]  # with rows of the library for genes


def from_fasta(path: Path, relative: Path | None = None, table: Path | None = None) -> Source:
    library, names = read_promoters(path)
    found: list[list[Promoter]] = [[] for _ in library.genes]
    if relative and table:
        others, other_names = read_promoters(relative)
        for gene, ortholog in sorted(_read_orthologs(table, names, other_names)):
            found[gene] += others.promoters_of(ortholog)
    orthologs = Library.of(list(zip(library.genes.tolist(), found, strict=True)))
    return Source(library, orthologs, names.match)


def from_genomes(promoters: Promoters, reference: Genome, relative: str | None) -> Source:
    """Each upstream region is a gene of the library, and stands for those of its operon too."""
    genomes, regions = promoters.genome_names.tolist(), promoters.regions
    if relative and relative not in genomes[1:]:
        raise UserError(
            f"pairs.ortholog_genome: no relative is called {relative}; there are"
            f" {', '.join(genomes[1:]) or 'none'}"
        )
    genes = regions.gene[: len(promoters)]
    names = reference.genes.name[genes]
    labels = np.where(names == "", reference.genes.id[genes], names).tolist()

    def library_of(rows: Iterable[int]) -> Library:
        own = ([(regions.gene_id[r], promoters.visible[r])] if r != NONE else [] for r in rows)
        return Library.of(list(zip(labels, own, strict=True)))

    def match(gene_list: GeneList) -> GeneSet:
        (found,) = match_lists([gene_list], reference)
        bare = found.genes[(promoters_of(found.genes, promoters) == NONE).all(axis=1)]
        lost = (Unmatched(name, "no promoter") for name in reference.genes.id[bare].tolist())
        return replace(
            found,
            genes=promoters_behind(found.genes, promoters),
            unmatched=(*found.unmatched, *lost),
            background=promoters_behind(found.background, promoters),
        )

    members = promoters.members[:, genomes.index(relative)] if relative else [NONE] * len(labels)
    return Source(library_of(range(len(promoters))), library_of(members), match)


class Names:
    """A name is matched as it is written, and failing that in any case."""

    def __init__(self, names_of_genes: Sequence[set[str]]) -> None:
        self.written: dict[str, set[int]] = defaultdict(set)
        self._folded: dict[str, set[int]] = defaultdict(set)
        for gene, names in enumerate(names_of_genes):
            for name in names:
                self.written[name].add(gene)
                self._folded[_folded(name)].add(gene)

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


def read_promoters(path: Path) -> tuple[Library, Names]:
    promoters: dict[str, list[Promoter]] = defaultdict(list)
    aliases: dict[str, set[str]] = defaultdict(set)
    for record in read_promoter_records(path, MAX_LENGTH):
        if len(record.bases):
            promoters[record.gene].append((record.name, record.bases))
            aliases[record.gene] |= record.aliases
    return Library.of(list(promoters.items())), Names(list(aliases.values()))


def _folded(name: str) -> str:
    return without_version(name.strip()).casefold()


def _read_orthologs(path: Path, ours: Names, theirs: Names) -> set[tuple[int, int]]:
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
    return pairs
