"""Writing the index of all searches."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from regulonscope.core.files import write_text
from regulonscope.core.tables import write_tsv
from regulonscope.genomes.genome import Genome
from regulonscope.motifs.comparison import closest_known
from regulonscope.motifs.motif import Motif
from regulonscope.regulons.labels import borrows_names
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.report.outline import Finding, Outline
from regulonscope.report.pages import PAGES

_COUNTS = "genes unmatched without_promoter promoters findings candidates"
_OF_BEST = "best_finding known_motif likely_regulator evidence measured_rate"
_COLUMNS = f"set folder {_COUNTS} {_OF_BEST}".split()

Group = list[tuple[Outline, Finding]]


def write_index_page(
    path: Path, outlines: Sequence[Outline], reference: Genome, relatives: int, method: str
) -> None:
    page = PAGES.get_template("index.html").render(
        outlines=outlines,
        shared=_shared(outlines),
        reference=reference.name,
        relatives=relatives,
        method=method,
        borrows_names=borrows_names(reference.genes),
    )
    write_text(path, page)


def write_index_table(path: Path, outlines: Sequence[Outline]) -> None:
    write_tsv(path, _COLUMNS, map(_row, outlines))


def _row(outline: Outline) -> list[object]:
    gene_set = outline.gene_set
    row: list[object] = [gene_set.name, gene_set.folder]
    row += [len(gene_set.genes), len(gene_set.unmatched), outline.without_promoter]
    row += [outline.promoters, len(outline.findings), outline.candidates]
    for best in outline.findings[:1]:
        row += [best.motif.consensus(), best.known_motif, best.regulator]
        row += [best.strength, stated_rate(best.strength)] if best.regulator else []
    return row + [None] * (len(_COLUMNS) - len(row))


def _shared(outlines: Sequence[Outline]) -> list[Group]:
    """Groups of findings from several sets that are one motif, the commonest first."""
    groups: list[Group] = []
    founders: list[Motif] = []  # each is named by its group's number
    for outline in outlines:
        earlier = founders.copy()
        for finding in outline.findings:
            match = closest_known(finding.motif, earlier)
            if match and match.same:
                groups[int(match.name)].append((outline, finding))
            else:
                founders.append(replace(finding.motif, name=str(len(groups))))
                groups.append([(outline, finding)])
    shared = (group for group in groups if len(group) > 1)
    return sorted(shared, key=lambda x: (-sum(not each.merely_present for _, each in x), -len(x)))
