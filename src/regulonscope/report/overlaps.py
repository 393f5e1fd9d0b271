"""Telling when two findings lie on the same DNA, and so may be one regulator's."""

import numpy as np

from regulonscope.core.arrays import Bools, Ints
from regulonscope.promoters.promoters import REFERENCE
from regulonscope.regulons.results import Described, Screen
from regulonscope.report.search import Search

_LEAST_SHARED = 1 / 3  # of a site's bases: a motif shifted by one of its two boxes shares more
_MOST = 0.5  # of a motif's promoters


def overlapped_by(search: Search, motif: Described, screen: Screen) -> list[str]:
    """The better findings whose sites cover this one's in most of the searched promoters."""
    targets = screen.targets
    best = targets.site[np.isin(targets.promoter, search.result.selection.promoters)]
    ids = []
    for other, other_screen in search.findings:
        if other.id == motif.id:
            break
        covered = _covered(_spans(motif, screen, best), _spans(other, other_screen))
        if covered.sum() > _MOST * len(covered):
            ids.append(other.id)
    return ids


def _spans(motif: Described, screen: Screen, rows: Ints | None = None) -> Ints:
    """Rows of promoters, starts and ends: of these sites, or of all the reference's."""
    sites = screen.sites.take(screen.sites.genome == REFERENCE if rows is None else rows)
    end = sites.offset + motif.found.motif.width + sites.gap
    return np.stack((sites.promoter, sites.offset, end))


def _covered(ours: Ints, theirs: Ints) -> Bools:
    (promoter, start, end), (other_promoter, other_start, other_end) = ours[..., None], theirs
    shared = np.minimum(end, other_end) - np.maximum(start, other_start)
    covering = (promoter == other_promoter) & (shared > _LEAST_SHARED * (end - start))
    return np.asarray(covering.any(axis=1))
