from pathlib import Path
from typing import TYPE_CHECKING

from regulonscope.config.screening import ScreeningSettings
from regulonscope.core.steps import step
from regulonscope.core.storage import load, save
from regulonscope.genomes.genome import Genome
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.following import Follower, Regulons
from regulonscope.regulons.pangenome import Pangenome
from regulonscope.regulons.regulon_files import write_regulon_files
from regulonscope.regulons.results import Results, Screens
from regulonscope.regulons.screen_files import write_screen_files
from regulonscope.regulons.screening import Screener

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with step(snakemake.log[0]):
    genes = load(Genome, snakemake.input.reference).genes
    pangenome = load(Pangenome, snakemake.input.pangenome)
    settings = ScreeningSettings(**snakemake.params.settings)
    screener = Screener(load(Promoters, snakemake.input.promoters), settings)
    follower = Follower(screener, pangenome, genes)
    screens, regulons = [], []
    for result in load(Results, snakemake.input.results).items:
        motifs = [follower.follow(motif, result.selection) for motif in result.motifs]
        folder = Path(snakemake.params.folder, result.selection.gene_set.folder)
        write_screen_files(folder, result, motifs, follower.atlas, genes)
        write_regulon_files(folder, motifs, pangenome)
        screens.append(tuple(motif.screen for motif in motifs))
        regulons.append(tuple(motif.regulon for motif in motifs))
    save(Screens(tuple(screens)), snakemake.output.screens)
    save(Regulons(tuple(regulons)), snakemake.output.regulons)
