from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.following import Regulons
from regulonscope.regulons.pangenome import Pangenome
from regulonscope.regulons.results import Results, Screens
from regulonscope.regulons.validation.results import Validations
from regulonscope.report.closing import summary_lines
from regulonscope.report.pages import REPORT, write_index_page, write_index_table, write_report
from regulonscope.report.search import Search
from regulonscope.report.summary import save_summary

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    promoters = load(Promoters, snakemake.input.promoters)
    genes = load(Genome, snakemake.input.reference).genes
    results = load(Results, snakemake.input.results).items
    screens = load(Screens, snakemake.input.screens).items
    settings, index = snakemake.params.settings, Path(snakemake.output.page)
    validations = load(Validations, snakemake.input.validations)
    regulons = load(Regulons, snakemake.input.regulons).items
    pangenome = load(Pangenome, snakemake.input.pangenome)
    coverage, permuted = validations.coverage, settings["permute_orthologs"]
    searches = [
        Search(result, screen, promoters, genes, regulon, pangenome, tested, coverage, permuted)
        for result, screen, regulon, tested in zip(
            results, screens, regulons, validations.items, strict=True
        )
    ]
    reports = [index.parent / search.gene_set.folder / REPORT for search in searches]
    for search, report in zip(searches, reports, strict=True):
        write_report(report, search, settings)
    write_index_page(index, searches, settings["method"])
    write_index_table(Path(snakemake.output.table), searches)
    first_page = reports[0] if len(reports) == 1 else index
    save_summary(Path(snakemake.output.summary), summary_lines(searches), first_page)
