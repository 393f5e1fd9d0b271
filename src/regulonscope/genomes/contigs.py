"""A genome's contigs with their features, from all of its files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from regulonscope.core.errors import UserError
from regulonscope.core.limits import check_count, read_text
from regulonscope.genomes.archives import is_archive, read_members
from regulonscope.genomes.fasta import parse_fasta
from regulonscope.genomes.flatfile import parse_flatfile
from regulonscope.genomes.folders import name_of
from regulonscope.genomes.formats import MAX_MEGABYTES, Format, format_of
from regulonscope.genomes.gff import annotate, split_gff
from regulonscope.genomes.records import Contig

MAX_BASES = 40_000_000  # the largest bacterial genomes have 16 million
MAX_CONTIGS = 50_000


def read_contigs(name: str, files: Sequence[Path]) -> list[Contig]:
    contigs: dict[str, Contig] = {}
    tables = []
    bases = 0
    for path, text in _texts(name, files):
        file_format = format_of(text, path)
        if file_format is Format.GFF:
            table, text = split_gff(text)
            tables.append((table, path))
        is_fasta = file_format in (Format.GFF, Format.FASTA)
        for contig in (
            parse_fasta(text, path) if is_fasta else parse_flatfile(text, path, file_format)
        ):
            if contig.name in contigs:
                _merge(contig, contigs[contig.name])
                continue
            contigs[contig.name] = contig
            bases += len(contig.bases)
            check_count(bases, MAX_BASES, "bases in one genome", path)
            check_count(len(contigs), MAX_CONTIGS, "contigs in one genome", path)
    if not contigs:
        raise UserError(
            f"{files[0]}: has no sequence; give its FASTA file the same name "
            f"({name_of(files[0])}.fna), or pair the two in a sample sheet"
        )
    for table, path in tables:
        annotate(contigs, table, path)
    for contig in contigs.values():
        _check_places(contig)
    return list(contigs.values())


def _texts(name: str, files: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    for path in files:
        if is_archive(path):
            yield from read_members(path, name)
        else:
            yield path, read_text(path, MAX_MEGABYTES)


def _merge(contig: Contig, known: Contig) -> None:
    """A contig may come twice, as in a FASTA and again at the end of its GFF."""
    if not np.array_equal(known.bases, contig.bases):
        other = "" if known.path == contig.path else f" (the other is in {known.path})"
        raise UserError(f"{contig.path}: two different sequences are called {contig.name}{other}")
    known.circular |= contig.circular
    known.features = known.features or contig.features


def _check_places(contig: Contig) -> None:
    """Only on a circle may a feature run past the end, and never round to its own start."""
    length = len(contig.bases)
    for feature in contig.features:
        for start, end in feature.parts:
            if end > (min(start, length) + length if contig.circular else length):
                raise UserError(
                    f"{contig.path}: {contig.name} has {length} bp, but a {feature.type} on it "
                    f"ends at {end}; is the annotation for this sequence?"
                )
