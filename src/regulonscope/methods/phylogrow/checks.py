"""Reading this method's own inputs, so that a mistake shows before the long steps."""

from regulonscope.config.phylogrow import PhylogrowSettings
from regulonscope.gene_sets.matching import find_gene
from regulonscope.genomes.genome import Genome
from regulonscope.motifs.formats import read_motifs


def check(settings: PhylogrowSettings, reference: Genome | None) -> None:
    if settings.regulator and reference:
        find_gene(settings.regulator, reference, "phylogrow.regulator")
    if settings.start_from:
        read_motifs(settings.start_from)
