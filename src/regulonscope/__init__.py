"""Regulatory DNA motifs, and the genes that they control, from related genomes.

docs/api.md describes the names below. Each is imported on first use, as every job of the workflow
imports this package and most need none of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regulonscope.api.motifs import (
        Comparison,
        Logo,
        closest,
        compare,
        logo,
        read_motifs,
        write_motifs,
    )
    from regulonscope.api.results import MotifResult, SetResults, load_results
    from regulonscope.api.rows import Regulator, Site, Target
    from regulonscope.api.scanning import Hit, scan
    from regulonscope.core.errors import UserError
    from regulonscope.motifs.motif import Motif

__all__ = [
    "Comparison",
    "Hit",
    "Logo",
    "Motif",
    "MotifResult",
    "Regulator",
    "SetResults",
    "Site",
    "Target",
    "UserError",
    "closest",
    "compare",
    "load_results",
    "logo",
    "read_motifs",
    "scan",
    "write_motifs",
]
# The lightest first.
_MODULES = ("core.errors", "api.rows", "api.motifs", "api.results", "api.scanning")

if not TYPE_CHECKING:  # so that a type checker still reports a misspelt name

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__():
        return __all__
