"""One search's results, with all that it takes to describe them."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from regulonscope.core.arrays import NONE, Ints
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.genomes.genome import Genes
from regulonscope.orthologs.borrowing import is_borrowed
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import promoters_of
from regulonscope.regulons.following import Regulon
from regulonscope.regulons.motif_files import label_of, standing_in_list
from regulonscope.regulons.pangenome import Pangenome
from regulonscope.regulons.results import Described, Result, Screen
from regulonscope.regulons.validation.gene_column import Coverage
from regulonscope.regulons.validation.results import Validated, Validation


@dataclass(frozen=True)
class Search:
    result: Result
    screens: tuple[Screen, ...]  # one per motif
    promoters: Promoters
    genes: Genes  # the reference's, with borrowed names
    regulons: tuple[Regulon, ...]  # one per motif
    pangenome: Pangenome
    validation: Validation = field(default_factory=Validation)
    evidence: tuple[Coverage, ...] = ()  # the tables that it was validated against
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

    @property
    def motifs(self) -> list[tuple[Described, Screen]]:
        return list(zip(self.result.motifs, self.screens, strict=True))

    @property
    def findings(self) -> list[tuple[Described, Screen]]:
        return [(motif, screen) for motif, screen in self.motifs if motif.finding]

    @property
    def explaining(self) -> list[Described]:
        """The findings, less those that are only present in a list."""
        return [motif for motif, _ in self.findings if standing_in_list(motif) != "present"]

    @property
    def genes_without_promoter(self) -> Ints:
        return self.gene_set.genes.compress((self._promoters_of_genes == NONE).all(axis=1))

    @cached_property
    def borrows_names(self) -> bool:
        return any(map(is_borrowed, [*self.genes.name.tolist(), *self.genes.product.tolist()]))

    def regulon_of(self, motif: Described) -> Regulon:
        return self.regulons[self._rank_of[motif.id]]

    def validated(self, motif: Described) -> Validated | None:
        return self.validation.motifs[self._rank_of[motif.id]] if self.evidence else None

    def likely_regulator(self, motif: Described) -> str:
        return self.regulon_of(motif).guess.likely_names(self.genes)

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
    def _rank_of(self) -> dict[str, int]:
        return {motif.id: rank for rank, motif in enumerate(self.result.motifs)}

    @cached_property
    def _promoters_of_genes(self) -> Ints:
        return promoters_of(self.gene_set.genes, self.promoters)
