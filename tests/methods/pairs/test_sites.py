from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from regulonscope.core.dna import decode, reverse_complement
from regulonscope.methods.pairs.borders import Counts, Goal, best_ranges, gaps_of, range_counts
from regulonscope.methods.pairs.factors import factor_of
from regulonscope.methods.pairs.match import best_scores, find_sites
from regulonscope.methods.pairs.pairing import (
    ORIENTATIONS,
    SAME_STRAND,
    Found,
    class_shares,
    pair_type,
    site_pairs,
)
from regulonscope.methods.pairs.thresholds import fitted_thresholds, strict_threshold
from tests.methods.pairs.worlds import library_of, turned, word

M, N, PALINDROME = "GGATTAGC", "CCAATCAG", "TGACGTCA"


def random_factor(seed, width):
    return factor_of("f", "f", np.random.default_rng(seed).dirichlet([0.3] * 4, width))


def plain_match(frequencies, site):
    """Core and matrix similarity, as Kel et al. define them."""
    information = (frequencies * np.log(4 * frequencies.clip(min=1e-300))).sum(axis=1)
    scores = information[:, None] * frequencies

    def similarity(rows):
        current = scores[rows, site[rows]].sum()
        least, most = scores[rows].min(axis=1).sum(), scores[rows].max(axis=1).sum()
        return round((current - least) / (most - least), 4)

    cores = [np.arange(start, start + 5) for start in range(len(site) - 4)]
    core = max(cores, key=lambda rows: information[rows].sum())
    return similarity(core), similarity(np.arange(len(site)))


def pairs_in(text, *words, max_gap=250):
    sites = find_sites(library_of(text), [word(each) for each in words], 1, 1)
    found = site_pairs(sites, 0, len(words) - 1, 1, max_gap)
    types = (pair_type(0, len(words) - 1, kind) for kind in found.kind)
    return [(words[x[0]], ORIENTATIONS[x[2]], gap) for x, gap in zip(types, found.gap, strict=True)]


@pytest.mark.parametrize("width", [5, 8, 14])
def test_sites_are_those_of_the_plain_formula(width):
    factor, random = random_factor(width, width), np.random.default_rng(1)
    bases = random.choice(5, 1500, p=[0.245] * 4 + [0.02]).astype(np.uint8)
    expected = set()
    for start, strand in product(range(len(bases) - width + 1), (1, -1)):
        window = bases[start : start + width]
        if window.max() < 4:
            site = window if strand > 0 else reverse_complement(window)
            core, matrix = plain_match(factor.frequencies, site)
            if core >= 0.7 and matrix >= 0.6:
                expected.add((start, strand, matrix))
    sites = find_sites(library_of(decode(bases).lower()), [factor], 0.7, 0.6)
    assert len(expected) > 10
    assert set(zip(sites.place, sites.strand, sites.score, strict=True)) == expected


def test_the_strict_threshold_keeps_the_asked_share_of_a_matrix_s_sites():
    factor, random = random_factor(3, 12), np.random.default_rng(2)
    sampled = np.array([random.choice(4, 2000, p=row / row.sum()) for row in factor.frequencies]).T
    threshold = strict_threshold(factor, 0.8, 0.5, 0.5)
    kept = [plain_match(factor.frequencies, site)[1] >= threshold for site in sampled]
    assert np.mean(kept) == pytest.approx(0.8, abs=0.03)


def test_a_threshold_falls_until_it_hits_every_positive_but_not_below_the_floor():
    best = np.array([[0.99, 0.95], [0.99, 0.85], [0.99, 0]])
    assert fitted_thresholds(best, np.full(3, 0.9), 0.79).tolist() == [0.9, 0.85, 0.79]


@pytest.mark.parametrize("view", [str, turned])
@pytest.mark.parametrize(
    ("left", "right", "words", "leader", "orientation"),
    [
        (M, N, (M, N), M, "same strand"),
        (N, M, (M, N), N, "same strand"),
        (M, turned(N), (M, N), M, "convergent"),
        (turned(M), N, (M, N), M, "divergent"),
        (M, M, (M,), M, "same strand"),
        (M, turned(M), (M,), M, "convergent"),
        (M, PALINDROME, (M, PALINDROME), M, "convergent"),
        (PALINDROME, M, (M, PALINDROME), M, "divergent"),
        (PALINDROME, PALINDROME, (PALINDROME,), PALINDROME, ORIENTATIONS[SAME_STRAND]),
    ],
)
def test_a_pair_and_its_inversion_have_one_class(view, left, right, words, leader, orientation):
    assert pairs_in(view(f"N{left}NNNNNNN{right}N"), *words) == [(leader, orientation, 7)]


def test_sites_pair_from_touching_to_the_greatest_gap_and_within_one_promoter():
    assert pairs_in(M + N, M, N) == [(M, "same strand", 0)]
    assert pairs_in(M + N[1:], M, N) == []
    assert pairs_in(f"{M} {N}", M, N) == []
    for first, second in ((M, N), (N, M)):
        assert len(pairs_in(first + "N" * 20 + second, M, N, max_gap=20)) == 1
        assert pairs_in(first + "N" * 21 + second, M, N, max_gap=20) == []


@pytest.mark.parametrize(("first", "second"), [(0, 0), (0, 1), (0, 2), (2, 2)])
def test_classes_have_their_stated_shares_in_random_sequence(first, second):
    random = np.random.default_rng(1)
    texts = [decode(random.integers(0, 4, 3000).astype(np.uint8)) for _ in range(60)]
    sites = find_sites(library_of(*texts), [word(x) for x in ("GATA", "CCTG", "ACGT")], 1, 1)
    kinds = site_pairs(sites, first, second, len(texts), 250).kind
    shares = {kind: np.mean(kinds == kind) for kind in np.unique(kinds)}
    assert shares == pytest.approx(class_shares(first, second, sites.palindromic), abs=0.03)


def counts_of(gene, gap, chosen, max_gap):
    found = Found(np.asarray(gene), None, np.asarray(gap), None, None)
    return range_counts(gaps_of(found, np.ones(len(gene), bool), max_gap), chosen, max_gap)


def test_a_gene_counts_once_in_each_range():
    random = np.random.default_rng(1)
    gene, gap, chosen = (
        random.integers(0, 30, 150),
        random.integers(0, 21, 150),
        random.random(30) < 0.7,
    )
    counts = counts_of(gene, gap, chosen, 20)
    for least, most in zip(*np.triu_indices(21), strict=True):
        assert counts[least, most] == len(set(gene[chosen[gene] & (least <= gap) & (gap <= most)]))


@pytest.mark.parametrize(("starts", "lengths"), [([[5, 20]], []), ([], [20])])
def test_borders_move_to_the_best_range_that_meets_the_goal(starts, lengths):
    positives = counts_of(
        range(10), [30, 32, 33, 35, 36, 38, 40, 44, 45, 90], np.ones(10, bool), 100
    )
    negatives = counts_of(range(101), range(101), np.ones(101, bool), 100)
    counts = Counts(positives, negatives, positives, 10, 101, 10)
    scheme = np.array(starts, np.int64).reshape(-1, 2), np.array(lengths, np.int64)
    assert best_ranges(counts, Goal(), *scheme) == [(30, 45)]
    assert best_ranges(counts, Goal(least_anchors=1.0), *scheme) == [(30, 90)]
    assert best_ranges(counts, Goal(least_anchors=1.0, most_negatives=0.4), *scheme) == []


def test_by_likelihood_each_border_rests_where_the_g_test_is_greatest():
    random = np.random.default_rng(1)
    for _ in range(10):
        gaps = random.normal(30, 8, 25).clip(0, 60).astype(int), random.integers(61, size=40)
        pt, pc = (counts_of(range(len(x)), x, np.ones(len(x), bool), 60) for x in gaps)
        counts, goal = Counts(pt, pc, pt, 30, 90, 30), Goal(by_likelihood=True)
        ((least, most),) = best_ranges(counts, goal, np.array([[25, 35]]), np.empty(0, np.int64))
        pooled = (pt + pc) / 120
        apart = binom.logpmf(pt, 30, pt / 30) + binom.logpmf(pc, 90, pc / 90)
        gain = apart - binom.logpmf(pt, 30, pooled) - binom.logpmf(pc, 90, pooled)
        gain[pt / 30 <= pc / 90] = 0
        assert gain[least, most] == pytest.approx(max(gain[least].max(), gain[:, most].max()))


@pytest.mark.parametrize("second", [0, 1])
def test_pairs_and_best_scores_are_those_of_a_plain_loop(second):
    random = np.random.default_rng(1)
    texts = [decode(random.integers(0, 4, 200).astype(np.uint8)) for _ in range(4)]
    sites = find_sites(library_of(*texts), [random_factor(1, 6), random_factor(2, 9)], 0.5, 0.6)
    expected = set()
    for gene in range(4):
        ours, theirs = (range(*sites.first[f, gene : gene + 2]) for f in (0, second))
        assert best_scores(sites)[0, gene] == sites.score[ours].max()
        for one, other in product(ours, theirs):
            apart = sites.place[other] - sites.place[one]
            gap = max(apart - sites.width[0], -apart - sites.width[second])
            if 0 <= gap <= 30 and (second or one < other):
                expected.add((gene, gap, one, other))
    gene, _, gap, one, other = site_pairs(sites, 0, second, 4, 30)
    assert len(gene) == len(expected) > 20
    assert set(zip(gene, gap, one, other, strict=True)) == expected
