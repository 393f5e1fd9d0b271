"""Sampling conserved blocks, beside the authors' BlockSampler.

It needs `BlockSampler` and `CreateBackgroundModel` (INCLUSive) on the PATH. All get the same
promoters and 100 runs, and their blocks are merged by the same rule.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.known_sites import KnownSites
from benchmarks.runs import Bench
from benchmarks.speed.measuring import OURS, Row, measure, on_path, program
from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.core.arrays import Ints, ranges
from regulonscope.core.dna import decode
from regulonscope.core.seeds import generator
from regulonscope.core.storage import load
from regulonscope.methods.blocksampler.blocks import Blocks
from regulonscope.methods.blocksampler.consensus import normalise
from regulonscope.methods.blocksampler.sampling import distinct, find_blocks
from regulonscope.promoters.background import ORDER
from regulonscope.promoters.promoters import REFERENCE, Promoters

PAPER = BlockSamplerSettings(seed_width=8, max_width=128, block_consensus=1.3, weighted=False)
# The larger work is of the clade on which the defaults were not chosen.
WORKS = (("ecoli", "E. coli", 12), ("bsubtilis", "B. subtilis", 96))  # and how many promoters
SEED = 1


def compare(bench: Bench) -> Iterator[Row]:
    for clade, species, size in WORKS:
        file = bench.prepared(clade) / "work" / "promoters.npz"
        promoters, sites = load(Promoters, file), KnownSites.read(bench.shared, clade)
        work = f"{size} {species} promoters, {len(promoters.genome_names)} genomes"
        wanted = promoters_with(sites, promoters, size)
        turns = {
            OURS: measure(_ours, file, wanted, BlockSamplerSettings()),
            f"{OURS}, the paper's settings": measure(_ours, file, wanted, PAPER),
            "BlockSampler": None,
        }
        if on_path("BlockSampler", "CreateBackgroundModel"):
            with TemporaryDirectory() as scratch:
                turns["BlockSampler"] = measure(_original, file, wanted, Path(scratch))
        bases = {tool: _bases(turn.answer, promoters) for tool, turn in turns.items() if turn}
        fewest = min(map(len, bases.values()))
        for tool, turn in turns.items():
            quality = _quality(sites, bases[tool], fewest) if turn else ""
            yield Row(work, tool, turn, quality)


def promoters_with(sites: KnownSites, promoters: Promoters, count: int) -> Ints:
    """At random among those with a known site and an ortholog."""
    regions = promoters.regions.take(np.arange(len(promoters)))
    holds = (regions.start[:, None] <= sites.start) & (sites.end <= regions.end[:, None])
    eligible = np.flatnonzero(holds.any(axis=1) & (promoters.present.sum(axis=1) > 1))
    return np.sort(generator(SEED, "benchmark").choice(eligible, count, replace=False))


def _ours(file: Path, wanted: Ints, settings: BlockSamplerSettings) -> Callable[[], Blocks]:
    promoters = load(Promoters, file)
    find_blocks(promoters, wanted[:1], settings, SEED)
    return lambda: find_blocks(promoters, wanted, settings, SEED)


def _original(file: Path, wanted: Ints, scratch: Path) -> Callable[[], Blocks]:
    """At the paper's settings. Its background models and input files are made beforehand."""
    promoters = load(Promoters, file)
    for genome in range(len(promoters.genome_names)):
        regions, fasta = np.flatnonzero(promoters.regions.genome == genome), scratch / "all.fasta"
        _write_fasta(fasta, promoters, zip(regions, regions, strict=True))
        model = scratch / f"{genome}.bg"
        program(["CreateBackgroundModel", "-f", fasta, "-b", model, "-o", str(ORDER)])
    options = f"-i s{REFERENCE} -s 0 -r {PAPER.runs} -p {PAPER.prior} -w {PAPER.seed_width}"
    options += f" -t {PAPER.block_consensus}"
    commands = {}
    for promoter in wanted:
        genomes = np.flatnonzero(promoters.present[promoter])
        fasta, models = scratch / f"{promoter}.fasta", scratch / f"{promoter}.models"
        named = zip(genomes, promoters.members[promoter, genomes], strict=True)
        _write_fasta(fasta, promoters, named)
        models.write_text("".join(f"s{genome}\t{scratch}/{genome}.bg\n" for genome in genomes))
        commands[promoter] = ["BlockSampler", "-f", fasta, "-b", models, *options.split()]
    return lambda: Blocks.concatenate(
        [distinct(_read_blocks(program(command), each)) for each, command in commands.items()]
    )


def _write_fasta(path: Path, promoters: Promoters, named: Iterable[tuple[int, int]]) -> None:
    texts = ((name, decode(promoters.visible[region]).rstrip("N")) for name, region in named)
    path.write_text("".join(f">s{name}\n{text}\n" for name, text in texts))


def _read_blocks(gff: str, promoter: int) -> Blocks:
    """The reference's part of each block whose consensus score is high enough."""
    pattern = rf"\tcs: ([\d.]+)[^#]*?^s{REFERENCE}\t\w+\t\w+\t(\d+)\t(\d+)"
    consensus, first, last = np.array(re.findall(pattern, gff, re.M), float).reshape(-1, 3).T
    start, width = first.astype(np.int64) - 1, (last - first).astype(np.int64) + 1
    score = normalise(consensus, width)
    blocks = Blocks(np.full(len(start), promoter), start[:, None], width, score)
    return blocks.take(consensus > PAPER.block_consensus)


def _bases(blocks: Blocks, promoters: Promoters) -> Ints:
    """The positions under the blocks, each once, those of the best blocks first."""
    best_first = blocks.footprints()
    starts = promoters.regions.positions(best_first.promoter, best_first.offset, best_first.width)
    bases = ranges(starts, best_first.width)
    return bases[np.sort(np.unique(bases, return_index=True)[1])]


def _quality(sites: KnownSites, bases: Ints, fewest: int) -> str:
    def half_covered(count: int) -> str:
        first, stop = np.searchsorted(np.sort(bases[:count]), (sites.start, sites.end))
        return f"{np.sum(2 * (stop - first) >= sites.end - sites.start)} in {count / 1000:.1f} kb"

    return f"known sites: {half_covered(len(bases))}, {half_covered(fewest)}"
