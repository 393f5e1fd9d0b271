"""Large inputs, made from real genomes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Sequences, ranges
from regulonscope.core.dna import UNKNOWN, decode
from regulonscope.core.files import write_text
from regulonscope.genomes.genome import GeneKind, Genome

CHANGED_BETWEEN_GENES = 0.1
NOVEL_GENES = 0.1  # so that the pangenome keeps growing, as real ones do

_FEATURES = {GeneKind.PROTEIN: "CDS", GeneKind.STABLE_RNA: "tRNA", GeneKind.OTHER_RNA: "ncRNA"}


def descendant(genome: Genome, random: np.random.Generator) -> Genome:
    """Bases between genes are changed at random, and some proteins have their codons shuffled."""
    genes, letters = genome.genes, genome.contigs.letters.copy()
    starts, lengths = genome.contigs.offsets[genes.contig] + genes.start, genes.end - genes.start
    changed = (random.random(len(letters)) < CHANGED_BETWEEN_GENES) & (letters != UNKNOWN)
    changed[ranges(starts, lengths) % len(letters)] = False
    letters[changed] = (letters[changed] + random.integers(1, 4, changed.sum())) % 4
    whole = (lengths == 3 * genome.proteins.lengths + 3) & (starts + lengths < len(letters))
    for gene in np.flatnonzero(whole & (random.random(len(genes)) < NOVEL_GENES)):
        # The ends are kept, since neighbours may overlap them.
        random.shuffle(letters[starts[gene] :][: lengths[gene]].reshape(-1, 3)[10:-10])
    return replace(genome, contigs=Sequences(letters, genome.contigs.offsets))


def write_as_one(genomes: Sequence[Genome], path: Path) -> None:
    """Their contigs and genes as one genome, in a GFF3 file that holds its sequence."""
    features, sequences = ["##gff-version 3\n"], ["##FASTA\n"]
    for number, genome in enumerate(genomes):
        names = [f"part{number}_{name}" for name in genome.contig_names]
        sequences += [f">{x}\n{decode(y)}\n" for x, y in zip(names, genome.contigs, strict=True)]
        genes = genome.genes
        for row in np.flatnonzero(genes.end <= genome.contigs.lengths[genes.contig]):
            kind, strand = (
                _FEATURES.get(genes.kind[row], "pseudogene"),
                "-+"[int(genes.strand[row] > 0)],
            )
            place = (
                f"{names[genes.contig[row]]}\t.\t{kind}\t{genes.start[row] + 1}\t{genes.end[row]}"
            )
            features.append(f"{place}\t.\t{strand}\t0\tlocus_tag=p{number}_{genes.id[row]}\n")
    write_text(path, "".join(features + sequences))
