"""BED and GFF3 tracks. A site across a circular origin takes two lines, which any browser shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from regulonscope.core.files import write_text
from regulonscope.core.tables import write_tsv
from regulonscope.regulons.exports.features import Feature
from regulonscope.regulons.places import BED_SCALE

# GFF3's, and the quote, which readers of GTF too take to open a value.
_RESERVED = re.compile(r'[\x00-\x1f\x7f%;=&,"]')
_FREE_IN_CONTIG = ".:^*$@!+_?-|"


def write_bed(path: Path, features: Sequence[Feature]) -> None:
    rows = (
        (feature.contig, start, end, feature.motif, round(BED_SCALE * feature.score), feature.sign)
        for feature, start, end, _ in _lines(features)
    )
    write_tsv(path, (), rows)


def write_gff3(path: Path, features: Sequence[Feature]) -> None:
    lines = ["##gff-version 3"]
    for number, (feature, start, end, part) in enumerate(_lines(features), start=1):
        attributes = {
            "ID": [f"site{number}"],
            "Name": [feature.motif],
            "target_gene": feature.targets,
            "tier": [feature.tier],
            "p_value": [f"{feature.p_value:.2g}"],
            "sequence": [feature.sequence],
            "likely_regulator": [feature.regulator],
            "evidence": [feature.evidence],
            "part": [part],
        }
        text = ";".join(f"{key}={_escaped(v)}" for key, v in attributes.items() if any(v))
        place = (quote(feature.contig, _FREE_IN_CONTIG), "regulonscope", "TF_binding_site")
        cells = (*place, start + 1, end, f"{feature.score:.3f}", feature.sign, ".", text)
        lines.append("\t".join(map(str, cells)))
    write_text(path, "\n".join(lines) + "\n")


def _lines(features: Sequence[Feature]) -> Iterator[tuple[Feature, int, int, str]]:
    """In order of position, as indexing needs. The last item tells which part of two it is."""
    lines = (
        (feature, start, end, f"{number}/2" if len(feature.pieces) > 1 else "")
        for feature in features
        for number, (start, end) in enumerate(feature.pieces[:: feature.strand], start=1)
    )
    return iter(sorted(lines, key=lambda line: (line[0].contig, line[1])))


def _escaped(values: Iterable[str]) -> str:
    return ",".join(_RESERVED.sub(lambda found: quote(found[0]), value) for value in values)
