"""Checking the user's cache before a run. The Snakefile imports this: no NumPy."""

from tempfile import TemporaryFile

from regulonscope.core.cache import cache_folder
from regulonscope.core.errors import UserError


def require_writable_cache() -> None:
    """Steps compile into the cache as they are imported, too early to report a fault in words."""
    kernels = cache_folder() / "kernels"
    try:
        kernels.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=kernels).close()
    except OSError as error:
        raise UserError(
            f"{cache_folder()}: cannot hold compiled code ({error.strerror}); name another folder "
            "in the environment variable REGULONSCOPE_CACHE"
        ) from error
