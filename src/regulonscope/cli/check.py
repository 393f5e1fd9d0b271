"""`regulonscope check`."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from regulonscope.cli.columns import print_columns
from regulonscope.config.loading import load_config
from regulonscope.config.schema import Config
from regulonscope.core.errors import UserError
from regulonscope.core.installation import EXAMPLE_CONFIG
from regulonscope.core.phrases import counted
from regulonscope.core.steps import ERROR, WARNING
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.gene_sets.reading import GeneList, read_gene_lists
from regulonscope.genomes.ncbi.download import is_cached
from regulonscope.genomes.sources import GenomeSource, find_panel
from regulonscope.orthologs.groups import read_pairs
from regulonscope.panel.advice import panel_cautions
from regulonscope.panel.reading import read_each
from regulonscope.panel.survey import Survey, survey
from regulonscope.panel.worth import Comparison
from regulonscope.running.checks import check_inputs, check_method
from regulonscope.running.demands import TYPICAL_BASES
from regulonscope.running.duration import TYPICAL_GENES, expected_seconds, in_words

_MOST_SETS = 20
_EXAMPLES = 5


def check(configs: Sequence[Path], folder: Path, download: bool, cores: int | None) -> None:
    config = load_config(configs, {}, folder.absolute(), EXAMPLE_CONFIG)
    lists = read_gene_lists(config.gene_sets, config.differential_expression)
    bases, bare, genes, unread = [], 0, TYPICAL_GENES, 0
    if config.pairs_fasta:
        _check_pairs(config, config.pairs_fasta, lists)  # its time hardly grows with the promoters
    else:
        check_method(config, None)
        sources, reference = find_panel(config)
        surveys = _survey(config, sources, reference, download, cores)
        _print_genomes(config, sources, reference, surveys)
        unread = len(sources) - len(surveys)
        bases = [each.sketch.bases for each in surveys.values()] + [TYPICAL_BASES] * unread
        bare = sum(not each.annotated for each in surveys.values())
        if reference.name in surveys:
            genes = surveys[reference.name].genes or genes
            _check_against_reference(config, surveys, reference.name, [s.name for s in sources])
        if not (unread or config.promoters):
            _print_panel_cautions(surveys, reference.name)

    cores = cores or os.cpu_count() or 1
    duration = in_words(expected_seconds(config, bases, bare, genes, len(lists), cores))
    searches = [counted(len(lists), "gene set")] * bool(lists)
    searches += ["the whole genome"] * config.searches_genome
    print(f"\n{config.method} will search {' and '.join(searches)}.")
    print(
        f"Expected time: {duration} on {counted(cores, 'core')}, and a minute or two more "
        "to compile after an install."
    )
    if unread:
        print(f"Still at NCBI, and not checked: {counted(unread, 'genome')}. Add --download.")
    else:
        print("No mistakes found.")


def _check_pairs(config: Config, fasta: Path, lists: Sequence[GeneList]) -> None:
    from regulonscope.methods.pairs.sources import from_fasta  # few runs need these imports
    from regulonscope.methods.pairs.study import prepare

    source = from_fasta(fasta, config.pairs.ortholog_promoters, config.pairs.orthologs)
    print(f"{fasta.name}: promoters of {counted(len(source.library), 'gene')}")
    study = prepare(source, lists, config.pairs, config.seed, whole_genome=False)
    _print_sets([cohort.gene_set for cohort in study.cohorts])


def _survey(
    config: Config,
    sources: Sequence[GenomeSource],
    reference: GenomeSource,
    download: bool,
    cores: int | None,
) -> dict[str, Survey]:
    """Of the genomes at hand, by name. Every one that cannot be read is reported, not the first."""
    at_hand = [
        source
        for source in sorted(sources, key=lambda source: source != reference)
        if download or all(is_cached(each, config.ncbi) for each in source.accessions)
    ]
    results = list(
        read_each(partial(survey, config=config, reference=reference.name), at_hand, cores)
    )
    if errors := [result for result in results if isinstance(result, UserError)]:
        raise SystemExit("\n".join(f"{ERROR}{error}" for error in errors))
    return {result.sketch.name: result for result in results if isinstance(result, Survey)}


def _print_genomes(
    config: Config,
    sources: Sequence[GenomeSource],
    reference: GenomeSource,
    surveys: dict[str, Survey],
) -> None:
    ours = surveys.get(reference.name)
    rows = []
    for name, each in surveys.items():
        distance, closeness = "the reference" * (each is ours), 2.0 * (each is ours)
        if ours and each is not ours and not config.promoters:
            comparison = Comparison.of(ours.sketch, each.sketch)
            distance = f"{comparison.distance} ({comparison.identity:.0%} protein identity)"
            closeness = comparison.share
        genes = "to be called" if each.genes is None else f"{each.genes:,}"
        genes += " (called)" * (each.genes is not None and not each.annotated)
        size = f"{each.sketch.bases / 1e6:.2f}"
        rows.append((-closeness, (name, size, f"{each.sketch.contigs:,}", genes, distance)))
    absent = [(s.name, "", "", "", "to be downloaded") for s in sources if s.name not in surveys]
    header = ("genome", "Mb", "contigs", "genes", "distance")
    print_columns(header, [row for _, row in sorted(rows)] + absent)


def _check_against_reference(
    config: Config, surveys: dict[str, Survey], name: str, names: Sequence[str]
) -> None:
    reference = surveys[name].genome
    assert reference is not None
    for each in surveys.values():
        if config.orthologs and each.genome and each.genome is not reference:
            read_pairs(config.orthologs, reference, each.genome, names)
    check_method(config, reference)
    _print_sets(check_inputs(config, reference))


def _print_sets(gene_sets: Sequence[GeneSet]) -> None:
    """Of many sets, those with the most unmatched entries."""
    if not gene_sets:
        return
    shown = list(gene_sets)
    if len(shown) > _MOST_SETS:
        shown = sorted(shown, key=lambda each: -len(each.unmatched))[:_MOST_SETS]
    rows = [(each.name, f"{len(each.genes):,}", _unmatched(each)) for each in shown]
    print()
    print_columns(("gene set", "genes", "unmatched"), rows)
    if len(gene_sets) > len(shown):
        print(
            f"and {len(gene_sets) - len(shown):,} more, with no more unmatched entries than these"
        )
    for each in shown:
        if each.definition:
            print(f"{each.name}: {each.definition}")
    for note in dict.fromkeys(note for each in shown for note in each.notes):
        print(WARNING + note)


def _unmatched(gene_set: GeneSet) -> str:
    examples = [f"{each.entry} ({each.reason})" for each in gene_set.unmatched[:_EXAMPLES]]
    examples += ["..."] * (len(gene_set.unmatched) > _EXAMPLES)
    return f"{len(gene_set.unmatched):,}: {', '.join(examples)}" if examples else "0"


def _print_panel_cautions(surveys: dict[str, Survey], name: str) -> None:
    reference = surveys[name].sketch
    relatives = [each.sketch for each in surveys.values() if each.sketch is not reference]
    if cautions := list(panel_cautions(reference, relatives)):
        print("", *(WARNING + caution for caution in cautions), sep="\n")
