from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.differential import DifferentialSettings
from regulonscope.config.pairs import PairsSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.genome import Genome
from regulonscope.methods.pairs.sources import from_fasta, from_genomes
from regulonscope.methods.pairs.study import prepare
from regulonscope.promoters.promoters import Promoters

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    settings = PairsSettings(**snakemake.params.settings)
    cutoffs = DifferentialSettings(**snakemake.params.cutoffs)
    lists = read_gene_lists([Path(file) for file in snakemake.params.gene_sets], cutoffs)
    if snakemake.params.promoters:
        (fasta,) = snakemake.params.promoters
        source = from_fasta(Path(fasta), settings.ortholog_promoters, settings.orthologs)
    else:
        promoters = load(Promoters, snakemake.input.promoters)
        reference = load(Genome, snakemake.input.reference)
        source = from_genomes(promoters, reference, settings.ortholog_genome)
    study = prepare(source, lists, settings, snakemake.params.seed, snakemake.params.whole_genome)
    save(study, snakemake.output[0])
