"""From seeds to motifs: each grows alone at first, and then they compete and merge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from regulonscope.core.arrays import Ints
from regulonscope.methods.phylogrow.competition import Claims, compete, enter
from regulonscope.methods.phylogrow.fitting import Fit, fit, is_alive
from regulonscope.methods.phylogrow.merging import distinct, representatives
from regulonscope.methods.phylogrow.model import Model
from regulonscope.methods.phylogrow.panel import Panel, Scope
from regulonscope.methods.phylogrow.refitting import Refit, refit

LEAST_SITES = 2
SHARED_BY_SPROUTS, SHARED_BY_MOTIFS = 0.7, 0.5  # more of its sites on a better one's, and it goes
MERGING_ROUNDS = (Refit.WIDTH, Refit.SYMMETRY, Refit.SYMMETRY)
SETTLING_ROUNDS = (Refit.SYMMETRY, Refit.WIDTH)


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


def mature(
    sprouts: Sequence[Sprout], panel: Panel, scope: Scope, rivals: Claims, most: int
) -> list[Fit]:
    """The distinct motifs, best first."""
    ranked = sorted(sprouts, key=lambda each: (-each.score, each.number))
    ranked = [each for each in ranked if len(each.middles) >= LEAST_SITES]
    chosen = distinct([each.middles for each in ranked], SHARED_BY_SPROUTS)[:most]
    claims = rivals.copy()
    fits = enter([ranked[number].model for number in chosen], panel, scope, claims)
    for what in MERGING_ROUNDS:
        fits = compete(fits, panel, scope, claims, what)
        fits = _only(fits, representatives(fits, panel), claims)
    for what in SETTLING_ROUNDS:
        fits = compete(fits, panel, scope, claims, what)
    fits.sort(key=lambda each: -each.score)
    fits = _only(
        fits, [n for n, each in enumerate(fits) if each.locus_count >= LEAST_SITES], claims
    )
    return _only(fits, distinct([each.middles(panel) for each in fits], SHARED_BY_MOTIFS), claims)


def _only(fits: Sequence[Fit], kept: Sequence[int], claims: Claims) -> list[Fit]:
    for number in sorted(set(range(len(fits))) - set(kept)):
        claims.withdraw(fits[number])
    return [fits[number] for number in kept]
