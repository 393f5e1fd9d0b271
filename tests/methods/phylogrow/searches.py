"""The steps of the workflow, in one process."""

from dataclasses import dataclass

import numpy as np

from regulonscope.config.phylogrow import PhylogrowSettings
from regulonscope.methods.phylogrow.decoys import make_decoys
from regulonscope.methods.phylogrow.discovery import discover
from regulonscope.methods.phylogrow.settling import Chance
from regulonscope.methods.phylogrow.side import Side
from regulonscope.methods.phylogrow.sprouting import sprout_batch
from regulonscope.methods.phylogrow.survey import Survey, against_chance, of_sprouts
from regulonscope.methods.phylogrow.windows import Footprinting, footprint_batch
from regulonscope.promoters.selection import select_genome
from regulonscope.regulons.describing import describe
from regulonscope.regulons.letters import contig_starts, in_reference

DEFAULTS = PhylogrowSettings()


@dataclass(frozen=True)
class Answers:
    survey: Survey
    real: Side
    decoy: Side | None = None

    def discovery(self, selection):
        return next(discover([selection], self.survey, self.real, self.decoy, DEFAULTS.max_q_value))


def side_of(promoters, batches=1):
    parts = [footprint_batch(promoters, batch, batches) for batch in range(batches)]
    return Side(promoters, Footprinting.join(parts))


def grow(side, seeds, batches=1):
    parts = [sprout_batch(side, seeds, batch, batches) for batch in range(batches)]
    return of_sprouts(side.promoters, parts)


def answers_for(promoters, seeds=DEFAULTS.seeds):
    real, decoy = side_of(promoters), side_of(make_decoys(promoters, seed=1))
    chance = Chance.of(grow(decoy, seeds).regulons)
    survey = against_chance(promoters, grow(real, seeds), chance, DEFAULTS.max_q_value)
    return Answers(survey, real, decoy)


def described(answers, selection=None):
    """The ranked motifs of a gene list, or of the whole genome."""
    promoters = answers.real.promoters
    selection = selection or select_genome(promoters)
    return describe(answers.discovery(selection), selection, promoters, known=[]).motifs


def agreement(motif, regulon, world):
    """The share of a motif's sites that lie mostly on the regulon's, and the converse."""
    found, true = motif.found, regulon.sites.take(regulon.sites.genome == 0)
    sites = in_reference(found.sites)
    start = contig_starts(sites, found.motif, world.promoters)[:, None]
    end = start + found.motif.width + sites.gap[:, None]
    overlap = np.minimum(end, true.end) - np.maximum(start, true.start)
    hits = 2 * overlap >= np.minimum(end - start, true.end - true.start)
    return hits.any(axis=1).mean(), hits.any(axis=0).mean()
