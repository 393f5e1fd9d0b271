"""The whole genome's motifs, however they were started. No gene list bears on them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.methods.phylogrow.competition import Claims
from regulonscope.methods.phylogrow.footprints import recurrence_of
from regulonscope.methods.phylogrow.given import grow_given
from regulonscope.methods.phylogrow.local import grow_operators, in_genomes_with
from regulonscope.methods.phylogrow.maturing import mature
from regulonscope.methods.phylogrow.model import Model
from regulonscope.methods.phylogrow.panel import panel_of, scope_of
from regulonscope.methods.phylogrow.settling import Chance, Settled, among_findings, judge, settle
from regulonscope.methods.phylogrow.sprouting import Sprouts
from regulonscope.promoters.power import panel_notes
from regulonscope.promoters.promoters import Promoters

MOST_COMPETING = 1500


@dataclass(frozen=True)
class Survey:
    regulons: tuple[Settled, ...]
    notes: tuple[str, ...] = ()
    given: tuple[str, ...] = ()  # the names of the user's matrices
    recurrence: Floats = field(default_factory=lambda: np.empty(0))  # see footprints.py


def of_sprouts(promoters: Promoters, batches: Sequence[Sprouts]) -> Survey:
    """Of the real promoters or of their decoys. No motif is significant yet."""
    panel, sprouts = panel_of(promoters), [each for batch in batches for each in batch.items]
    fits = mature(sprouts, panel, scope_of(panel), Claims(panel), MOST_COMPETING)
    regulons = settle([(each, each.merit) for each in fits], promoters, panel)
    return Survey(tuple(regulons), recurrence=recurrence_of(sprouts, panel))


def against_chance(
    promoters: Promoters, real: Survey, chance: Chance, max_q_value: float
) -> Survey:
    judged = among_findings(judge(real.regulons, chance, max_q_value), panel_of(promoters))
    return replace(real, regulons=tuple(judged), notes=tuple(panel_notes(promoters)))


def of_matrices(
    real: Promoters, decoy: Promoters, starts: Sequence[Model], max_q_value: float
) -> Survey:
    def regulons_in(promoters: Promoters) -> list[Settled]:
        panel = panel_of(promoters)
        return settle([(each, each.merit) for each in grow_given(starts, panel)], promoters, panel)

    regulons = tuple(judge(regulons_in(real), Chance.of(regulons_in(decoy)), max_q_value))
    return Survey(regulons, tuple(panel_notes(real)), tuple(start.given for start in starts))


def of_regulator(real: Promoters, gene: int, name: str) -> Survey:
    """Nearness is weak evidence, so only enrichment in a gene list makes an operator a finding."""
    promoters = in_genomes_with(gene, real)
    panel = panel_of(promoters)
    regulons = settle(grow_operators(gene, f"near {name}", promoters, panel), promoters, panel)
    note = (
        f"These motifs are guesses at the operator of {name}, the likeliest first, from the"
        f" promoters around its gene in the {promoters.has_ortholog[gene].sum()} genomes that"
        " have it. Any of them may be another regulator's."
    )
    return Survey(tuple(regulons), (note,))
