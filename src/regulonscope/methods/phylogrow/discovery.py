"""phylogrow's answer to each search."""

from collections.abc import Iterator, Sequence
from functools import cache

from regulonscope.methods.phylogrow.footprints import best_footprints
from regulonscope.methods.phylogrow.lists import ListSearch
from regulonscope.methods.phylogrow.side import Side
from regulonscope.methods.phylogrow.survey import Survey
from regulonscope.motifs.discovery import Discovery
from regulonscope.promoters.selection import Selection


def discover(
    selections: Sequence[Selection],
    survey: Survey,
    real: Side,
    decoy: Side | None,
    max_q_value: float,
) -> Iterator[Discovery]:
    """With no `decoy`, no new motifs are sought in gene lists."""
    lists = cache(lambda: ListSearch(real, decoy, survey.regulons, max_q_value))
    for selection in selections:
        if selection.whole_genome:
            motifs = [regulon.found for regulon in survey.regulons]
        else:
            motifs = lists().motifs_of(selection)
        names = {found.motif.name for found in motifs}
        missing = ", ".join(name for name in survey.given if name not in names)
        notes = (*survey.notes, *([f"No site here for {missing}."] if missing else []))
        windows = real.footprinting.windows
        footprints = best_footprints(windows, survey.recurrence, selection.promoters, real.panel)
        yield Discovery(selection.gene_set.folder, tuple(motifs), footprints, notes)
