"""Each kernel against a plain version of its formula."""

from dataclasses import fields
from types import SimpleNamespace

import numpy as np
import pytest

from regulonscope.core.arrays import NONE, Sequences
from regulonscope.core.dna import UNKNOWN, decode, reverse_complement
from regulonscope.genomes.neighbours import Neighbours
from regulonscope.genomes.operons import Operons, predict_operons
from regulonscope.promoters import background, build, weights
from regulonscope.promoters.background import NO_CONTEXT, ORDER
from regulonscope.promoters.words import word_codes


@pytest.fixture(scope="module")
def sequences():
    """Ever worse copies of one, with a few unknown letters. The last is shorter than a word."""
    rng = np.random.default_rng(0)
    first = np.tile(rng.choice(4, 80, p=[0.35, 0.15, 0.15, 0.35]), 2)
    copies = [
        np.where(rng.random(160) < n / 25, rng.integers(5, size=160), first) for n in range(5)
    ]
    lengths = (160, 150, 120, 160, 5)
    return Sequences.join([x[:n].astype(np.uint8) for x, n in zip(copies, lengths, strict=True)])


def code_of(letters):
    return NONE if UNKNOWN in letters else int("".join(map(str, letters)), 4)


def test_word_codes(sequences):
    words = [x[max(end - 3, 0) : end] for x in sequences for end in range(1, len(x) + 1)]
    forward, reverse = word_codes(sequences.letters, sequences.offsets, 3)
    assert forward.tolist() == [code_of(x) if len(x) == 3 else NONE for x in words]
    assert reverse.tolist() == [
        code_of(reverse_complement(x)) if len(x) == 3 else NONE for x in words
    ]


def test_local_gc_and_the_tilted_chain(sequences):
    transitions, reach = background.fit_transitions(sequences), background.LOCAL_REACH
    usual = transitions[NO_CONTEXT, 1:3].sum()
    plain_gc, plain_logs = [], []
    for letters in sequences:
        for at, base in enumerate(letters):
            around = np.append(letters[max(at - reach, 0) : at], letters[at + 1 : at + reach + 1])
            strong, known = np.isin(around, (1, 2)).sum(), (around != UNKNOWN).sum()
            gc = (strong + background.LOCAL_PRIOR * usual) / (known + background.LOCAL_PRIOR)
            context = code_of(letters[at - ORDER : at]) if at >= ORDER else NONE
            tilts = np.array([(1 - gc) / (1 - usual), gc / usual])[[0, 1, 1, 0]]
            tilted = transitions[NO_CONTEXT if context == NONE else context] * tilts
            plain_gc.append(gc)
            plain_logs.append(0 if base == UNKNOWN else np.log(tilted[base] / tilted.sum()))

    gc = background.local_gc(sequences, transitions)
    logs = background.log_background(sequences.letters, sequences.offsets, transitions, gc)

    np.testing.assert_allclose(gc, plain_gc)
    np.testing.assert_allclose(logs, plain_logs, rtol=1e-6)


def test_the_plain_chain_is_the_tilted_one_at_the_genomes_gc(sequences):
    transitions = background.fit_transitions(sequences)
    windows = np.random.default_rng(1).integers(4, size=(50, 9), dtype=np.uint8)
    gc = np.full(windows.size, transitions[NO_CONTEXT, 1:3].sum())
    logs = background.log_background(windows.ravel(), 9 * np.arange(51), transitions, gc)
    chain = background.log_chain(windows.T.copy(), transitions)
    np.testing.assert_allclose(chain, logs.reshape(50, 9).sum(axis=1), rtol=1e-6)


def test_weights_follow_from_shared_words(sequences, monkeypatch):
    def words(region):
        text = "" if region == NONE else decode(sequences[region])
        every = (text[at : at + weights.WORD] for at in range(len(text) - weights.WORD + 1))
        return [word for word in every if "N" not in word]

    def similarity(first, second):
        ours, theirs = words(first), words(second)
        return min(1, sum(x in ours for x in theirs) / max(1, min(len(ours), len(theirs))))

    members = np.array([[0, 1, 2, 3], [3, NONE, 4, 1], [2, 2, 0, NONE]])
    plain = np.array([[[similarity(a, b) for b in row] for a in row] for row in members])
    kinship = np.maximum(plain**weights.KINSHIP_EXPONENT, np.eye(4)).sum(axis=2)
    monkeypatch.setattr(weights, "_MOST_PAIRS", 10)

    np.testing.assert_allclose(weights.similarities(sequences, members, members), plain)
    np.testing.assert_allclose(
        weights.sequence_weights(sequences, members), (members != NONE) / kinship
    )


def test_a_pair_is_kept_together_by_the_share_of_relatives_that_have_both_and_join_them():
    neighbours = Neighbours(*[np.array([NONE, 0, 1])] * len(fields(Neighbours)))
    leaders = [0, 0, 2], [0, 0, 0], [0, 0, 0]
    relatives = [SimpleNamespace(operons=Operons(np.array(x), np.zeros(3))) for x in leaders]
    orthologs = np.array([[0, 0, 0], [1, 1, 1], [2, 2, NONE]])
    shares = build._kept_together(neighbours, relatives, orthologs)
    np.testing.assert_allclose(shares[1:], [(3 + 1) / (3 + 2), (1 + 1) / (2 + 2)])


def test_a_pair_that_relatives_keep_together_may_have_a_wider_gap():
    gaps, yes = np.array([500, 60, 61, 105, 106, 150, 151]), np.ones(7, bool)
    neighbours = Neighbours(np.arange(7) - 1, gaps, same_strand=yes, leader_peptide=~yes)
    operons = predict_operons(neighbours, np.array([0, 0, 0, 0.5, 0.5, 1, 1]))
    assert operons.rank.tolist() == [0, 1, 0, 1, 0, 1, 0]
