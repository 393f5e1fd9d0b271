"""Units: promoters whose genes go together whatever their motifs, and so count once."""

import numpy as np
import scipy  # it loads `sparse` on first use

from regulonscope.core.arrays import Ints
from regulonscope.promoters.promoters import Promoters


class Units:
    """Promoters are of one unit if they share a locus or an operon. Arrays are per promoter."""

    def __init__(self, promoters: Promoters) -> None:
        self.gene = promoters.regions.gene[: len(promoters)]  # the one after it
        loci = promoters.locus.max() + 1
        nodes = loci + len(promoters.operons)
        links = (promoters.locus, loci + promoters.operons.leader[self.gene])
        graph = scipy.sparse.coo_array((np.ones(len(promoters)), links), shape=(nodes, nodes))
        _, component = scipy.sparse.csgraph.connected_components(graph, directed=False)
        self.unit: Ints = np.unique(component[promoters.locus], return_inverse=True)[1]

    def __len__(self) -> int:
        return int(self.unit.max()) + 1

    def one_each(self, promoters: Ints) -> Ints:
        """The first of these promoters in each unit."""
        return promoters[np.sort(np.unique(self.unit[promoters], return_index=True)[1])]

    def shuffles(self, promoters: Ints, count: int, rng: np.random.Generator) -> Ints:
        """[count, unit]: one of these promoters from each of their units, all in random order.

        The first n of each row are a random cluster of n units.
        """
        by_unit = promoters[np.argsort(self.unit[promoters], kind="stable")]
        _, firsts, sizes = np.unique(self.unit[by_unit], return_index=True, return_counts=True)
        picks = firsts + (rng.random((count, len(firsts))) * sizes).astype(np.int64)
        return rng.permuted(by_unit[picks], axis=1)
