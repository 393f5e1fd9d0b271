from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from scipy.special import gammaln

from regulonscope.config.pairs import PairsSettings
from regulonscope.methods.pairs import chance
from regulonscope.methods.pairs.borders import t_statistic
from regulonscope.methods.pairs.enrichment import log_fisher, rank_types, windows_up_to
from regulonscope.methods.pairs.match import find_sites
from regulonscope.methods.pairs.pairing import CONVERGENT, Pair, holders, site_pairs
from regulonscope.methods.pairs.singles import Room, chance_per_try, p_values_given_sites
from tests.methods.pairs.worlds import FACTORS, library_of, random_texts, word

TRIALS = 20_000


@pytest.mark.parametrize(
    "table", [(5, 11, 0, 2040), (40, 60, 700, 2040), (3, 10, 9, 20), (0, 5, 4, 9)]
)
def test_fisher_s_test_is_scipy_s(table):
    held, positives, others, negatives = table
    expected = stats.hypergeom.logsf(held - 1, positives + negatives, held + others, positives)
    assert log_fisher(*table, gammaln(np.arange(3000) + 1)) == pytest.approx(expected, abs=1e-8)


def test_the_t_test_is_scipy_s():
    expected = stats.ttest_ind([1] * 27 + [0] * 6, [1] * 800 + [0] * 1240).statistic
    assert t_statistic(27 / 33, 33, 800 / 2040, 2040) == pytest.approx(expected)


@pytest.mark.parametrize("max_gap", [20, 100, 250, 500])
def test_the_windows_share_out_the_whole_risk_and_no_more(max_gap):
    windows = windows_up_to(max_gap)
    assert np.exp(-windows.log_cost).sum() == pytest.approx(1)
    assert (windows.ranges.min(), windows.ranges.max()) == (0, max_gap)


def test_each_round_s_p_values_are_those_of_plain_tests_on_its_own_genes():
    random = np.random.default_rng(1)
    texts = random_texts(random, [], genes=120)
    texts[:15] = [text[:100] + "GATAGNNNNNNNCCTGA" + text[117:] for text in texts[:15]]
    sites = find_sites(library_of(*texts), [word("GATAG"), word("CCTGA")], 1, 1)
    positive, fold, windows = np.arange(120) < 24, np.arange(120) % 3, windows_up_to(60)
    rankings = rank_types([sites], positive, fold, windows)
    expected = np.zeros((4, len(rankings[0].types)))
    for row, (first, second, kind) in enumerate(rankings[0].types):
        found = site_pairs(sites, first, second, 120, 60)
        inside = (windows.ranges[:, :1] <= found.gap) & (found.gap <= windows.ranges[:, 1:])
        holds = np.array(
            [np.isin(np.arange(120), found.gene[x & (found.kind == kind)]) for x in inside]
        )
        for round_ in range(4):
            used = fold != round_
            held, holding = holds[:, used & positive].sum(axis=1), holds[:, used].sum(axis=1)
            p = stats.hypergeom.sf(held - 1, used.sum(), holding, (used & positive).sum())
            expected[round_, row] = (np.log(p) + windows.log_cost)[p <= 0.01].min(initial=0)
    assert expected.min() < -15
    np.testing.assert_allclose([x.log_p for x in rankings], expected, atol=1e-6)
    np.testing.assert_allclose(
        [x.q_values for x in rankings], stats.false_discovery_control(np.exp(expected), axis=1)
    )


def test_random_labels_seldom_give_a_significant_pair():
    random = np.random.default_rng(1)
    sites = find_sites(library_of(*random_texts(random, [])), FACTORS, 0.7, 0.7)
    fold, windows = np.arange(400) % 2, windows_up_to(250)
    rankings = (
        rank_types([sites], random.permutation(400) < 40, fold, windows) for _ in range(100)
    )
    assert sum(by_round[-1].q_values.min() <= 0.05 for by_round in rankings) <= 5


def test_two_sites_placed_at_random_make_a_pair_as_often_as_stated():
    random, texts = np.random.default_rng(1), []
    for _ in range(4000):
        text = ["N"] * 100
        for letters in (random.choice(["GGA", "TCC"]), random.choice(["ACTT", "AAGT"])):
            start = random.integers(101 - len(letters))
            text[start : start + len(letters)] = letters
        texts.append("".join(text))
    sites = find_sites(library_of(*texts), [word("GGA"), word("ACTT")], 1, 1)
    pair = Pair(0, 1, CONVERGENT, 10, 50, 1, 1)
    (stated,) = chance_per_try(sites, pair, Room(np.array([1]), np.array([100])))
    assert holders(sites, pair).mean() == pytest.approx(stated, abs=0.015)


def simulated_seeds(shares, genes):
    """[trial, feature, gene]"""
    return np.random.default_rng(1).random((TRIALS, len(shares), genes)) < shares[:, None]


def test_the_chance_of_a_shared_pair_agrees_with_simulation():
    shares = np.array([0.9, 0.8, 0.85, 0.5])
    simulated = simulated_seeds(shares, 12).all(axis=2).any(axis=1).mean()
    assert chance.shared_by_all(shares, 12) == pytest.approx(simulated, abs=0.01)


def test_the_chance_of_a_pair_of_pairs_is_a_close_upper_bound():
    """Pairs of pairs share sites, which the paper's product ignores."""
    singles = np.array([0.8, 0.7, 0.85, 0.75, 0.6])
    simulated = np.mean(simulated_seeds(singles, 6).all(axis=2).sum(axis=1) >= 3)
    stated = chance.shared_by_all(chance.shares_of_pairs_of_pairs(singles), 6)
    assert simulated < stated < 1.6 * simulated


@pytest.mark.parametrize("shares", [[0.5, 0.5], [0.5, 0.4, 0.6, 0.7]])
def test_the_chance_of_complementary_pairs_agrees_with_simulation(shares):
    holds = simulated_seeds(np.array(shares), 6)
    fits = np.isin(holds.sum(axis=2), (2, 3, 4))
    found = np.zeros(TRIALS, bool)
    for u, w in combinations(range(len(shares)), 2):
        covers, overlap = (
            (holds[:, u] | holds[:, w]).all(axis=1),
            (holds[:, u] & holds[:, w]).sum(axis=1),
        )
        found |= fits[:, u] & fits[:, w] & covers & (overlap <= 1)
    stated = chance.split_between_two(np.array(shares), 6, PairsSettings())
    assert stated == pytest.approx(found.mean(), rel=0.12)


@pytest.mark.parametrize("held", [0, 39])
def test_a_pair_s_chance_rises_to_what_the_negatives_show(held):
    """Each gene has one site of either factor; the first 10 of 20 positives hold the pair."""
    sites = find_sites(
        library_of(*["GGANNNNACTT" + "N" * 89] * 220), [word("GGA"), word("ACTT")], 1, 1
    )
    pair, gene = Pair(0, 1, CONVERGENT, 10, 50, 1, 1), np.arange(220)
    room = Room(np.ones(220, int), np.full(220, 100))
    at_random = chance_per_try(sites, pair, room)[0]
    chance = at_random * max(1, (held + 1) / (200 * at_random + 1))
    found = p_values_given_sites(sites, pair, room, (gene < 10) | (gene >= 220 - held), gene < 20)
    assert found == pytest.approx([stats.binom.sf(9, 20, chance)] * 2)
