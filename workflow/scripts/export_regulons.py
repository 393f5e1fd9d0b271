from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.core.steps import step
from regulonscope.core.storage import load
from regulonscope.genomes.genome import Genome
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.exports.features import Feature, features_of
from regulonscope.regulons.exports.genbank import write_genbank
from regulonscope.regulons.exports.network import write_network
from regulonscope.regulons.exports.tracks import write_bed, write_gff3
from regulonscope.regulons.following import Regulons
from regulonscope.regulons.results import Results, Screens

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    reference = load(Genome, snakemake.input.reference)
    promoters = load(Promoters, snakemake.input.promoters)
    genbank = Path(snakemake.output.genbank)
    sites: list[tuple[str, Feature]] = []
    for result, screens, regulons in zip(
        load(Results, snakemake.input.results).items,
        load(Screens, snakemake.input.screens).items,
        load(Regulons, snakemake.input.regulons).items,
        strict=True,
    ):
        gene_set = result.selection.gene_set
        folder = genbank.parent / gene_set.folder
        features = features_of(result, screens, regulons, promoters, reference.genes)
        write_bed(folder / "regulons.bed", features)
        write_gff3(folder / "regulons.gff3", features)
        write_network(folder / "network.tsv", result, screens, regulons, promoters, reference.genes)
        sites += [(gene_set.name, feature) for feature in features]
    write_genbank(genbank, reference, sites)
