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
    """Such as "67% (3 of 4 in E. coli, 1 of 2 in B. subtilis)"."""
    rates = rates_of(strength)
    share = sum(x.right for x in rates) / max(sum(x.guesses for x in rates), 1)
    return f"{share:.0%} ({', '.join(f'{x.right} of {x.guesses} in {x.species}' for x in rates)})"
