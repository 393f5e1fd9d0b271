import pytest

from regulonscope.config.blocksampler import BlockSamplerSettings
from regulonscope.methods.blocksampler.sampling import find_blocks
from regulonscope.simulate.settings import RegulonSettings, Shape
from tests.methods.blocksampler.worlds import RUNS, World

SHAPES = (Shape.PALINDROME, Shape.DIRECT_REPEAT, Shape.ASYMMETRIC)


@pytest.fixture(scope="session")
def world():
    return World.simulate(
        genes=100, regulons=tuple(RegulonSettings(s, loci=8, bits=22) for s in SHAPES)
    )


@pytest.fixture(scope="session")
def blocks(world):
    return find_blocks(
        world.promoters, world.everything.promoters, BlockSamplerSettings(runs=RUNS), seed=1
    )
