"""How often a first candidate was right. `make accuracy ONLY=regulators` rewrites the file."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

RATES_FILE = files("regulonscope.regulons.regulators") / "rates.json"


@dataclass(frozen=True)
class Rate:
    species: str
    right: int
    guesses: int


@cache
def rates_of(strength: str) -> tuple[Rate, ...]:
    measured = json.loads(RATES_FILE.read_text(encoding="utf-8"))[strength]
    return tuple(Rate(species, **counts) for species, counts in measured.items())


def stated_rate(strength: str) -> str:
    """Such as "3 of 4 in E. coli, 1 of 2 in B. subtilis"."""
    return ", ".join(f"{x.right} of {x.guesses} in {x.species}" for x in rates_of(strength))
