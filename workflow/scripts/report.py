from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.differential import DifferentialSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.genome import Genome
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.annotated_table import write_annotated_table
from regulonscope.regulons.exports.genbank import write_genbank
from regulonscope.regulons.validation.files import write_skipped
from regulonscope.report.closing import summary_lines
from regulonscope.report.index import write_index_page, write_index_table
from regulonscope.report.outline import Outlines
from regulonscope.report.pages import REPORT
from regulonscope.report.summary import save_summary

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

files, params, output = snakemake.input, snakemake.params, snakemake.output

with step(snakemake.log[0]):
    named, index = load(Genome, files.named), Path(output.page)
    batches = [load(Outlines, file) for file in files.outlines]
    by_folder = {each.gene_set.folder: each for batch in batches for each in batch.items}
    outlines = [by_folder[folder] for folder in params.folders]
    write_index_page(index, outlines, named, params.relatives, method=index.parent.name)
    write_index_table(Path(output.table), outlines)
    write_genbank(Path(output.genbank), named, (each.sightings for each in outlines))
    for path in map(Path, output.skipped):
        write_skipped(path, batches[0].coverage)
    if output.annotated:
        promoters, genes = load(Promoters, files.promoters), load(Genome, files.reference).genes
        cutoffs = DifferentialSettings(**params.cutoffs)
        lists = read_gene_lists([Path(file) for file in params.gene_sets], cutoffs)
        contrasts = {each.annotated_in: each.contrast for each in lists if each.contrast}
        for path in map(Path, output.annotated):
            home = path.parent.name
            own = [
                (x.gene_set, x.finding_sites) for x in outlines if x.gene_set.annotated_in == home
            ]
            write_annotated_table(path, contrasts[home], own, promoters, genes, named.genes.name)
    first_page = index.parent / params.folders[0] / REPORT if len(outlines) == 1 else index
    save_summary(Path(output.summary), summary_lines(outlines, named.genes), first_page)
