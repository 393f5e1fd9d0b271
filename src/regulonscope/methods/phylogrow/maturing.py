"""From sprouts to motifs: they compete for sites, and those that are alike merge."""

from collections.abc import Sequence

from regulonscope.methods.phylogrow.competition import Claims, compete, enter
from regulonscope.methods.phylogrow.fitting import Fit
from regulonscope.methods.phylogrow.merging import distinct, representatives
from regulonscope.methods.phylogrow.panel import Panel, Scope
from regulonscope.methods.phylogrow.refitting import Refit
from regulonscope.methods.phylogrow.sprouting import Sprout

LEAST_SITES = 2
SHARED_BY_SPROUTS, SHARED_BY_MOTIFS = 0.7, 0.5  # more of its sites on a better one's, and it goes
MERGING_ROUNDS = (Refit.WIDTH, Refit.SYMMETRY, Refit.SYMMETRY)
SETTLING_ROUNDS = (Refit.SYMMETRY, Refit.WIDTH)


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
