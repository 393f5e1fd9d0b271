"""The orthologs that two genomes share."""

from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import Floats, Ints, Table


@dataclass(frozen=True)
class Orthologs(Table):
    """Sorted by `gene`, each once. Those from the user's groups may share an ortholog.

    The scores are NaN where no proteins could be aligned.
    """

    gene: Ints  # a row of the reference's Genes
    ortholog: Ints  # a row of the other genome's Genes
    bit_score: Floats
    evalue: Floats  # the larger of the two directions'
    identity: Floats  # 0 to 1, over the best ungapped segment only

    def unpaired(self, genes: int) -> Ints:
        """Those of the other genome's so many genes that are no reference gene's ortholog."""
        return np.setdiff1d(np.arange(genes), self.ortholog)
