"""The index of the sets of `method: pairs`, and the words that close its run."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from regulonscope.core.files import write_text
from regulonscope.core.tables import write_tsv
from regulonscope.report.pages import PAGES, REPORT

SUMMARISED_SETS = 5


class Digest(NamedTuple):
    """All that is needed here of one set."""

    row: dict[str, object]  # of the index
    lines: list[str]


def publish_index(folder: Path, digests: Sequence[Digest]) -> tuple[list[str], Path]:
    """Returns the run's closing lines, and the page to open first."""
    sets, index = [digest.row for digest in digests], folder / "index.html"
    write_tsv(folder / "index.tsv", list(sets[0]), (list(row.values()) for row in sets))
    write_text(index, PAGES.get_template("pairs_index.html").render(sets=sets))
    lines = [line for digest in digests[:SUMMARISED_SETS] for line in digest.lines]
    if len(digests) > SUMMARISED_SETS:
        lines.append(f"The index has all {len(digests):,} sets.")
    return lines, folder / str(sets[0]["folder"]) / REPORT if len(sets) == 1 else index
