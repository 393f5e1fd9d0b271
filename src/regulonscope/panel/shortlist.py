"""Which of a taxon's assemblies are worth downloading, as distances show only afterwards."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, zip_longest

from regulonscope.genomes.ncbi.taxa import Assembly

MIN_COMPLETENESS = 90  # CheckM's percentages
MAX_CONTAMINATION = 5
MIN_N50 = 20_000
NEAREST_GENERA = 5  # that the second round takes turns among


def is_good(assembly: Assembly) -> bool:
    return (
        (assembly.completeness is None or assembly.completeness >= MIN_COMPLETENESS)
        and assembly.contamination <= MAX_CONTAMINATION
        and assembly.contig_n50 >= MIN_N50
    )


def explore(
    assemblies: Sequence[Assembly],
    budget: int,
    closeness: Callable[[Sequence[Assembly]], Sequence[float]],
) -> None:
    """Pass at most `budget` assemblies to `closeness`, in two rounds.

    Two thirds go to one genome of each genus, the largest genera first. The rest go to more
    species of the genera that proved closest, as near relatives are the scarce ones.
    """
    by_genus = defaultdict(list)
    for assembly in sorted(assemblies, key=lambda each: (-each.contig_n50, each.accession)):
        by_genus[assembly.genus].append(assembly)
    genera = sorted(by_genus.values(), key=lambda members: (-len(members), members[0].genus))
    first_round = math.ceil(budget * 2 / 3)
    probed, others = genera[:first_round], genera[first_round:]
    shares = closeness([members[0] for members in probed])
    ranked = [probed[n][1:] for n in sorted(range(len(probed)), key=lambda n: -shares[n])]
    queue = _in_turns(ranked[:NEAREST_GENERA]) + _in_turns(others + ranked[NEAREST_GENERA:])
    closeness(queue[: budget - len(probed)])


def _in_turns(genera: Sequence[Sequence[Assembly]]) -> list[Assembly]:
    return [assembly for assembly in chain.from_iterable(zip_longest(*genera)) if assembly]
