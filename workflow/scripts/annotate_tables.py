from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.differential import DifferentialSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.genome import Genome
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.annotated_table import write_annotated_table
from regulonscope.regulons.results import Results, Screens

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    reference = load(Genome, snakemake.input.reference)
    names = load(Genome, snakemake.input.named).genes.name
    promoters = load(Promoters, snakemake.input.promoters)
    results, screens = (
        load(Results, snakemake.input.results),
        load(Screens, snakemake.input.screens),
    )
    searches = list(zip(results.items, screens.items, strict=True))
    files = [Path(file) for file in snakemake.params.gene_sets]
    lists = read_gene_lists(files, DifferentialSettings(**snakemake.params.cutoffs))
    contrasts = {each.annotated_in: each.contrast for each in lists if each.contrast}
    for path in map(Path, snakemake.output):
        folder = path.parent.name
        own = [each for each in searches if each[0].selection.gene_set.annotated_in == folder]
        write_annotated_table(path, contrasts[folder], own, promoters, reference.genes, names)
