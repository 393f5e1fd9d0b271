from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.special import betaln
from scipy.stats import poisson

from regulonscope.core.arrays import Sequences
from regulonscope.core.dna import encode, reverse_complement
from regulonscope.methods.phyloclus.alignment import Alignment, Gene, replace_sites
from regulonscope.methods.phyloclus.optimiser import edge_moves, move_edges, optimise
from regulonscope.methods.phyloclus.priors import (
    PER_SITE,
    dirichlet_of,
    log_marginal,
    log_width_prior,
)
from regulonscope.methods.phyloclus.sampler import draw_sites, sample_motifs
from regulonscope.methods.phyloclus.score import Model, possible_sites, score
from regulonscope.motifs.scanning import PER_NAT, text_of
from tests.methods.phyloclus.twins import log_m

PSEUDOCOUNTS = np.array([0.3, 0.2, 0.2, 0.3])
LENGTH = 150
BOX, SECOND_BOX = "TTGACGCATCAGGTCCAT", "GCTATAATGC"
ONE_BLOCK = Model(dirichlet_of(PSEUDOCOUNTS, 10_000), log_width_prior(16), np.ones(1))
TWO_BLOCKS = Model(ONE_BLOCK.dirichlet, log_width_prior(8), np.repeat([0, 0.25], [12, 4]))


def gene_with(inserts, weights=None, log_background=None):
    """Random sequences, each with its list of (offset, letters)."""
    rng = np.random.default_rng(1)
    letters = rng.integers(4, size=(len(inserts), LENGTH), dtype=np.uint8)
    for sequence, own in zip(letters, inserts, strict=True):
        for offset, insert in own:
            sequence[offset : offset + len(insert)] = insert
    if log_background is None:
        log_background = np.full(letters.size, np.log(0.25), np.float32)
    weights = np.ones(len(inserts)) if weights is None else np.array(weights)
    text = text_of(Sequences.join(list(letters)), log_background, np.arange(len(inserts)))
    per_letter = np.repeat(PER_SITE * weights, LENGTH).astype(np.int64)
    return Gene(text, per_letter, 2 * LENGTH * weights.sum())


def best_motif(gene, model, split, width):
    runs = sample_motifs(gene, model, split, width, np.random.default_rng(1))
    return optimise(gene, model, max(runs, key=lambda run: run[0])[1], edge_moves(split > 0))[1]


def test_the_marginal_is_the_chance_of_drawing_the_letters_in_turn():
    counts, chance = np.zeros(4, np.int64), 1.0
    for base in encode("AAGATC"):
        chance *= (counts[base] + PSEUDOCOUNTS[base]) / (counts.sum() + PSEUDOCOUNTS.sum())
        counts[base] += 1
    assert log_marginal(ONE_BLOCK.dirichlet.rising, PER_SITE * counts[None]) == pytest.approx(
        np.log(chance)
    )


@pytest.mark.parametrize(
    ("model", "split", "gaps"), [(ONE_BLOCK, 0, [0] * 4), (TWO_BLOCKS, 6, [12, 15, 13, 14])]
)
def test_the_score_follows_its_formula(model, split, gaps):
    weights, width = np.array([1, 0.5, 0.25]), 14
    background = np.random.default_rng(2).integers(-60, -30, 3 * LENGTH) / PER_NAT
    gene = gene_with([[]] * 3, weights, background.astype(np.float32))
    sites = np.column_stack(([5, 70, 200, 340], [1, -1, -1, 1], gaps))

    counts, expected = np.zeros((width, 4)), 0.0
    for position, strand, gap in sites:
        span = np.arange(position, position + width + gap)[::strand]
        places, weight = np.delete(span, range(split, split + gap)), weights[position // LENGTH]
        letters = gene.text.letters[places]
        counts[np.arange(width), letters if strand > 0 else 3 - letters] += weight
        expected += weight * (np.log(model.gap_shares[gap]) - background[places].sum())
    held, positions = counts[0].sum(), gene.positions
    expected += betaln(held + 1, positions - held + 1) - betaln(1, positions + 1)
    expected += log_m(counts, PSEUDOCOUNTS)
    expected += (
        poisson.logpmf([split, width - split], 8).sum() if split else poisson.logpmf(width, 16)
    )
    assert score(gene, model, Alignment(sites, split, width)) == pytest.approx(expected)


def test_a_window_s_odds_of_being_one_more_site_follow_their_formula():
    box = encode(BOX[:10])
    gene = gene_with([[(20, box)]] * 3 + [[(70, reverse_complement(box))]])
    held = Alignment(np.array([[20 + LENGTH * row, 1, 0] for row in range(3)]), 0, 10)
    sites, odds = possible_sites(gene, ONE_BLOCK, held, 3 * LENGTH, 4 * LENGTH)
    site, log_odds = sites[odds.argmax()], odds.max()
    ratios = (3 + PSEUDOCOUNTS[box]) / (3 + PSEUDOCOUNTS.sum()) / 0.25
    assert site.tolist() == [3 * LENGTH + 70, -1, 0]
    assert log_odds == pytest.approx(np.log((3 + 1) / gene.positions * ratios.prod()), abs=0.3)


@pytest.mark.parametrize(("first", "stop"), [(0, 5), (14, 16), (15, 30), (20, 43), (43, 50)])
def test_new_sites_replace_just_those_that_touch_their_stretch(first, stop):
    sites, new = np.array([[5, 1, 0], [30, -1, 3], [60, 1, 0]]), np.array([[first, 1, 0]])
    apart = (sites[:, 0] + 10 + sites[:, 2] <= first) | (sites[:, 0] >= stop)
    replaced = replace_sites(Alignment(sites, 4, 10), first, stop, new)
    assert replaced.sites.tolist() == sorted([*sites[apart].tolist(), *new.tolist()])


def test_sites_are_drawn_in_proportion_to_their_odds_and_never_overlap():
    windows = np.array([[0, 1, 0], [4, -1, 0], [6, 1, 3], [13, 1, 0], [15, 1, 0]])
    odds, width, rng = np.array([1.0, 2, 3, 0.5, 1.5]), 6, np.random.default_rng(1)
    expected = {
        tuple(windows[list(rows), 0]): odds[list(rows)].prod()
        for size in range(6)
        for rows in combinations(range(5), size)
        if all(windows[a, 0] + width + windows[a, 2] <= windows[b, 0] for a, b in pairwise(rows))
    }
    drawn = Counter(tuple(draw_sites(windows, np.log(odds), width, rng)[:, 0]) for _ in range(8000))
    assert drawn.keys() == expected.keys()
    for sites, weight in expected.items():
        assert drawn[sites] / 8000 == pytest.approx(weight / sum(expected.values()), abs=0.015)


def test_any_number_of_sites_on_either_strand_is_found_with_its_width():
    box = encode(BOX)
    inserts = [
        [(20, box)],
        [(90, reverse_complement(box))],
        [],
        [(3, box), (60, box)],
        [(132, box)],
    ]
    found = best_motif(gene_with(inserts), ONE_BLOCK, 0, 10)
    assert found.width == len(BOX)
    assert found.sites[:, :2].tolist() == [[20, 1], [240, -1], [453, 1], [510, 1], [732, 1]]


def test_two_blocks_are_found_with_the_gap_of_each_site():
    first, second, gaps = encode(BOX[:8]), encode(SECOND_BOX), [13, 12, 15, 14, 12, 15]
    inserts = [[(30, first), (38 + gap, second)] for gap in gaps]
    found = best_motif(gene_with(inserts), TWO_BLOCKS, 8, 16)
    assert (found.split, found.width) == (8, 18)
    assert found.sites.tolist() == [[30 + LENGTH * row, 1, gap] for row, gap in enumerate(gaps)]


def test_the_optimiser_adds_drops_and_shifts_sites():
    gene = gene_with([[(20, encode(BOX))]] * 5)
    wrong = np.array([[24, 1, 0], [100, -1, 0], [174, 1, 0], [326, 1, 0], [474, 1, 0]])
    reached, found = optimise(gene, ONE_BLOCK, Alignment(wrong, 0, 10), edge_moves(False))
    assert found.sites[:, 0].tolist() == list(range(20, 5 * LENGTH, LENGTH))
    assert reached == pytest.approx(score(gene, ONE_BLOCK, found))


def test_a_site_that_no_longer_fits_is_dropped():
    gene, grow_left = gene_with([[]] * 2), np.array([-2, -2, -2, 0])
    sites = np.array([[1, 1, 0], [30, 1, 0], [41, 1, 0], [139, -1, 0], [151, 1, 0], [200, -1, 0]])
    moved = move_edges(gene, ONE_BLOCK, Alignment(sites, 0, 10), grow_left)
    assert (moved.width, moved.sites[:, 0].tolist()) == (12, [28, 200])
