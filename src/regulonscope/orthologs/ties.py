"""Choosing among genes that are equally good hits, in a way that no layout of contigs affects."""

from collections import Counter

import numpy as np

from regulonscope.core.arrays import NONE, Bytes, Ints
from regulonscope.core.dna import reverse_complement
from regulonscope.genomes.genome import Genome

# Neighbours in a gene's own direction, with the weight of their being orthologs too. Those
# upstream count for more, since they vouch for the promoter.
NEIGHBOUR_WEIGHTS = {-1: 8, -2: 4, 1: 2, 2: 1}
UPSTREAM = 300  # bases that tell copies apart when their neighbours do not


def one_to_one(reference: Genome, other: Genome, genes: Ints, partners: Ints) -> Ints:
    """Which of these mutually best pairs to keep so that no gene is in two, in order of gene."""
    pairs = list(zip(genes.tolist(), partners.tolist(), strict=True))
    gene_uses, partner_uses = Counter(genes.tolist()), Counter(partners.tolist())
    tied = [row for row, (a, b) in enumerate(pairs) if gene_uses[a] > 1 or partner_uses[b] > 1]
    known = set(pairs)
    neighbours, other_neighbours = _neighbours(reference), _neighbours(other)
    traits = {gene: _traits(reference, gene) for gene in set(genes[tied].tolist())}
    other_traits = {gene: _traits(other, gene) for gene in set(partners[tied].tolist())}

    def preference(row: int) -> tuple[object, ...]:
        gene, partner = pairs[row]
        beside = zip(
            neighbours[gene], other_neighbours[partner], NEIGHBOUR_WEIGHTS.values(), strict=True
        )
        support = sum(weight for a, b, weight in beside if (a, b) in known)
        return -support, traits[gene], other_traits[partner]

    keep = np.ones(len(pairs), np.bool_)
    taken_genes, taken_partners = set(), set()
    for row in sorted(tied, key=preference):
        gene, partner = pairs[row]
        keep[row] = gene not in taken_genes and partner not in taken_partners
        if keep[row]:
            taken_genes.add(gene)
            taken_partners.add(partner)
    rows = np.flatnonzero(keep)
    return rows[np.argsort(genes[rows])]


def _neighbours(genome: Genome) -> list[list[int]]:
    """For each gene, the protein genes at the steps of NEIGHBOUR_WEIGHTS; NONE past an end."""
    genes = genome.genes
    coding = np.flatnonzero(genome.proteins.lengths)
    contig = genes.contig[coding]
    # Unlike the order of starts, that of midpoints is the same from either strand.
    midpoint = (genes.start + genes.end)[coding] / 2 % genome.contigs.lengths[contig]
    coding = coding[np.lexsort((midpoint, contig))]
    first = np.searchsorted(contig, contig)[:, None]
    count = np.searchsorted(contig, contig, side="right")[:, None] - first
    place = np.arange(len(coding))[:, None] - first
    place = place + np.outer(genes.strand[coding], list(NEIGHBOUR_WEIGHTS))
    exists = genome.circular[contig, None] | ((place >= 0) & (place < count))
    neighbours = np.full((len(genes), len(NEIGHBOUR_WEIGHTS)), NONE)
    neighbours[coding] = np.where(exists, coding[first + place % count], NONE)
    return list(neighbours.tolist())


def _traits(genome: Genome, gene: int) -> tuple[int, bytes, bytes, str]:
    """A sort key that puts a copy cut off by a contig's end last.

    The ID, which may be made from a position, decides only between copies that are otherwise alike.
    """
    upstream = upstream_of(genome, gene)
    return (
        -len(upstream),
        upstream.tobytes(),
        genome.proteins[gene].tobytes(),
        genome.genes.id[gene],
    )


def upstream_of(genome: Genome, gene: int) -> Bytes:
    genes = genome.genes
    bases = genome.contigs[genes.contig[gene]]
    forward = genes.strand[gene] > 0
    places = np.arange(UPSTREAM) + (genes.start[gene] - UPSTREAM if forward else genes.end[gene])
    if not genome.circular[genes.contig[gene]]:
        places = places[(places >= 0) & (places < len(bases))]
    flank = bases[places % len(bases)]
    return flank if forward else reverse_complement(flank)
