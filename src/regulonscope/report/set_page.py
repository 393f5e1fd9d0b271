"""Writing one search's report."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from regulonscope.core.files import write_text
from regulonscope.methods import Account
from regulonscope.report.details import MAX_MOTIFS, details
from regulonscope.report.methods_text import methods_paragraph, references_in
from regulonscope.report.pages import PAGES
from regulonscope.report.search import Search


def write_report(path: Path, search: Search, settings: Mapping[str, Any], account: Account) -> None:
    promoters, searched = search.promoters, search.result.selection.promoters
    present = promoters.present[searched].sum(axis=0)
    independence = promoters.weights[searched].sum(axis=0) / present.clip(min=1)
    methods = methods_paragraph(search, settings, account.sentence)
    page = PAGES.get_template("report.html").render(
        search=search,
        motifs=search.motifs[:MAX_MOTIFS],
        genomes=list(zip(promoters.genome_names.tolist(), present, independence, strict=True)),
        details=details(search),
        settings=settings,
        methods=methods,
        references=references_in(methods, account.references),
    )
    write_text(path, page)
