"""Screening for the curated E. coli matrices at p < 0.0001, beside FIMO and lightmotif.

Each tool starts from counts and from sequences in its own form, and ends with sites and their
p-values. "Scan alone" leaves out the p-values, and finding the score that goes with the cut-off.
"""

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarks.runs import Bench
from benchmarks.speed.measuring import OURS, Row, measure
from regulonscope.core.arrays import Sequences
from regulonscope.core.dna import decode
from regulonscope.core.storage import load
from regulonscope.motifs.formats import read_motifs
from regulonscope.motifs.scanning import find_hits, text_of
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.scoring import Scorer

P_VALUE = 1e-4
SLACK = 5  # bases between the middles of a site that is found and a curated one

Starts = list[list[int]]  # per motif: where its sites start, among all the letters


def compare(bench: Bench) -> Iterator[Row]:
    data = bench.shared / "data" / "ecoli"
    file, matrices = bench.prepared("ecoli") / "work" / "promoters.npz", data / "known_motifs.meme"
    promoters = load(Promoters, file)
    tools = {OURS: (_ours, "regulonscope"), "FIMO": (_fimo, "pymemesuite")}
    tools["lightmotif"] = _lightmotif, "lightmotif"
    for regions in (len(promoters), len(promoters.regions)):
        for alone in (False, True):
            work = f"{promoters.sequences.offsets[regions] // 1000:,} kb{', scan alone' * alone}"
            for tool, (prepare, module) in tools.items():
                if tool == "FIMO" and alone:
                    continue
                turn = (
                    measure(prepare, file, regions, matrices, alone) if find_spec(module) else None
                )
                yield Row(work, tool, turn, _quality(turn.answer, promoters, data) if turn else "")


def _ours(file: Path, regions: int, matrices: Path, alone: bool) -> Callable[[], Starts]:
    promoters, motifs = load(Promoters, file), read_motifs(matrices)
    text = text_of(promoters.sequences, promoters.log_background, np.arange(regions))

    def cut_offs():
        scorers = [Scorer(motif, promoters.transitions[REFERENCE]) for motif in motifs]
        return [(scorer, scorer.tail.least_score(P_VALUE)) for scorer in scorers]

    def screen() -> Starts:
        starts = []
        for scorer, least in ready if alone else cut_offs():
            hits = find_hits(text, scorer.matrix, text.offsets[:1], text.offsets[-1:], least)
            if not alone:
                scorer.tail.p_values(hits.score)
            starts.append(hits.position.tolist())
        return starts

    ready = cut_offs()
    screen()
    return screen


def _fimo(file: Path, regions: int, matrices: Path, _: bool) -> Callable[[], Starts]:
    from pymemesuite.common import MotifFile, Sequence
    from pymemesuite.fimo import FIMO

    dna = load(Promoters, file).sequences
    sequences = [Sequence(decode(dna[x]), name=b"%d" % dna.offsets[x]) for x in range(regions)]
    with MotifFile(str(matrices)) as stream:
        motifs, background = list(stream), stream.background
    fimo = FIMO(both_strands=True, threshold=P_VALUE)

    def starts(motif) -> list[int]:
        hits = fimo.score_motif(motif, sequences, background).matched_elements
        return [int(hit.source.accession) + min(hit.start, hit.stop) - 1 for hit in hits]

    return lambda: list(map(starts, motifs))


def _lightmotif(file: Path, regions: int, matrices: Path, alone: bool) -> Callable[[], Starts]:
    """The promoters are joined into one sequence, which is its fastest way."""
    import lightmotif

    dna: Sequences = load(Promoters, file).sequences
    striped = lightmotif.stripe(decode(dna.letters[: dna.offsets[regions]]))
    counts = [
        dict(zip("ACGT", np.rint(x.counts.T).astype(int).tolist(), strict=True))
        for x in read_motifs(matrices)
    ]

    def cut_offs():
        scorers = [lightmotif.CountMatrix(x).normalize(0.25).log_odds() for x in counts]
        return [(scorer, scorer.score(P_VALUE)) for scorer in scorers]

    def screen() -> Starts:
        starts = []
        for scorer, least in ready if alone else cut_offs():
            strands = (scorer, scorer.reverse_complement())
            hits = [hit for x in strands for hit in lightmotif.scan(x, striped, threshold=least)]
            for hit in [] if alone else hits:
                scorer.pvalue(hit.score)
            starts.append([hit.position for hit in hits])
        return starts

    ready = cut_offs()
    return screen


def _quality(starts: Starts, promoters: Promoters, data: Path) -> str:
    """The sites, and the curated sites of their factor that those in the reference fall on."""
    curated: dict[str, list[int]] = {}
    for line in (data / "known_sites.bed").read_text().splitlines():
        if not line.startswith("#"):
            _, start, end, factor, *_ = line.split("\t")
            curated.setdefault(factor.casefold(), []).append((int(start) + int(end)) // 2)
    offsets, found = promoters.sequences.offsets, 0
    for motif, own in zip(read_motifs(data / "known_motifs.meme"), starts, strict=True):
        at = np.array([start for start in own if start < offsets[len(promoters)]], np.int64)
        region = np.searchsorted(offsets, at, side="right") - 1
        middles = promoters.regions.positions(region, at - offsets[region], motif.width)
        known = np.array(curated.get(motif.name.casefold(), []), np.int64)
        found += (np.abs(known[:, None] - middles - motif.width // 2) <= SLACK).any(axis=1).sum()
    return f"{sum(len(set(own)) for own in starts):,} sites, on {found:,} curated ones"
