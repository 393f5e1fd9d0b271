"""The p-values and q-values of motifs, against known answers."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import gamma

from regulonscope.methods.phylogrow import enrichment, significance
from regulonscope.methods.phylogrow.enrichment import enrichment_p_value, sum_tail, view_of
from regulonscope.methods.phylogrow.significance import expected_by_chance, q_values
from tests.methods.phylogrow.searches import DEFAULTS


@pytest.fixture(scope="module")
def random_lists(world):
    rng, genes = np.random.default_rng(0), len(world.promoters.operons)
    return [world.selection(rng.choice(genes, 30, replace=False)) for _ in range(3000)]


def test_a_locus_is_listed_as_often_as_its_chance_says(world, random_lists):
    promoters = world.promoters
    loci = np.concatenate([np.unique(promoters.locus[x.promoters]) for x in random_lists])
    chance = view_of(random_lists[0], promoters).chance
    assert chance.max() > 0.4  # a long operon's
    np.testing.assert_allclose(np.bincount(loci, minlength=len(chance)) / 3000, chance, atol=0.03)


def test_the_p_value_is_the_share_of_random_lists_that_do_as_well(world, answers, random_lists):
    fitted, panel = answers.survey.regulons[0].fit, answers.real.panel
    leads = fitted.posterior.leads
    loci, site = panel.locus[fitted.candidates.promoter[leads]], fitted.posterior.log_odds[leads]
    worth = np.log(1 + expit(site) * np.expm1(enrichment.ALTERNATIVE))
    steps = np.rint(enrichment.STEPS_PER_NAT * worth)
    sums = np.array([steps @ np.isin(loci, panel.locus[x.promoters]) for x in random_lists])
    for share in (0.3, 0.1, 0.02):
        row = np.argsort(-sums)[round(share * len(sums))]
        view = view_of(random_lists[row], world.promoters)
        view = replace(view, listed=np.isin(panel.locus, panel.locus[view.listed]))
        assert enrichment_p_value(fitted, view, panel) == pytest.approx(
            np.mean(sums >= sums[row]), rel=0.2
        )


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
