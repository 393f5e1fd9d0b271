"""Decoy promoters: each as conserved as the real one, and as GC-rich, but with no shared motif.

The reference is shuffled in short blocks. An ortholog's letters then follow those that they are
homologous to, so that matches stay matches and differences stay differences.

Ribosome sites stay as they are. Shuffled, they would still be purine-rich and conserved, and would
pass for unknown motifs.
"""

from dataclasses import replace
from itertools import pairwise, starmap

import numpy as np

from regulonscope.core.arrays import Bools, Bytes, Floats, Floats32, Ints, Sequences, offsets_of
from regulonscope.core.dna import UNKNOWN, complement
from regulonscope.core.kernels import kernel
from regulonscope.core.seeds import generator
from regulonscope.core.threads import in_threads
from regulonscope.methods.phylogrow.anchors import anchor_letters
from regulonscope.methods.phylogrow.panel import reference_places
from regulonscope.promoters.background import fit_transitions, local_gc, log_background
from regulonscope.promoters.promoters import Promoters

BLOCK = 12
BEYOND_MASK = 6  # bases by which a ribosome site may stick out of the stretch that is masked for it
LEAST_HOMOLOGY = 0.35  # a letter less likely to have a homolog is shuffled on its own


def make_decoys(promoters: Promoters, seed: int) -> Promoters:
    real, offsets = promoters.unrepeated, promoters.sequences.offsets
    shuffled, random = real.letters.copy(), generator(seed, "decoys")
    fixed = _widened(promoters.masked & ~promoters.repeats) | (real.letters == UNKNOWN)
    for first, stop in pairwise(offsets.tolist()):
        _shuffle(shuffled[first:stop], fixed[first:stop], random.random(stop - first))
    _share_between_divergent_genes(shuffled, promoters)

    # A region that stands for two promoters gets a decoy for each.
    genome, promoter = np.nonzero(promoters.present.T)
    region = promoters.members[promoter, genome]
    members = promoters.members.copy()
    members[promoter, genome] = np.arange(len(region))
    lengths = promoters.sequences.lengths[region]
    sequences = Sequences(shuffled, offsets).take(region)

    def finish(rows: slice) -> tuple[Floats, Floats32]:
        """One genome's decoys; then its background model, and their letters' chances under it."""
        letters = sequences.letters[sequences.offsets[rows.start] : sequences.offsets[rows.stop]]
        _follow_reference(real.letters, shuffled, offsets, promoter[rows], region[rows], letters)
        own = Sequences(letters, offsets_of(lengths[rows]))
        chain = fit_transitions(own)
        return chain, log_background(own.letters, own.offsets, chain, local_gc(own, chain))

    bounds = np.searchsorted(genome, np.arange(len(promoters.genome_names) + 1))
    finished = in_threads(finish, starmap(slice, pairwise(bounds)))
    transitions, backgrounds = zip(*finished, strict=True)
    repeats, masked = (
        Sequences(flags.view(np.uint8), offsets).take(region).letters.view(bool)
        for flags in (promoters.repeats, promoters.masked)
    )
    return replace(
        promoters,
        regions=promoters.regions.take(region),
        sequences=sequences,
        repeats=repeats,
        masked=masked,
        log_background=np.concatenate(backgrounds),
        transitions=np.stack(transitions),
        members=members,
    )


def _widened(flags: Bools) -> Bools:
    wide = flags.copy()
    for step in range(1, BEYOND_MASK + 1):
        wide[step:] |= flags[:-step]
        wide[:-step] |= flags[step:]
    return wide


@kernel
def _shuffle(letters: Bytes, fixed: Bools, uniform: Floats) -> None:
    """Fisher and Yates's shuffle, block by block. A block ends early at a fixed letter."""
    before = 0
    for at in range(len(letters)):
        if fixed[at]:
            before = 0
            continue
        other = at - int(uniform[at] * (before + 1))
        letters[at], letters[other] = letters[other], letters[at]
        before = (before + 1) % BLOCK


def _share_between_divergent_genes(shuffled: Bytes, promoters: Promoters) -> None:
    places = reference_places(promoters)
    first = np.unique(places, return_index=True)[1][places]
    strand = promoters.regions.strand[promoters.sequences.take(np.arange(len(promoters))).owners]
    copied = shuffled[first]
    shuffled[: len(places)] = np.where(strand == strand[first], copied, complement(copied))


@kernel
def _follow_reference(
    letters: Bytes, shuffled: Bytes, offsets: Ints, promoter: Ints, region: Ints, decoys: Bytes
) -> None:
    """Where the reference's letter x became y, its homologs' x and y change places in `decoys`."""
    start = 0
    for row in range(len(region)):
        first, stop = offsets[region[row]], offsets[region[row] + 1]
        decoy, start = decoys[start : start + stop - first], start + stop - first
        if region[row] == promoter[row]:
            continue
        origin = offsets[promoter[row]]
        reference = letters[origin : offsets[promoter[row] + 1]]
        partner, homology = anchor_letters(letters[first:stop], reference)
        for at in range(len(decoy)):
            own, old, new = (
                letters[first + at],
                reference[partner[at]],
                shuffled[origin + partner[at]],
            )
            if homology[at] > LEAST_HOMOLOGY and max(own, old, new) != UNKNOWN:
                decoy[at] = new if own == old else old if own == new else own
