"""The p-values and q-values of motifs, against known answers."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import gamma

from regulonscope.methods.phylogrow import enrichment, significance
from regulonscope.methods.phylogrow.enrichment import (
    enrichment_p_value,
    in_light_of_list,
    sum_tail,
    view_of,
)
from regulonscope.methods.phylogrow.settling import Chance, judge
from regulonscope.methods.phylogrow.significance import expected_by_chance, q_values
from regulonscope.promoters.selection import promoters_behind
from regulonscope.regulons.results import Kind
from tests.methods.phylogrow.searches import DEFAULTS


@pytest.fixture(scope="module")
def view(world):
    """Of a list with a tenth of the genes."""
    return view_of(world.selection(np.arange(30)), world.promoters)


@pytest.fixture(scope="module")
def listed_loci(world):
    """[list, locus], for lists that take each gene with a chance of a tenth."""
    promoters, listed = world.promoters, np.zeros((4000, len(world.promoters)), bool)
    for loci, taken in zip(listed, np.random.default_rng(0).random((4000, 300)) < 0.1, strict=True):
        loci[promoters.locus[promoters_behind(np.flatnonzero(taken), promoters)]] = True
    return listed


def test_a_locus_is_listed_as_often_as_its_chance_says(view, listed_loci):
    assert view.chance.max() > 0.4  # a long operon's
    np.testing.assert_allclose(listed_loci.mean(axis=0), view.chance, atol=0.03)


def test_the_p_value_is_the_share_of_random_lists_that_do_as_well(answers, view, listed_loci):
    fitted, panel = answers.survey.regulons[1].fit, answers.real.panel
    leads = fitted.posterior.leads
    loci, site = panel.locus[fitted.candidates.promoter[leads]], fitted.posterior.log_odds[leads]
    worth = np.log(1 + expit(site) * np.expm1(enrichment.ALTERNATIVE))
    sums = listed_loci[:, loci] @ np.rint(enrichment.STEPS_PER_NAT * worth)
    for row in np.argsort(-sums)[[100, 200, 400, 800, 1600]]:
        listed = replace(view, listed=listed_loci[row, panel.locus])
        share = np.mean(sums >= sums[row])
        assert enrichment_p_value(fitted, listed, panel) == pytest.approx(share, rel=0.15)


def test_enrichment_is_corrected_for_all_the_genomes_motifs(world, answers):
    tested = replace(answers, decoy=None)
    selection = world.selection(world.clade.regulons[0].targets)
    [best, *_] = tested.discovery(selection).motifs
    counts, found = best.motif.counts, (each.found for each in answers.survey.regulons)
    [genomes] = (each for each in found if np.array_equal(each.motif.counts, counts))
    corrected = best.enrichment_p_value * len(answers.survey.regulons)
    assert best.enriched
    assert corrected < DEFAULTS.max_q_value
    assert best.q_value == pytest.approx(corrected * genomes.q_value, abs=0)


def test_only_a_list_with_more_sites_than_chance_gets_a_higher_prior(world, answers):
    fitted, panel = answers.survey.regulons[0].fit, answers.real.panel
    targets = world.promoters.regions.gene[fitted.candidates.promoter[fitted.reported]]
    views = (view_of(x, world.promoters) for x in (world.everything, world.selection(targets)))
    genome, own = (in_light_of_list(fitted, each, panel).posterior.log_odds for each in views)
    np.testing.assert_allclose(genome, fitted.posterior.log_odds)
    assert (own > genome + 1).all()


def test_a_likely_regulator_is_judged_against_decoys_of_its_own_kind(answers):
    regulator = replace(answers.survey.regulons[0], kind=Kind.REGULATOR)
    weak, strong = np.arange(5.0), regulator.found.score + np.arange(1.0, 6)
    chance = Chance(of_regulators=weak, of_all=np.append(weak, strong))
    judged = judge([regulator, replace(regulator, kind=Kind.SIGMA_BOX)], chance, 0.05)
    assert [each.found.significant for each in judged] == [True, False]


def test_the_tail_of_a_sum_is_that_of_all_draws_counted_out():
    values, chances = np.array([3, 1, 4, 4, 9]), np.array([0.1, 0.5, 0.2, 0.05, 0.3])
    draws = np.array(list(product((0, 1), repeat=5)))
    probability = np.where(draws, chances, 1 - chances).prod(axis=1)
    for least in range(23):
        assert sum_tail(values, chances, least) == pytest.approx(
            probability[draws @ values >= least].sum()
        )


def test_scores_like_the_decoys_seldom_pass():
    rng = np.random.default_rng(0)
    passed = [q_values(*rng.exponential(2.5, (2, 200))).min() <= 0.05 for _ in range(600)]
    assert 0.02 < np.mean(passed) < 0.08


def test_chance_counts_fall_with_the_score_and_need_no_decoys():
    scores = np.linspace(0, 40, 50)
    for decoys in (np.empty(0), np.random.default_rng(0).exponential(2.5, 200)):
        expected = expected_by_chance(scores, decoys)
        assert (np.diff(expected) <= 0).all()
        assert expected[-1] < 0.01 < expected[0]


def test_the_tail_of_chance_counts_is_averaged_over_the_exponentials_rate():
    decoys = np.sort(np.random.default_rng(0).exponential(4, 200))[::-1]
    start, excess = decoys[20], (decoys[:20] - decoys[20]).sum()
    prior = significance.USUAL_SCALE_WEIGHT
    rate = gamma(20 + prior, scale=1 / (excess + prior * significance.USUAL_SCALE))
    expected = 21 * rate.expect(lambda each: np.exp(-15 * each))
    assert expected_by_chance(np.array([start + 15]), decoys) == pytest.approx(expected)
    assert expected_by_chance(decoys[50:51], decoys) == 52
