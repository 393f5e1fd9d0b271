"""The data behind the figures of the pairs report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Ints
from regulonscope.methods.pairs.factors import Factor
from regulonscope.methods.pairs.library import Library
from regulonscope.methods.pairs.match import Sites
from regulonscope.methods.pairs.outcome import Outcome
from regulonscope.methods.pairs.pairing import Pair, gene_count, occurrences
from regulonscope.methods.pairs.screening import Placed, place, sites_for
from regulonscope.report.pairs_wording import short_name

GAP_BIN = 5  # bases
MAPPED_GENES = 300


def pair_figures(outcome: Outcome, pairs: Sequence[Pair], settings: PairsSettings) -> list[Any]:
    """For each pair: its gaps in positives and negatives, and its sites in the positives."""
    cohort = outcome.cohort
    library = Library.of(outcome.study.library.entries(cohort.genes))
    positives = len(cohort.positives)
    figures = []
    for pair in pairs:
        used = list(dict.fromkeys((pair.first, pair.second)))
        factors = [outcome.study.factors[factor] for factor in used]
        own = replace(pair, first=0, second=len(used) - 1)
        sites = sites_for(library, factors, [own], settings.min_core_similarity)
        placed = list(place(own, sites, library, np.arange(positives)))
        genes = np.unique([each.gene for each in placed])
        figures.append(
            {
                "range": [pair.min_gap, pair.max_gap],
                "bin": GAP_BIN,
                "shares": _gap_shares(own, sites, positives, settings.max_gap),
                "map": _site_map(library, factors, placed, genes, [""] * len(genes)),
            }
        )
    return figures


def model_map(outcome: Outcome) -> Any:
    """The listed genes that match, by subset; with no list, the first of all that match."""
    screen, listed = outcome.screen, outcome.cohort.gene_set.genes
    genes = listed[screen.matches[listed]] if len(listed) else np.flatnonzero(screen.matches)
    genes = genes[np.argsort(screen.subsets[genes], kind="stable")]
    notes = [f"subset {subset}" if subset else "" for subset in screen.subsets[genes]]
    return _site_map(outcome.study.library, outcome.model.factors, screen.placed, genes, notes)


def _gap_shares(pair: Pair, sites: Sites, positives: int, max_gap: int) -> list[list[float]]:
    """Of the positives and of the negatives, the share with a gap in each bin."""
    found = occurrences(sites, replace(pair, min_gap=0, max_gap=max_gap))
    has = np.zeros((gene_count(sites), max_gap // GAP_BIN + 1), np.bool_)
    has[found.gene, found.gap // GAP_BIN] = True
    return [part.mean(axis=0).round(4).tolist() for part in np.split(has, [positives])]


def _site_map(
    library: Library,
    factors: Sequence[Factor],
    placed: Iterable[Placed],
    genes: Ints,
    notes: Sequence[str],
) -> dict[str, Any]:
    by_promoter: dict[int, set[tuple[int, int, int, str, str]]] = defaultdict(set)
    for each in placed:
        by_promoter[each.promoter] |= {
            (site.factor, site.start, site.end, site.strand, site.sequence) for site in each.sites
        }
    rows = [
        {
            "label": str(library.genes[gene] if last - first == 1 else library.promoter_names[row]),
            "note": note,
            "length": len(library.sequences[row]),
            "sites": sorted(by_promoter[row]),
        }
        for gene, note in zip(genes[:MAPPED_GENES], notes, strict=False)
        for first, last in [library.first[gene : gene + 2]]
        for row in range(first, last)
        if row in by_promoter
    ]
    left_out = max(0, len(genes) - MAPPED_GENES)
    return {"factors": [short_name(factor) for factor in factors], "rows": rows, "more": left_out}
