from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import fisher_exact, norm

from regulonscope.config.pairs import PairsSettings
from regulonscope.methods.pairs.cohort import make_cohorts
from regulonscope.methods.pairs.rating import Rating
from regulonscope.methods.pairs.study import Study
from regulonscope.methods.pairs.trial import Trial
from regulonscope.methods.pairs.verdicts import HeldOutTest, Permutations
from tests.methods.pairs.worlds import FACTORS, gene_list, random_texts, source_of


@pytest.fixture(scope="module")
def trial():
    """20 positives and 60 negatives, in four folds."""
    source = source_of(random_texts(np.random.default_rng(1), [], genes=80))
    settings = PairsSettings(folds=4)
    (cohort,) = make_cohorts(source, [gene_list(range(20))], settings, 1)
    return Trial(Study(source.library, source.orthologs, FACTORS[:1], ()), cohort, settings, 1)


def test_each_split_has_its_own_folds_and_no_round_trains_on_its_fold(trial):
    first, second = trial.split(0), trial.split(1)
    assert np.mean(first.fold == second.fold) < 0.5
    assert np.bincount(second.fold[trial.positive]).tolist() == [5] * 4
    for fold, round_ in enumerate(second.rounds):
        trained_on = (round_.training.positives | round_.training.negatives)[:80]
        assert trained_on.tolist() == (second.fold != fold).tolist()


def test_a_gene_is_rated_by_the_round_that_left_it_out(trial):
    random = np.random.default_rng(1)
    rating = Rating(SimpleNamespace(trial=trial, calls=None), lambda round_: round_.calls)
    shares, p_values = [], []
    for number in range(3):
        fold, calls = (
            trial.split(number).fold,
            random.random((4, 160)) < np.repeat([0.6, 0.2], [20, 140]),
        )
        rating.add(SimpleNamespace(fold=fold, rounds=[SimpleNamespace(calls=x) for x in calls]))
        held, others = (x.sum() for x in np.split(calls[fold, np.arange(80)], [20]))
        shares.append([held / 20, others / 60])
        p_values.append(fisher_exact([[held, 20 - held], [others, 60 - others]], "greater").pvalue)
    rates = rating.rates()
    assert [rates.held_out_positives, rates.held_out_negatives] == pytest.approx(np.mean(shares, 0))
    assert rating.test().by_split == pytest.approx(p_values)
    assert rating.test().p_value == pytest.approx(2 * np.median(p_values))


def test_a_fold_that_finds_nothing_misses_its_positives_and_spares_no_negatives(trial):
    split, everything = trial.split(0), np.ones(160, bool)
    rating = Rating(split.whole, lambda x: None if x is split.rounds[0] else everything)
    rating.add(split)
    rates = rating.rates()
    assert (rates.held_out_positives, rates.held_out_negatives, rates.folds_found) == (0.75, 1, 3)


@pytest.mark.parametrize("correlation", [0, 0.5, 1])
def test_the_held_out_p_value_is_valid_however_alike_the_splits_are(correlation):
    shared, own = np.split(np.random.default_rng(1).normal(size=(1000, 11)), [1], axis=1)
    by_split = norm.sf(correlation**0.5 * shared + (1 - correlation) ** 0.5 * own)
    assert np.mean([HeldOutTest(each).p_value <= 0.05 for each in by_split]) <= 0.05


@pytest.mark.parametrize(
    ("low", "high", "settled", "passed"),
    [
        (9, 0, True, True),
        (8, 0, False, False),
        (115, 85, False, False),
        (125, 75, True, True),
        (75, 125, True, False),
    ],
)
def test_a_model_needs_a_clear_majority_of_the_splits(low, high, settled, passed):
    test = HeldOutTest(np.repeat([0.02, 0.03], [low, high]))
    assert (test.settled, test.passed) == (settled, passed)


@pytest.mark.parametrize(
    ("count", "as_good", "settled", "passed"),
    [(200, 0, True, True), (200, 6, False, False), (2000, 60, True, True), (200, 20, True, False)],
)
def test_a_model_needs_clearly_few_shuffles_as_good(count, as_good, settled, passed):
    test = Permutations(count, as_good=as_good)
    assert (test.settled, test.passed) == (settled, passed)
