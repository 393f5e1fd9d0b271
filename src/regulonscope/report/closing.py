"""The findings in a few lines, for the screen at the end of a run."""

from collections.abc import Sequence

from regulonscope.orthologs.borrowing import NAME_MARK
from regulonscope.regulons.motif_files import standing_in_list
from regulonscope.regulons.regulators.guesses import Strength
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.report.search import Search
from regulonscope.report.wording import cautions, counted, headline, likeness, where_found

_SETS = 10
_FINDINGS = 3


def summary_lines(searches: Sequence[Search]) -> list[str]:
    notes = [cautions(search) for search in searches[:_SETS]]
    shared = [note for note in notes[0] if len(notes) > 1 and all(note in each for each in notes)]
    lines = []
    for search, own in zip(searches, notes, strict=False):
        lines += [*_lines_of(search), *(f"  Note: {note}" for note in own if note not in shared)]
    if len(searches) > _SETS:
        lines.append(f"and {counted(len(searches) - _SETS, 'more set')}")
    lines += [f"Note: {note}" for note in shared]
    if any(NAME_MARK in line for line in lines) and searches[0].borrows_names:
        lines.append(f"A name that starts with {NAME_MARK} is borrowed from an ortholog.")
    tables = dict.fromkeys(search.gene_set.annotated_in for search in searches)
    return lines + [
        f"Your table, with each gene's sites: {folder}/annotated_table.tsv"
        for folder in tables
        if folder
    ]


def _lines_of(search: Search) -> list[str]:
    lines = [f"{search.title}: {headline(search)}"]
    for motif, screen in search.findings[:_FINDINGS]:
        present = "present, not enriched" if standing_in_list(motif) == "present" else ""
        parts = (motif.id, motif.found.motif.consensus(), likeness(motif), present)
        lines.append("  " + "  ".join(filter(None, parts)))
        lines.append(f"        {where_found(search, screen)}")
        if regulator := search.likely_regulator(motif):
            strength = search.regulon_of(motif).guess.strength
            degree = "Possible" if strength == Strength.MODERATE else "Likely"
            lines.append(
                f"        {degree} regulator: {regulator} ({strength})."
                f" In tests, {stated_rate(strength)} of such guesses were right."
            )
    if len(search.findings) > _FINDINGS:
        lines.append(f"  and {len(search.findings) - _FINDINGS:,} more")
    return lines
