import numpy as np
import pytest

from regulonscope.core.arrays import NONE, Sequences
from regulonscope.core.dna import UNKNOWN, encode
from regulonscope.core.kernels import kernel
from regulonscope.core.lanes import CODES, LANES, at_least, each, load, sum_lookups
from regulonscope.motifs.scanning import find_hits, hits_at, matrix_of, text_of

ROUNDING = 0.3


def plain_scores(letters, log_background, frequencies, split, gap_shares):
    """[position]: the best over strands and gaps, in one sequence."""
    width, best = len(frequencies), np.full(len(letters), -np.inf)
    strands = ((frequencies, split), (frequencies[::-1, ::-1], width - split))
    for matrix, before in strands:
        for gap in np.flatnonzero(gap_shares):
            columns = np.arange(width) + gap * (np.arange(width) >= before)
            for at in range(len(letters) - width - gap + 1):
                if UNKNOWN not in letters[at : at + width + gap]:
                    own = np.log(matrix[np.arange(width), letters[at + columns]]).sum()
                    score = own - log_background[at + columns].sum() + np.log(gap_shares[gap])
                    best[at] = max(best[at], score)
    return best


@pytest.mark.parametrize(("split", "gap_shares"), [(0, [1.0]), (3, [0, 0, 0.2, 0.5, 0.3])])
def test_hits_are_those_of_the_plain_formula(split, gap_shares):
    rng, gap_shares = np.random.default_rng(1), np.array(gap_shares)
    parts = [rng.choice(5, n, p=[0.245] * 4 + [0.02]).astype(np.uint8) for n in (5000, 0, 7, 300)]
    sequences = Sequences.join(parts)
    background = np.log(rng.uniform(0.15, 0.35, len(sequences.letters))).astype(np.float32)
    frequencies = 0.9 * rng.dirichlet([0.5] * 4, 9) + 0.025
    expected = np.concatenate(
        [
            plain_scores(part, background[start:], frequencies, split, gap_shares)
            for part, start in zip(parts, sequences.offsets[:-1], strict=True)
        ]
    )
    text = text_of(sequences, background, np.arange(len(parts)))
    matrix = matrix_of(frequencies, split, gap_shares, False)

    for threshold in (-100.0, 2.0):
        hits = find_hits(text, matrix, text.offsets[:1], text.offsets[-1:], threshold)
        assert set(np.flatnonzero(expected > threshold + ROUNDING)) <= set(hits.position)
        assert hits.score.min() >= threshold
        np.testing.assert_allclose(hits.score, expected[hits.position], atol=ROUNDING)


@pytest.mark.parametrize("width", [1, 2, 7, 20, 33, 90])
@pytest.mark.parametrize("sharpness", [0.02, 0.5, 20])
def test_the_sieve_loses_no_window_that_reaches_the_threshold(width, sharpness):
    rng = np.random.default_rng(width)
    frequencies = rng.dirichlet([sharpness] * 4, width)
    sites = [rng.choice(4, p=column) for _ in range(30) for column in frequencies]
    letters = np.concatenate((rng.integers(4, size=9000), sites)).astype(np.uint8)
    background = np.log(rng.uniform(0.1, 0.4, len(letters))).astype(np.float32)
    text = text_of(Sequences.join([letters]), background, np.arange(1))
    for split, gap_shares in ((0, [1.0]), (width // 3, [0.3, 0, 0.7])):
        matrix = matrix_of(frequencies, split, np.array(gap_shares), False)
        exact = hits_at(text, matrix, np.arange(len(letters))).score
        for threshold in np.quantile(exact[np.isfinite(exact)], [0.5, 0.999], method="lower"):
            hits = find_hits(text, matrix, text.offsets[:1], text.offsets[1:], threshold)
            assert hits.position.tolist() == np.flatnonzero(exact >= threshold).tolist()


@kernel
def reach(tables, codes, scores, at, factor, least):
    return at_least(sum_lookups(tables, codes, at) * each(factor) - load(scores, at), each(least))


def test_lanes_give_what_numpy_does_and_look_ups_stop_at_the_largest_byte():
    rng, at = np.random.default_rng(0), 3
    tables = rng.integers(100, size=(5, CODES), dtype=np.uint8)
    codes = rng.integers(CODES, size=100, dtype=np.uint8)
    scores = rng.integers(-500, 500, size=100, dtype=np.int16)
    sums = sum(table[codes[at + 2 * row :][:LANES]].astype(int) for row, table in enumerate(tables))
    assert sums.min() < 255 < sums.max()
    plain = 3 * np.minimum(sums, 255) - scores[at:][:LANES]
    for least in (*plain, *(plain + 1)):
        bits = reach(tables, codes, scores, at, 3, least)
        assert [bits >> lane & 1 for lane in range(LANES)] == (plain >= least).tolist()


def test_stretches_that_touch_or_not_give_their_own_windows_only():
    letters = np.random.default_rng(2).integers(4, size=400, dtype=np.uint8)
    text = text_of(Sequences.join([letters]), np.zeros(400, np.float32), np.arange(1))
    matrix = matrix_of(np.full((4, 4), 0.25), 0, np.ones(1), True)
    firsts, stops = np.array([3, 70, 75, 75, 200]), np.array([70, 75, 75, 80, 201])
    assert find_hits(text, matrix, firsts, stops, -99).position.tolist() == [*range(3, 80), 200]


def test_a_hit_has_its_strand_and_gap():
    sequences = Sequences.join([encode("GGAAGCCCGTTGCC"), encode("CCCAATTTCTTCC")])
    text = text_of(sequences, np.full(27, np.log(0.25), np.float32), np.array([0, NONE, 1]))
    frequencies = 0.96 * np.eye(4)[encode("AAGTTG")] + 0.01
    matrix = matrix_of(frequencies, 3, np.array([0, 0, 0, 0.5, 0.5]), False)

    hits = find_hits(text, matrix, text.offsets[:-1], text.offsets[1:], 6.0)

    assert hits.position.tolist() == [2, 14 + 2]
    assert hits.strand.tolist() == [1, -1]
    assert hits.gap.tolist() == [4, 3]
    assert hits_at(text, matrix, np.array([10])).score[0] == -np.inf
