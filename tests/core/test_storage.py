from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Floats, Sequences, Strings
from regulonscope.core.storage import load, save


@dataclass(frozen=True)
class Part:
    matrix: Floats
    names: Strings
    score: float


@dataclass(frozen=True)
class Whole:
    title: str
    chosen: bool
    parts: tuple[Part, ...]
    sequences: Sequences


WHOLE = Whole(
    "é\t=1",
    np.True_,
    (
        Part(np.arange(8.0).reshape(4, 2).T, np.array(["a", "bcd"]), np.float64(0.1)),
        Part(np.empty((0, 4)), np.array(["a much longer name"]), float("nan")),
    ),
    Sequences.join([np.array([1, 2], np.uint8), np.empty(0, np.uint8)]),
)


class Pair(NamedTuple):
    values: Floats
    part: Part


def test_a_named_tuple_keeps_its_type(tmp_path):
    @dataclass(frozen=True)
    class Holder:
        pair: Pair

    holder = Holder(Pair(np.arange(3.0), WHOLE.parts[1]))
    save(holder, tmp_path / "holder.npz")
    assert repr(load(Holder, tmp_path / "holder.npz")) == repr(holder)


def test_a_record_comes_back_as_it_was_saved(tmp_path):
    save(WHOLE, tmp_path / "whole.npz")
    loaded = load(Whole, tmp_path / "whole.npz")
    assert repr(loaded.parts) == repr(
        (
            Part(np.array([[0.0, 2, 4, 6], [1, 3, 5, 7]]), np.array(["a", "bcd"]), 0.1),
            Part(np.empty((0, 4)), np.array(["a much longer name"]), float("nan")),
        )
    )
    assert (loaded.title, loaded.chosen) == ("é\t=1", True)
    assert loaded.sequences.lengths.tolist() == [2, 0]
    assert loaded.sequences.letters.dtype == np.uint8


def test_saving_what_was_loaded_gives_the_same_bytes(tmp_path):
    save(WHOLE, tmp_path / "first.npz")
    save(load(Whole, tmp_path / "first.npz"), tmp_path / "second.npz")
    assert (tmp_path / "first.npz").read_bytes() == (tmp_path / "second.npz").read_bytes()
