"""How much a panel of genomes can tell about the reference's promoters, in words."""

import numpy as np

from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.promoters.weights import similarities

# Mean shares of words that a relative's promoters have in common with the reference's. Strains
# of E. coli have 0.85 with K-12, Salmonella 0.19, Klebsiella 0.12, Yersinia 0.03 and Vibrio 0.01.
STRAIN, NEAR = 0.7, 0.05
ENOUGH = 3  # near relatives, and far ones
LEAST_INDEPENDENCE = 0.25


def panel_notes(promoters: Promoters) -> list[str]:
    weights, relatives = promoters.weights, len(promoters.genome_names) - 1
    if relatives == 0:
        return [
            "With one genome there is no conservation to judge by: motifs rest on their"
            " enrichment alone. Five to ten other species of its family would add most."
        ]
    independence = weights.sum(axis=1) - 1
    similarity = similarities(promoters.sequences, promoters.members[:, :1], promoters.members)[
        :, 0
    ]
    means = similarity.sum(axis=0) / np.maximum(promoters.present.sum(axis=0), 1)
    means = np.delete(means, REFERENCE)
    strains, far = int((means > STRAIN).sum()), int((means < NEAR).sum())
    near = relatives - strains - far
    if min(near, far) >= ENOUGH:
        advice = "That is a good spread."
    elif near < ENOUGH and near <= far and far > 0:
        advice = "Closer relatives, from the same or a neighbouring genus, would add most."
    else:
        advice = "Farther relatives, from other genera of its family or order, would add most."
    return [
        f"The relatives are worth {independence.mean():.1f} independent sequences for an average"
        f" promoter, and say next to nothing about {np.mean(independence < LEAST_INDEPENDENCE):.0%}"
        f" of the promoters. Strains of the reference's species: {strains}; near relatives: {near};"
        f" far ones: {far}. {advice}"
    ]
