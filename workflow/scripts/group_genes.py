from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.genomes.genome import Genome
from regulonscope.orthologs.accessory import Founders
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.regulons.pangenome import build_pangenome, write_accessory_groups

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    files = zip(snakemake.input.relatives, snakemake.input.orthologs, strict=True)
    pangenome = build_pangenome(
        load(Genome, snakemake.input.reference),
        ((load(Genome, genome), load(Orthologs, pairs)) for genome, pairs in files),
        load(Founders, snakemake.input.founders).group,
    )
    write_accessory_groups(Path(snakemake.output.table), pangenome)
    save(pangenome, snakemake.output.pangenome)
