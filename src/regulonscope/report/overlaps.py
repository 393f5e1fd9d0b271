"""Telling when two findings lie on the same DNA, and so may be one regulator's."""

from itertools import takewhile

import numpy as np

from regulonscope.core.arrays import Bools, Ints
from regulonscope.promoters.promoters import REFERENCE
from regulonscope.regulons.followed import Followed
from regulonscope.report.search import Search

_LEAST_SHARED = 1 / 3  # of a site's bases: a motif shifted by one of its two boxes shares more
_MOST = 0.5  # of a motif's promoters


def overlapped_by(search: Search, motif: Followed) -> list[str]:
    """The better findings whose sites cover this one's in most of the searched promoters."""
    targets = motif.screen.targets
    best = _spans(motif, targets.site[np.isin(targets.promoter, search.result.selection.promoters)])
    return [
        other.described.id
        for other in takewhile(lambda other: other is not motif, search.findings)
        if _covered(best, _spans(other, other.screen.sites.genome == REFERENCE)).sum()
        > _MOST * best.shape[1]
    ]


def _spans(motif: Followed, rows: Ints | Bools) -> Ints:
    """Rows of the promoters, starts and ends of these sites."""
    sites = motif.screen.sites.take(rows)
    end = sites.offset + motif.described.found.motif.width + sites.gap
    return np.stack((sites.promoter, sites.offset, end))


def _covered(ours: Ints, theirs: Ints) -> Bools:
    (promoter, start, end), (other_promoter, other_start, other_end) = ours[..., None], theirs
    shared = np.minimum(end, other_end) - np.maximum(start, other_start)
    covering = (promoter == other_promoter) & (shared > _LEAST_SHARED * (end - start))
    return np.asarray(covering.any(axis=1))
