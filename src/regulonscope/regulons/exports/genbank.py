"""The reference as a GenBank file, with its genes and with every set's sites as features."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from Bio import BiopythonWarning, SeqIO
from Bio.Seq import Seq
from Bio.SeqFeature import CompoundLocation, SeqFeature, SimpleLocation
from Bio.SeqRecord import SeqRecord

from regulonscope.core.dna import decode
from regulonscope.core.files import replacing
from regulonscope.genomes.genome import GeneKind, Genome
from regulonscope.regulons.exports.features import Feature
from regulonscope.regulons.motif_files import pieces

Pieces = Sequence[tuple[int, int]]


def write_genbank(path: Path, genome: Genome, sites: Iterable[tuple[str, Feature]]) -> None:
    """`sites` come with their set's name. Those on one stretch make one feature."""
    stretches: dict[tuple[str, Pieces, int], list[tuple[str, Feature]]] = defaultdict(list)
    for name, site in sites:
        stretches[site.contig, site.pieces, site.strand].append((name, site))
    features: dict[str, list[SeqFeature]] = defaultdict(list)
    for contig, feature in _genes(genome):
        features[contig].append(feature)
    for (contig, parts, strand), sightings in stretches.items():
        features[contig].append(_site(parts, strand, sightings))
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


def _site(parts: Pieces, strand: int, sightings: list[tuple[str, Feature]]) -> SeqFeature:
    name, first = sightings[0]
    qualifiers = {
        "label": f"{first.motif} ({name})",
        "bound_moiety": f"{first.regulator} (predicted)" if first.regulator else "unknown",
    }
    notes = [
        f"motif {site.motif} of {name}; before {' and '.join(site.targets)}; {site.tier};"
        f" p = {site.p_value:.2g}"
        + (f"; likely regulator {site.regulator} ({site.evidence})" if site.regulator else "")
        for name, site in sightings
    ]
    return _feature("protein_bind", _location(parts, strand), qualifiers, note=notes)


def _location(parts: Pieces, strand: int) -> SimpleLocation | CompoundLocation:
    located = [SimpleLocation(start, end, strand) for start, end in parts[::strand]]
    return located[0] if len(located) == 1 else CompoundLocation(located)


def _feature(
    type_: str, location: SimpleLocation | CompoundLocation, texts: dict[str, str], **more: object
) -> SeqFeature:
    return SeqFeature(location, type_, qualifiers={k: v for k, v in texts.items() if v} | more)
