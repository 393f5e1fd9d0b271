"""A motif's regulon in every genome: the state of each ortholog group's promoter there."""

import numpy as np

from regulonscope.core.arrays import NONE, Bools, Ints
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.followed import RegulonMap, State
from regulonscope.regulons.pangenome import Pangenome

# Each genome adds its chance sites, so in a large panel a lone site does not earn a row.
GENOMES_PER_SITE = 25


class Atlas:
    """Joins the promoters to the genes that they serve. Genes are rows of `Pangenome.genes`."""

    def __init__(self, promoters: Promoters, pangenome: Pangenome) -> None:
        self.promoters, self.pangenome = promoters, pangenome
        genes, first, regions = pangenome.genes, pangenome.first_gene, promoters.regions
        self.genome_of = np.repeat(np.arange(len(first) - 1), np.diff(first))
        self.gene_behind = first[regions.genome] + regions.gene  # per region
        # The reference's operons rest on more than the distances, or were given.
        own, rest = promoters.operons, slice(len(promoters.operons), None)
        self._leader = np.concatenate((own.leader, (genes.leader + first[self.genome_of])[rest]))
        self._rank = np.concatenate((own.rank, genes.rank[rest]))
        cut_off = genes.at_contig_end.copy()  # it holds for a gene too near the end for a region
        cut_off[self.gene_behind] = regions.cut_off
        self._cut_off = cut_off | cut_off[self._leader]
        self._group_of_member, genome = np.nonzero(pangenome.members != NONE)
        self._member = pangenome.members[self._group_of_member, genome]
        self.group_of = np.empty(len(genes), np.int64)  # the first, if it stands for paralogs
        self.group_of[self._member[::-1]] = self._group_of_member[::-1]

    def served_by(self, regions: Ints) -> Bools:
        """Per gene: whether one of these regions lies before it, or earlier in its operon."""
        genes = self.gene_behind[regions]
        first_rank = np.full(len(self._rank), len(self._rank))
        np.minimum.at(first_rank, self._leader[genes], self._rank[genes])
        served: Bools = self._rank >= first_rank[self._leader]
        return served

    def map_of(self, served: Bools) -> RegulonMap:
        group = np.unique(self._group_of_member[served[self._member]])
        members = self.pangenome.members[group]
        absent = members == NONE
        states = np.select(
            [
                absent & ~self.pangenome.groups.compared[group, None],
                absent,
                served[members],
                self._cut_off[members],
            ],
            [State.NOT_COMPARED, State.ABSENT, State.SITE, State.CUT_OFF],
            State.NO_SITE,
        ).astype(np.uint8)
        holding = (states == State.SITE).sum(axis=1)
        enough = GENOMES_PER_SITE * holding >= states.shape[1]
        rows = np.flatnonzero(enough | (states[:, REFERENCE] == State.SITE))
        return RegulonMap(group, states).take(rows[np.argsort(-holding[rows], kind="stable")])
