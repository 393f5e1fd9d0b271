"""Writing a search's report, and the index of all searches."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from regulonscope.core.files import write_text
from regulonscope.core.tables import write_tsv
from regulonscope.motifs.comparison import closest_known
from regulonscope.motifs.motif import Motif
from regulonscope.regulons.motif_files import standing_in_list
from regulonscope.regulons.regulators.guesses import Strength
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.regulons.results import Described
from regulonscope.report import regulators, wording
from regulonscope.report.details import MAX_MOTIFS, details
from regulonscope.report.logos import LETTERS, logo
from regulonscope.report.methods_text import methods_paragraph, references_in
from regulonscope.report.search import Search

REPORT = "report.html"

PAGES = Environment(
    loader=PackageLoader("regulonscope.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
PAGES.globals.update(
    logo=logo,
    wording=wording,
    regulators=regulators,
    standing_in_list=standing_in_list,
    REPORT=REPORT,
)
PAGES.globals.update(LETTERS=LETTERS, Strength=Strength, stated_rate=stated_rate)
PAGES.filters["figure"] = lambda value: "" if math.isnan(value) else f"{value:.2g}"
PAGES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}


@dataclass(frozen=True)
class _Sighting:
    search: Search
    motif: Described

    @property
    def only_present(self) -> bool:
        return standing_in_list(self.motif) == "present"


def write_report(path: Path, search: Search, settings: Mapping[str, Any]) -> None:
    promoters, searched = search.promoters, search.result.selection.promoters
    present = promoters.present[searched].sum(axis=0)
    independence = promoters.weights[searched].sum(axis=0) / present.clip(min=1)
    methods = methods_paragraph(search, settings)
    page = PAGES.get_template("report.html").render(
        search=search,
        motifs=search.motifs[:MAX_MOTIFS],
        genomes=list(zip(promoters.genome_names.tolist(), present, independence, strict=True)),
        details=details(search),
        settings=settings,
        methods=methods,
        references=references_in(methods),
    )
    write_text(path, page)


def write_index_page(path: Path, searches: Sequence[Search], method: str) -> None:
    template = PAGES.get_template("index.html")
    write_text(path, template.render(searches=searches, method=method, shared=_shared(searches)))


def write_index_table(path: Path, searches: Sequence[Search]) -> None:
    columns = "set folder genes unmatched without_promoter promoters findings candidates"
    columns += " best_finding known_motif likely_regulator"
    write_tsv(path, columns.split(), map(_index_row, searches))


def _index_row(search: Search) -> list[object]:
    findings = [motif for motif, _ in search.findings]
    return [
        search.gene_set.name,
        search.gene_set.folder,
        len(search.gene_set.genes),
        len(search.gene_set.unmatched),
        len(search.genes_without_promoter),
        len(search.result.selection.promoters),
        len(findings),
        len(search.screens) - len(findings),
        findings[0].found.motif.consensus() if findings else "",
        findings[0].known_name if findings and findings[0].same_as_known else "",
        search.likely_regulator(findings[0]) if findings else "",
    ]


def _shared(searches: Sequence[Search]) -> list[list[_Sighting]]:
    """Groups of findings from several sets that are one motif, the commonest first."""
    groups: list[list[_Sighting]] = []
    founders: list[Motif] = []  # each is named by its group's number
    for search in searches:
        earlier = founders.copy()
        for motif, _ in search.findings:
            match = closest_known(motif.found.motif, earlier)
            if match and match.same:
                groups[int(match.name)].append(_Sighting(search, motif))
            else:
                founders.append(replace(motif.found.motif, name=str(len(groups))))
                groups.append([_Sighting(search, motif)])
    shared = (group for group in groups if len(group) > 1)
    return sorted(shared, key=lambda group: (-sum(not x.only_present for x in group), -len(group)))
