"""PHYLOCLUS's discovery, beside BioProspector.

Both get the same unmasked, unweighted promoters, widths and top k, once. Each one's motifs are
then optimised and scored alike. Only our time includes that step.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.runs import Bench
from benchmarks.speed.measuring import OURS, Row, measure, on_path, program
from regulonscope.config.phyloclus import PhyloclusSettings
from regulonscope.core.arrays import Ints
from regulonscope.core.dna import UNKNOWN, decode
from regulonscope.core.seeds import generator
from regulonscope.core.storage import load
from regulonscope.methods.phyloclus.alignment import Alignment, Gene, replace_sites
from regulonscope.methods.phyloclus.footprinting import Finder
from regulonscope.promoters.promoters import Promoters

SETTINGS = PhyloclusSettings(widths=list(range(8, 31, 2)), repeats=1, top=5, weighted=False)
# The larger work is of the clade on which the sampler was not profiled.
WORKS = (("bsubtilis", "B. subtilis", 12), ("ecoli", "E. coli", 72))  # and how many promoters
BACKGROUND_REGIONS = 300

_SITE = re.compile(r">(\d+)\tlen \d+\tsite #\d+\t([fr]) (\d+)")


def compare(bench: Bench) -> Iterator[Row]:
    for clade, species, size in WORKS:
        file = bench.prepared(clade) / "work" / "promoters.npz"
        promoters, finder = _unmasked(file)
        work = f"{size} {species} promoters, {len(promoters.genome_names)} genomes"
        chosen = _choose(promoters, size)
        turn = measure(_ours, file, chosen)
        yield Row(work, OURS, turn, _quality(turn.answer))
        if not on_path("BioProspector"):
            yield Row(work, "BioProspector", None)
            continue
        with TemporaryDirectory() as scratch:
            turn = measure(_bioprospector, file, chosen, Path(scratch))
        genes = zip(map(finder.gene_of, chosen), turn.answer, strict=True)
        scores = [_best(finder, gene, _alignments(printed, gene)) for gene, printed in genes]
        yield Row(work, "BioProspector", turn, _quality(scores))


def _unmasked(file: Path) -> tuple[Promoters, Finder]:
    promoters = load(Promoters, file)
    promoters = replace(promoters, masked=np.zeros_like(promoters.masked))
    return promoters, Finder(promoters, SETTINGS, two_blocks=False)


def _choose(promoters: Promoters, count: int) -> Ints:
    """At random among those with an ortholog and no unknown base, which BioProspector drops."""
    sequences = promoters.sequences
    has_unknown = np.bincount(sequences.owners, sequences.letters == UNKNOWN) > 0
    clean = ~(has_unknown[promoters.members] & promoters.present).any(axis=1)
    eligible = np.flatnonzero(clean & (promoters.present.sum(axis=1) > 1))
    return generator(1, "speed").choice(eligible, count, replace=False)


def _ours(file: Path, chosen: Ints) -> Callable[[], list[float]]:
    finder, rng = _unmasked(file)[1], generator(1, "sampling")

    def search(some: Ints) -> list[float]:
        genes = map(finder.gene_of, some)
        return [_best(finder, gene, finder.candidates(gene, rng)) for gene in genes]

    search(chosen[:1])
    return lambda: search(chosen)


def _bioprospector(file: Path, chosen: Ints, scratch: Path) -> Callable[[], list[list[str]]]:
    """The call gives what it wrote, as [gene][width]."""
    promoters, background, result = _unmasked(file)[0], scratch / "background.fa", scratch / "out"
    _write_fasta(background, promoters, np.arange(BACKGROUND_REGIONS))
    for each in chosen:
        regions = promoters.members[each, promoters.present[each]]
        _write_fasta(scratch / f"{each}.fa", promoters, regions)

    def search(promoter: int, width: int) -> str:
        files = ["-i", scratch / f"{promoter}.fa", "-b", background, "-o", result]
        program(["BioProspector", *files, "-W", str(width), "-r", str(SETTINGS.top)])
        return result.read_text()

    return lambda: [[search(each, width) for width in SETTINGS.widths] for each in chosen]


def _write_fasta(path: Path, promoters: Promoters, regions: Ints) -> None:
    texts = (decode(promoters.sequences[region]) for region in regions)
    path.write_text("".join(f">{number}\n{text}\n" for number, text in enumerate(texts)))


def _alignments(by_width: list[str], gene: Gene) -> Iterator[Alignment]:
    """A reverse site is given by its last base. Of sites that overlap, the later one stays."""
    for width, text in zip(SETTINGS.widths, by_width, strict=True):
        for motif in text.split("Motif #")[1:]:
            alignment = Alignment(np.empty((0, 3), np.int64), 0, width)
            for sequence, strand, base in _SITE.findall(motif):
                forward = strand == "f"
                first = gene.text.offsets[int(sequence)] + int(base) - (1 if forward else width)
                site = np.array([[first, 1 if forward else -1, 0]])
                alignment = replace_sites(alignment, first, first + width, site)
            if len(alignment.sites):
                yield alignment


def _best(finder: Finder, gene: Gene, candidates: Iterable[Alignment]) -> float:
    scored = finder.best_of(gene, candidates)
    return max(scored[0], 0.0) if scored else 0.0


def _quality(scores: list[float]) -> str:
    return f"a gene's best motif scores {np.mean(scores):.1f} nats"
