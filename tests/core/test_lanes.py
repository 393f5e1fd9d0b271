import numpy as np
import pytest
from numba import njit
from numpy.testing import assert_array_equal

from regulonscope.core.lanes import (
    LANES,
    each,
    last_lane,
    load,
    maximum,
    running_maximum,
    store,
    truncated,
)


@njit
def arithmetic(values, result):
    first, second = load(values, 0), load(values, 3)
    first += second * each(values[1])
    store(result, 1, maximum(first, second) - second)


@njit
def truncate(values, result):
    store(result, 0, truncated(load(values, 0)))


@njit
def accumulate(values, result):
    lanes = load(values, 0)
    store(result, 0, running_maximum(lanes))
    return last_lane(lanes)


@pytest.mark.parametrize("dtype", [np.int16, np.float32])
def test_lanes_work_and_round_as_arrays_do(dtype):
    values = np.random.default_rng(1).uniform(-99, 99, LANES + 3).astype(dtype)
    result, first, second = np.zeros(LANES + 2, dtype), values[:LANES], values[3:]
    arithmetic(values, result)
    assert_array_equal(result, [0, *(np.maximum(first + second * values[1], second) - second), 0])


def test_floats_are_truncated_towards_zero():
    values, result = (
        np.linspace(-32_768, 32_767, LANES, dtype=np.float32),
        np.zeros(LANES, np.int16),
    )
    truncate(values, result)
    assert_array_equal(result, np.trunc(values))


@pytest.mark.parametrize("peak", range(0, LANES, 9))
def test_a_running_maximum_carries_each_lane_to_all_later_ones(peak):
    values = np.random.default_rng(peak).integers(-99, 0, LANES, np.int16) + np.int16(range(LANES))
    values[peak], result = 50, np.zeros(LANES, np.int16)
    assert accumulate(values, result) == values[-1]
    assert_array_equal(result, np.maximum.accumulate(values))
