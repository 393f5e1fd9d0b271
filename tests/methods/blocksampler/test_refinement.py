import math
from itertools import product

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose
from scipy.stats import dirichlet_multinomial, multinomial

from regulonscope.core.dna import encode
from regulonscope.methods.blocksampler.competition import Claims, compete
from regulonscope.methods.blocksampler.evidence import (
    CONCENTRATION,
    READ_SHARE,
    column_evidence,
    log_predictive,
)
from regulonscope.methods.blocksampler.framing import Symmetry, best_frame, shapes
from regulonscope.methods.blocksampler.placement import Placement
from regulonscope.methods.blocksampler.profiles import Profiles
from regulonscope.methods.blocksampler.refinement import SITE_COST, Candidate, prefix_scores

BACKGROUND = np.array([0.3, 0.2, 0.2, 0.3])


@pytest.fixture(scope="module")
def profiles(world, blocks):
    return Profiles.of(blocks, world.promoters)


@pytest.mark.parametrize("counts", [(5, 0, 0, 0), (1, 2, 3, 1), (0, 40, 1, 0)])
def test_a_column_s_evidence_is_a_bayes_factor(counts):
    read = dirichlet_multinomial.pmf(counts, CONCENTRATION * BACKGROUND, sum(counts))
    ratio = READ_SHARE * read / multinomial.pmf(counts, sum(counts), BACKGROUND) + 1 - READ_SHARE
    assert column_evidence(np.array(counts, float), BACKGROUND) == pytest.approx(np.log(ratio))


def test_a_prediction_is_the_gain_in_evidence_from_one_more_base():
    counts = np.array([3.5, 0.2, 0, 1])
    gain = column_evidence(counts + np.eye(4), BACKGROUND) - column_evidence(counts, BACKGROUND)
    assert_allclose(log_predictive(counts, BACKGROUND), gain + np.log(BACKGROUND))


@pytest.mark.parametrize("symmetry", Symmetry)
def test_the_best_frame_is_that_of_an_exhaustive_search(symmetry):
    counts = 6 * np.random.default_rng(1).dirichlet(np.full(4, 0.5), 30)
    every = [
        shape.evidence(counts[first : first + shape.width], BACKGROUND)
        for shape, first in product(shapes(symmetry), range(30))
        if first + shape.width <= 30
    ]
    first, shape = best_frame(counts, BACKGROUND, symmetry)
    found = shape.evidence(counts[first : first + shape.width], BACKGROUND)
    assert found == pytest.approx(max(every))


@pytest.mark.parametrize(
    ("box", "symmetry"),
    [
        ("TGTGANNNNNNTCACA", Symmetry.PALINDROME),
        ("CTTAGNNNNNNCTTAG", Symmetry.DIRECT_REPEAT),
        ("TTGACCGNNAGGAT", Symmetry.NONE),
    ],
)
def test_a_box_is_framed_whole_and_its_own_symmetry_wins(box, symmetry):
    counts = 4 * np.vstack((np.eye(4), BACKGROUND))[encode("N" * 7 + box + "N" * 9)]
    frames = {each: best_frame(counts, BACKGROUND, each) for each in Symmetry}
    evidence = {
        each: shape.evidence(counts[first : first + shape.width], BACKGROUND)
        for each, (first, shape) in frames.items()
    }
    assert max(evidence, key=evidence.get) is symmetry
    assert (frames[symmetry][0], frames[symmetry][1].width) == (7, len(box))


def test_best_windows_equal_a_plain_scan(profiles):
    logs = np.log(np.random.default_rng(2).dirichlet(np.ones(4), (2, 14)))
    spans = profiles.spans
    which = np.arange(len(spans)) % 2
    placement, scores = profiles.best_windows(spans, logs, which)
    for span, (first, stop) in enumerate(zip(spans.first, spans.stop, strict=True)):
        windows = sliding_window_view(profiles.counts[:, first:stop], 14, axis=1)
        both = np.stack((logs[which[span]], logs[which[span], ::-1, ::-1]))
        null = sliding_window_view(profiles.log_background[first:stop], 14).sum(axis=1)
        best = (np.einsum("bwc,scb->sw", windows, both) - null).max()
        assert scores[span] == pytest.approx(best, abs=1e-3)
    there = (profiles.windows(placement) * logs[which]).sum(axis=(1, 2))
    assert_allclose(scores, there - profiles.window_backgrounds(placement), atol=1e-3)


@pytest.mark.parametrize(("symmetry", "strands"), [(Symmetry.NONE, 2), (Symmetry.PALINDROME, 1)])
def test_a_motif_s_score_follows_its_formula(profiles, symmetry, strands):
    shape, background = shapes(symmetry)[2], profiles.background
    placement = Placement(np.arange(4), np.zeros(4, int), np.arange(4) == 1, shape.width)
    windows = profiles.windows(placement)
    counts = windows.sum(axis=0)
    if symmetry is Symmetry.PALINDROME:
        counts = (counts + counts[::-1, ::-1])[: shape.width // 2]
    as_one = column_evidence(counts, background).sum() + (windows @ np.log(background)).sum()
    each_alone = column_evidence(windows, background).sum()
    each_alone += profiles.window_backgrounds(placement).sum()
    ways = (strands * profiles.block_columns) ** 4 / math.factorial(4)
    expected = as_one - each_alone - np.log(ways) - 4 * SITE_COST
    assert prefix_scores(placement, shape, profiles)[-1] == pytest.approx(expected)


def test_a_better_motif_takes_the_sites_that_it_shares(world, blocks, profiles):
    shape = shapes(Symmetry.NONE)[2]
    one_per_locus = np.unique(profiles.spans.locus, return_index=True)[1]

    def candidate(loci, offset, score):
        count = len(loci)
        windows = one_per_locus[loci], np.full(count, offset), np.zeros(count, bool)
        return Candidate(Placement(*windows, shape.width), shape, score)

    best, shifted_copy = candidate([0, 1, 2], 0, 30), candidate([0, 1, 3], 3, 20)
    borrower, neighbour = candidate([2, 4, 5, 6], 0, 10), candidate([0, 1, 2], shape.width, 5)
    entrants = [neighbour, borrower, shifted_copy, best]
    first, second, third = compete(entrants, Claims(blocks, world.promoters), profiles, 3)
    assert first is best
    assert second is neighbour
    assert third.placement.block.tolist() == one_per_locus[4:7].tolist()
    assert third.score == prefix_scores(third.placement, shape, profiles)[-1]
