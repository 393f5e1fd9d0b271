"""Where promoters come from: a FASTA file, or the genomes. Each source knows its genes' names."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import NONE
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.gene_set import GeneSet, Unmatched
from regulonscope.gene_sets.matching import match_lists
from regulonscope.gene_sets.reading import GeneList
from regulonscope.genomes.genome import Genome
from regulonscope.methods.pairs.library import Library, Promoter
from regulonscope.methods.pairs.names import Names, read_orthologs
from regulonscope.promoters.fasta import read_promoter_records
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import promoters_behind, promoters_of

MAX_LENGTH = 20_000  # of a promoter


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
        for gene, ortholog in sorted(read_orthologs(table, names, other_names)):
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


def read_promoters(path: Path) -> tuple[Library, Names]:
    promoters: dict[str, list[Promoter]] = defaultdict(list)
    aliases: dict[str, set[str]] = defaultdict(set)
    for record in read_promoter_records(path, MAX_LENGTH):
        if len(record.bases):
            promoters[record.gene].append((record.name, record.bases))
            aliases[record.gene] |= record.aliases
    return Library.of(list(promoters.items())), Names(list(aliases.values()))
