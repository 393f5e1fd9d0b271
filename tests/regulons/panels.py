"""A simulated clade with its ortholog groups, in which motifs are planted and followed."""

from dataclasses import dataclass, replace

import numpy as np

from regulonscope.config.regions import RegionSettings
from regulonscope.config.screening import ScreeningSettings
from regulonscope.core.arrays import NONE
from regulonscope.genomes.genome import Genome
from regulonscope.motifs.discovery import Discovery
from regulonscope.orthologs.accessory import Founders, join_all
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.promoters.build import build_promoters
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import select_genome
from regulonscope.regulons.describing import describe
from regulonscope.regulons.following import Follower
from regulonscope.regulons.pangenome import Pangenome, build_pangenome
from regulonscope.regulons.screening import Screener

WORD = "TTATCCACAGGCTAGACG"


@dataclass(frozen=True)
class Panel:
    reference: Genome
    promoters: Promoters
    pangenome: Pangenome

    @classmethod
    def of(cls, genomes, orthologs):
        """`orthologs` is [reference gene, genome], as in a Clade."""
        others = [
            (genome, pairs_of(rows)) for genome, rows in zip(genomes, orthologs.T, strict=True)
        ]
        promoters = build_promoters(genomes[0], others[1:], RegionSettings())
        founders = join_all((Founders.of(*other) for other in others[1:]), 1e-10)
        return cls(genomes[0], promoters, build_pangenome(genomes[0], others[1:], founders.group))

    def follow(self, promoters, found, known=(), selection=None):
        """`promoters` are this panel's, with the motif planted."""
        selection = selection or select_genome(promoters)
        result = describe(Discovery("set", (found,), None), selection, promoters, known)
        screener = Screener(promoters, ScreeningSettings())
        follower = Follower(screener, self.pangenome, self.reference.genes)
        return result, follower.follow(result.motifs[0], selection), follower.atlas


def pairs_of(rows):
    genes = np.flatnonzero(rows != NONE)
    return Orthologs(genes, rows[genes], *np.ones((3, len(genes))))


def annotated(genome, **columns):
    """The genome with these texts, as in `name={3: "lexA"}`, and empty ones in the other rows."""
    rows = range(len(genome.genes))
    texts = {key: np.array([given.get(row, "") for row in rows]) for key, given in columns.items()}
    return replace(genome, genes=replace(genome.genes, **texts))
