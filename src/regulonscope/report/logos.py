"""Sequence logos as SVG."""

from collections.abc import Iterator

import numpy as np
from markupsafe import Markup

from regulonscope.core.arrays import Floats
from regulonscope.core.dna import BASES
from regulonscope.motifs.motif import Motif

COLUMN = 10  # units of the drawing per position
BIT = 20
MAX_BITS = 2
_PIXELS = 2  # per unit
_LEAST_BITS = 0.02  # a lower letter could not be seen

# Each letter's colour, which suits colour-blind readers, and its outline in a square of COLUMN.
LETTERS = {
    "A": (
        "#00875f",
        "M.3 10 4 0h2l3.7 10H7.6L6.8 7.6H3.2L2.4 10zM3.8 5.9h2.4L5 2.3z",
    ),
    "C": (
        "#0067b0",
        "M9.6 2.8C9 1 7.4 0 5.2 0 2.2 0 .4 2 .4 5s1.8 5 4.8 5C7.4 10 9 9 9.6 7L7.7 6.5C7.3 7.7 "
        "6.4 8.3 5.2 8.3 3.4 8.3 2.5 7 2.5 5s.9-3.3 2.7-3.3c1.2 0 2 .5 2.5 1.5z",
    ),
    "G": (
        "#d98e00",
        "M9.5 2.7C8.9 1 7.4 0 5.2 0 2.2 0 .4 2 .4 5s1.8 5 4.8 5c1.8 0 3.4-.6 "
        "4.4-1.5V4.7H5.2v1.6h2.4v1.3C7 8 6.2 8.3 5.2 8.3 3.4 8.3 2.5 7 2.5 5s.9-3.3 2.7-3.3c1.2"
        " 0 2 .5 2.4 1.4z",
    ),
    "T": (
        "#c8372d",
        "M.4 0h9.2v1.8H6.1V10H3.9V1.8H.4z",
    ),
}


def letter_heights(counts: Floats) -> Floats:
    """[column, base] in bits: f * (2 + sum of f log2 f), after Schneider and Stephens."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-12)
    information = MAX_BITS + (shares * np.log2(np.maximum(shares, 1e-12))).sum(axis=1)
    heights: Floats = shares * information[:, None]
    return heights


def logo(motif: Motif) -> Markup:
    """For a page, which draws the four LETTERS once."""
    letters = "".join(f'<use href="#{base}" transform="{at}"/>' for base, at in _placed(motif))
    box = f"0 0 {(motif.width + motif.commonest_gap) * COLUMN} {MAX_BITS * BIT}"
    return Markup(
        f'<svg class="logo" viewBox="{box}" role="img" aria-label="{motif.consensus()}">'
        f"{letters}</svg>"
    )


def standalone_logo(motif: Motif) -> Markup:
    """A whole SVG file, with axes."""
    columns, height = motif.width + motif.commonest_gap, MAX_BITS * BIT
    parts = [
        f'<path fill="{LETTERS[base][0]}" d="{LETTERS[base][1]}" transform="{at}"/>'
        for base, at in _placed(motif)
    ]
    parts.append(f'<path d="M-2 0V{height}" stroke="black" stroke-width=".4"/>')
    parts.append(f'<text transform="translate(-11 {height / 2}) rotate(-90)">bits</text>')
    labels = [(-5.0, height - BIT * bits + 1.5, bits) for bits in range(MAX_BITS + 1)]
    labels += [(COLUMN * (number + 0.5), height + 6.0, number + 1) for number in range(columns)]
    parts += [f'<text x="{x}" y="{y}">{label}</text>' for x, y, label in labels]
    across, down = columns * COLUMN + 20, height + 12
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-17 -4 {across} {down}"'
        f' width="{_PIXELS * across}" height="{_PIXELS * down}" fill-rule="evenodd"'
        f' font-family="sans-serif" font-size="4.5" text-anchor="middle">{"".join(parts)}</svg>\n'
    )


def _placed(motif: Motif) -> Iterator[tuple[str, str]]:
    """Each visible letter with its SVG transform. The commonest base of a column is on top."""
    for column, bits in enumerate(letter_heights(motif.as_one_block().counts)):
        top = float(MAX_BITS * BIT)
        for base in np.argsort(bits, kind="stable"):
            if bits[base] >= _LEAST_BITS:
                height = bits[base] * BIT
                top -= height
                yield (
                    BASES[base],
                    f"matrix(1 0 0 {height / COLUMN:.2f} {column * COLUMN} {top:.1f})",
                )
