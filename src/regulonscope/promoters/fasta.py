"""FASTA files of promoters, as EPD, RSAT, SGD, Ensembl and bedtools name their records."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from regulonscope.core.arrays import Bytes
from regulonscope.core.errors import UserError
from regulonscope.core.limits import check_count, read_text
from regulonscope.genomes.records import checked_bases

MAX_MEGABYTES = 300
MAX_GENES = 200_000

_EPD = re.compile(r"FP\d+\s+(\S+_\d+)(\s|$)")
_SECOND_NAME = re.compile(r"\S+\s+(\S+?)(\s+SGDID:|; upstream from)")  # SGD's and RSAT's
_TAGGED = re.compile(r"\b(?:gene_symbol:|gene_name=|gene=)([^\s\];]+)")
_BEDTOOLS_PLACE = re.compile(r"(?<=.)(::\S+:\d+-\d+\S*|\([-+.]\))$")
_ENSEMBL_VERSION = re.compile(r"(?<=^ENS)([A-Z]*\d{11})\.\d+$")
_NUMBERED = re.compile(r"(.+)_([1-9]\d?)")


@dataclass(frozen=True)
class PromoterRecord:
    gene: str
    name: str  # the promoter's own, which is the gene's unless that has several
    symbol: str  # the gene's common name, if the header has one besides
    aliases: frozenset[str]  # all that the header calls either
    bases: Bytes  # perhaps none, as for a gene inside an operon


def read_promoter_records(path: Path, max_length: int) -> list[PromoterRecord]:
    """In order of gene and name, so that no result depends on the order of the file."""
    before, *entries = re.split(r"(?m)^[ \t]*>", read_text(path, MAX_MEGABYTES))
    if not entries or any(line.strip()[:1] not in "#;" for line in before.split("\n")):
        raise UserError(f"{path}: not FASTA; it must start with '>' and a gene's name")
    parts = [entry.partition("\n") for entry in entries]
    headers = [header.strip() for header, _, _ in parts]
    if not all(headers):
        raise UserError(f"{path}: a sequence has no name after its '>'")
    names = [_promoter_name(header) for header in headers]
    genes = _gene_names(headers, names)
    check_count(len(set(genes)), MAX_GENES, "genes", path)
    records = []
    for header, (_, _, lines), name, gene in zip(headers, parts, names, genes, strict=True):
        letters = "".join(lines.split()).encode()
        check_count(len(letters), max_length, f"bases in the promoter {name}", path)
        bases = checked_bases(letters, name, path) if letters else np.empty(0, np.uint8)
        symbol = found[1] if (found := _SECOND_NAME.match(header)) and found[1] != gene else ""
        aliases = {gene, name, symbol, header.split()[0], *name.split("|")} - {""}
        records.append(PromoterRecord(gene, name, symbol, frozenset(aliases), bases))
    if not any(len(record.bases) for record in records):
        raise UserError(f"{path}: has no sequence")
    return sorted(records, key=lambda x: (x.gene, x.name, -len(x.bases), x.bases.tobytes()))


def without_version(name: str) -> str:
    return _ENSEMBL_VERSION.sub(r"\1", name)


def _promoter_name(header: str) -> str:
    epd = _EPD.match(header)
    return epd[1] if epd else _BEDTOOLS_PLACE.sub("", header.split()[0])


def _gene_names(headers: Sequence[str], names: Sequence[str]) -> list[str]:
    """EPD numbers a gene's promoters, as in NOC2L_1. Locus tags end alike, but few of them in 1."""
    numbered = [_NUMBERED.fullmatch(name) for name in names]
    firsts = sum(found[2] == "1" for found in numbered if found)
    from_epd = all(numbered) and 3 * firsts > len(names)
    genes = []
    for header, name in zip(headers, names, strict=True):
        if tagged := _TAGGED.search(header):
            genes.append(tagged[1])
        else:
            genes.append(name.rpartition("_")[0] if from_epd or _EPD.match(header) else name)
    return genes
