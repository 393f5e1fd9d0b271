"""What lies upstream of each gene."""

from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import NONE, Bools, Ints, Table
from regulonscope.genomes.genome import GeneKind, Genome

# The longest known leader peptide of E. coli, pyrL, has 44 residues. The farthest from its gene,
# mgtL and tnaC, end about 220 bp before it.
MAX_LEADER_PEPTIDE = 3 * 45
MAX_LEADER_GAP = 250
# A short gene of no known function that leaves no room for the promoters of a divergent pair is
# far likelier a chance reading frame, as before uvrA of Salmonella LT2.
MAX_DOUBTFUL, ROOM_FOR_PROMOTERS = 3 * 80, 50
_NO_FUNCTION = ("", "hypothetical protein")


@dataclass(frozen=True)
class Neighbours(Table):
    """One row per gene."""

    gene: Ints  # the nearest gene upstream on either strand, or NONE at a contig's end
    gap: Ints  # bases up to that gene or end; negative if they overlap
    same_strand: Bools
    leader_peptide: Bools  # the neighbour is one, so this gene's operator lies beyond it


def upstream_neighbours(genome: Genome) -> Neighbours:
    genes = genome.genes
    if genome.promoters_only:
        never = np.zeros(len(genes), bool)
        return Neighbours(np.full(len(genes), NONE), genome.promoter_lengths, never, never)
    protein, length = genes.kind == GeneKind.PROTEIN, genes.end - genes.start
    unnamed = (genes.name == "") & np.isin(np.strings.lower(genes.product), _NO_FUNCTION)
    doubtful = protein & unnamed & (length <= MAX_DOUBTFUL)
    neighbour, gap = _nearest_upstream(genome, np.ones(len(genes), bool))
    facing_away = (neighbour != NONE) & (genes.strand[neighbour] != genes.strand)
    smothered = facing_away & doubtful[neighbour] & (gap < ROOM_FOR_PROMOTERS)
    neighbour, gap = np.where(smothered, _nearest_upstream(genome, ~doubtful), (neighbour, gap))
    same_strand = (neighbour != NONE) & (genes.strand[neighbour] == genes.strand)
    short = protein & (length <= MAX_LEADER_PEPTIDE)
    leader_peptide = same_strand & short[neighbour] & (gap <= MAX_LEADER_GAP)
    return Neighbours(neighbour, gap, same_strand, leader_peptide)


def _nearest_upstream(genome: Genome, counted: Bools) -> Ints:
    """[2, gene]: the nearest of the counted genes upstream of each, and the gap."""
    genes = genome.genes
    found = np.full((2, len(genes)), NONE)
    bounds = np.searchsorted(genes.contig, np.arange(len(genome.contigs) + 1))
    for contig, length in enumerate(genome.contigs.lengths):
        rows = np.arange(bounds[contig], bounds[contig + 1])
        others = rows[counted[rows]]
        period = length if genome.circular[contig] else 0
        for strand in (1, -1):
            own = rows[genes.strand[rows] == strand]
            if strand > 0:
                at, start, end = genes.start[own], genes.start[others], genes.end[others]
            else:
                at, start, end = (
                    length - genes.end[own],
                    length - genes.end[others],
                    length - genes.start[others],
                )
            nearest, found[1, own] = _nearest_before(at, start, end, period)
            found[0, own] = np.append(others, NONE)[nearest]
    return found


def _nearest_before(at: Ints, start: Ints, end: Ints, period: int) -> tuple[Ints, Ints]:
    """For each place: the interval that ends last of those that start before it, and the gap."""
    if not len(start):
        return np.full(len(at), NONE), at
    turns = (-2, -1, 0, 1) if period else (0,)
    starts = np.concatenate([start + turn * period for turn in turns])
    ends = np.concatenate([end + turn * period for turn in turns])
    order = np.lexsort((ends, starts))
    reach = np.maximum.accumulate(ends[order])
    last = np.searchsorted(starts[order], at) - 1
    holder = order[np.searchsorted(reach, reach[last])] % len(start)
    return np.where(last < 0, NONE, holder), np.where(last < 0, at, at - reach[last])
