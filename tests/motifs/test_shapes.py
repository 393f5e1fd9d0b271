from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.signal import correlate2d

from regulonscope.core.dna import encode
from regulonscope.motifs.shapes import likenesses, symmetry


def plain_likeness(first, second):
    ours, theirs = first - 0.25, second - 0.25
    by_shift = [correlate2d(ours, strand)[:, 3] for strand in (theirs, theirs[::-1, ::-1])]
    return np.max(by_shift) / np.linalg.norm(ours) / np.linalg.norm(theirs)


def test_likeness_is_the_greatest_cosine_over_shifts_and_strands():
    rng = np.random.default_rng(1)
    matrices = [rng.dirichlet([0.4] * 4, width) for width in (5, 12, 8, 12)]
    expected = [plain_likeness(*pair) for pair in product(matrices, repeat=2)]
    assert_allclose(likenesses(matrices).ravel(), expected)


def test_a_palindrome_is_symmetric_and_a_flat_matrix_is_like_nothing():
    assert symmetry(np.eye(4)[encode("TGTGATCACA")]) == pytest.approx(1)
    assert symmetry(np.eye(4)[encode("AAAA")]) == pytest.approx(-1 / 3)
    assert not likenesses([np.full((6, 4), 0.25)] * 2).any()
