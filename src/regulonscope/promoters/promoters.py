"""Upstream sets: what every method starts from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regulonscope.core.arrays import (
    NONE,
    Bools,
    Bytes,
    Floats,
    Floats32,
    Ints,
    Sequences,
    Strings,
    Table,
)
from regulonscope.core.dna import UNKNOWN
from regulonscope.genomes.operons import Operons

REFERENCE = 0  # the reference is the first genome


@dataclass(frozen=True)
class Regions(Table):
    """Where upstream regions lie. One across a circular origin ends past its contig's length."""

    genome: Ints
    gene: Ints  # the gene that follows it, as a row of that genome's Genes
    gene_id: Strings
    contig: Strings
    contig_length: Ints
    start: Ints
    end: Ints
    strand: Ints  # its gene's
    gene_offset: Ints  # of the gene's first base, counted from the region's first
    cut_off: Bools  # a contig's end or an assembly gap hides a part of it

    def positions(self, region: Ints, offset: Ints, width: Ints | int) -> Ints:
        """Where on their contigs these stretches of the regions' sequences start."""
        forward = self.start[region] + offset
        backward = self.end[region] - offset - width
        return np.where(self.strand[region] > 0, forward, backward) % self.contig_length[region]


@dataclass(frozen=True)
class Promoters:
    """The reference's upstream regions, each with those of its gene's orthologs.

    Promoter p is region p: the reference's regions come first, in the order of their genes.
    """

    genome_names: Strings
    regions: Regions
    sequences: Sequences  # one per region, read towards its gene
    repeats: Bools  # per letter
    masked: Bools  # per letter: a repeat or a ribosome site, hidden from discovery
    log_background: Floats32  # per letter: ln P(letter | those before it, local GC content)
    base_frequencies: Floats  # [genome, base] in upstream regions
    transitions: Floats  # [genome, context, base]: the Markov model behind `log_background`
    members: Ints  # [promoter, genome]: the region that stands for the promoter there, or NONE
    weights: Floats  # [promoter, genome]: 1 for an independent sequence, less for close kin, or 0
    locus: Ints  # per promoter; those that overlap, as divergent genes' do, share a number
    operons: Operons  # of the reference's genes
    has_ortholog: Bools  # [reference gene, genome]

    def __len__(self) -> int:
        return len(self.members)

    @property
    def present(self) -> Bools:
        """[promoter, genome]: whether there is a region."""
        present: Bools = self.members != NONE
        return present

    @property
    def genome_bounds(self) -> Ints:
        """Where each genome's letters start, and where the last one's end."""
        first = np.searchsorted(self.regions.genome, np.arange(len(self.genome_names) + 1))
        return self.sequences.offsets[first]

    @cached_property
    def visible(self) -> Sequences:
        """The sequences as discovery sees them, with masked letters unknown."""
        return self._hiding(self.masked)

    @property
    def unrepeated(self) -> Sequences:
        """The sequences with only repeats unknown: an operator may cover the ribosome site."""
        return self._hiding(self.repeats)

    def _hiding(self, hidden: Bools) -> Sequences:
        letters: Bytes = np.where(hidden, np.uint8(UNKNOWN), self.sequences.letters)
        return Sequences(letters, self.sequences.offsets)
