"""The whole genome's motifs, however they were started. No gene list bears on them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from regulonscope.core.arrays import Floats
from regulonscope.methods.phylogrow.given import grow_given
from regulonscope.methods.phylogrow.grown import Grown, grown_of
from regulonscope.methods.phylogrow.local import grow_operators, in_genomes_with
from regulonscope.methods.phylogrow.model import Model
from regulonscope.methods.phylogrow.panel import panel_of
from regulonscope.methods.phylogrow.regulons import Settled, among_findings, judge, settle
from regulonscope.promoters.power import panel_notes
from regulonscope.promoters.promoters import Promoters


@dataclass(frozen=True)
class Survey:
    regulons: tuple[Settled, ...]
    notes: tuple[str, ...]
    given: tuple[str, ...] = ()  # the names of the user's matrices
    recurrence: Floats = field(default_factory=lambda: np.empty(0))


def of_new_motifs(
    real: Promoters, decoy: Promoters, grown: Grown, decoys_grown: Grown, max_q_value: float
) -> Survey:
    decoys, panel = settle(decoys_grown, decoy, panel_of(decoy)), panel_of(real)
    regulons = tuple(among_findings(judge(settle(grown, real, panel), decoys, max_q_value), panel))
    return Survey(regulons, tuple(panel_notes(real)), recurrence=grown.recurrence)


def of_matrices(
    real: Promoters, decoy: Promoters, starts: Sequence[Model], max_q_value: float
) -> Survey:
    def regulons_in(promoters: Promoters) -> list[Settled]:
        panel = panel_of(promoters)
        return settle(grown_of(grow_given(starts, panel)), promoters, panel)

    regulons = tuple(judge(regulons_in(real), regulons_in(decoy), max_q_value))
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
