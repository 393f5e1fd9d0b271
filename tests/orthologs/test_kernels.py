"""Each kernel against a plain version, or against a published value."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulonscope.core.arrays import Sequences
from regulonscope.core.kernels import kernel
from regulonscope.orthologs import alignment, composition, scoring, seeds, segments
from regulonscope.orthologs.composition import SCALE, adjusted_matrix
from regulonscope.orthologs.scoring import BLOSUM62, GAP_EXTEND, GAP_OPEN, UNKNOWN

compiled_extend = kernel(segments._extend)


def related_proteins(seed, length=60, changed=0.3):
    """A random protein, and a copy with substitutions, an insertion and a deletion."""
    rng = np.random.default_rng(seed)
    first = rng.integers(UNKNOWN + 1, size=length)
    second = np.where(rng.random(length) < changed, rng.integers(UNKNOWN, size=length), first)
    second = np.delete(second, rng.integers(length - 4) + np.arange(rng.integers(4)))
    second = np.insert(second, rng.integers(length - 4), rng.integers(UNKNOWN, size=3))
    return first.astype(np.uint8), second.astype(np.uint8)


def proteomes(seed):
    pairs = [related_proteins([seed, number]) for number in range(3)]
    none = np.empty(0, np.uint8)
    return [Sequences.join([none, *side]) for side in zip(*pairs, strict=True)]


def plain_hits(query, targets):
    group_of = {acid: number for number, group in enumerate(seeds.GROUPS) for acid in group}
    groups = np.array([group_of.get(acid, -1) for acid in scoring.AMINO_ACIDS + "X"])

    def windows(protein):
        padded = np.pad(groups[protein], (7, 8), constant_values=-1)
        return np.lib.stride_tricks.sliding_window_view(padded, seeds.WINDOW)

    ours = windows(query)[:, None]
    same = ours == np.concatenate([windows(targets[n]) for n in range(1, len(targets))])
    shapes = [np.array(list(shape)) == "1" for shape in seeds.SHAPES]
    seeded = np.any([(same & (ours >= 0))[..., shape].all(axis=2) for shape in shapes], axis=0)
    return np.argwhere(seeded & (same.sum(axis=2) >= seeds.MIN_AGREEING))


@given(st.integers(0, 1000))
def test_seed_hits_equal_their_plain_version(seed):
    queries, targets = proteomes(seed)
    index = seeds.index_seeds(targets)
    for query in list(queries)[1:]:
        hits = seeds.seed_hits(seeds.pack_windows(query), index)
        np.testing.assert_array_equal(np.unique(hits, axis=0), plain_hits(query, targets))


def test_indexing_the_targets_in_blocks_changes_nothing(monkeypatch):
    queries, targets = proteomes(1)
    whole = segments.best_segments(queries, targets)
    monkeypatch.setattr(segments, "MOST_INDEXED", 50)
    np.testing.assert_equal(vars(segments.best_segments(queries, targets)), vars(whole))


def test_a_run_of_one_residue_gives_no_seeds():
    run = Sequences.join([np.zeros(2 * seeds.MAX_OCCURRENCES, np.uint8)])
    assert len(segments.best_segments(run, run)) == 0


@given(st.integers(0, 1000))
def test_ungapped_extension_equals_its_plain_version(seed):
    first, second = (protein[:50] for protein in related_proteins(seed))
    totals = np.cumsum([0, *BLOSUM62[first, second].tolist()])
    dropped = np.maximum.accumulate(totals) - totals > segments.DROP
    reached = totals[np.cumsum(dropped) == 0]
    assert compiled_extend(first, 0, second, 0, 1, 50) == (reached.max(), reached.argmax())


def test_a_segments_score_is_that_of_its_residues():
    queries, targets = proteomes(1)
    found = segments.best_segments(queries, targets)
    assert found.query.tolist() == found.target.tolist() == [1, 2, 3]
    for row, protein in enumerate(found.query):
        steps = np.arange(found.length[row])
        ours = queries[protein][found.query_start[row] + steps]
        theirs = targets[protein][found.target_start[row] + steps]
        assert found.score[row] == BLOSUM62[ours, theirs].sum()


def plain_gotoh(query, target, drop=np.inf):
    """The best alignment of a prefix of each. Each row loses its ends that fall `drop` behind."""
    cell, down, across = np.full((3, len(query) + 1, len(target) + 1), -np.inf)
    cell[0, 0] = 0
    for i in range(len(query) + 1):
        for j in range(not i, len(target) + 1):
            paired = -np.inf
            if i:
                down[i, j] = max(down[i - 1, j], cell[i - 1, j] - GAP_OPEN) - GAP_EXTEND
            if j:
                across[i, j] = max(across[i, j - 1], cell[i, j - 1] - GAP_OPEN) - GAP_EXTEND
            if i and j:
                paired = cell[i - 1, j - 1] + BLOSUM62[query[i - 1], target[j - 1]]
            cell[i, j] = max(paired, down[i, j], across[i, j])
        alive = cell[i] >= cell.max() - drop
        ends = (np.cumsum(alive) == 0) | (np.cumsum(alive[::-1])[::-1] == 0)
        cell[i, ends] = down[i, ends] = -np.inf
    return cell.max()


def extended(query, target):
    return alignment.extend(query, target, SCALE * BLOSUM62.astype(np.int64)) / SCALE


@given(st.integers(0, 1000), st.integers(0, 60), st.integers(0, 60))
def test_gapped_extension_equals_the_full_table(seed, query_length, target_length):
    query, target = related_proteins(seed)
    query, target = query[:query_length], target[:target_length]
    assert extended(query, target) == plain_gotoh(query, target)


@pytest.mark.parametrize("inserted", [30, 54, 55, 75])
@pytest.mark.parametrize("swapped", [False, True])
def test_gapped_extension_gives_up_where_its_plain_version_does(inserted, swapped):
    first, second = related_proteins(inserted, length=130, changed=0.1)
    second = np.insert(second, 70, np.random.default_rng(0).integers(UNKNOWN, size=inserted))
    pair = (second, first) if swapped else (first, second)
    assert extended(*pair) == plain_gotoh(*pair, alignment.DROP)


def test_a_score_may_pass_16_bits():
    protein = np.random.default_rng(0).integers(UNKNOWN, size=9000).astype(np.uint8)
    assert extended(protein, protein) == BLOSUM62[protein, protein].sum()


def test_adjusted_scores_imply_the_two_compositions():
    ours, theirs = np.random.default_rng(1).dirichlet(np.full(UNKNOWN, 5), 2)
    scores = adjusted_matrix(ours, theirs)[:UNKNOWN, :UNKNOWN] / SCALE
    aligned = np.outer(ours, theirs) * np.exp(composition.UNGAPPED_LAMBDA * scores)
    np.testing.assert_allclose(aligned.sum(axis=1), ours, rtol=0.02)
    np.testing.assert_allclose(aligned.sum(axis=0), theirs, rtol=0.02)


@pytest.mark.parametrize(
    ("score", "lengths", "bits", "evalue"),
    [
        (164, (80, 120), 67.8, 2.01e-21),
        (145, (300, 500), 60.5, 1.23e-14),
        (88, (1000, 200), 38.5, 1.45e-7),
    ],
)
def test_statistics_agree_with_blastp(score, lengths, bits, evalue):
    """Printed by `blastp -query -subject -comp_based_stats 0` for single pairs of proteins."""
    scores = np.array([float(score)])
    assert scoring.bit_scores(scores) == pytest.approx(bits, rel=0.01)
    found = scoring.pair_evalues(scores, *np.array(lengths)[:, None])
    assert found == pytest.approx(evalue, rel=0.02, abs=0)
