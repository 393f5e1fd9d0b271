"""Pairs of sites: their classes, their gaps, and the genes that hold them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Bools, Ints
from regulonscope.core.kernels import inner_kernel, kernel
from regulonscope.methods.pairs.factors import Factor
from regulonscope.methods.pairs.match import Sites

# A pair and its inversion are one class. In SAME_STRAND the first factor comes first, as read along
# the sites' strand. Beside a palindrome, a site is CONVERGENT if it points at it. Two palindromes
# have one class, which takes SAME_STRAND's number.
SAME_STRAND, SAME_STRAND_SWAPPED, CONVERGENT, DIVERGENT = range(4)
CLASSES = 4
ORIENTATIONS = {SAME_STRAND: "same strand", CONVERGENT: "convergent", DIVERGENT: "divergent"}
ANY_ORIENTATION = "any"

COMMON, PAIR_OF_PAIRS, COMPLEMENTARY = "common", "pair of pairs", "complementary"

PairType = tuple[int, int, int]  # two factors and a class


@dataclass(frozen=True)
class Pair:
    first: int  # a factor
    second: int
    kind: int  # a class, never SAME_STRAND_SWAPPED
    min_gap: int
    max_gap: int
    first_threshold: float
    second_threshold: float

    @property
    def type(self) -> PairType:
        return self.first, self.second, self.kind

    def overlaps(self, other: "Pair") -> bool:
        shared = min(self.max_gap, other.max_gap) - max(self.min_gap, other.min_gap)
        return self.type == other.type and shared >= 0

    def orientation(self, factors: Sequence[Factor]) -> str:
        strandless = factors[self.first].palindromic and factors[self.second].palindromic
        return ANY_ORIENTATION if strandless else ORIENTATIONS[self.kind]


@dataclass(frozen=True)
class Rule:
    """One pair; or two that a gene must both hold; or two complementary ones, of which either."""

    pairs: tuple[Pair, ...]
    either: bool = False

    @property
    def kind(self) -> str:
        return COMPLEMENTARY if self.either else COMMON if len(self.pairs) == 1 else PAIR_OF_PAIRS

    def combine(self, holds: Iterable[Bools]) -> Bools:
        """From the holders of each pair, those of the rule."""
        rows = np.array(list(holds))
        return np.asarray(rows.any(axis=0) if self.either else rows.all(axis=0))


class Found(NamedTuple):
    """Pairs of sites, in order of gene."""

    gene: Ints
    kind: Ints
    gap: Ints
    first_site: Ints
    second_site: Ints


def pair_type(first: int, second: int, kind: int) -> PairType:
    swapped = kind == SAME_STRAND_SWAPPED
    return (
        (int(second), int(first), SAME_STRAND) if swapped else (int(first), int(second), int(kind))
    )


def class_shares(first: int, second: int, palindromic: Bools) -> dict[int, float]:
    """The classes that two factors can form, each with its share of randomly placed pairs."""
    if palindromic[first] and palindromic[second]:
        return {SAME_STRAND: 1}
    if palindromic[first] or palindromic[second]:
        return {CONVERGENT: 1 / 2, DIVERGENT: 1 / 2}
    if first == second:
        return {SAME_STRAND: 1 / 2, CONVERGENT: 1 / 4, DIVERGENT: 1 / 4}
    return dict.fromkeys(range(CLASSES), 1 / 4)


def gene_count(sites: Sites) -> int:
    return int(sites.first.shape[1] - 1)


def occurrences(sites: Sites, pair: Pair) -> Found:
    found = site_pairs(sites, pair.first, pair.second, gene_count(sites), pair.max_gap)
    kept = (found.kind == pair.kind) & (found.gap >= pair.min_gap)
    kept &= sites.score[found.first_site] >= pair.first_threshold
    kept &= sites.score[found.second_site] >= pair.second_threshold
    return Found(*(column[kept] for column in found))


def holders(sites: Sites, pair: Pair) -> Bools:
    return np.bincount(occurrences(sites, pair).gene, minlength=gene_count(sites)) > 0


@kernel
def site_pairs(sites: Sites, first: int, second: int, genes: int, max_gap: int) -> Found:
    """Every two sites of these factors with 0 to `max_gap` bases between, in the first `genes`."""
    ours, theirs, place, strand = sites.first[first], sites.first[second], sites.place, sites.strand
    our_width, their_width = sites.width[first], sites.width[second]
    our_sign, their_sign = int(not sites.palindromic[first]), int(not sites.palindromic[second])
    most_partners = 2 * (2 * max_gap + our_width + their_width + 1)
    room = 0
    for gene in range(genes):
        room += (ours[gene + 1] - ours[gene]) * min(theirs[gene + 1] - theirs[gene], most_partners)
    found, count = np.empty((5, room), np.int64), 0
    for gene in range(genes):
        nearest, end = theirs[gene], theirs[gene + 1]
        for one in range(ours[gene], ours[gene + 1]):
            while nearest < end and place[nearest] + their_width + max_gap < place[one]:
                nearest += 1
            for other in range(one + 1 if first == second else nearest, end):
                after = place[other] - place[one] - our_width
                if after > max_gap:
                    break
                gap = max(after, place[one] - place[other] - their_width)
                if gap >= 0:
                    side = 1 if after >= 0 else -1
                    kind = _class_of(
                        side * our_sign * strand[one], -side * their_sign * strand[other]
                    )
                    if first == second and kind == SAME_STRAND_SWAPPED:
                        kind = SAME_STRAND
                    found[0, count], found[1, count], found[2, count] = gene, kind, gap
                    found[3, count], found[4, count] = one, other
                    count += 1
    return Found(
        found[0, :count], found[1, :count], found[2, :count], found[3, :count], found[4, :count]
    )


@inner_kernel
def _class_of(first_points: int, second_points: int) -> int:
    """Each site points at the other (+1), away from it (-1), or has no strand (0)."""
    if first_points + second_points > 0:
        return CONVERGENT
    if first_points + second_points < 0:
        return DIVERGENT
    return SAME_STRAND_SWAPPED if first_points < 0 else SAME_STRAND
