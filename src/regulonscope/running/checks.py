"""Reading every optional input against the reference, so that a mistake shows before a long run."""

from importlib import import_module
from importlib.util import find_spec

from regulonscope.config.schema import Config
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.gene_sets.matching import match_lists
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.genome import Genome
from regulonscope.motifs.formats import read_motifs
from regulonscope.promoters.operon_table import read_operons
from regulonscope.regulons.validation.evidence import read_evidence


def check_inputs(config: Config, reference: Genome) -> tuple[GeneSet, ...]:
    """Returns the gene sets. Only `orthologs` is left out, as it takes the relatives too."""
    gene_lists = read_gene_lists(config.gene_sets, config.differential_expression)
    gene_sets = match_lists(gene_lists, reference)
    tables = (config.categories, config.regulons, config.expression)
    read_evidence(reference, *([str(path)] if path else [] for path in tables))
    if config.operons:
        read_operons(config.operons, reference)
    if config.known_motifs:
        read_motifs(config.known_motifs)
    return gene_sets


def check_method(config: Config, reference: Genome | None) -> None:
    """By the method's `checks.py`, if it has one. The reference may still be at NCBI."""
    module = f"regulonscope.methods.{config.method}.checks"
    if find_spec(module):
        import_module(module).check(config.method_settings, reference)
