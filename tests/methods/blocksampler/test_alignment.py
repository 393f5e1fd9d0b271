import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose
from scipy.stats import gumbel_r

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.methods.blocksampler import alignment, shuffles
from regulonscope.methods.blocksampler.pair_scores import Scoring, best_alignments, best_scores
from regulonscope.methods.blocksampler.rough_scores import coordinates_of, rough_scores

SETTINGS = BlockSamplerSettings()


def column_scores(first, second):
    p, q = first[..., :, None, :], second[..., None, :, :]
    distance = (p * np.log(p / q) + q * np.log(q / p)).sum(axis=-1)
    return np.maximum(SETTINGS.match_score - distance, -SETTINGS.mismatch_penalty)


def plain_scores(first, second):
    """The paper's recurrence for [..., column, base], over both strands of the second."""
    best = 0
    for other in (second, second[..., ::-1, ::-1]):
        column = column_scores(first, other)
        table = np.zeros(np.add(column.shape, [0] * (column.ndim - 2) + [1, 1]))
        for i in range(first.shape[-2]):
            table[..., i + 1, 1:] = np.maximum(0, table[..., i, :-1] + column[..., i, :])
        best = np.maximum(best, table.max(axis=(-2, -1)))
    return best


def scoring_of(*matrices):
    frequencies = np.concatenate([m.reshape(-1, 4) for m in matrices]).astype(np.float32)
    limits = np.float32([SETTINGS.match_score, SETTINGS.mismatch_penalty])
    return Scoring(np.hstack((frequencies, np.log(frequencies))), *limits)


def sharp_columns(rng, *shape):
    return 0.05 + 0.8 * rng.dirichlet(np.full(4, 0.1), shape)


@pytest.fixture(scope="module")
def aligned(world, blocks):
    return alignment.align_blocks(blocks, world.promoters, [world.everything], SETTINGS)


def test_scores_equal_the_plain_recurrence_in_every_order_and_lane():
    rng = np.random.default_rng(1)
    first, second = sharp_columns(rng, 140, 9), sharp_columns(rng, 140, 13)
    orders = shuffles.column_orders(9, "first")[:4], shuffles.column_orders(13, "second")[:4]
    starts = 9 * np.arange(140), 9 * 140 + 13 * np.arange(140)
    scores = best_scores(scoring_of(first, second), *starts, *orders)
    assert_allclose(scores.T, plain_scores(first[:, orders[0]], second[:, orders[1]]), atol=1e-5)


@pytest.mark.parametrize(("firsts", "seconds"), [(3, 140), (140, 3)])
def test_rough_scores_are_within_a_unit_a_column(firsts, seconds):
    rng = np.random.default_rng(1)
    first, second = sharp_columns(rng, firsts, 9), sharp_columns(rng, seconds, 13)
    orders = shuffles.column_orders(9, "first")[:3], shuffles.column_orders(13, "second")[:3]
    starts = 9 * np.arange(firsts), 9 * firsts + 13 * np.arange(seconds)
    scoring = scoring_of(first, second)
    rough = rough_scores(scoring, coordinates_of(scoring), starts, orders)
    plain = plain_scores(first[:, None, orders[0]], second[None, :, orders[1]])
    assert_allclose(rough.swapaxes(1, 2), plain * 30_000 / (9 * SETTINGS.match_score), atol=9)


@pytest.mark.parametrize("flipped", [False, True])
def test_a_shared_stretch_is_located_on_either_strand(flipped):
    first = np.vstack((np.full((5, 4), 0.25), sharp_columns(np.random.default_rng(2), 8)))
    second = np.vstack((np.tile([0.97, 0.01, 0.01, 0.01], (2, 1)), first[5:]))
    scoring = scoring_of(first, second[::-1, ::-1] if flipped else second)
    found = best_alignments(scoring, np.array([0]), np.array([13]), 13, 10)
    assert found.tolist() == [[flipped, 3, 8]]


def test_the_best_alignment_s_diagonal_holds_the_best_score_in_a_stretch_of_its_length():
    rng = np.random.default_rng(3)
    first, second = sharp_columns(rng, 70, 9), sharp_columns(rng, 70, 13)
    starts = 9 * np.arange(70), 9 * 70 + 13 * np.arange(70)
    found = best_alignments(scoring_of(first, second), *starts, 9, 13)
    for ours, theirs, (flipped, shift, length) in zip(first, second, found, strict=True):
        diagonal = column_scores(ours, theirs[::-1, ::-1] if flipped else theirs).diagonal(-shift)
        stretches = sliding_window_view(diagonal, length).sum(axis=1)
        assert stretches.max() == pytest.approx(plain_scores(ours, theirs), abs=1e-5)


def test_the_fit_recovers_a_gumbel_s_tail():
    sample = gumbel_r.rvs(2, 0.3, (50_000, 1), random_state=3).astype(np.float32)
    score = np.float32([gumbel_r.isf(1e-3, 2, 0.3)])
    assert shuffles.gumbel_p_values(score, sample) == pytest.approx(1e-3, rel=0.1)


def test_p_values_agree_with_literal_shuffling(world, blocks, aligned):
    scoring, offsets = alignment.scoring_of(blocks, world.promoters, SETTINGS)
    matrices, rng = np.split(scoring.columns[:, :4], offsets[1:-1]), np.random.default_rng(4)
    weakest = aligned.take(np.argsort(-aligned.p_value)[:12])
    fitted, reached = [], 0
    for pair in zip(weakest.first, weakest.second, strict=True):
        real = plain_scores(*(matrices[block] for block in pair))
        orders = (rng.random((400, blocks.width[block])).argsort(axis=1) for block in pair)
        shuffled = plain_scores(*(matrices[b][o] for b, o in zip(pair, orders, strict=True)))
        fitted.append(gumbel_r.sf(real, *gumbel_r.fit(shuffled)))
        reached += (shuffled >= real).sum()
    assert abs(np.median(np.log10(fitted / weakest.p_value))) < 0.3
    assert 0.3 < reached / (400 * weakest.p_value.sum()) < 3


@pytest.mark.parametrize("match_score", [0.4, 5])
@pytest.mark.parametrize("cutoff", [1e-2, 1e-4])
def test_no_shortcut_but_the_pilot_loses_a_pair(world, blocks, cutoff, match_score):
    settings = BlockSamplerSettings(match_score=match_score)
    scoring, offsets = alignment.scoring_of(blocks, world.promoters, settings)
    starts = offsets[:-1][blocks.width == 16][:100]
    first, second = np.repeat(starts, len(starts)), np.tile(starts, len(starts))
    orders = (shuffles.column_orders(16, role) for role in ("first", "second"))
    scores = best_scores(scoring, first, second, *orders)
    p_values = shuffles.gumbel_p_values(scores[0], scores[1:])
    pilot = scores[0] > scores[1 : 1 + shuffles.PILOT_SHUFFLES].max(axis=0)

    test = shuffles.ShuffleTest(scoring)
    hopeful = np.flatnonzero(test.hopeful(starts, starts, (16, 16), cutoff))
    passed, found = test.passing(first[hopeful], second[hopeful], (16, 16), cutoff)
    due = np.flatnonzero(pilot & (p_values < cutoff))
    assert hopeful[passed].tolist() == due.tolist()
    assert found.tolist() == p_values[due].tolist()
    assert len(due) >= 0.9 * np.sum(p_values < cutoff) > 10
    assert (len(hopeful) < len(first) / 2) == (cutoff < 0.002)


def test_the_least_p_value_is_nearly_reached_but_never_passed():
    seen, score = np.random.default_rng(1).gumbel(size=(20, 1)), np.array([4.0])
    rests = np.broadcast_to(np.linspace(-3, 3, 200), (shuffles.SHUFFLES - 20, 200))
    reached = shuffles.gumbel_p_values(score, np.vstack((np.tile(seen, 200), rests))).min()
    assert 0.8 * reached < shuffles.least_p_values(score, seen) <= reached


def test_edges_never_join_blocks_of_one_locus(world, blocks, aligned):
    locus = world.promoters.locus[blocks.promoter]
    assert len(aligned) > 0
    assert (locus[aligned.first] != locus[aligned.second]).all()


def test_the_cut_off_falls_with_the_number_of_blocks_unless_it_is_set():
    assert alignment.p_value_cutoff(10, SETTINGS) == 0.01
    assert alignment.p_value_cutoff(20_000, SETTINGS) == 1e-4
    assert alignment.p_value_cutoff(20_000, BlockSamplerSettings(alignment_p_value=1e-3)) == 1e-3


def test_alignments_do_not_depend_on_batches(world, blocks, aligned):
    search = blocks, world.promoters, [world.everything], SETTINGS
    batches = [alignment.align_blocks(*search, batch, 3) for batch in (2, 0, 1)]
    np.testing.assert_equal(vars(alignment.merge_alignments(batches)), vars(aligned))
