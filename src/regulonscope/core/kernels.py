"""The decorator for hot loops."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime.nrt import rtsys
from numba.extending import register_jitable

from regulonscope.core.cache import cache_folder
from regulonscope.core.digests import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile with numba on first use, once per user and version of the code.

    The cache is keyed by all the code that a kernel can call, as numba watches its own file only.
    Of jobs that start together, one compiles while the others wait and then load the result.
    Without fast-math, vectorised and plain arithmetic round alike on every machine.
    """
    folder = cache_folder() / "kernels" / source_digest(Path(inspect.getfile(function)))
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = _Cache(function, folder)
    compile_unguarded = dispatcher.compile

    def compile_guarded(signature: Any) -> Any:
        with global_compiler_lock, FileLock(folder / "lock", is_singleton=True):
            return compile_unguarded(signature)

    dispatcher.compile = compile_guarded
    return cast(Function, dispatcher)


def inner_kernel(function: Function) -> Function:
    """A function for kernels to call. It makes no array, and so need count no references.

    It is compiled as a part of each caller. Called from Python, it runs as Python.
    """
    return register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function)


class _Cache(FunctionCache):
    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        config: Any = numba.config
        callers_folder, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            cast(Any, super()).__init__(function)
        finally:
            config.CACHE_DIR = callers_folder

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba's own first imports its whole compiler, which doubles the start-up of a job."""
        rtsys.initialize(target_context)
        return cast(Any, self)._load_overload(sig, target_context)
