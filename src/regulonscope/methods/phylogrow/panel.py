"""The promoters, laid out for growing motifs."""

from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from regulonscope.core.arrays import Bools, Floats, Ints
from regulonscope.motifs.scanning import Text, text_of
from regulonscope.promoters.promoters import REFERENCE, Promoters

# Sites favour AT-rich surroundings, so the local model alone would count too much against them.
LOCAL_SHARE = 0.5
DISTINCT_SHARE = 0.85  # of a promoter's positions: those that start a window no other one holds

USUAL_SIZE, USUAL_SHARE_OF_LIST, MOST_USUAL_IN_LIST = 4.0, 0.4, 16.0


class Panel(NamedTuple):
    reference: Text  # sequence p is promoter p
    orthologs: Text  # sequence p * genomes + g is promoter p in genome g, or empty
    weights: Floats  # [promoter, genome]
    cut_off: Bools  # [promoter, genome]
    locus: Ints  # per promoter
    background: Floats  # the reference's base frequencies
    owner: Ints  # per letter of the reference: its promoter
    place: Ints  # per letter of the reference: the same number where promoters overlap
    places: int


class Scope(NamedTuple):
    """The promoters that a search covers, as stretches of `Panel.reference`."""

    firsts: Ints
    stops: Ints
    windows: float
    usual_size: float  # loci that a motif is expected to have, before it shows more


def panel_of(promoters: Promoters) -> Panel:
    shown, background = promoters.unrepeated, np.empty_like(promoters.log_background)
    spans = starmap(slice, pairwise(promoters.genome_bounds))
    for frequencies, span in zip(promoters.base_frequencies, spans, strict=True):
        plain = np.append(np.log(frequencies), 0).astype(np.float32)[shown.letters[span]]
        background[span] = LOCAL_SHARE * promoters.log_background[span] + (1 - LOCAL_SHARE) * plain
    everyone, place = np.arange(len(promoters)), reference_places(promoters)
    return Panel(
        reference=text_of(shown, background, everyone),
        orthologs=text_of(shown, background, promoters.members.ravel()),
        weights=promoters.weights,
        cut_off=promoters.regions.cut_off[promoters.members],
        locus=promoters.locus,
        background=promoters.base_frequencies[REFERENCE],
        owner=np.repeat(everyone, shown.lengths[everyone]),
        place=place,
        places=int(place.max()) + 1,
    )


def scope_of(panel: Panel, promoters: Ints | None = None) -> Scope:
    """Of these promoters, or of all."""
    offsets = panel.reference.offsets
    if promoters is None:
        return Scope(offsets[:-1], offsets[1:], DISTINCT_SHARE * panel.places, USUAL_SIZE)
    firsts, stops = offsets[promoters], offsets[promoters + 1]
    windows = DISTINCT_SHARE * float(max((stops - firsts).sum(), 1))
    usual_size = min(max(USUAL_SIZE, USUAL_SHARE_OF_LIST * len(promoters)), MOST_USUAL_IN_LIST)
    return Scope(firsts, stops, windows, usual_size)


def reference_places(promoters: Promoters) -> Ints:
    """Number the reference's letters along its contigs, skipping what no promoter covers."""
    count, offsets = len(promoters), promoters.sequences.offsets
    owner = np.repeat(np.arange(count), np.diff(offsets[: count + 1]))
    position = promoters.regions.positions(owner, np.arange(len(owner)) - offsets[owner], 1)
    contig = np.unique(promoters.regions.contig[:count], return_inverse=True)[1]
    return np.unique(contig[owner] << 32 | position, return_inverse=True)[1]
