"""BlockSampler: the conserved blocks of each promoter."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.core.arrays import NONE, Bytes, Floats, Ints
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.seeds import generator
from regulonscope.methods.blocksampler.blocks import Blocks
from regulonscope.methods.blocksampler.consensus import normalise
from regulonscope.methods.blocksampler.gibbs import Orthologs, Rules, sample_blocks
from regulonscope.promoters.promoters import REFERENCE, Promoters
from regulonscope.regulons.site_counts import sequence_weights

MAX_OVERLAP = 0.75  # of the shorter block; the paper's rule for one block found twice


def find_blocks(
    promoters: Promoters, wanted: Ints, settings: BlockSamplerSettings, seed: int
) -> Blocks:
    """The distinct blocks of the wanted promoters, each promoter's best first."""
    weights = sequence_weights(promoters, settings.weighted)
    found = [_no_blocks(promoters)]
    for promoter in wanted:
        rng = generator(seed, "blocksampler", str(promoters.regions.gene_id[promoter]))
        found.append(distinct(_sample(promoters, promoter, weights[promoter], settings, rng)))
    return Blocks.concatenate(found)


def join_batches(batches: Sequence[Blocks]) -> Blocks:
    """All blocks in the order of their promoters, however they were batched."""
    blocks = Blocks.concatenate(batches)
    return blocks.take(np.argsort(blocks.promoter, kind="stable"))


def distinct(blocks: Blocks) -> Blocks:
    """One promoter's blocks, best first, less those that lie mostly on a better one."""
    start = blocks.starts[:, REFERENCE]
    end = start + blocks.width
    overlap = np.minimum.outer(end, end) - np.maximum.outer(start, start)
    same = overlap > MAX_OVERLAP * np.minimum.outer(blocks.width, blocks.width)
    kept, taken = [], np.zeros(len(blocks), bool)
    for block in np.argsort(-blocks.score, kind="stable").tolist():
        if not taken[block]:
            kept.append(block)
            taken |= same[block]
    return blocks.take(np.array(kept, np.int64))


def _sample(
    promoters: Promoters,
    promoter: int,
    weights: Floats,
    settings: BlockSamplerSettings,
    rng: np.random.Generator,
) -> Blocks:
    genomes = np.flatnonzero(weights > 0)
    seeds = _seeds(promoters.visible[promoter], settings, rng)
    if len(genomes) < 2 or len(seeds) == 0:
        return _no_blocks(promoters)
    orthologs = _orthologs(promoters, promoters.members[promoter, genomes], weights[genomes])
    rules = Rules(settings.prior, settings.block_consensus, settings.seed_width, settings.max_width)
    sites, widths, consensus = sample_blocks(orthologs, seeds, rules, rng)
    starts = np.full((len(seeds), len(weights)), NONE)
    starts[:, genomes] = sites
    blocks = Blocks(np.full(len(seeds), promoter), starts, widths, normalise(consensus, widths))
    return blocks.take(((sites != NONE).sum(axis=1) > 1) & (consensus > settings.block_consensus))


def _seeds(reference: Bytes, settings: BlockSamplerSettings, rng: np.random.Generator) -> Ints:
    """A start per run, spread evenly over the reference's windows that hide no letter."""
    if len(reference) < settings.seed_width:
        return np.empty(0, np.int64)
    visible = sliding_window_view(reference != UNKNOWN, settings.seed_width).all(axis=1)
    starts = np.flatnonzero(visible)
    if len(starts) == 0:
        return starts
    shares = (np.arange(settings.runs) + rng.random()) / settings.runs
    return starts[(shares * len(starts)).astype(np.int64)]


def _orthologs(promoters: Promoters, regions: Ints, weights: Floats) -> Orthologs:
    offsets = promoters.visible.offsets
    lengths = offsets[regions + 1] - offsets[regions]
    letters = np.full((len(regions), lengths.max()), UNKNOWN, np.uint8)
    log_background = np.zeros(letters.shape)
    for row, region in enumerate(regions):
        letters[row, : lengths[row]] = promoters.visible[region]
        log_background[row, : lengths[row]] = promoters.log_background[
            offsets[region] : offsets[region + 1]
        ]
    is_base = letters[:, None, :] == np.arange(4)[:, None]
    odds = is_base * np.exp(-log_background)[:, None, :]
    pseudocounts = promoters.base_frequencies[REFERENCE] / np.sqrt(weights.sum())
    return Orthologs(letters, lengths, weights, odds, pseudocounts)


def _no_blocks(promoters: Promoters) -> Blocks:
    none = np.empty(0, np.int64)
    return Blocks(none, none.reshape(0, len(promoters.genome_names)), none, np.empty(0))
