"""Writing the results of `method: pairs`: each set's files and report, and the index."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from markupsafe import Markup

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.files import write_text
from regulonscope.core.tables import write_tsv
from regulonscope.methods.pairs.enrichment import MAX_Q_VALUE
from regulonscope.methods.pairs.factors import Factor
from regulonscope.methods.pairs.files import INDEX_COLUMNS, index_row, write_files
from regulonscope.methods.pairs.outcome import Outcome
from regulonscope.methods.pairs.screening import SUBSETS
from regulonscope.motifs.motif import Motif
from regulonscope.report import pairs_wording
from regulonscope.report.logos import logo
from regulonscope.report.pages import PAGES, REPORT
from regulonscope.report.pairs_details import model_map, pair_figures
from regulonscope.report.settings import without_folders

FEATURED_PAIRS = 6
TABLE_ROWS = 500
SUMMARISED_SETS = 5


def publish(
    folder: Path, outcomes: Iterable[Outcome], settings: PairsSettings
) -> tuple[list[str], Path]:
    """Write every file. Returns the run's closing lines, and the page to open first."""
    rows, summaries, reports = [], [], []
    for outcome in outcomes:
        reports.append(folder / outcome.cohort.gene_set.folder / REPORT)
        write_files(reports[-1].parent, outcome)
        _write_report(reports[-1], outcome, settings)
        rows.append(index_row(outcome))
        summaries.append(pairs_wording.summary(outcome, settings))
    write_tsv(folder / "index.tsv", INDEX_COLUMNS, rows)
    sets, index = (
        [dict(zip(INDEX_COLUMNS, row, strict=True)) for row in rows],
        folder / "index.html",
    )
    write_text(index, PAGES.get_template("pairs_index.html").render(sets=sets, words=pairs_wording))
    lines = [line for summary in summaries[:SUMMARISED_SETS] for line in summary]
    if len(summaries) > SUMMARISED_SETS:
        lines.append(f"The index has all {len(summaries):,} sets.")
    return lines, reports[0] if len(reports) == 1 else index


def _write_report(path: Path, outcome: Outcome, settings: PairsSettings) -> None:
    analysis, screen, names = outcome.analysis, outcome.screen, outcome.study.library.genes
    featured = pairs_wording.leading_pairs(analysis)[:FEATURED_PAIRS] if analysis else []
    in_model = [pair for each in analysis.model for pair in each.rule.pairs] if analysis else []
    drawn = list(dict.fromkeys([*in_model, *(each.pair for each in featured)]))
    listed = outcome.cohort.gene_set.genes
    page = PAGES.get_template("pairs.html").render(
        outcome=outcome,
        analysis=analysis,
        settings=settings,
        shown_settings=_without_folders(settings),
        max_q_value=MAX_Q_VALUE,
        words=pairs_wording,
        logo_of=_logo_of,
        featured=featured,
        drawn=drawn,
        subsets={each: names[listed[screen.subsets[listed] == each]].tolist() for each in SUBSETS},
        matching=np.flatnonzero(screen.matches),
        table_rows=TABLE_ROWS,
        details={
            "pairs": pair_figures(outcome, drawn, settings) if drawn else [],
            "model": model_map(outcome),
        },
    )
    write_text(path, page)


def _without_folders(settings: PairsSettings) -> dict[str, object]:
    values: dict[str, object] = without_folders(settings.model_dump())
    return values | {"matrices": [Path(entry).name for entry in settings.matrices]}


def _logo_of(factor: Factor) -> Markup:
    return logo(Motif(factor.frequencies))
