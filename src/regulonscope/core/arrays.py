"""Array types, and the flat layout for sequences of unequal length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int64]
Ints32 = NDArray[np.int32]
Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Strings = NDArray[np.str_]

NONE = -1  # in place of an index


def offsets_of(lengths: Sequence[int] | Ints) -> Ints:
    """Where each of these items starts when they are laid end to end, and where the last ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each pair, end to end."""
    offsets = offsets_of(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)


def groups_of(labels: Ints | Ints32) -> list[Ints]:
    """The indices that have each label, from the lowest label up."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


@dataclass(frozen=True)
class Sequences:
    """Sequences end to end: number i is `letters[offsets[i]:offsets[i + 1]]`."""

    letters: Bytes
    offsets: Ints

    @classmethod
    def join(cls, sequences: Sequence[Bytes]) -> Self:
        letters = np.concatenate([np.empty(0, np.uint8), *sequences])
        return cls(letters, offsets_of([len(sequence) for sequence in sequences]))

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(np.concatenate([part.letters for part in parts]), offsets_of(lengths))

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def owners(self) -> Ints:
        """For each letter, the number of its sequence."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def take(self, rows: Ints) -> Self:
        spans = map(slice, self.offsets[rows].tolist(), self.offsets[rows + 1].tolist())
        letters = np.concatenate([self.letters[:0], *(self.letters[span] for span in spans)])
        return type(self)(letters, offsets_of(self.lengths[rows]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[Bytes]:
        return (self.letters[start:stop] for start, stop in pairwise(self.offsets.tolist()))

    def __getitem__(self, index: int | np.integer[Any]) -> Bytes:
        return self.letters[self.offsets[index] : self.offsets[index + 1]]


@dataclass(frozen=True)
class Table:
    """Base of dataclasses whose fields are columns: arrays with one row per item."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def take(self, rows: Ints | Bools) -> Self:
        return replace(self, **{f.name: getattr(self, f.name)[rows] for f in fields(self)})

    @classmethod
    def concatenate(cls, tables: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(t, f.name) for t in tables]) for f in fields(cls)))
