"""Motifs compete for sites, so that a large regulon does not swallow a similar, smaller one.

Each motif claims the letters of its candidates with their odds. A candidate's odds are divided by
one plus the others' claims, column by column as far as the columns carry information.
"""

from collections.abc import Sequence

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.core.kernels import kernel
from regulonscope.core.threads import in_threads
from regulonscope.methods.phylogrow.candidates import Candidates, column_offset
from regulonscope.methods.phylogrow.fitting import Draft, Fit, draft, finish, is_alive
from regulonscope.methods.phylogrow.model import Model, information_shares
from regulonscope.methods.phylogrow.panel import Panel, Scope
from regulonscope.methods.phylogrow.refitting import Refit, refit
from regulonscope.promoters.promoters import REFERENCE

LEAST_LOG_ODDS = -2.0
MOST_LOG_ODDS = 25.0  # beyond it, taking a claim back would leave rounding errors that matter
INFORMATIVE = 0.3  # of the best column's information; a claim spans the columns with as much


class Claims:
    """The summed odds of all motifs at each place of the reference."""

    def __init__(self, panel: Panel, fits: Sequence[Fit] = ()) -> None:
        self._panel = panel
        self.odds = np.zeros(panel.places)
        for fitted in fits:
            self.add(fitted)

    def copy(self) -> "Claims":
        copied = Claims(self._panel)
        copied.odds += self.odds
        return copied

    def add(self, fitted: Fit, times: float = 1.0) -> None:
        found, model = fitted.candidates, fitted.model
        log_odds = found.evidence + found.rivalry + fitted.log_prior
        log_odds[fitted.posterior.probability == 0] = -np.inf
        shares = information_shares(model.counts.sum(axis=0), self._panel.background)
        _claim(self._panel, found, log_odds, model.split, shares, times, self.odds)

    def withdraw(self, fitted: Fit) -> None:
        self.add(fitted, -1.0)


def enter(models: Sequence[Model], panel: Panel, scope: Scope, claims: Claims) -> list[Fit]:
    """Fit each model against the claims of those before it. The survivors' claims are added."""
    drafts = in_threads(lambda model: draft(model, panel, scope), models)
    return [fitted for each in drafts if (fitted := admit(each, panel, scope, claims))]


def admit(drafted: Draft, panel: Panel, scope: Scope, claims: Claims) -> Fit | None:
    """None if it dies out under the others' claims; else its own are added."""
    fitted = finish(drafted, panel, scope, claims.odds)
    if not is_alive(fitted):
        return None
    claims.add(fitted)
    return fitted


def compete(
    fits: Sequence[Fit], panel: Panel, scope: Scope, claims: Claims, what: Refit
) -> list[Fit]:
    """Refit each motif in turn, the best first, against the claims of all others."""
    ranked, survivors = sorted(fits, key=lambda each: -each.score), []
    drafts = in_threads(lambda old: draft(refit(old, panel, what), panel, scope), ranked)
    for old, drafted in zip(ranked, drafts, strict=True):
        claims.withdraw(old)
        if fitted := admit(drafted, panel, scope, claims):
            survivors.append(fitted)
    return survivors


@kernel
def _claim(
    panel: Panel,
    found: Candidates,
    log_odds: Floats,
    split: int,
    shares: Floats,
    times: float,
    odds: Floats,
) -> None:
    informative = np.flatnonzero(shares > INFORMATIVE * shares.max())
    for site in np.flatnonzero(log_odds > LEAST_LOG_ODDS):
        amount = times * np.exp(min(log_odds[site], MOST_LOG_ODDS))
        start = panel.reference.offsets[found.promoter[site]] + found.offset[site, REFERENCE]
        strand, gap = found.strand[site, REFERENCE], found.gap[site, REFERENCE]
        for column in range(informative[0], informative[-1] + 1):
            odds[panel.place[start + column_offset(column, split, len(shares), strand, gap)]] += (
                amount
            )
