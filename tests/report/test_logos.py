import re

import numpy as np

from regulonscope.motifs.motif import Motif
from regulonscope.report.logos import letter_heights, logo


def test_letter_heights_are_shares_of_the_information():
    counts = np.array([[7.0, 0, 0, 0], [0, 3, 0, 3], [2, 2, 2, 2], [4, 2, 1, 1]])
    expected = [[2, 0, 0, 0], [0, 0.5, 0, 0.5], [0] * 4, [1 / 8, 1 / 16, 1 / 32, 1 / 32]]
    np.testing.assert_allclose(letter_heights(counts), expected, atol=1e-9)


def test_a_logo_has_the_commonest_base_on_top_and_leaves_its_gap_empty():
    counts = np.array([[0.0, 0, 9, 0], [1, 0, 0, 3]])
    drawing = logo(Motif(counts, split=1, gap_shares=np.array([0, 0.4, 0.6])))
    letters = re.findall(r'#(\w)" transform="matrix\(1 0 0 \S+ (\d+) (\S+)\)', drawing)
    assert letters == [("G", "0", "0.0"), ("A", "30", "34.1"), ("T", "30", "16.2")]
