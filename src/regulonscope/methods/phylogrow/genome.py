"""The search of the whole genome, in the parts that separate jobs run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regulonscope.methods.phylogrow.competition import Claims
from regulonscope.methods.phylogrow.footprints import recurrence_of
from regulonscope.methods.phylogrow.grown import Grown, grown_of
from regulonscope.methods.phylogrow.panel import panel_of, scope_of
from regulonscope.methods.phylogrow.search import Sprouts, mature, sprout
from regulonscope.methods.phylogrow.seeds import choose_windows, seed_models
from regulonscope.methods.phylogrow.side import Side
from regulonscope.methods.phylogrow.windows import Footprinting, footprint
from regulonscope.promoters.promoters import Promoters

SEEDS_PER_LOCUS = 4  # of each shape
ROUNDS_ALONE = 2
MOST_COMPETING = 1500


def footprint_batch(promoters: Promoters, batch: int, batches: int) -> Footprinting:
    return footprint(promoters, np.array_split(np.arange(len(promoters)), batches)[batch])


def sprout_batch(side: Side, seeds: int, batch: int, batches: int) -> Sprouts:
    panel, footprinting = side.panel, side.footprinting
    windows = choose_windows(footprinting.windows, panel, seeds, SEEDS_PER_LOCUS)
    numbers = np.arange(batch, len(windows), batches)
    models = seed_models(windows.take(numbers), footprinting.profile, panel)
    numbered = zip(numbers.tolist(), models, strict=True)
    return Sprouts(tuple(sprout(numbered, panel, scope_of(panel), Claims(panel), ROUNDS_ALONE)))


def merge_batches(promoters: Promoters, batches: Sequence[Sprouts]) -> Grown:
    panel, sprouts = panel_of(promoters), [each for batch in batches for each in batch.items]
    fits = mature(sprouts, panel, scope_of(panel), Claims(panel), MOST_COMPETING)
    return replace(grown_of(fits), recurrence=recurrence_of(sprouts, panel))
