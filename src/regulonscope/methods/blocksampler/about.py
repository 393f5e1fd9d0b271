"""What the rest of the program knows of this method."""

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.methods import About, Account, Cost


def _account(settings: BlockSamplerSettings) -> Account:
    return Account(
        "Motifs were found by the method of Monsieurs et al. (2006): conserved blocks were sampled"
        f" from each set of orthologous regions ({settings.runs} Gibbs sampling runs), aligned all"
        " against all, and grouped by Markov clustering (van Dongen 2008; inflation"
        f" {settings.inflation:g})."
    )


ABOUT = About(Cost(always=10, whole_genome=105, per_list=3), _account)
