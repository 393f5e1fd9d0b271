"""Cutting one genome's upstream regions."""

import numpy as np

from regulonscope.config.regions import RegionSettings
from regulonscope.core.arrays import NONE, Bools, Ints, Sequences, offsets_of, ranges
from regulonscope.core.dna import UNKNOWN, complement
from regulonscope.genomes.genome import GeneKind, Genome
from regulonscope.genomes.neighbours import Neighbours
from regulonscope.genomes.operons import Operons
from regulonscope.promoters.promoters import Regions

MIN_ASSEMBLY_GAP = 10  # unknown bases; NCBI takes a run of as many for a gap


def find_regions(
    genome: Genome, number: int, neighbours: Neighbours, operons: Operons, settings: RegionSettings
) -> Regions:
    """A region for each gene with enough room before it. `number` is the genome's in the panel."""
    genes = genome.genes
    gene_length = genes.end - genes.start
    contig_length = genome.contigs.lengths[genes.contig]
    forward = genes.strand > 0

    # Behind a leader peptide, the bounds are those of the peptide's own region.
    anchor = np.where(neighbours.leader_peptide, neighbours.gene, np.arange(len(genes)))
    through = np.where(neighbours.leader_peptide, neighbours.gap + gene_length[anchor], 0)
    room = np.maximum(neighbours.gap[anchor], 0) + settings.into_neighbour
    room = np.minimum(room, settings.max_length)
    if genome.promoters_only:  # they are taken as they were given
        room = genome.promoter_lengths
    to_contig_end = np.where(forward, genes.start, contig_length - genes.end)
    limit = np.where(genome.circular[genes.contig], contig_length - gene_length, to_contig_end)
    upstream = np.clip(through + room, 0, np.maximum(limit, 0))
    inside = np.minimum(settings.into_gene, gene_length)

    own_room = np.where(operons.rank == 0, upstream + inside, neighbours.gap)
    start = np.where(forward, genes.start - upstream, genes.end - inside) % contig_length
    at_end = (neighbours.gene[anchor] == NONE) & (neighbours.gap[anchor] < settings.max_length)
    regions = Regions(
        genome=np.full(len(genes), number),
        gene=np.arange(len(genes)),
        gene_id=genes.id,
        contig=genome.contig_names[genes.contig],
        contig_length=contig_length,
        start=start,
        end=start + upstream + inside,
        strand=genes.strand,
        gene_offset=upstream,
        cut_off=at_end & (not genome.promoters_only),
    ).take(own_room >= settings.min_length)
    sequences = read_regions(genome, regions)
    unknown = np.bincount(sequences.owners, sequences.letters == UNKNOWN, len(regions))
    regions.cut_off[unknown >= MIN_ASSEMBLY_GAP] = True
    return regions


def genome_places(genome: Genome, regions: Regions) -> Ints:
    """For each letter of the regions' sequences, its index in `genome.contigs.letters`."""
    lengths = regions.end - regions.start
    owners = np.repeat(np.arange(len(regions)), lengths)
    positions = regions.positions(owners, ranges(np.zeros_like(lengths), lengths), 1)
    places: Ints = genome.contigs.offsets[genome.genes.contig[regions.gene]][owners] + positions
    return places


def read_regions(genome: Genome, regions: Regions) -> Sequences:
    lengths = regions.end - regions.start
    letters = genome.contigs.letters[genome_places(genome, regions)]
    forward = np.repeat(regions.strand > 0, lengths)
    return Sequences(np.where(forward, letters, complement(letters)), offsets_of(lengths))


def ribosome_sites(genome: Genome, length: int) -> Bools:
    """For each letter of the genome, whether it is among the `length` before a start codon."""
    genes = genome.genes.take(genome.genes.kind == GeneKind.PROTEIN)
    first = np.where(genes.strand > 0, genes.start - length, genes.end)
    positions = first[:, None] + np.arange(length)
    wrapped = positions % genome.contigs.lengths[genes.contig, None]
    on_contig = genome.circular[genes.contig, None] | (wrapped == positions)
    marked = np.zeros(len(genome.contigs.letters), bool)
    marked[(genome.contigs.offsets[genes.contig, None] + wrapped)[on_contig]] = True
    return marked
