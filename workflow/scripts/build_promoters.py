from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.regions import RegionSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.core.threads import using_threads
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.promoters.build import build_promoters
from regulonscope.promoters.operon_table import read_operons
from regulonscope.promoters.permutation import permute_orthologs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]), using_threads(snakemake.threads):
    files = zip(snakemake.input.relatives, snakemake.input.orthologs, strict=True)
    reference = load(Genome, snakemake.input.reference)
    promoters = build_promoters(
        reference,
        ((load(Genome, genome), load(Orthologs, pairs)) for genome, pairs in files),
        RegionSettings(**snakemake.params.settings),
        next((read_operons(Path(file), reference) for file in snakemake.params.operons), None),
    )
    if snakemake.params.permutation_seed is not None:
        promoters = permute_orthologs(promoters, snakemake.params.permutation_seed)
    save(promoters, snakemake.output[0])
