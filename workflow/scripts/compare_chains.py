from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.genomes.genome import Genome
from regulonscope.methods.phyloclus.cluster_table import write_cluster_table
from regulonscope.methods.phyloclus.clustering import ChainOutcomes
from regulonscope.methods.phyloclus.discovery import discover, ranked_clusters
from regulonscope.methods.phyloclus.gene_motifs import GeneMotifs
from regulonscope.methods.phyloclus.pools import pools_of
from regulonscope.motifs.discovery import Discoveries
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selections

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    genes = load(Genome, snakemake.input.reference).genes
    promoters = load(Promoters, snakemake.input.promoters)
    found = GeneMotifs.join([load(GeneMotifs, file) for file in snakemake.input.gene_motifs])
    settings = PhyloclusSettings(**snakemake.params.settings)
    selections = load(Selections, snakemake.input.selections).items
    chains = [load(ChainOutcomes, file).items for file in snakemake.input.chains]
    discoveries = []
    for selection, table, *outcomes in zip(
        selections, snakemake.output.tables, *chains, strict=True
    ):
        clusters = ranked_clusters(pools_of(selection, found, promoters, settings), outcomes)
        write_cluster_table(Path(table), clusters, promoters, genes)
        discoveries.append(discover(selection, found, clusters, settings))
    save(Discoveries(tuple(discoveries)), snakemake.output.discoveries)
