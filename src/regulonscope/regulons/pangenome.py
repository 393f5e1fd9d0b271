"""Every gene of every genome, in ortholog groups. It does not depend on the gene lists."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import NONE, Bools, Floats, Ints, Strings, Table, offsets_of
from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genome
from regulonscope.genomes.neighbours import upstream_neighbours
from regulonscope.genomes.operons import predict_operons
from regulonscope.orthologs.borrowing import NAME_MARK, PRODUCT_MARK, says_something
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.regulons.regulators.products import regulator_likeness


@dataclass(frozen=True)
class PanelGenes(Table):
    """The genomes' Genes end to end, the reference's first."""

    id: Strings
    contig: Ints  # numbered within its genome
    leader: Ints  # the first gene of its operon, as a row of its genome's Genes
    rank: Ints  # 0 for that first gene
    at_contig_end: Bools  # no gene lies upstream of it


@dataclass(frozen=True)
class Groups(Table):
    """Group g is that of the reference's gene g. The groups that the reference lacks follow."""

    id: Strings  # of its first gene; outside the reference, as genome:gene
    name: Strings  # its first gene's, or else a borrowed one
    product: Strings
    compared: Bools  # if not, as for an RNA gene, its orthologs were never sought


@dataclass(frozen=True)
class Pangenome:
    genes: PanelGenes
    genome_names: Strings
    first_gene: Ints  # per genome, and one past the last
    groups: Groups
    members: Ints  # [group, genome]: a row of `genes`, or NONE
    regulator_likeness: Floats  # per reference gene: the mean over the group's products


def build_pangenome(
    reference: Genome, others: Iterable[tuple[Genome, Orthologs]], unpaired_groups: Ints
) -> Pangenome:
    """`reference` has its borrowed names. `others` is read once, so no panel need be held.

    `unpaired_groups` is `Founders.group` of all the others.
    """
    count = len(reference.genes)
    names, genes, accessory = [reference.name], [_panel_genes(reference)], _Accessory()
    pairings = [(np.arange(count), np.arange(count))]  # per genome: groups, and its genes in them
    described = says_something(reference.genes.product).astype(np.float64)
    likeness = regulator_likeness(reference.genes.product)
    for genome, pairs in others:
        names.append(genome.name)
        genes.append(_panel_genes(genome))
        rest = pairs.unpaired(len(genome.genes))
        own_groups, unpaired_groups = np.split(unpaired_groups, [len(rest)])
        accessory.add(genome, rest, own_groups)
        groups = np.concatenate((pairs.gene, count + own_groups))
        pairings.append((groups, np.concatenate((pairs.ortholog, rest))))
        products = genome.genes.product[pairs.ortholog]
        described[pairs.gene] += says_something(products)
        likeness[pairs.gene] += regulator_likeness(products)

    first_gene = offsets_of([len(each) for each in genes])
    members = np.full((count + len(accessory.ids), len(genes)), NONE)
    for number, (groups, rows) in enumerate(pairings):
        members[groups, number] = first_gene[number] + rows
    compared = (reference.proteins.lengths > 0) | (members[:count, 1:] != NONE).any(axis=1)
    own = Groups(reference.genes.id, reference.genes.name, reference.genes.product, compared)
    return Pangenome(
        genes=PanelGenes.concatenate(genes),
        genome_names=np.array(names),
        first_gene=first_gene,
        groups=Groups.concatenate([own, accessory.table()]),
        members=members,
        regulator_likeness=likeness / np.maximum(described, 1),
    )


def write_accessory_groups(path: Path, pangenome: Pangenome) -> None:
    """A row for each gene of each group that the reference lacks."""
    groups, members = pangenome.groups, pangenome.members
    group, genome = np.nonzero((members != NONE) & (members[:, :1] == NONE))
    columns = (
        groups.id[group],
        pangenome.genome_names[genome],
        pangenome.genes.id[members[group, genome]],
    )
    write_tsv(path, ("group", "genome", "gene"), zip(*(x.tolist() for x in columns), strict=True))


def _panel_genes(genome: Genome) -> PanelGenes:
    genes = genome.genes
    if genome.promoters_only:
        alone = np.arange(len(genes))
        return PanelGenes(genes.id, alone, alone, np.zeros_like(alone), np.zeros(len(genes), bool))
    neighbours = upstream_neighbours(genome)
    operons = predict_operons(neighbours)
    return PanelGenes(genes.id, genes.contig, operons.leader, operons.rank, neighbours.gene == NONE)


class _Accessory:
    """The groups that the reference lacks, with their names."""

    def __init__(self) -> None:
        self.ids: list[str] = []
        self._names: list[str] = []
        self._products: list[str] = []
        self._compared: list[bool] = []

    def add(self, genome: Genome, rows: Ints, groups: Ints) -> None:
        genes, is_protein = genome.genes.take(rows), genome.proteins.lengths[rows] > 0
        products = np.where(says_something(genes.product), genes.product, "")
        for row, group in enumerate(groups.tolist()):
            name, product = str(genes.name[row]), str(products[row])
            if group == len(self.ids):
                self.ids.append(f"{genome.name}:{genes.id[row]}")
                self._names.append(name)
                self._products.append(product)
                self._compared.append(bool(is_protein[row]))
            if name and not self._names[group]:
                self._names[group] = NAME_MARK + name
            if product and not self._products[group]:
                self._products[group] = product + PRODUCT_MARK

    def table(self) -> Groups:
        texts = (np.array(each, np.str_) for each in (self.ids, self._names, self._products))
        ids, names, products = texts
        return Groups(ids, names, products, np.array(self._compared, bool))
