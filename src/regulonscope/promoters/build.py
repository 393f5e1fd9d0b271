"""From genomes and their orthologs to upstream sets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regulonscope.config.regions import RegionSettings
from regulonscope.core.arrays import NONE, Bools, Floats, Floats32, Ints, Sequences, offsets_of
from regulonscope.core.dna import UNKNOWN
from regulonscope.core.errors import UserError
from regulonscope.genomes.genome import Genome
from regulonscope.genomes.neighbours import Neighbours, upstream_neighbours
from regulonscope.genomes.operons import KnownLinks, Operons, predict_operons
from regulonscope.orthologs.pairs import Orthologs
from regulonscope.promoters.background import (
    NO_CONTEXT,
    fit_transitions,
    local_gc,
    log_background,
)
from regulonscope.promoters.loci import number_loci
from regulonscope.promoters.promoters import Promoters, Regions
from regulonscope.promoters.regions import (
    find_regions,
    genome_places,
    read_regions,
    ribosome_sites,
)
from regulonscope.promoters.repeats import find_repeats
from regulonscope.promoters.weights import sequence_weights, similarities


@dataclass(frozen=True)
class _Upstream:
    """One genome's share of the Promoters."""

    name: str
    neighbours: Neighbours
    operons: Operons
    regions: Regions
    sequences: Sequences
    repeats: Bools
    masked: Bools
    log_background: Floats32
    transitions: Floats
    locus: Ints


def build_promoters(
    genome: Genome,
    others: Iterable[tuple[Genome, Orthologs]],
    settings: RegionSettings,
    operons: KnownLinks | None = None,
) -> Promoters:
    """`genome` is the reference. `others` is read once, so that a large panel need not be held."""
    relatives, columns = [], [np.arange(len(genome.genes))]
    for number, (relative, pairs) in enumerate(others, start=1):
        relatives.append(_upstream(relative, number, 0.5, settings))
        columns.append(np.full(len(genome.genes), NONE))
        columns[-1][pairs.gene] = pairs.ortholog
    orthologs = np.column_stack(columns)
    kept_together = _kept_together(upstream_neighbours(genome), relatives, orthologs[:, 1:])
    reference = _upstream(genome, 0, kept_together, settings, operons)
    if not len(reference.regions):
        raise UserError(
            f"{genome.name}: no gene has {settings.min_length} bp of intergenic sequence before it"
        )
    panel = [reference, *relatives]
    sequences = Sequences.concatenate([part.sequences for part in panel])
    members = _choose_members(panel, orthologs[reference.regions.gene], sequences)
    transitions = np.stack([part.transitions for part in panel])
    return Promoters(
        genome_names=np.array([part.name for part in panel]),
        regions=Regions.concatenate([part.regions for part in panel]),
        sequences=sequences,
        repeats=np.concatenate([part.repeats for part in panel]),
        masked=np.concatenate([part.masked for part in panel]),
        log_background=np.concatenate([part.log_background for part in panel]),
        base_frequencies=transitions[:, NO_CONTEXT],
        transitions=transitions,
        members=members,
        weights=sequence_weights(sequences, members),
        locus=reference.locus,
        operons=reference.operons,
        has_ortholog=orthologs != NONE,
    )


def _upstream(
    genome: Genome,
    number: int,
    kept_together: Floats | float,
    settings: RegionSettings,
    known: KnownLinks | None = None,
) -> _Upstream:
    neighbours = upstream_neighbours(genome)
    operons = predict_operons(neighbours, kept_together, known)
    regions = find_regions(genome, number, neighbours, operons, settings)
    sequences = read_regions(genome, regions)
    places = genome_places(genome, regions)
    locus = number_loci(sequences, places)
    repeats = find_repeats(sequences, locus) & settings.mask_repeats
    masked = repeats | ribosome_sites(genome, settings.ribosome_site)[places]
    visible = np.where(masked, np.uint8(UNKNOWN), sequences.letters)
    transitions = fit_transitions(replace(sequences, letters=visible))
    gc = local_gc(sequences, transitions)
    background = log_background(sequences.letters, sequences.offsets, transitions, gc)
    return _Upstream(
        genome.name,
        neighbours,
        operons,
        regions,
        sequences,
        repeats,
        masked,
        background,
        transitions,
        locus,
    )


def _kept_together(
    neighbours: Neighbours, relatives: Sequence[_Upstream], orthologs: Ints
) -> Floats:
    """Of the relatives with orthologs of a gene and its neighbour, the share that joins them."""
    # One relative that joins them and one that does not stand in where there are few.
    joined, comparable = np.ones(len(neighbours)), np.full(len(neighbours), 2.0)
    for relative, genes in zip(relatives, orthologs.T, strict=True):
        both = (genes != NONE) & (genes[neighbours.gene] != NONE)
        leader = relative.operons.leader
        comparable[both] += 1
        joined[both] += leader[genes[both]] == leader[genes[neighbours.gene][both]]
    shares: Floats = joined / comparable
    return shares


def _choose_members(panel: Sequence[_Upstream], orthologs: Ints, sequences: Sequences) -> Ints:
    """Each ortholog's own region or its operon's, whichever is more like the reference's."""
    promoters = np.arange(len(orthologs))
    members = np.full(orthologs.shape, NONE)
    first_regions = offsets_of([len(part.regions) for part in panel])
    members[:, 0] = promoters
    for number, part in enumerate(panel[1:], start=1):
        region_of = np.full(len(part.operons), NONE)
        region_of[part.regions.gene] = first_regions[number] + np.arange(len(part.regions))
        found = orthologs[:, number] != NONE
        genes = orthologs[found, number]
        choices = np.column_stack((region_of[genes], region_of[part.operons.leader[genes]]))
        likeness = similarities(sequences, promoters[found, None], choices)[:, 0]
        likeness[choices == NONE] = -1
        members[found, number] = choices[np.arange(len(genes)), likeness.argmax(axis=1)]
    return members
