"""What the rest of the program knows of this method."""

from regulonscope.config.phylogrow import PhylogrowSettings
from regulonscope.methods import About, Account, Cost


def _account(settings: PhylogrowSettings) -> Account:
    if settings.start_from:
        return Account(
            f"Motifs were grown with phylogrow from the matrices in {settings.start_from.name},"
            " across the sets of orthologous regions."
        )
    if settings.regulator:
        return Account(
            "Motifs were grown with phylogrow from conserved windows near the gene"
            f" {settings.regulator}, in the genomes that have its ortholog."
        )
    return Account(
        "Motifs were found with phylogrow: conserved windows of each set of orthologous regions"
        " were grown into motifs across genes, in competition for sites, and motifs whose sites"
        " could not be told apart were merged by Markov clustering (van Dongen 2008)."
        " Significance was judged against decoy regions of the same conservation and composition"
        f" (q ≤ {settings.max_q_value:g})."
    )


ABOUT = About(Cost(always=30, whole_genome=5, per_list=2, panel_share=0.8), _account)
