"""Simulated clades that BlockSampler can search."""

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.methods.blocksampler.alignment import align_blocks
from regulonscope.methods.blocksampler.discovery import discover
from regulonscope.methods.blocksampler.sampling import find_blocks
from regulonscope.promoters.selection import Selections
from tests import worlds

RUNS = 25  # enough for regions this short


class World(worlds.World):
    def search(self, *selections, **settings):
        """The first selection's Discovery, from a run of them all."""
        settings = BlockSamplerSettings(**{"runs": RUNS, **settings})
        blocks = find_blocks(self.promoters, Selections(selections).promoters, settings, seed=1)
        alignments = align_blocks(blocks, self.promoters, selections, settings)
        return discover(selections[0], blocks, alignments, self.promoters, settings)
