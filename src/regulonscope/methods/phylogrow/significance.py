"""q-values from the motifs that the same search finds in decoy promoters."""

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.regulons import p_values

# An exponential is fitted to the best quarter of the decoys' scores, but to no more or fewer than:
LONGEST_TAIL, SHORTEST_TAIL = 20, 5
# Where decoys are few, the tail's scale leans on that of whole genomes' decoys.
USUAL_SCALE, USUAL_SCALE_WEIGHT = 2.5, 3.0


def expected_by_chance(scores: Floats, decoy_scores: Floats) -> Floats:
    """How many motifs a search of promoters that share none would give with each score or more.

    In the tail this is the exponential's posterior predictive, which allows for a misjudged scale.
    """
    decoys = np.sort(decoy_scores)[::-1]
    length = min(max(len(decoys) // 4, SHORTEST_TAIL), LONGEST_TAIL)
    start = decoys[length] if len(decoys) > length else decoys.min(initial=0)
    excesses = decoys[:length] - start
    weight = len(excesses) + USUAL_SCALE_WEIGHT
    spread = excesses.sum() + USUAL_SCALE_WEIGHT * USUAL_SCALE
    tail = (len(excesses) + 1) * (1 + np.maximum(scores - start, 0) / spread) ** -weight
    counted = np.searchsorted(-decoys, -scores, side="right") + 1
    return np.where(scores > start, tail, counted)


def q_values(scores: Floats, decoy_scores: Floats) -> Floats:
    """The least false discovery rate among these motifs at which each is accepted."""
    return p_values.q_values(expected_by_chance(scores, decoy_scores), tests=1)
