"""The first rounds of growth, in which each seed is alone."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from regulonscope.core.arrays import Ints
from regulonscope.methods.phylogrow.competition import Claims
from regulonscope.methods.phylogrow.fitting import fit, is_alive
from regulonscope.methods.phylogrow.model import Model
from regulonscope.methods.phylogrow.panel import Panel, Scope, scope_of
from regulonscope.methods.phylogrow.refitting import Refit, refit
from regulonscope.methods.phylogrow.seeds import choose_windows, seed_models
from regulonscope.methods.phylogrow.side import Side

SEEDS_PER_LOCUS, ROUNDS_ALONE = 4, 2  # in the whole genome; the seeds are of each shape


@dataclass(frozen=True)
class Sprout:
    """A seed that has lived through its first rounds."""

    number: int  # of the seed
    model: Model
    score: float
    middles: Ints  # the places of its sites


@dataclass(frozen=True)
class Sprouts:
    items: tuple[Sprout, ...]


def sprout_batch(side: Side, seeds: int, batch: int, batches: int) -> Sprouts:
    """One job's share of the whole genome's seeds."""
    panel, footprinting = side.panel, side.footprinting
    windows = choose_windows(footprinting.windows, panel, seeds, SEEDS_PER_LOCUS)
    numbers = np.arange(batch, len(windows), batches)
    models = seed_models(windows.take(numbers), footprinting.profile, panel)
    numbered = zip(numbers.tolist(), models, strict=True)
    return Sprouts(tuple(sprout(numbered, panel, scope_of(panel), Claims(panel), ROUNDS_ALONE)))


def sprout(
    seeds: Iterable[tuple[int, Model]], panel: Panel, scope: Scope, claims: Claims, rounds: int
) -> list[Sprout]:
    """Seeds do not affect each other here, so they can be shared out over any number of jobs."""
    sprouts = []
    for number, model in seeds:
        for _ in range(rounds):
            fitted = fit(model, panel, scope, claims.odds)
            if not is_alive(fitted):
                break
            model = refit(fitted, panel, Refit.COUNTS)
        else:
            sprouts.append(Sprout(number, model, fitted.score, fitted.middles(panel)))
    return sprouts
