"""The paper's permutation test."""

from regulonscope.core.seeds import generator
from regulonscope.methods.pairs.assembly import matches
from regulonscope.methods.pairs.trial import Fit, Trial
from regulonscope.methods.pairs.verdicts import Permutations

_MOST_BATCHES = 10  # of `permutations` shuffles, for a close call


def permute(trial: Trial, fit: Fit) -> Permutations:
    """It is left out where the factors themselves were chosen by the labels."""
    test, batch = Permutations(), trial.settings.permutations
    if not fit.model or trial.shortlists:
        return test
    random, genes = generator(trial.seed, "permutations"), len(trial.library)
    merit = trial.training.merit(matches(fit.model, genes))
    while test.count < _MOST_BATCHES * batch and (test.count % batch or not test.settled):
        order = random.permutation(trial.size)
        training = trial.labelled(trial.positive[order], trial.is_seed[order])
        rebuilt = trial.fit(training, fit.factors)
        test = Permutations(
            test.count + 1,
            test.with_common_pair + bool(rebuilt.robust.common),
            test.with_couple + bool(rebuilt.robust.couples),
            test.as_good + (training.merit(matches(rebuilt.model, genes)) >= merit),
        )
    return test
