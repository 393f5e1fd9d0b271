"""The tables of a gene set, and its row of the index."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import groupby
from pathlib import Path

import numpy as np

from regulonscope.core.tables import write_tsv
from regulonscope.methods.pairs.factors import Factor
from regulonscope.methods.pairs.model import write_model
from regulonscope.methods.pairs.outcome import Outcome
from regulonscope.methods.pairs.pairing import PAIR_OF_PAIRS, Pair

Rows = Iterator[list[object]]

_PAIR = "factor_1 factor_2 orientation min_gap max_gap"
_MATRICES = "matrix_1 matrix_2 threshold_1 threshold_2"
_SITE = "factor_{0} start_{0} end_{0} strand_{0} score_{0} sequence_{0}"
_PERFORMANCE = "sensitivity false_positive_rate held_out_sensitivity held_out_false_positive_rate"
_RATES = f"{_PERFORMANCE} folds_found orthologs matching_orthologs"


def write_files(folder: Path, outcome: Outcome) -> None:
    write_model(folder / "model.yaml", outcome.model)
    explained = "beats_singles singles_q_value spacing_matters spacing_q_value"
    tables = {
        "pairs": (f"{_PAIR} q_value {explained} {_RATES} {_MATRICES} genes", _pairs),
        "constrained": (
            f"rule kind in_model {_PAIR} q_value {_RATES} {_MATRICES} genes",
            _constrained,
        ),
        "matches": ("gene promoter role subset sites", _matches),
        "sites": (f"gene promoter orientation gap {_SITE.format(1)} {_SITE.format(2)}", _sites),
        "genes": ("gene role promoters matches subset", _genes),
    }
    for name, (columns, rows) in tables.items():
        write_tsv(folder / f"{name}.tsv", columns.split(), rows(outcome))


def index_row(outcome: Outcome) -> dict[str, object]:
    cohort, model, analysis = outcome.cohort, outcome.model, outcome.analysis
    standing = "significant" if model.significant else "not significant"
    return {
        "set": cohort.gene_set.name,
        "folder": cohort.gene_set.folder,
        "positives": len(cohort.positives),
        "unmatched": len(cohort.gene_set.unmatched),
        "negatives": len(cohort.negatives),
        "significant_pairs": len(analysis.pairs) if analysis else None,
        "model": standing if model.rules else "none",
        **{column: model.performance.get(column) for column in _PERFORMANCE.split()},
        "matching_genes": int(outcome.screen.matches.sum()),
    }


def _pair_cells(pair: Pair, factors: Sequence[Factor]) -> list[object]:
    names = factors[pair.first].name, factors[pair.second].name
    return [*names, pair.orientation(factors), pair.min_gap, pair.max_gap]


def _matrix_cells(pair: Pair, factors: Sequence[Factor]) -> list[object]:
    ids = factors[pair.first].id, factors[pair.second].id
    return [*ids, pair.first_threshold, pair.second_threshold]


def _pairs(outcome: Outcome) -> Rows:
    factors, names = outcome.study.factors, outcome.study.library.genes[outcome.cohort.positives]
    for each in outcome.analysis.pairs if outcome.analysis else ():
        yield [
            *_pair_cells(each.pair, factors),
            each.q_value,
            each.beats_singles,
            each.singles_q_value,
            each.spacing_matters,
            each.spacing_q_value,
            *astuple(each.rates),
            *_matrix_cells(each.pair, factors),
            " ".join(names[each.holds]),
        ]


def _constrained(outcome: Outcome) -> Rows:
    """A row for each pair of each rule, with the rates of the whole rule."""
    if analysis := outcome.analysis:
        factors, in_model = outcome.study.factors, {frozenset(x.rule.pairs) for x in analysis.model}
        for number, each in enumerate(analysis.rules, start=1):
            for pair, q_value, holds in zip(
                each.rule.pairs, each.q_values, each.holds, strict=True
            ):
                yield [
                    number,
                    each.rule.kind,
                    each.rule.kind != PAIR_OF_PAIRS and frozenset(each.rule.pairs) in in_model,
                    *_pair_cells(pair, factors),
                    q_value,
                    *astuple(each.rates),
                    *_matrix_cells(pair, factors),
                    " ".join(outcome.study.library.genes[outcome.cohort.positives[holds]]),
                ]


def _matches(outcome: Outcome) -> Rows:
    library, factors = outcome.study.library, outcome.model.factors
    for (gene, promoter), placed in groupby(outcome.screen.placed, lambda x: (x.gene, x.promoter)):
        sites = sorted({site for each in placed for site in each.sites})
        yield [
            library.genes[gene],
            library.promoter_names[promoter],
            outcome.roles[gene],
            outcome.screen.subsets[gene],
            "; ".join(
                f"{factors[site.factor].name} {site.start + 1}-{site.end} ({site.strand})"
                for site in sorted(sites, key=lambda site: site.start)
            ),
        ]


def _sites(outcome: Outcome) -> Rows:
    library, factors = outcome.study.library, outcome.model.factors
    for each in outcome.screen.placed:
        row: list[object] = [library.genes[each.gene], library.promoter_names[each.promoter]]
        row += [each.pair.orientation(factors), each.gap]
        for x in each.sites:
            row += [factors[x.factor].name, x.start + 1, x.end, x.strand, x.score, x.sequence]
        yield row


def _genes(outcome: Outcome) -> Rows:
    library, screen = outcome.study.library, outcome.screen
    counts = library.promoter_counts
    for gene in np.flatnonzero(outcome.roles != ""):
        role = outcome.roles[gene]
        yield [library.genes[gene], role, counts[gene], screen.matches[gene], screen.subsets[gene]]
    for each in outcome.cohort.gene_set.unmatched:
        yield [each.entry, each.reason, 0, None, None]
