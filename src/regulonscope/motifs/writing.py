"""Writing motifs as MEME, JASPAR and TRANSFAC matrices. Each gets its commonest gap."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Floats, Ints
from regulonscope.core.dna import BASES
from regulonscope.core.files import write_text
from regulonscope.motifs.motif import Motif

# It shows only in a column with no counts, which becomes flat.
_TINY_PSEUDOCOUNTS = np.full(4, 1e-12)
# Whole counts of fewer sites than this would be too coarse for weighted ones, and are scaled up.
_LEAST_TOTAL = 20


def write_meme(path: Path, motifs: Sequence[Motif], background: Floats) -> None:
    """Write MEME's minimal format. `background` holds the four base frequencies."""
    shares = zip(BASES, background / background.sum(), strict=True)
    lines = ["MEME version 4", "", f"ALPHABET= {BASES}", "", "strands: + -", ""]
    lines += ["Background letter frequencies", " ".join(f"{b} {p:.4f}" for b, p in shares), ""]
    for name, frequencies, sites in _matrices(motifs):
        lines += [
            f"MOTIF {name}",
            f"letter-probability matrix: alength= 4 w= {len(frequencies)} nsites= {sites} E= 0",
            *("".join(f" {share:.6f}" for share in column) for column in frequencies),
            "",
        ]
    write_text(path, "\n".join(lines) + "\n")


def write_jaspar(path: Path, motifs: Sequence[Motif]) -> None:
    lines = []
    for name, frequencies, sites in _matrices(motifs):
        lines.append(f">{name} {name}")
        for base, counts in zip(BASES, _whole_counts(frequencies, sites).T.tolist(), strict=True):
            lines.append(f"{base}  [{''.join(f' {count:5}' for count in counts)} ]")
    write_text(path, "".join(f"{line}\n" for line in lines))


def write_transfac(path: Path, motifs: Sequence[Motif]) -> None:
    lines = []
    for name, frequencies, sites in _matrices(motifs):
        counts = _whole_counts(frequencies, sites)
        lines += [f"AC  {name}", "XX", f"ID  {name}", "XX"]
        lines.append("P0" + "".join(f" {base:>6}" for base in BASES))
        letters = Motif(frequencies).consensus()
        for position, (column, letter) in enumerate(zip(counts, letters, strict=True), start=1):
            lines.append(f"{position:02}{''.join(f' {count:6}' for count in column)}      {letter}")
        lines += ["XX", "//"]
    write_text(path, "".join(f"{line}\n" for line in lines))


def _matrices(motifs: Sequence[Motif]) -> Iterator[tuple[str, Floats, int]]:
    """Each motif's name as one word, its frequencies, and its number of sites."""
    for number, motif in enumerate(motifs, start=1):
        block = motif.as_one_block()
        yield (
            "_".join(motif.name.split()) or f"motif_{number}",
            block.frequencies(_TINY_PSEUDOCOUNTS),
            max(1, round(block.counts.sum() / block.width)),
        )


def _whole_counts(frequencies: Floats, sites: int) -> Ints:
    """Many readers need integers with one total in every column. The largest remainders win."""
    exact = frequencies * sites * -(-_LEAST_TOTAL // sites)
    counts = np.floor(exact).astype(np.int64)
    missing = np.rint((exact - counts).sum(axis=1, keepdims=True))
    place = np.argsort(np.argsort(counts - exact, axis=1, kind="stable"), axis=1)
    whole: Ints = counts + (place < missing)
    return whole
