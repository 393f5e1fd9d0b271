"""The reference as a GenBank file, with its genes and with every set's sites as features."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from Bio import BiopythonWarning, SeqIO
from Bio.Seq import Seq
from Bio.SeqFeature import CompoundLocation, SeqFeature, SimpleLocation
from Bio.SeqRecord import SeqRecord

from regulonscope.core.arrays import Ints, Strings, Table
from regulonscope.core.dna import decode
from regulonscope.core.files import replacing
from regulonscope.genomes.genome import GeneKind, Genome
from regulonscope.regulons.exports.features import Feature
from regulonscope.regulons.places import pieces


@dataclass(frozen=True)
class Sightings(Table):
    """One set's sites, with what their features say of them."""

    contig: Strings
    start: Ints
    width: Ints
    strand: Ints
    label: Strings
    bound_moiety: Strings
    note: Strings


def sightings_of(name: str, sites: Sequence[Feature]) -> Sightings:
    """`name` is the set's."""
    moieties = [f"{x.regulator} (predicted)" if x.regulator else "unknown" for x in sites]
    return Sightings(
        contig=np.array([site.contig for site in sites], np.str_),
        start=np.array([site.pieces[0][0] for site in sites], np.int64),
        width=np.array([len(site.sequence) for site in sites], np.int64),
        strand=np.array([site.strand for site in sites], np.int64),
        label=np.array([f"{site.motif} ({name})" for site in sites], np.str_),
        bound_moiety=np.array(moieties, np.str_),
        note=np.array([_note(name, site) for site in sites], np.str_),
    )


def write_genbank(path: Path, genome: Genome, of_sets: Iterable[Sightings]) -> None:
    features: dict[str, list[SeqFeature]] = defaultdict(list)
    for contig, feature in chain(_genes(genome), _sites(genome, of_sets)):
        features[contig].append(feature)
    records = (
        _record(genome, number, features[name])
        for number, name in enumerate(genome.contig_names.tolist())
    )
    with replacing(path) as scratch, warnings.catch_warnings():
        # Long contig names widen the LOCUS line, as GenBank has allowed since 2018.
        warnings.simplefilter("ignore", BiopythonWarning)
        with scratch.open("w", encoding="utf-8", newline="\n") as stream:
            SeqIO.write(records, stream, "genbank")


def _record(genome: Genome, contig: int, features: list[SeqFeature]) -> SeqRecord:
    name = str(genome.contig_names[contig])
    return SeqRecord(
        Seq(decode(genome.contigs[contig])),
        id=name,
        name=name,
        description=f"{genome.name}, with binding sites predicted by regulonscope",
        annotations={
            "molecule_type": "DNA",
            "topology": "circular" if genome.circular[contig] else "linear",
        },
        features=sorted(features, key=_start),
    )


def _start(feature: SeqFeature) -> int:
    assert feature.location is not None
    return int(feature.location.parts[0].start)


def _genes(genome: Genome) -> Iterator[tuple[str, SeqFeature]]:
    genes, lengths = genome.genes, genome.contigs.lengths
    for row in np.flatnonzero(genes.end > genes.start):  # a ready-made promoter's gene is unknown
        contig, kind = genes.contig[row], genes.kind[row]
        parts = pieces(int(genes.start[row]), int(genes.end[row]), int(lengths[contig]))
        location = _location(parts, int(genes.strand[row]))
        names = {"gene": str(genes.name[row]), "locus_tag": str(genes.id[row])}
        details = {
            "product": str(genes.product[row]),
            "translation": genome.proteins[row].tobytes().decode(),
        }
        name = str(genome.contig_names[contig])
        if kind == GeneKind.PSEUDOGENE:
            yield name, _feature("gene", location, names, pseudo=None)
        else:
            yield name, _feature("gene", location, names)
            type_ = "CDS" if kind == GeneKind.PROTEIN else "misc_RNA"
            yield name, _feature(type_, location, names | details)


def _sites(genome: Genome, of_sets: Iterable[Sightings]) -> Iterator[tuple[str, SeqFeature]]:
    """Sightings on one stretch make one feature, which has the first one's label."""
    lengths = dict(zip(genome.contig_names.tolist(), genome.contigs.lengths.tolist(), strict=True))
    notes: dict[tuple[str, int, int, int], list[str]] = defaultdict(list)
    texts = {}
    for seen in of_sets:
        places = (seen.contig, seen.start, seen.width, seen.strand)
        for row, stretch in enumerate(zip(*(column.tolist() for column in places), strict=True)):
            if stretch not in texts:
                label, moiety = str(seen.label[row]), str(seen.bound_moiety[row])
                texts[stretch] = {"label": label, "bound_moiety": moiety}
            notes[stretch].append(str(seen.note[row]))
    for stretch, note in notes.items():
        contig, start, width, strand = stretch
        location = _location(pieces(start, start + width, lengths[contig]), strand)
        yield contig, _feature("protein_bind", location, texts[stretch], note=note)


def _note(name: str, site: Feature) -> str:
    guess = f"; {site.degree} regulator {site.regulator} ({site.evidence})" * bool(site.regulator)
    return (
        f"motif {site.motif} of {name}; before {' and '.join(site.targets)}; {site.tier};"
        f" p = {site.p_value:.2g}{guess}"
    )


def _location(parts: list[tuple[int, int]], strand: int) -> SimpleLocation | CompoundLocation:
    located = [SimpleLocation(start, end, strand) for start, end in parts[::strand]]
    return located[0] if len(located) == 1 else CompoundLocation(located)


def _feature(
    type_: str, location: SimpleLocation | CompoundLocation, texts: dict[str, str], **more: object
) -> SeqFeature:
    return SeqFeature(location, type_, qualifiers={k: v for k, v in texts.items() if v} | more)
