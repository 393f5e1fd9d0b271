import os
import platform
import subprocess
import sys

import numpy as np
import pytest
from numba import njit
from numpy.testing import assert_array_equal

from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.core.lanes import (
    CODES,
    LANES,
    each,
    last_lane,
    load,
    maximum,
    running_maximum,
    store,
    sum_lookups,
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


@njit
def look_up(tables, codes, result):
    store(result, 0, sum_lookups(tables, codes, 1))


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


def test_lookups_add_up_to_at_most_a_full_byte():
    rng, result = np.random.default_rng(0), np.zeros(LANES, np.int16)
    tables = rng.integers(160, size=(3, CODES), dtype=np.uint8)
    codes = rng.integers(CODES, size=LANES + 5, dtype=np.uint8)
    look_up(tables, codes, result)
    plain = np.sum([tables[row, codes[1 + 2 * row :][:LANES]] for row in range(3)], axis=0)
    assert_array_equal(result, np.minimum(plain, 255))


COMPILE = """
from tests.core.test_lanes import look_up
look_up.compile("uint8[:, ::1], uint8[::1], int16[::1]")
print(*look_up.inspect_asm().values())
"""


@pytest.mark.workflow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="it compiles for x86")
@pytest.mark.parametrize(
    ("processor", "features"),
    [("nehalem", ""), ("haswell", "+avx2"), ("skylake-avx512", "+avx2,+avx512bw")],
)
def test_lookups_become_byte_shuffles_on_each_generation_of_processor(processor, features):
    target = {**os.environ, "NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": features}
    assembly = subprocess.check_output(
        [sys.executable, "-c", COMPILE], env=target, cwd=WORKFLOW_ROOT, text=True
    )
    assert "pshufb" in assembly
    assert "pinsrb" not in assembly  # which sets one byte at a time
