"""The findings in a few lines, for the screen at the end of a run."""

from collections.abc import Sequence

from regulonscope.core.phrases import counted
from regulonscope.genomes.genome import Genes
from regulonscope.orthologs.borrowing import NAME_MARK
from regulonscope.regulons.labels import borrows_names
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.report.outline import Outline

_SETS = 10
_FINDINGS = 3


def summary_lines(outlines: Sequence[Outline], genes: Genes) -> list[str]:
    first, *others = shown = outlines[:_SETS]
    shared = [note for note in first.notes if others and all(note in x.notes for x in others)]
    lines = []
    for outline in shown:
        lines += _lines_of(outline)
        lines += [f"  Note: {note}" for note in outline.notes if note not in shared]
    if len(outlines) > _SETS:
        lines.append(f"and {counted(len(outlines) - _SETS, 'more set')}")
    lines += [f"Note: {note}" for note in shared]
    if any(NAME_MARK in line for line in lines) and borrows_names(genes):
        lines.append(f"A name that starts with {NAME_MARK} is borrowed from an ortholog.")
    tables = dict.fromkeys(outline.gene_set.annotated_in for outline in outlines)
    return lines + [
        f"Your table, with each gene's sites: {folder}/annotated_table.tsv"
        for folder in tables
        if folder
    ]


def _lines_of(outline: Outline) -> list[str]:
    lines = [f"{outline.title}: {outline.headline}"]
    for finding in outline.findings[:_FINDINGS]:
        present = "present, not enriched" if finding.merely_present else ""
        parts = (finding.id, finding.motif.consensus(), finding.likeness, present)
        lines.append("  " + "  ".join(filter(None, parts)))
        lines.append(f"        {finding.where_found}")
        if finding.regulator:
            lines.append(
                f"        {finding.degree.capitalize()} regulator: {finding.regulator}"
                f" ({finding.strength}). In tests, {stated_rate(finding.strength)} of such guesses"
                " were right."
            )
    if len(outline.findings) > _FINDINGS:
        lines.append(f"  and {len(outline.findings) - _FINDINGS:,} more")
    return lines
