"""From the pairs that were found to the model: M1, a common pair, and M2, some couples."""

from collections.abc import Sequence

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Bools
from regulonscope.methods.pairs.borders import ROUNDING
from regulonscope.methods.pairs.pairing import Rule
from regulonscope.methods.pairs.search import Candidate, Findings, Training

ALIKE = 0.75  # of the positives, those that two couples must put in the same subsets


def assemble(findings: Findings, training: Training, settings: PairsSettings) -> list[Candidate]:
    """M1 and then the couples of M2. Either may be missing.

    Couples are added while false positives fall and every seed stays. Without seeds, the first must
    keep the share C1 of the positives, and the later ones must lose none. The first names the
    subsets, and the rest must split the positives like it.
    """
    model = list(findings.common.values())[:1]
    least_anchors = 1 if training.seeds.any() else settings.min_positives
    couples, genes = list(findings.couples.values()), len(training.seeds)
    for number in range(settings.max_couples):
        matching = matches(model, genes) if model else np.ones(genes, np.bool_)
        used = {pair.type: pair for each in model for pair in each.rule.pairs}
        useful = [
            (training.merit(kept), couple)
            for couple in couples
            if all(used.get(pair.type, pair) == pair for pair in couple.rule.pairs)
            and _helps(kept := matching & couple.holds, matching, training, first=number == 0)
            and kept[training.anchors].mean() >= least_anchors - ROUNDING
        ]
        if not useful:
            break
        model.append(max(useful, key=lambda each: each[0])[1])
        if number == 0:
            couples = _splitting_like(model[-1], couples, training.positives)
            least_anchors = matches(model, genes)[training.anchors].mean()
    return model


def matches(model: Sequence[Candidate], genes: int) -> Bools:
    """The genes that hold every rule. With no model, none does."""
    if not model:
        return np.zeros(genes, np.bool_)
    return np.asarray(np.all([candidate.holds for candidate in model], axis=0))


def _helps(kept: Bools, matching: Bools, training: Training, first: bool) -> bool:
    """Where M1 has no false positives to lose, one couple that costs nothing gives the subsets."""
    (pt, pc), (pt_before, pc_before) = training.shares(kept), training.shares(matching)
    return pc < pc_before or (first and pc_before == 0 and pt == pt_before)


def _splitting_like(
    leader: Candidate, couples: list[Candidate], positives: Bools
) -> list[Candidate]:
    """Each turned so that its first pair is in the leader's first subset."""
    alike = []
    for couple in couples:
        turned = Candidate(Rule(couple.rule.pairs[::-1], either=True), couple.by_pair[::-1])
        for each in (couple, turned):
            if np.equal(each.by_pair, leader.by_pair)[:, positives].all(axis=0).mean() >= ALIKE:
                alike.append(each)
                break
    return alike
