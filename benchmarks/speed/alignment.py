"""Aligning blocks all against all with p-values, beside memelite's Tomtom on one thread.

Both get the same frequency matrices of real E. coli blocks. Tomtom's p-value is not symmetric, so
it takes each pair both ways, and ours once. Its answer is its best pairs, as many as ours has.
"""

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarks.known_sites import KnownSites, matches
from benchmarks.runs import Bench
from benchmarks.speed.blocksampler import SEED, promoters_with
from benchmarks.speed.measuring import OURS, Row, measure
from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.core.storage import load
from regulonscope.methods.blocksampler.alignment import Alignments, align_blocks, scoring_of
from regulonscope.methods.blocksampler.blocks import Blocks
from regulonscope.methods.blocksampler.sampling import find_blocks
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.promoters.selection import select_genome

SETTINGS = BlockSamplerSettings()
LIST_SIZE = 100  # promoters
NEAREST = 50  # that Tomtom keeps for a block; keeping all takes gigabytes and no less time
WARM_UP = 30  # blocks


def compare(bench: Bench) -> Iterator[Row]:
    file = bench.prepared("ecoli") / "work" / "promoters.npz"
    promoters, sites = load(Promoters, file), KnownSites.read(bench.shared, "ecoli")
    genome = find_blocks(promoters, np.arange(len(promoters)), SETTINGS, SEED)
    listed = genome.take(genome.rows_of(promoters_with(sites, promoters, LIST_SIZE)))
    for name, blocks in ((f"{LIST_SIZE} promoters", listed), ("a genome", genome)):
        work, bound = f"{len(blocks):,} blocks of {name}", _bound(blocks, promoters, sites)
        ours = measure(_ours, file, blocks)
        yield Row(work, OURS, ours, _quality(ours.answer.first, ours.answer.second, bound))
        if not find_spec("memelite"):
            yield Row(work, "Tomtom", None)
            continue
        turn = measure(_tomtom, file, blocks)
        best = _best_pairs(*turn.answer, promoters.locus[blocks.promoter])[: len(ours.answer)]
        yield Row(work, "Tomtom", turn, _quality(*best.T, bound))


def _ours(file: Path, blocks: Blocks) -> Callable[[], Alignments]:
    promoters = load(Promoters, file)
    everything = [select_genome(promoters)]
    align_blocks(blocks.take(np.arange(WARM_UP)), promoters, everything, SETTINGS)
    return lambda: align_blocks(blocks, promoters, everything, SETTINGS)


def _tomtom(file: Path, blocks: Blocks) -> Callable[[], Floats]:
    """The call gives the p-values of each block's nearest, and their numbers."""
    from memelite import tomtom

    scoring, offsets = scoring_of(blocks, load(Promoters, file), SETTINGS)
    matrices = [each.T for each in np.split(scoring.columns[:, :4].astype(float), offsets[1:-1])]
    tomtom(matrices[:WARM_UP], matrices[:WARM_UP], n_nearest=NEAREST, n_jobs=1)
    return lambda: tomtom(matrices, matrices, n_nearest=NEAREST, n_jobs=1)[[0, -1]]


def _best_pairs(p_values: Floats, nearest: Floats, locus: Ints) -> Ints:
    """[pair, 2]: of different loci, each once, best first."""
    order = np.argsort(p_values, axis=None, kind="stable")
    pairs = np.sort(np.column_stack((order // NEAREST, nearest.ravel()[order].astype(int))))
    pairs = pairs[locus[pairs[:, 0]] != locus[pairs[:, 1]]]
    return pairs[np.sort(np.unique(pairs, axis=0, return_index=True)[1])]


def _bound(blocks: Blocks, promoters: Promoters, sites: KnownSites) -> Bools:
    """[block, factor]: whether it matches one of the factor's known sites."""
    start = promoters.regions.positions(blocks.promoter, blocks.starts[:, REFERENCE], blocks.width)
    of_factors = (sites.take(sites.factor == factor) for factor in np.unique(sites.factor))
    return np.column_stack(
        [matches(start, start + blocks.width, own.start, own.end).any(axis=1) for own in of_factors]
    )


def _quality(first: Ints, second: Ints, bound: Bools) -> str:
    alike = (bound[first] & bound[second]).any(axis=1).sum()
    return f"{alike:,} of {len(first):,} pairs join known sites of one factor"
