"""Following a screened motif through the panel: its regulon in each genome, and who binds it."""

from dataclasses import replace

import numpy as np

from regulonscope.genomes.genome import Genes
from regulonscope.promoters.promoters import REFERENCE
from regulonscope.promoters.selection import Selection
from regulonscope.regulons.atlas import GENOMES_PER_SITE, Atlas
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.letters import regions_of
from regulonscope.regulons.own_screens import OwnScreener
from regulonscope.regulons.pangenome import Pangenome
from regulonscope.regulons.regulators.ranking import Ranker
from regulonscope.regulons.results import Described, Screen
from regulonscope.regulons.screening import Screener


class Follower:
    def __init__(self, screener: Screener, pangenome: Pangenome, genes: Genes) -> None:
        self.atlas, self.genes = Atlas(screener.promoters, pangenome), genes
        self._screener, self._own_screener = screener, OwnScreener(screener)
        self._ranker = Ranker(self.atlas, genes)

    def follow(self, described: Described, selection: Selection) -> Followed:
        """Only findings are sought in the relatives' own promoters."""
        screen = self._screener.screen(described)
        regions = regions_of(screen.sites, self.atlas.promoters)
        own = self._own_screener.screen(described, screen) if described.finding else None
        served = self.atlas.served_by(np.append(regions, own.sites.promoter) if own else regions)
        guess = self._ranker.guess(described, screen, served)
        across = self.atlas.map_of(served & described.finding)
        if self._matters_beyond_list(described, selection):
            return Followed(described, screen, own, guess, across, beyond_list=True)
        across = across.take(np.isin(across.group, selection.gene_set.genes))
        within = _within(screen, selection)
        return Followed(described, within, None, guess, across, beyond_list=False)

    def _matters_beyond_list(self, described: Described, selection: Selection) -> bool:
        """Most lists hold a site of each global regulator. Their whole regulons, copied for every
        list, would take gigabytes in a large panel.
        """
        small_panel = len(self.atlas.promoters.genome_names) <= GENOMES_PER_SITE
        explains_list = small_panel or not described.merely_present
        return selection.whole_genome or (described.finding and explains_list)


def _within(screen: Screen, selection: Selection) -> Screen:
    """The screen less the relatives' sites outside the list."""
    kept = (screen.sites.genome == REFERENCE) | np.isin(screen.sites.promoter, selection.promoters)
    targets = replace(screen.targets, site=(np.cumsum(kept) - 1)[screen.targets.site])
    return Screen(screen.sites.take(kept), screen.scores.take(kept), targets)
