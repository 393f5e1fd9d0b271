"""The promoters that each gene set stands for."""

from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import NONE, Ints
from regulonscope.gene_sets.folders import WHOLE_GENOME_FOLDER
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.promoters.promoters import Promoters


@dataclass(frozen=True)
class Selection:
    """One search: a gene list, or the whole genome."""

    gene_set: GeneSet
    promoters: Ints  # sorted, each once
    whole_genome: bool


@dataclass(frozen=True)
class Selections:
    items: tuple[Selection, ...]

    @property
    def promoters(self) -> Ints:
        """Those that any of the searches needs: sorted, each once."""
        return np.unique(np.concatenate([selection.promoters for selection in self.items]))


def promoters_of(genes: Ints, promoters: Promoters) -> Ints:
    """For each gene of the reference, its own promoter and its operon's; either may be NONE."""
    promoter_of = np.full(len(promoters.operons), NONE)
    promoter_of[promoters.regions.gene[: len(promoters)]] = np.arange(len(promoters))
    return np.column_stack((promoter_of[genes], promoter_of[promoters.operons.leader[genes]]))


def promoters_behind(genes: Ints, promoters: Promoters) -> Ints:
    """The promoters of all these genes and their operons: sorted, each once."""
    chosen = np.unique(promoters_of(genes, promoters))
    return chosen.compress(chosen != NONE)


def background_of(gene_set: GeneSet, promoters: Promoters) -> Ints:
    """The genes that could have been listed."""
    return gene_set.background if len(gene_set.background) else np.arange(len(promoters.operons))


def select(gene_set: GeneSet, promoters: Promoters) -> Selection:
    return Selection(gene_set, promoters_behind(gene_set.genes, promoters), whole_genome=False)


def select_genome(promoters: Promoters) -> Selection:
    every_gene = GeneSet(
        WHOLE_GENOME_FOLDER, WHOLE_GENOME_FOLDER, np.arange(len(promoters.operons)), ()
    )
    return Selection(every_gene, np.arange(len(promoters)), whole_genome=True)
