"""Applying a model to a library of promoters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Bools, Ints, Strings
from regulonscope.core.dna import decode, reverse_complement
from regulonscope.methods.pairs.factors import Factor
from regulonscope.methods.pairs.library import Library
from regulonscope.methods.pairs.match import PROMOTER_SPAN, Sites, find_sites
from regulonscope.methods.pairs.model import Model
from regulonscope.methods.pairs.pairing import Pair, holders, occurrences

# By whether a gene holds the first pair of every couple, plus two if the second of every couple.
SUBSETS = ("mixed", "1", "2", "both")


class Site(NamedTuple):
    factor: int
    start: int  # in its promoter
    end: int
    strand: str  # "+", "-", or "." for a palindrome
    score: float
    sequence: str  # as the matrix reads it


class Placed(NamedTuple):
    """A pair in a promoter."""

    gene: int
    promoter: int
    pair: Pair
    gap: int
    sites: tuple[Site, Site]


@dataclass(frozen=True)
class Screen:
    matches: Bools  # per gene
    subsets: Strings  # per gene; empty unless it matches a model that has couples
    placed: tuple[Placed, ...]  # in the matching genes, by promoter


def sites_for(
    library: Library, factors: Sequence[Factor], pairs: Sequence[Pair], least_core: float
) -> Sites:
    least = min(min(pair.first_threshold, pair.second_threshold) for pair in pairs)
    return find_sites(library, factors, least_core, least)


def screen(model: Model, library: Library) -> Screen:
    subsets = np.full(len(library), "")
    if not model.rules:
        return Screen(np.zeros(len(library), np.bool_), subsets, ())
    sites = sites_for(library, model.factors, model.pairs, model.min_core_similarity)
    holds = {pair: holders(sites, pair) for pair in model.pairs}
    matches = np.all([x.combine(holds[pair] for pair in x.pairs) for x in model.rules], axis=0)
    if couples := [[holds[pair] for pair in rule.pairs] for rule in model.rules if rule.either]:
        in_first, in_second = np.all(couples, axis=0)
        subsets = np.where(matches, np.array(SUBSETS)[in_first + 2 * in_second], "")
    genes = np.flatnonzero(matches)
    found = [each for pair in model.pairs for each in place(pair, sites, library, genes)]
    return Screen(matches, subsets, tuple(sorted(found, key=lambda each: each.promoter)))


def place(pair: Pair, sites: Sites, library: Library, genes: Ints) -> Iterator[Placed]:
    """Every occurrence in these genes."""

    @cache
    def site(row: int, factor: int) -> Site:
        promoter, start = divmod(int(sites.place[row]), PROMOTER_SPAN)
        end, forward = start + int(sites.width[factor]), sites.strand[row] > 0
        bases = library.sequences[promoter][start:end]
        strand = "." if sites.palindromic[factor] else "+" if forward else "-"
        text = decode(bases if forward else reverse_complement(bases))
        return Site(factor, start, end, strand, float(sites.score[row]), text)

    found = occurrences(sites, pair)
    for gene, _, gap, one, other in np.column_stack(found)[np.isin(found.gene, genes)].tolist():
        promoter = int(sites.place[one]) // PROMOTER_SPAN
        yield Placed(gene, promoter, pair, gap, (site(one, pair.first), site(other, pair.second)))
