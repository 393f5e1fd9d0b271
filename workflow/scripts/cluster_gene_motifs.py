from typing import TYPE_CHECKING

from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.methods.phyloclus.clustering import ChainOutcomes, run_chain
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs
from regulonscope.methods.phyloclus.pools import pools_of
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selections

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    promoters = load(Promoters, snakemake.input.promoters)
    found = GeneMotifs.join([load(GeneMotifs, file) for file in snakemake.input.gene_motifs])
    settings = PhyloclusSettings(**snakemake.params.settings)
    seed, chain = snakemake.params.seed, int(snakemake.wildcards.chain)
    outcomes = (
        run_chain(pools_of(selection, found, promoters, settings), seed, chain)
        for selection in load(Selections, snakemake.input.selections).items
    )
    save(ChainOutcomes(tuple(outcomes)), snakemake.output[0])
