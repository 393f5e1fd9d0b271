from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.differential import DifferentialSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.gene_sets.matching import match_lists
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.genome import Genome
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selections, select, select_genome

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    promoters = load(Promoters, snakemake.input.promoters)
    cutoffs = DifferentialSettings(**snakemake.params.cutoffs)
    gene_lists = read_gene_lists([Path(file) for file in snakemake.params.gene_sets], cutoffs)
    gene_sets = match_lists(gene_lists, load(Genome, snakemake.input.reference))
    selections = [select(gene_set, promoters) for gene_set in gene_sets]
    if snakemake.params.whole_genome:
        selections.append(select_genome(promoters))
    save(Selections(tuple(selections)), snakemake.output[0])
