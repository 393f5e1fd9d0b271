"""The methods paragraph, to paste into a paper."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from regulonscope.report.search import Search
from regulonscope.report.wording import counted

# Each method's sentence. It may name the method's settings in braces.
DISCOVERY = {
    "blocksampler": (
        "Motifs were found by the method of Monsieurs et al. (2006): conserved blocks were sampled"
        " from each set of orthologous regions ({runs} Gibbs sampling runs), aligned all against"
        " all, and grouped by Markov clustering (van Dongen 2008; inflation {inflation:g})."
    ),
    "phyloclus": (
        "Motifs were found by the method of Jensen et al. (2005): motifs were Gibbs-sampled from"
        " each set of orthologous regions, optimised, and clustered by a Dirichlet-process mixture"
        " ({chains} chains of {sweeps} sweeps; members kept from probability {min_probability:g})."
    ),
    "phylogrow": (
        "Motifs were found with phylogrow: conserved windows of each set of orthologous regions"
        " were grown into motifs across genes, in competition for sites, and motifs whose sites"
        " could not be told apart were merged by Markov clustering (van Dongen 2008)."
        " Significance was judged against decoy regions of the same conservation and composition"
        " (q ≤ {max_q_value:g})."
    ),
}

# In place of phylogrow's, where the search had a starting point.
_STARTS = {
    "start_from": "Motifs were grown with phylogrow from the matrices in {start_from}, across the"
    " sets of orthologous regions.",
    "regulator": "Motifs were grown with phylogrow from conserved windows near the gene"
    " {regulator}, in the genomes that have its ortholog.",
}

# By the first author, whose name in the paragraph calls for the reference.
_REFERENCES = {
    "Benjamini": (
        "Benjamini Y, Hochberg Y (1995) J R Stat Soc B 57:289.",
        "10.1111/j.2517-6161.1995.tb02031.x",
    ),
    "Hyatt": ("Hyatt D et al. (2010) BMC Bioinformatics 11:119.", "10.1186/1471-2105-11-119"),
    "Jensen": ("Jensen ST et al. (2005) Bioinformatics 21:3832.", "10.1093/bioinformatics/bti628"),
    "Larralde": ("Larralde M (2022) J Open Source Softw 7:4296.", "10.21105/joss.04296"),
    "Mölder": ("Mölder F et al. (2021) F1000Research 10:33.", "10.12688/f1000research.29032.2"),
    "Monsieurs": ("Monsieurs P et al. (2006) BMC Bioinformatics 7:160.", "10.1186/1471-2105-7-160"),
    "van Dongen": ("van Dongen S (2008) SIAM J Matrix Anal Appl 30:121.", "10.1137/040608635"),
}


def methods_paragraph(search: Search, settings: Mapping[str, Any]) -> str:
    """`settings` holds the config's keys that bear on results, with files by their names."""
    reference, *relatives = search.promoters.genome_names.tolist()
    genes = "all genes" if search.whole_genome else counted(len(search.gene_set.genes), "gene")
    definition = search.gene_set.definition
    sentences = [
        f"Regulatory motifs were sought upstream of {genes} of {reference}, using"
        f" {counted(len(relatives), 'related genome')}, with regulonscope"
        f" {version('regulonscope')} (seed {settings['seed']}), a Snakemake workflow"
        " (Mölder et al. 2021).",
        definition and f"The list held the {definition[0].lower()}{definition[1:]}",
        *_inputs(settings),
        _discovery(settings),
        *_screening(settings["screening"]),
        settings["known_motifs"]
        and f"Motifs were compared with those in {settings['known_motifs']}.",
        search.pangenome.regulator_likeness.any()
        and "Annotated regulators were ranked for each motif by their genes' nearness to its"
        " targets across the genomes, and by whether the sites were kept where the regulator was.",
        search.borrows_names and "Unannotated genes were named after their orthologs.",
    ]
    return " ".join(sentence for sentence in sentences if sentence)


def references_in(paragraph: str) -> list[tuple[str, str]]:
    """The citation and DOI of each work that the paragraph cites."""
    return [entry for author, entry in _REFERENCES.items() if author in paragraph]


def _inputs(settings: Mapping[str, Any]) -> list[str]:
    orthologs = f"Orthologs were reciprocal best hits at E ≤ {settings['ortholog_evalue']:g}."
    if settings["orthologs"]:
        orthologs = f"Orthologs were taken from {settings['orthologs']}."
    if settings["promoters"]:
        return ["Promoter sequences were supplied.", orthologs if settings["orthologs"] else ""]
    operon = f"operon in {settings['operons']}" if settings["operons"] else "predicted operon"
    return [
        "Genes were taken from each genome's annotation or, where it had none, called with"
        " Pyrodigal (Hyatt et al. 2010; Larralde 2022).",
        orthologs,
        f"Up to {settings['regions']['max_length']} bp were taken upstream of each gene and of the"
        f" first gene of its {operon}.",
    ]


def _discovery(settings: Mapping[str, Any]) -> str:
    own = settings[settings["method"]]
    starts = (sentence for key, sentence in _STARTS.items() if own.get(key))
    return next(starts, DISCOVERY[settings["method"]]).format(**own)


def _screening(settings: Mapping[str, Any]) -> list[str]:
    least_score = settings["min_score"]
    if least_score == "weakest_site":
        least_score = "that of the motif's weakest site"
    return [
        "All upstream regions of the reference were then screened with each motif, and those of"
        " every genome with each significant regulator-like motif. Sites were added at"
        f" q ≤ {settings['max_q_value']:g} within a genome (Benjamini and Hochberg 1995).",
        "Sites were scored as in MotifLocator (Monsieurs et al. 2006)"
        + (f", and added ones had to reach {least_score}." if least_score else "."),
    ]
