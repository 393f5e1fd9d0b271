"""A finished run's motifs as objects, with more than its tables hold."""

from pathlib import Path

from regulonscope.core.storage import load
from regulonscope.motifs.discovery import Discoveries
from regulonscope.promoters.promoters import Promoters
from regulonscope.promoters.selection import Selections
from regulonscope.regulons.describing import describe
from regulonscope.regulons.results import Result


def results_of(run: Path, method: str) -> list[Result]:
    """In the order of the sets, and named after no known motif."""
    work = run / "work"
    promoters = load(Promoters, work / "promoters.npz")
    files = [*(work / method).glob("discoveries.npz"), *(work / method).glob("discoveries/*.npz")]
    files.sort(key=lambda file: file.stat().st_mtime)  # an earlier run may have had more batches
    found = {each.folder: each for file in files for each in load(Discoveries, file).items}
    selections = load(Selections, work / "selections.npz").items
    return [describe(found[each.gene_set.folder], each, promoters, []) for each in selections]
