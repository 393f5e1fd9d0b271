"""What can be told of a run's genomes in seconds, by the readers that the run itself uses."""

from dataclasses import dataclass

from regulonscope.config.schema import Config
from regulonscope.genomes.genome import Genome
from regulonscope.genomes.reading import genome_of
from regulonscope.genomes.sources import GenomeSource
from regulonscope.panel.reading import contigs_of
from regulonscope.panel.sketch import Sketch
from regulonscope.promoters.ready import read_ready_promoters


@dataclass(frozen=True)
class Survey:
    sketch: Sketch
    annotated: bool
    genes: int | None  # unknown until they are called
    genome: Genome | None  # kept only where a later check needs it


def survey(source: GenomeSource, config: Config, reference: str) -> Survey:
    """Calling genes takes most of the time, so a bare relative's are left to the run."""
    needed = source.name == reference or config.orthologs is not None
    genome: Genome | None
    if config.promoters:
        genome, annotated = read_ready_promoters(source.name, source.files), True
        sequences = [genome.contigs[number] for number in range(len(genome.contigs))]
    else:
        contigs = contigs_of(source, config.ncbi)
        sequences = [contig.bases for contig in contigs]
        annotated = any(each.type == "CDS" for contig in contigs for each in contig.features)
        whole = annotated or needed
        genome = genome_of(source.name, contigs, config.genetic_code) if whole else None
    genes = len(genome.genes) if genome else None
    return Survey(Sketch.of(source.name, sequences), annotated, genes, genome if needed else None)
