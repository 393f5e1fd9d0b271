"""Writing one set's results of `method: pairs`: its files and its report."""

from pathlib import Path

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.files import write_text
from regulonscope.methods.pairs.enrichment import MAX_Q_VALUE
from regulonscope.methods.pairs.files import index_row, write_files
from regulonscope.methods.pairs.outcome import Outcome
from regulonscope.methods.pairs.screening import SUBSETS
from regulonscope.report import pairs_wording
from regulonscope.report.pages import PAGES, REPORT
from regulonscope.report.pairs_details import model_map, pair_figures
from regulonscope.report.pairs_index import Digest
from regulonscope.report.settings import without_folders

FEATURED_PAIRS = 6
TABLE_ROWS = 500


def publish_set(folder: Path, outcome: Outcome, settings: PairsSettings) -> Digest:
    write_files(folder, outcome)
    _write_report(folder / REPORT, outcome, settings)
    return Digest(index_row(outcome), pairs_wording.summary(outcome, settings))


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
