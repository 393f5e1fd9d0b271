import numpy as np
import pytest

from regulonscope.core.arrays import Sequences
from regulonscope.orthologs.accessory import Founders, join_all
from regulonscope.orthologs.scoring import encoded
from tests.orthologs.test_search import protein

FAMILIES = [[1, 2], [3, 1, 1], [], [4, 3], [2, 4, 5]]  # per genome


def founders_of(families, changed):
    proteins = [protein(x, changed + n / 20) for n, x in enumerate(families)]
    return Founders(encoded(Sequences.join(proteins)), np.arange(len(families)))


@pytest.mark.parametrize("middle", range(len(FAMILIES) + 1))
def test_groups_are_numbered_as_they_appear_wherever_the_panel_is_halved(middle):
    genomes = [founders_of(families, n / 50) for n, families in enumerate(FAMILIES)]
    halves = (join_all(half, 1e-10) for half in (genomes[:middle], genomes[middle:]))
    joined = join_all(halves, 1e-10)
    first, paralog = joined.group[3:5]
    assert {first, paralog} == {0, 3}
    assert np.delete(joined.group, [3, 4]).tolist() == [0, 1, 2, 4, 2, 1, 4, 5]
    assert len(joined.proteins) == 6
