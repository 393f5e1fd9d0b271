import math
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from regulonscope.core.dna import encode
from regulonscope.methods.phyloclus import clustering
from regulonscope.methods.phyloclus.clustering import ClusterSampler
from regulonscope.methods.phyloclus.mixture import (
    Prior,
    cluster_weight,
    empty_state,
    enter,
    join_weight,
    start_cluster,
)
from regulonscope.methods.phyloclus.priors import PER_SITE, dirichlet_of, log_width_prior
from regulonscope.methods.phyloclus.profiles import on_both_strands
from regulonscope.methods.phyloclus.shortlist import empty_hints, renew_hints, shortlist
from tests.methods.phyloclus.twins import log_m

PSEUDOCOUNTS = np.array([0.6, 0.4, 0.4, 0.6])
BACKGROUND = np.log([0.3, 0.2, 0.2, 0.3])

# Alike enough, with shifts and on both strands, for many partitions to be plausible.
ONE_BLOCK = [["ACGGTCAT"], ["TCGGACA"], ["ATGACCTT"], ["GCGTTCA"], ["CGATCAG"]]
TWO_BLOCKS = [
    ["ACGGTCA", "TTGACA"],
    ["CGTTCA", "ATAGCCA"],
    ["TGACTAG", "TGCCCG"],
    ["CGGACT", "TTCACG"],
]


def profiles_of(motifs, locus):
    """Each motif is a list of blocks, and each block is counts or a single site's text."""
    motifs = [
        [np.eye(4)[encode(b)] if isinstance(b, str) else b for b in motif] for motif in motifs
    ]
    lengths = np.array([[len(block) for block in motif] for motif in motifs])
    counts = np.zeros((*lengths.shape, lengths.max(), 4))
    for (motif, block), length in np.ndenumerate(lengths):
        counts[motif, block, :length] = motifs[motif][block]
    as_counts = (PER_SITE * counts).astype(np.int64)
    return on_both_strands(as_counts, counts @ BACKGROUND, lengths, np.array(locus))


def prior_of(log_widths, concentration):
    return Prior(dirichlet_of(PSEUDOCOUNTS, 20_000), log_widths, math.log(concentration))


def partitions(items):
    if not items:
        yield ()
        return
    for rest in partitions(items[1:]):
        yield ((items[0],), *rest)
        for row, cluster in enumerate(rest):
            yield ((items[0], *cluster), *rest[:row], *rest[row + 1 :])


def exact_posterior(motifs, locus, log_widths, concentration):
    """Every partition's probability, summed over every width, strand and offset."""

    def cores(motif, widths):
        forward = [np.eye(4)[encode(block)] for block in motifs[motif]]
        for blocks in (forward, [block[::-1, ::-1] for block in forward[::-1]]):
            pairs = list(zip(blocks, widths, strict=True))
            starts = list(product(*(range(len(block) - width + 1) for block, width in pairs)))
            for start in starts:
                parts = [
                    block[at : at + width] for (block, width), at in zip(pairs, start, strict=True)
                ]
                yield np.concatenate(parts), 1 / (2 * len(starts))

    @cache
    def weight(cluster):
        if len({locus[motif] for motif in cluster}) < len(cluster):
            return 0.0
        total = 0.0
        for widths in product(np.flatnonzero(np.isfinite(log_widths)), repeat=len(motifs[0])):
            for placed in product(*(cores(motif, widths) for motif in cluster)):
                counts = sum(core for core, _ in placed)
                likelihood = log_m(counts, PSEUDOCOUNTS) - (counts @ BACKGROUND).sum()
                chance = math.prod(share for _, share in placed)
                total += chance * math.exp(likelihood + log_widths[list(widths)].sum())
        return concentration * math.factorial(len(cluster) - 1) * total

    weights = {p: math.prod(map(weight, p)) for p in partitions(tuple(range(len(motifs))))}
    return {frozenset(p): each / sum(weights.values()) for p, each in weights.items()}


def as_partition(cluster):
    return frozenset(tuple(np.flatnonzero(cluster == each).tolist()) for each in set(cluster))


@pytest.mark.parametrize(
    ("motifs", "locus", "fixed_width", "splits_per_sweep"),
    [
        pytest.param(ONE_BLOCK, [0, 1, 2, 3, 4], None, 0, id="variable width, single moves"),
        pytest.param(ONE_BLOCK, [0, 1, 1, 2, 3], 6, 1, id="fixed width, a shared locus"),
        pytest.param(ONE_BLOCK, [0, 1, 2, 3, 4], None, 3, id="mostly splits and merges"),
        pytest.param(TWO_BLOCKS, [0, 1, 2, 3], None, 1, id="two blocks"),
    ],
)
def test_the_sampler_matches_the_exact_posterior(
    motifs, locus, fixed_width, splits_per_sweep, monkeypatch
):
    log_widths, split_or_merge = log_width_prior(7, fixed_width), clustering.split_or_merge
    monkeypatch.setattr(
        clustering,
        "split_or_merge",
        lambda *a: [split_or_merge(*a) for _ in range(splits_per_sweep)],
    )
    concentration = 30 ** len(motifs[0])
    expected = exact_posterior(motifs, locus, log_widths, concentration)
    assert max(expected.values()) < 0.5

    # A shortlist of one leaves most clusters to the stand-in.
    rng, sweeps = np.random.default_rng(1), 2000
    prior = prior_of(log_widths, concentration)
    sampler = ClusterSampler(profiles_of(motifs, locus), prior, rng, listed=1)
    visits = Counter(as_partition(state.cluster) for state in sampler.sweeps(sweeps))
    assert all(expected[partition] > 0 for partition in visits)
    for partition, probability in expected.items():
        error = math.sqrt(probability / sweeps)
        assert visits[partition] / sweeps == pytest.approx(probability, abs=5 * error + 1 / sweeps)


@pytest.fixture
def clustered():
    """Motifs 0 and 1 are a cluster of width 6, with the second reversed. Motif 2 is in none."""
    rng = np.random.default_rng(1)
    counts = [rng.multinomial(2, [0.25] * 4, length).astype(float) for length in (9, 10, 8)]
    profiles = profiles_of([[each] for each in counts], [0, 1, 2])
    state = empty_state(profiles)
    state.width[0], state.strand[1], state.start[:2, 0] = 6, 1, (1, 3)
    for motif in (0, 1):
        enter(profiles, state, motif, 0)
    aligned = [counts[0], counts[1][::-1, ::-1][2:], counts[2]]
    return aligned, profiles, prior_of(log_width_prior(7), 5), state


def log_ratio(counts):
    return log_m(counts, PSEUDOCOUNTS) - (counts @ BACKGROUND).sum()


def test_the_weight_of_joining_follows_its_formula(clustered):
    (first, second, own), *chain = clustered
    theirs = first[1:7] + second[1:7]
    cores = [strand[at : at + 6] for strand in (own, own[::-1, ::-1]) for at in range(3)]
    gains = [log_ratio(theirs + core) - log_ratio(theirs) for core in cores]
    assert join_weight(*chain, 2, 0) == pytest.approx(np.log(2 * np.exp(gains).mean()))


def test_a_cluster_s_weight_follows_its_formula(clustered):
    (first, second, _), profiles, prior, state = clustered
    both = first[:8] + second
    over_cores = sum(
        np.exp(prior.log_widths[width] + log_ratio(both[at : at + width]))
        / ((9 - width + 1) * (10 - width + 1))
        for width in (6, 7, 8)
        for at in range(8 - width + 1)
    )
    weight = cluster_weight(profiles, prior, state, np.array([0, 1]))
    assert weight == pytest.approx(np.log(5 * over_cores / 2))


def test_a_members_probability_is_its_share_of_the_exact_posterior():
    motifs, log_widths = [["ACGGTCA"], ["TGACCGT"]], log_width_prior(7, fixed=7)
    sampler = ClusterSampler(
        profiles_of(motifs, [0, 1]), prior_of(log_widths, 2), np.random.default_rng(1)
    )
    outcome = sampler.best_outcome(20)
    together = exact_posterior(motifs, [0, 1], log_widths, 2)[frozenset({(0, 1)})]
    assert 0.5 < together < 0.99
    np.testing.assert_allclose(outcome.partition.probability, together)


def test_the_shortlist_is_of_the_clusters_whose_hints_sum_highest_along_the_consensus():
    rng = np.random.default_rng(1)
    letters = rng.integers(4, size=(30, 12))
    profiles = profiles_of([[2 * np.eye(4)[each]] for each in letters], range(30))
    prior, state = prior_of(log_width_prior(8, fixed=8), 1), empty_state(profiles)
    hints = empty_hints(state)
    for motif in range(1, 30):
        start_cluster(profiles, prior, state, motif, False, rng)
        renew_hints(hints, prior, state, motif - 1)
    odds = (1 + state.counts[:29, 0, :8] / PER_SITE / PSEUDOCOUNTS) / (1 + 2 / PSEUDOCOUNTS.sum())
    windows = sliding_window_view([letters[0], 3 - letters[0, ::-1]], 8, axis=1).reshape(-1, 8)
    sums = np.rint(2 * np.log(odds))[:, np.arange(8), windows].sum(axis=2).max(axis=1)
    listed = shortlist(hints, profiles, prior, state, 0, 5)
    assert listed.tolist() == np.flatnonzero(sums >= np.sort(sums)[-5]).tolist()


def test_planted_clusters_are_recovered_with_their_widths_offsets_and_strands():
    rng, widths, size, strays = np.random.default_rng(1), [12, 17, 22], 8, 30
    boxes = [rng.integers(4, size=width) for width in widths]
    motifs, starts, flipped = [], rng.integers(8, size=3 * size), rng.integers(2, size=3 * size)
    for row in range(3 * size + strays):
        sites = rng.integers(4, size=(3, 30))
        box = boxes[row // size] if row < 3 * size else rng.integers(4, size=16)
        start = starts[row % len(starts)]
        sites[:, start : start + len(box)] = box
        counts = np.eye(4)[sites].sum(axis=0)
        motifs.append([counts[::-1, ::-1] if flipped[row % len(starts)] else counts])
    profiles = profiles_of(motifs, range(len(motifs)))
    best = (
        ClusterSampler(profiles, prior_of(log_width_prior(16), len(motifs)), rng)
        .best_outcome(30)
        .partition
    )

    clusters = sorted((members for members in best.clusters() if len(members) > 3), key=min)
    assert [members.tolist() for members in clusters] == np.arange(3 * size).reshape(3, -1).tolist()
    for members, width in zip(clusters, widths, strict=True):
        assert best.width[members[0], 0] == width
        turned = set(best.strand[members] ^ flipped[members])
        expected = 30 - width - starts[members] if turned == {1} else starts[members]
        assert len(turned) == 1
        assert best.start[members, 0].tolist() == expected.tolist()
        assert best.probability[members].min() > 0.99
