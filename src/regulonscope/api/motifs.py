"""Reading, writing, comparing and drawing motifs."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from regulonscope.core.errors import UserError
from regulonscope.core.files import write_text
from regulonscope.motifs import formats, writing
from regulonscope.motifs.comparison import closest_known, motif_distance
from regulonscope.motifs.motif import Motif
from regulonscope.report.logos import standalone_logo


@dataclass(frozen=True)
class Comparison:
    name: str  # of the other motif
    distance: float  # bits per column
    verdict: str  # "same", "resembles" or "different"


@dataclass(frozen=True)
class Logo:
    """A sequence logo, which a notebook shows."""

    svg: str

    def save(self, path: str | PathLike[str]) -> None:
        write_text(Path(path), self.svg)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"Logo({len(self.svg):,} characters of SVG)"


def logo(motif: Motif) -> Logo:
    return Logo(str(standalone_logo(motif)))


def read_motifs(path: str | PathLike[str]) -> list[Motif]:
    """The motifs of a MEME, JASPAR, TRANSFAC or HOMER file, or of aligned sites."""
    return formats.read_motifs(Path(path))


def write_motifs(path: str | PathLike[str], motifs: Iterable[Motif]) -> None:
    """Write the format that the file's suffix names: .meme, .jaspar or .transfac."""
    path = Path(path)
    if path.suffix == ".meme":
        writing.write_meme(path, list(motifs), background=np.ones(4))
    elif path.suffix == ".jaspar":
        writing.write_jaspar(path, list(motifs))
    elif path.suffix == ".transfac":
        writing.write_transfac(path, list(motifs))
    else:
        raise UserError(f"{path}: its name must end in .meme, .jaspar or .transfac")


def compare(first: Motif, second: Motif) -> Comparison:
    """By the rule that names a found motif after a known one, at any shift and on either strand."""
    return closest(first, [second]) or Comparison(
        second.name, motif_distance(first, second), "different"
    )


def closest(motif: Motif, others: Iterable[Motif]) -> Comparison | None:
    """The most like it of the others, or None if no likeness is beyond chance."""
    match = closest_known(motif, list(others))
    if match is None:
        return None
    return Comparison(match.name, match.distance, "same" if match.same else "resembles")
