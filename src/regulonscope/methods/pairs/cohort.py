"""The genes of one search: positives, seeds and negatives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Ints
from regulonscope.core.errors import UserError
from regulonscope.core.phrases import listing
from regulonscope.core.seeds import generator
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.gene_sets.reading import GeneList, read_gene_lists
from regulonscope.methods.pairs.duplicates import independent
from regulonscope.methods.pairs.negatives import (
    MAX_NEGATIVES,
    MIN_NEGATIVES,
    matched,
    mismatch,
    traits_of,
)
from regulonscope.methods.pairs.sources import Source

MIN_POSITIVES = 5
_NAMED = 5


@dataclass(frozen=True)
class Cohort:
    """Genes are rows of the library."""

    gene_set: GeneSet
    positives: Ints  # the set's genes, less those whose promoter repeats another's
    seeds: Ints
    negatives: Ints
    mismatch: str = ""  # what the positives and negatives differ in, if anything

    @classmethod
    def untrained(cls, gene_set: GeneSet) -> Self:
        """Of a set that a saved model screens, or that is too small to search."""
        none = np.empty(0, np.int64)
        return cls(gene_set, none, none, none)

    @property
    def genes(self) -> Ints:
        return np.concatenate((self.positives, self.negatives))


def make_cohorts(
    source: Source, lists: Sequence[GeneList], settings: PairsSettings, seed: int
) -> tuple[Cohort, ...]:
    library, sets = source.library, [source.match(gene_list) for gene_list in lists]
    seeds = _find_seeds(source, settings.seeds, sets)
    given = _read_negatives(source, settings.negatives) if settings.negatives else None
    traits = traits_of(library)
    cohorts = []
    for gene_list, gene_set in zip(lists, sets, strict=True):
        label = f"{gene_list.source}: '{gene_set.name}'"
        own_seeds = np.intersect1d(seeds, gene_set.genes)
        seeds_first = np.concatenate((own_seeds, np.setdiff1d(gene_set.genes, seeds)))
        positives = independent(library, seeds_first)
        if len(positives) < MIN_POSITIVES and gene_list.is_part_of_table:
            note = f"It has {len(positives)} separate promoters, and {MIN_POSITIVES} are needed."
            cohorts.append(Cohort.untrained(replace(gene_set, notes=(*gene_set.notes, note))))
            continue
        if len(positives) < MIN_POSITIVES:
            raise UserError(
                f"{label} has too few positives: {len(positives)} of its {len(gene_list.entries)}"
                f" entries have a promoter of their own, and {MIN_POSITIVES} are needed; the"
                f" promoters are of genes such as {listing(library.genes[:_NAMED].tolist())}"
            )
        if given is None:
            pool = np.setdiff1d(np.flatnonzero(np.isfinite(traits[:, 0])), gene_set.genes)
            if len(gene_set.background):
                pool = np.intersect1d(pool, gene_set.background)
            pool = generator(seed, "negatives").permutation(pool)
            count = min(settings.negative_count, MAX_NEGATIVES)
            negatives = matched(traits, positives, pool, count)
        elif len(both := np.intersect1d(given, gene_set.genes)):
            raise UserError(
                f"{settings.negatives}: among both the negatives and the positives of"
                f" '{gene_set.name}': {listing(library.genes[both].tolist(), _NAMED)}"
            )
        else:
            negatives = np.sort(generator(seed, "negatives").permutation(given)[:MAX_NEGATIVES])
        if len(negatives) < MIN_NEGATIVES:
            raise UserError(
                f"{label} has {len(negatives)} negatives, and {MIN_NEGATIVES} are needed; give"
                " the promoters of the whole genome"
            )
        own_seeds = np.intersect1d(seeds, positives)
        differences = mismatch(traits, positives, negatives)
        cohorts.append(Cohort(gene_set, positives, own_seeds, negatives, differences))
    return tuple(cohorts)


def _find_seeds(source: Source, names: Sequence[str], sets: Sequence[GeneSet]) -> Ints:
    listed = np.concatenate([gene_set.genes for gene_set in sets])
    seeds = []
    for name in names:
        genes = source.match(GeneList("seeds", "", (name,), Path("pairs.seeds"))).genes
        if not len(genes):
            raise UserError(f"pairs.seeds: {name} is not among the positives: it has no promoter")
        if not np.isin(genes, listed).any():
            raise UserError(f"pairs.seeds: {name} is not among the positives: no gene set lists it")
        seeds.append(genes[np.isin(genes, listed)][0])
    return np.unique(np.array(seeds, np.int64))


def _read_negatives(source: Source, path: Path) -> Ints:
    genes = np.unique(np.concatenate([source.match(x).genes for x in read_gene_lists([path])]))
    if len(genes) < MIN_NEGATIVES:
        raise UserError(
            f"{path}: {len(genes)} of these negatives have a promoter; {MIN_NEGATIVES} are needed"
        )
    return genes
