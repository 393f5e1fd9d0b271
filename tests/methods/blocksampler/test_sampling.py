import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.core.arrays import NONE
from regulonscope.core.dna import UNKNOWN, encode
from regulonscope.methods.blocksampler import gibbs
from regulonscope.methods.blocksampler.blocks import Blocks, columns_of
from regulonscope.methods.blocksampler.consensus import PSEUDOCOUNT, consensus_score, normalise
from regulonscope.methods.blocksampler.sampling import distinct, find_blocks, join_batches
from regulonscope.promoters.promoters import REFERENCE
from tests.methods.blocksampler.worlds import RUNS

FLAT = np.full(4, 0.25)
RULES = gibbs.Rules(prior=0.2, min_consensus=1.3, seed_width=8, max_width=40)


def orthologs_of(letters, background=0.25):
    letters = np.array(letters, np.uint8)
    odds = (letters[:, None] == np.arange(4)[:, None]) / np.asarray(background)
    count, length = letters.shape
    return gibbs.Orthologs(letters, np.full(count, length), np.ones(count), odds, FLAT / 2)


def planted(rng, width=20):
    """Six random sequences. All but the last hold one word, each at a place of its own."""
    letters, places = rng.integers(4, size=(6, 120)), np.array([40, 10, 70, 55, 90])
    letters[np.arange(5)[:, None], places[:, None] + np.arange(width)] = rng.integers(4, size=width)
    return orthologs_of(letters), places


def test_the_consensus_score_is_two_bits_less_the_mean_entropy():
    counts = np.random.default_rng(1).uniform(0, 5, (9, 4))
    shares = (counts + PSEUDOCOUNT) / (counts + PSEUDOCOUNT).sum(axis=1, keepdims=True)
    assert consensus_score(counts) == pytest.approx(2 + (shares * np.log2(shares)).sum() / 9)
    assert consensus_score(np.ones((3, 4))) == pytest.approx(0)
    assert consensus_score(1e9 * np.eye(4)) == pytest.approx(2)
    assert normalise(1.5, 12) == 1.0


def test_site_weights_are_likelihood_ratios_and_zero_over_unknown_letters():
    rng = np.random.default_rng(2)
    letters, background = rng.integers(4, size=50), rng.uniform(0.1, 0.4, 50)
    letters[30] = UNKNOWN
    counts, weights = rng.uniform(0, 3, (8, 4)), np.empty(43)
    gibbs.site_weights(counts, FLAT, orthologs_of([letters], background).odds[0], weights)

    matrix = np.column_stack(((counts + FLAT) / (counts.sum(axis=1) + 1)[:, None], np.zeros(8)))
    under_matrix = matrix[np.arange(8), sliding_window_view(letters, 8)].prod(axis=1)
    assert_allclose(weights, under_matrix / sliding_window_view(background, 8).prod(axis=1))


def test_counted_columns_share_out_missing_letters():
    orthologs = orthologs_of([encode("ACGT"), encode("CNTA"), encode("GGGG")])
    counts = gibbs.count_columns(orthologs, np.array([1, 0, NONE]), -1, 2)
    assert_allclose(counts, [FLAT + np.eye(4)[0], 2 * np.eye(4)[1], FLAT + np.eye(4)[2]])


def test_a_site_or_none_is_chosen_by_its_weight():
    weights = np.array([1.0, 0.0, 5.0, 2.0])
    drawn = [gibbs.draw(weights, 2.0, uniform) for uniform in np.arange(0.05, 1, 0.1)]
    assert drawn == [0, *[2] * 5, 3, 3, NONE, NONE]
    assert (gibbs.likeliest(weights, 7.9), gibbs.likeliest(weights, 8.1)) == (2, NONE)


def test_a_sweep_draws_an_ortholog_s_site_from_its_posterior():
    rng, prior = np.random.default_rng(3), 0.4
    orthologs = orthologs_of([encode("ACGACT"), encode("ACTACG")])
    matrix = (np.eye(4)[encode("ACG")] + FLAT / 2) / 1.5
    ratios = (4 * matrix[np.arange(3), sliding_window_view(orthologs.letters[1], 3)]).prod(axis=1)
    posterior = np.array([1 - prior, *(prior * ratios / 4)])
    seen = np.zeros(5)
    for _ in range(2000):
        starts = np.array([0, NONE])
        gibbs.sweep(orthologs, starts, 3, prior, gibbs.Sweeps(1, 0), rng)
        seen[starts[1] + 1] += 1
    assert chisquare(seen, 2000 * posterior / posterior.sum()).pvalue > 0.01


def test_a_seed_grows_to_about_the_conserved_word_and_skips_the_sequence_without_it():
    rng = np.random.default_rng(4)
    orthologs, places = planted(rng)
    (starts,), (width,), (score,) = gibbs.sample_blocks(orthologs, np.array([46]), RULES, rng)
    assert starts[5] == NONE
    assert len(set(starts[:5] - places)) == 1
    assert abs(starts[0] - 40) <= 3
    assert abs(starts[0] + width - 60) <= 3
    assert score > RULES.min_consensus


@pytest.mark.parametrize("seed", range(4))
def test_each_side_grows_until_the_next_five_columns_are_not_conserved(seed):
    orthologs, places = planted(np.random.default_rng(seed), width=24)
    starts = np.append(places + 7, NONE)

    def conserved(first):
        ahead = orthologs.letters[np.arange(5)[:, None], starts[:5, None] + first + np.arange(5)]
        return consensus_score(np.eye(4)[ahead].sum(axis=0)) > RULES.min_consensus

    left = next(grown for grown in range(20) if not conserved(-grown - 5))
    right = next(grown for grown in range(20) if not conserved(8 + grown))
    assert gibbs.extend(orthologs, starts, 8, RULES) == left + 8 + right
    assert starts.tolist() == [*(places + 7 - left), NONE]


def test_growth_stops_at_the_width_limit_and_at_hidden_letters():
    orthologs, places = planted(np.random.default_rng(5), width=30)
    assert gibbs.extend(orthologs, places + 10, 8, RULES._replace(max_width=13)) == 13
    orthologs.letters[REFERENCE, [47, 60]] = UNKNOWN
    starts = places + 10
    assert gibbs.extend(orthologs, starts, 8, RULES) == 12
    assert_array_equal(starts, places + 8)


def test_of_blocks_that_overlap_by_more_than_three_quarters_the_best_stays():
    starts, scores = np.array([[0], [4], [10], [5]]), np.array([1.0, 1.2, 0.9, 0.8])
    kept = distinct(Blocks(np.zeros(4, int), starts, np.array([20, 20, 20, 8]), scores))
    assert kept.starts.ravel().tolist() == [4, 10]


def test_blocks_hold_the_reference_and_an_ortholog_and_lie_within_their_regions(world, blocks):
    held = blocks.starts != NONE
    lengths = world.promoters.sequences.lengths[world.promoters.members[blocks.promoter]]
    assert held[:, REFERENCE].all()
    assert held.sum(axis=1).min() >= 2
    assert (blocks.starts + blocks.width[:, None] <= lengths)[held].all()


def test_blocks_cover_planted_sites_far_more_than_other_bases(world, blocks):
    footprints = blocks.footprints()
    start = world.promoters.regions.positions(
        footprints.promoter, footprints.offset, footprints.width
    )
    middles = np.concatenate([world.true_middles(regulon) for regulon in world.clade.regulons])

    def covered(places):
        return ((start <= places[:, None]) & (places[:, None] < start + footprints.width)).any(1)

    regions = world.promoters.regions.take(world.everything.promoters)
    bases = np.concatenate(list(map(np.arange, regions.start, regions.end)))
    assert covered(middles).mean() > 0.8
    assert covered(bases).mean() < 0.5


def test_columns_count_each_block_s_letters_by_their_weights(world, blocks):
    promoters, some = world.promoters, blocks.take(np.arange(0, len(blocks), 10))
    columns = columns_of(some, promoters, weighted=True, flank=12)
    for row, promoter in enumerate(some.promoter):
        expected = np.zeros((some.width[row] + 24, 5))
        for genome in np.flatnonzero(some.starts[row] != NONE):
            letters = promoters.visible[promoters.members[promoter, genome]]
            site = np.pad(letters, 12, constant_values=UNKNOWN)[some.starts[row, genome] :]
            expected += np.eye(5)[site[: len(expected)]] * promoters.weights[promoter, genome]
        assert_allclose(columns.counts[slice(*columns.offsets[row : row + 2])], expected[:, :4])


def test_blocks_do_not_depend_on_batches(world, blocks):
    everything, settings = world.everything.promoters, BlockSamplerSettings(runs=RUNS)
    batches = [everything[2::3], everything[:0], everything[1::3][::-1], everything[::3]]
    joined = join_batches([find_blocks(world.promoters, some, settings, 1) for some in batches])
    np.testing.assert_equal(vars(joined), vars(blocks))
