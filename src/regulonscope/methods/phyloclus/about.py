"""What the rest of the program knows of this method."""

from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.methods import About, Account, Cost


def _account(settings: PhyloclusSettings) -> Account:
    return Account(
        "Motifs were found by the method of Jensen et al. (2005): motifs were Gibbs-sampled from"
        " each set of orthologous regions, optimised, and clustered by a Dirichlet-process mixture"
        f" ({settings.chains} chains of {settings.sweeps} sweeps; members kept from probability"
        f" {settings.min_probability:g}).",
        (("Jensen ST et al. (2005) Bioinformatics 21:3832.", "10.1093/bioinformatics/bti628"),),
    )


ABOUT = About(Cost(always=10, whole_genome=170, per_list=6), _account)
