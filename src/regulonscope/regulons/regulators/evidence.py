"""What the genomes show of a regulator and a motif. Arrays are [regulator, genome]."""

import numpy as np

from regulonscope.core.arrays import NONE, Bools, Floats, Ints
from regulonscope.promoters.promoters import Promoters
from regulonscope.regulons.atlas import Atlas
from regulonscope.regulons.results import Screen, Tier

REACH = 5  # genes between a regulator and a target
_LEAST_UNEXPLAINED = 0.05  # of the variance, so that no fit is taken as perfect


def genes_away(regulators: Ints, served: Bools, atlas: Atlas) -> Ints:
    """From each ortholog to the nearest served gene on its contig; NONE beyond REACH."""
    members, contig = atlas.pangenome.members[regulators], atlas.pangenome.genes.contig
    targets = np.flatnonzero(served)
    if not len(targets):
        return np.full(members.shape, NONE)
    after = np.searchsorted(targets, members)
    nearest = targets.take([after - 1, after], mode="clip")
    together = atlas.genome_of[nearest] == atlas.genome_of[members]
    together &= (contig[nearest] == contig[members]) & (members != NONE)
    away = np.where(together, np.abs(nearest - members), REACH + 1).min(axis=0)
    return np.where(away <= REACH, away, NONE)


def retention(screen: Screen, promoters: Promoters) -> tuple[Floats, Ints]:
    """Per genome: the share of the conserved targets that hold a site, and how many were judged."""
    holds = np.zeros_like(promoters.present)
    holds[screen.sites.promoter, screen.sites.genome] = True
    targets = screen.targets.promoter[screen.targets.tier == Tier.CONSERVED]
    members = promoters.members[targets]
    whole = (members != NONE) & ~promoters.regions.cut_off[members]
    judged = (holds[targets] | whole).sum(axis=0)
    return holds[targets].sum(axis=0) / np.maximum(judged, 1), judged


def coincidence(present: Bools, retained: Floats, kinship: Floats, weights: Floats) -> Floats:
    """The log-likelihood ratio that the sites are kept where the regulator is: -n/2 ln(1 - r²).

    r is their weighted partial correlation given kinship, as distant genomes lose both anyway,
    and n is the genomes' total weight less the two fitted terms. A negative r counts as none.
    """
    root = np.sqrt(weights)[:, None]
    trend = root * np.column_stack((np.ones_like(kinship), kinship))
    values = root * np.column_stack((retained, present.T))
    residuals = values - trend @ np.linalg.lstsq(trend, values)[0]
    squares = (residuals**2).sum(axis=0) + 1e-9
    correlation = residuals[:, 0] @ residuals[:, 1:] / np.sqrt(squares[0] * squares[1:])
    unexplained = np.maximum(1 - np.maximum(correlation, 0) ** 2, _LEAST_UNEXPLAINED)
    ratios: Floats = -max(weights.sum() - 2, 0) / 2 * np.log(unexplained)
    return ratios
