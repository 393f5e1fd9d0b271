from typing import TYPE_CHECKING

from regulonscope.config.phylogrow import PhylogrowSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.core.threads import using_threads
from regulonscope.gene_sets.matching import find_gene
from regulonscope.genomes.genome import Genome
from regulonscope.methods.phylogrow.given import read_starts
from regulonscope.methods.phylogrow.settling import Chance
from regulonscope.methods.phylogrow.survey import Survey, against_chance, of_matrices, of_regulator
from regulonscope.promoters.promoters import Promoters

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]), using_threads(snakemake.threads):
    settings = PhylogrowSettings(**snakemake.params.settings)
    real = load(Promoters, snakemake.input.real)
    if settings.start_from:
        decoy = load(Promoters, snakemake.input.decoy)
        survey = of_matrices(real, decoy, read_starts(settings.start_from), settings.max_q_value)
    elif name := settings.regulator:
        gene = find_gene(name, load(Genome, snakemake.input.reference), "phylogrow.regulator")
        survey = of_regulator(real, gene, name)
    else:
        grown, decoys_grown = snakemake.input.grown
        chance = Chance.of(load(Survey, decoys_grown).regulons)
        survey = against_chance(real, load(Survey, grown), chance, settings.max_q_value)
    save(survey, snakemake.output[0])
