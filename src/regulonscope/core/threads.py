"""Sharing a job's work among its threads. Kernels release the GIL, so they run side by side."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_pool: ContextVar[Executor | None] = ContextVar("pool", default=None)


@contextmanager
def using_threads(count: int) -> Iterator[None]:
    with ThreadPoolExecutor(count) as pool:
        before = _pool.set(pool if count > 1 else None)
        try:
            yield
        finally:
            _pool.reset(before)


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, on the threads of the enclosing `using_threads`, if there is one."""
    pool = _pool.get()
    return pool.map(function, items) if pool else map(function, items)
