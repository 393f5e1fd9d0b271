"""The genes of one search: positives, seeds and negatives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from regulonscope.config.pairs import PairsSettings
from regulonscope.core.arrays import Floats, Ints
from regulonscope.core.dna import UNKNOWN, reverse_complement
from regulonscope.core.errors import UserError
from regulonscope.core.seeds import generator
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.gene_sets.reading import GeneList, read_gene_lists
from regulonscope.methods.pairs.library import Library
from regulonscope.methods.pairs.sources import Source

MIN_POSITIVES = 5
MIN_NEGATIVES = 20

# Two promoters are one piece of evidence if they share this much of either's words.
_WORD = 24
_SHARED_WORDS = 0.25
# In standard deviations of GC content or of log length: how far the negatives' mean may drift from
# the positives', and how far from its positive a negative may be, on average.
_MAX_DRIFT = 0.05
_MAX_DISTANCE = 0.5
_NOTABLE_DRIFT = 0.2  # gets a caution
_LEAST_SPREADS = (0.01, 0.1)  # differences well below these do not matter
_LEAST_ROUNDS = 3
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
                f" promoters are of genes such as {_listing(library.genes[:_NAMED].tolist())}"
            )
        if given is None:
            pool = np.setdiff1d(np.flatnonzero(np.isfinite(traits[:, 0])), gene_set.genes)
            if len(gene_set.background):
                pool = np.intersect1d(pool, gene_set.background)
            pool = generator(seed, "negatives").permutation(pool)
            negatives = matched(traits, positives, pool, settings.negative_count)
        elif len(both := np.intersect1d(given, gene_set.genes)):
            raise UserError(
                f"{settings.negatives}: among both the negatives and the positives of"
                f" '{gene_set.name}': {_listing(library.genes[both].tolist())}"
            )
        else:
            negatives = given
        if len(negatives) < MIN_NEGATIVES:
            raise UserError(
                f"{label} has {len(negatives)} negatives, and {MIN_NEGATIVES} are needed; give"
                " the promoters of the whole genome"
            )
        mismatch = _mismatch(traits, positives, negatives)
        own_seeds = np.intersect1d(seeds, positives)
        cohorts.append(Cohort(gene_set, positives, own_seeds, negatives, mismatch))
    return tuple(cohorts)


def traits_of(library: Library) -> Floats:
    """[gene, 2]: GC content, and the log of the number of known bases. NaN if there is none."""
    counts = library.base_counts()
    lengths = np.where(counts.any(axis=1), counts.sum(axis=1), np.nan)
    return np.column_stack(((counts[:, 1] + counts[:, 2]) / lengths, np.log(lengths)))


def matched(traits: Floats, positives: Ints, pool: Ints, count: int) -> Ints:
    """In rounds, each positive takes the likest gene that is left, for as long as they match."""
    traits = traits / _spreads(traits)
    gc, length = traits[pool].T.copy()
    wanted = traits[positives]
    rounds = min(max(count // len(positives), _LEAST_ROUNDS), len(pool) // len(positives))
    if rounds < _LEAST_ROUNDS:  # too few to choose from
        return np.sort(pool)
    taken: list[int] = []
    for done in range(rounds):
        picks = []
        for own_gc, own_length in wanted:
            picks.append(int(np.argmin((gc - own_gc) ** 2 + (length - own_length) ** 2)))
            gc[picks[-1]] = np.inf
        drift = np.abs(traits[pool[taken + picks]].mean(axis=0) - wanted.mean(axis=0)).max()
        distance = np.abs(traits[pool[picks]] - wanted).mean(axis=0).max()
        enough = done >= _LEAST_ROUNDS and len(taken) >= MIN_NEGATIVES
        if enough and (drift > _MAX_DRIFT or distance > _MAX_DISTANCE):
            break
        taken += picks
    return np.sort(pool[taken])


def independent(library: Library, genes: Ints) -> Ints:
    """Sorted, less each gene that shares its promoter with an earlier one, or has no known base.

    Divergent genes and recent duplicates do, and would make every pair there seem to recur.
    """
    kept: dict[int, int] = {}  # genes, with their numbers of words
    owners: dict[int, int] = {}
    for gene in genes.tolist():
        words = _words(library, gene)
        sharers, shared = np.unique([owners[w] for w in words if w in owners], return_counts=True)
        sizes = np.array([min(len(words), kept[other]) for other in sharers])
        known = any((bases != UNKNOWN).any() for _, bases in library.promoters_of(gene))
        if known and not np.any(shared >= _SHARED_WORDS * sizes):
            kept[gene] = len(words)
            owners.update(dict.fromkeys(words, gene))
    return np.array(sorted(kept), np.int64)


def _mismatch(traits: Floats, positives: Ints, negatives: Ints) -> str:
    """By more than a random list of this size would, and by enough to matter."""
    drift = np.abs(traits[positives].mean(axis=0) - np.nanmean(traits[negatives], axis=0))
    differs = drift / _spreads(traits) > max(_NOTABLE_DRIFT, 2 / np.sqrt(len(positives)))
    return " and ".join(np.array(["GC content", "length"])[differs])


def _spreads(traits: Floats) -> Floats:
    return np.asarray(np.maximum(np.nanstd(traits, axis=0), _LEAST_SPREADS))


def _words(library: Library, gene: int) -> set[int]:
    """Of its promoters, each coded alike on both strands."""
    words: set[int] = set()
    digits = 4 ** np.arange(_WORD)
    for _, bases in library.promoters_of(gene):
        if len(bases) >= _WORD:
            windows = sliding_window_view(bases, _WORD)
            windows = windows[(windows != UNKNOWN).all(axis=1)]
            words.update(
                np.minimum(windows @ digits, reverse_complement(windows) @ digits).tolist()
            )
    return words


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


def _listing(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
