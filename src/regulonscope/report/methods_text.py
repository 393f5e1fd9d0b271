"""The methods paragraph, to paste into a paper."""

import unicodedata
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from typing import Any

from regulonscope.core.phrases import counted
from regulonscope.methods import Reference
from regulonscope.report.search import Search

# By the first author, whose name in the paragraph calls for the reference.
_REFERENCES = {
    "Benjamini": (
        "Benjamini Y, Hochberg Y (1995) J R Stat Soc B 57:289.",
        "10.1111/j.2517-6161.1995.tb02031.x",
    ),
    "Hyatt": ("Hyatt D et al. (2010) BMC Bioinformatics 11:119.", "10.1186/1471-2105-11-119"),
    "Larralde": ("Larralde M (2022) J Open Source Softw 7:4296.", "10.21105/joss.04296"),
    "Mölder": ("Mölder F et al. (2021) F1000Research 10:33.", "10.12688/f1000research.29032.2"),
    "Monsieurs": ("Monsieurs P et al. (2006) BMC Bioinformatics 7:160.", "10.1186/1471-2105-7-160"),
    "van Dongen": ("van Dongen S (2008) SIAM J Matrix Anal Appl 30:121.", "10.1137/040608635"),
}


def methods_paragraph(search: Search, settings: Mapping[str, Any], discovery: str) -> str:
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
        search.permuted and "As a control, the relatives' regions were permuted among the genes.",
        discovery,
        *_screening(settings["screening"]),
        settings["known_motifs"]
        and f"Motifs were compared with those in {settings['known_motifs']}.",
        search.pangenome.regulator_likeness.any()
        and "Annotated regulators were ranked for each motif by their genes' nearness to its"
        " targets across the genomes, and by whether the sites were kept where the regulator was.",
        search.borrows_names and "Unannotated genes were named after their orthologs.",
    ]
    return " ".join(sentence for sentence in sentences if sentence)


def references_in(paragraph: str, others: Iterable[Reference]) -> list[Reference]:
    """The works that the paragraph cites, by author. `others` are those that only a method does."""
    cited = (entry for author, entry in _REFERENCES.items() if author in paragraph)
    return sorted({*cited, *others}, key=lambda entry: _without_accents(entry[0]).lower())


def _without_accents(text: str) -> bytes:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore")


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
