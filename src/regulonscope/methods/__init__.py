"""The discovery methods. None imports another, and each introduces itself in its `about.py`.

The Snakefile imports those files: no NumPy.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

Reference = tuple[str, str]  # a citation and its DOI


@dataclass(frozen=True)
class Account:
    """What a report's methods paragraph says of the discovery."""

    sentence: str
    references: tuple[Reference, ...] = ()  # those that report/methods_text.py lacks


@dataclass(frozen=True)
class Cost:
    """CPU-seconds from the promoters to the report, with 14 genomes of 5 Mb."""

    always: float
    whole_genome: float
    per_list: float
    panel_share: float = 0.5  # of those, what grows with the number of genomes


@dataclass(frozen=True)
class About:
    cost: Cost
    # From its section of the config. None if it finds no motifs, and so writes its own results.
    account: Callable[[Any], Account] | None


def about(method: str) -> About:
    found: About = import_module(f"{__name__}.{method}.about").ABOUT
    return found
