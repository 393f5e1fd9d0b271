"""Scanning DNA with a motif."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Sequences
from regulonscope.core.dna import decode, reverse_complement
from regulonscope.core.errors import UserError
from regulonscope.genomes.contigs import read_contigs
from regulonscope.genomes.records import checked_bases
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.scanning import MAX_SPAN, find_hits, text_of
from regulonscope.promoters.background import NO_CONTEXT, local_gc, log_background
from regulonscope.regulons.scoring import Scorer

_ROUNDING = 0.5  # nats by which the threshold is lowered, before p-values decide


@dataclass(frozen=True)
class Hit:
    name: str  # of the sequence
    start: int  # 0-based and half-open, as in a slice
    end: int
    strand: str  # "+" or "-"
    sequence: str  # as the motif reads
    log_odds: float  # nats
    p_value: float


def scan(
    motif: Motif,
    sequences: str | Mapping[str, str] | PathLike[str],
    max_p_value: float = 1e-4,
    gc: float = 0.5,
) -> list[Hit]:
    """A motif's sites on both strands, the best first.

    `sequences` is DNA, DNA by name, or the Path of a FASTA or GenBank file. The background has the
    GC content `gc`, tilted towards that of each site's surroundings.
    """
    if not (0 < gc < 1 and 0 < max_p_value <= 1):
        raise UserError("gc and max_p_value must lie between 0 and 1")
    if motif.width + len(motif.gap_shares) - 1 > MAX_SPAN:
        raise UserError(f"{motif.name or 'the motif'} spans more than {MAX_SPAN} bases")
    names, dna = _encoded(sequences)
    transitions = np.tile(np.array([1 - gc, gc, gc, 1 - gc]) / 2, (NO_CONTEXT + 1, 1))
    background = log_background(dna.letters, dna.offsets, transitions, local_gc(dna, transitions))
    text, scorer = text_of(dna, background, np.arange(len(dna))), Scorer(motif, transitions)
    least = scorer.tail.least_score(max_p_value) - _ROUNDING
    hits = find_hits(text, scorer.matrix, dna.offsets[:-1], dna.offsets[1:], least)
    p_values = scorer.tail.p_values(hits.score)
    owners = np.searchsorted(dna.offsets, hits.position, side="right") - 1
    found = []
    for row in np.argsort(-hits.score, kind="stable"):
        if p_values[row] <= max_p_value:
            start = int(hits.position[row] - dna.offsets[owners[row]])
            end, forward = start + motif.width + int(hits.gap[row]), hits.strand[row] > 0
            letters = dna[owners[row]][start:end]
            site = decode(letters if forward else reverse_complement(letters))
            figures = float(hits.score[row]), float(p_values[row])
            found.append(
                Hit(names[owners[row]], start, end, "+" if forward else "-", site, *figures)
            )
    return found


def _encoded(sequences: str | Mapping[str, str] | PathLike[str]) -> tuple[list[str], Sequences]:
    if isinstance(sequences, PathLike):
        contigs = read_contigs(Path(sequences).name, [Path(sequences)])
        return [each.name for each in contigs], Sequences.join([each.bases for each in contigs])
    named = {"sequence": sequences} if isinstance(sequences, str) else sequences
    bases = [
        checked_bases("".join(str(dna).split()).encode(), name, Path("scan"))
        for name, dna in named.items()
    ]
    return list(named), Sequences.join(bases)
