"""One search's results, with all that it takes to describe them."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from regulonscope.core.arrays import NONE, Ints
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import promoters_of
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.labels import label_of
from regulonscope.regulons.pangenome import Pangenome
from regulonscope.regulons.results import Result, Screen
from regulonscope.regulons.validation.results import Validation


@dataclass(frozen=True)
class Search:
    result: Result
    motifs: tuple[Followed, ...]  # the result's
    promoters: Promoters
    genes: Genes  # the reference's, with borrowed names
    pangenome: Pangenome
    validation: Validation = field(default_factory=Validation)
    borrows_names: bool = False
    permuted: bool = False  # its orthologs were, as a control

    @property
    def gene_set(self) -> GeneSet:
        return self.result.selection.gene_set

    @property
    def whole_genome(self) -> bool:
        return self.result.selection.whole_genome

    @property
    def title(self) -> str:
        return "Whole genome" if self.whole_genome else self.gene_set.name

    @cached_property
    def findings(self) -> list[Followed]:
        return [motif for motif in self.motifs if motif.described.finding]

    @property
    def explaining(self) -> list[Followed]:
        """The findings, less those that are only present in a list."""
        return [motif for motif in self.findings if not motif.described.merely_present]

    @property
    def genes_without_promoter(self) -> Ints:
        return self.gene_set.genes.compress((self._promoters_of_genes == NONE).all(axis=1))

    def targeted_genes(self, screen: Screen) -> Ints:
        """Best first: the listed genes with a site at their own or their operon's promoter.

        For the whole genome, only the genes right behind the sites.
        """
        promoters = screen.targets.promoter
        if self.whole_genome:
            return self.promoters.regions.gene.take(promoters)
        rank = np.full(len(self.promoters) + 1, len(promoters))  # the last stands for NONE
        rank[promoters] = np.arange(len(promoters))
        best = rank[self._promoters_of_genes].min(axis=1)
        order = np.argsort(best, kind="stable")
        targeted: Ints = self.gene_set.genes[order[best[order] < len(promoters)]]
        return targeted

    def labels(self, genes: Ints) -> list[str]:
        return [label_of(gene, self.genes) for gene in genes.tolist()]

    @cached_property
    def _promoters_of_genes(self) -> Ints:
        return promoters_of(self.gene_set.genes, self.promoters)
