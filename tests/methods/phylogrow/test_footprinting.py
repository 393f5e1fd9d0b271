"""The kernels of footprinting, each against a plain version of its formula."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy.stats import dirichlet_multinomial, multinomial

from regulonscope.core.arrays import NONE
from regulonscope.core.dna import UNKNOWN
from regulonscope.methods.phylogrow import anchors, windows
from regulonscope.methods.phylogrow.conservation import COLUMN_PRIOR, column_scores, profile_of
from regulonscope.methods.phylogrow.windows import BOX, WIDTH, Shape


def test_each_letter_takes_the_partner_of_its_best_window():
    rng, width = np.random.default_rng(2), anchors.WINDOW
    first = rng.integers(4, size=90, dtype=np.uint8)
    second = np.concatenate((first[:40], rng.integers(4, size=13, dtype=np.uint8), first[40:]))
    second[::9] = 3 - second[::9]
    ours, theirs = (sliding_window_view(each, width) for each in (first, second))
    shift = (len(second) - np.arange(len(theirs))) - (len(first) - np.arange(len(ours)))[:, None]
    cost = np.floor(8 * anchors.SHIFT_COST * np.log1p(np.abs(shift) / anchors.SHIFT_SCALE)) / 8
    matches = (ours[:, None] == theirs).sum(axis=2) - cost
    best = np.full(len(first), -np.inf)
    for start, top in enumerate(matches.max(axis=1)):
        worth = top - anchors.OFF_CENTRE_COST * np.abs(np.arange(width) - width // 2)
        best[start : start + width] = np.maximum(best[start : start + width], worth)

    partner, homology = anchors.anchor_letters(first, second)

    np.testing.assert_allclose(
        homology, 1 / (1 + np.exp(-anchors.ODDS_PER_MATCH * (best - anchors.EVEN_ODDS)))
    )
    assert (partner[:30] == np.arange(30)).all()
    assert (partner[50:] == np.arange(50, 90) + 13).all()


def test_a_columns_score_is_its_dirichlet_bayes_factor():
    counts, background = np.array([5, 0, 1, 0]), np.array([0.3, 0.2, 0.2, 0.3])
    conserved = dirichlet_multinomial.pmf(counts, COLUMN_PRIOR * background, 6)
    expected = np.log((1 + conserved / multinomial.pmf(counts, 6, background)) / 2)
    assert column_scores(counts[None] * 1.0, background)[0] == pytest.approx(expected)


def test_a_profile_counts_each_homolog_by_its_weight_and_its_chance_of_being_one(world):
    promoters = world.promoters
    own = promoters.visible[7]
    plain = promoters.weights[7, 0] * np.eye(5)[own]
    for region, weight in zip(promoters.members[7, 1:], promoters.weights[7, 1:], strict=True):
        if region != NONE:
            partner, homology = anchors.anchor_letters(own, promoters.visible[region])
            homology *= (partner != NONE) & (own != UNKNOWN)
            plain += weight * homology[:, None] * np.eye(5)[promoters.visible[region][partner]]
    assert plain[:, :4].sum() > 1.2 * len(own) * promoters.weights[7, 0]
    np.testing.assert_allclose(profile_of(promoters, np.array([7])), plain[:, :4])


def test_a_windows_score_follows_the_formula_of_its_shape(world):
    promoters, background = world.promoters, world.promoters.base_frequencies[0]
    promoter = np.argmax(promoters.sequences.lengths[: len(promoters)])
    found, letters = windows.footprint(promoters, np.array([promoter])), promoters.visible[promoter]
    conserved = column_scores(found.profile, background)
    smoothed = found.profile + windows.PROFILE_PSEUDOCOUNT * background
    frequencies = smoothed / smoothed.sum(axis=1, keepdims=True)
    in_context = promoters.log_background[promoters.sequences.offsets[promoter] :]

    def plain_score(at, width, shape, period):
        if shape == Shape.TWO_BOXES:
            left, gap, right = np.split(conserved[at : at + width], [BOX, width - BOX])
            flanks = conserved[max(at - 4, 0) : at].sum() + conserved[at + width :][:4].sum()
            return 2 * min(left.sum(), right.sum()) - BOX * gap.mean() - flanks
        span, columns = slice(at, at + WIDTH), frequencies[at : at + width]
        weak = np.isin(letters[span], (0, 3)) - background[[0, 3]].sum()
        common = in_context[span] - np.log(background[letters[span]])
        score = windows.CONSERVATION * np.sqrt(max(conserved[span].sum(), 0))
        score += (windows.WEAK_BASE * weak - windows.COMMONNESS * common).sum()
        if shape == Shape.ASYMMETRIC:
            return score
        pairs = columns[:-period] * columns[period:] if period else columns * columns[::-1, ::-1]
        odds = (pairs / background).sum(axis=1)[: None if period else WIDTH // 2]
        return score + windows.SYMMETRY * np.log(odds).sum()

    best = found.windows
    assert set(best.shape) == set(Shape)
    plain = list(map(plain_score, best.offset, best.width, best.shape, best.period))
    np.testing.assert_allclose(best.score, plain, atol=1e-4)
    for shape in Shape:
        assert np.diff(np.sort(best.offset[best.shape == shape])).min() > windows.SPACING[shape]
