"""From features to loci: one per gene, however many features describe it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from regulonscope.genomes.genome import GeneKind
from regulonscope.genomes.records import Contig, Feature

_KINDS = {
    "CDS": GeneKind.PROTEIN,
    "tRNA": GeneKind.STABLE_RNA,
    "rRNA": GeneKind.STABLE_RNA,
    "tmRNA": GeneKind.OTHER_RNA,
    "ncRNA": GeneKind.OTHER_RNA,
    "misc_RNA": GeneKind.OTHER_RNA,
    "gene": GeneKind.PSEUDOGENE,  # what it is if it has no product
}
_ALIASES = ("locus_tag", "old_locus_tag", "gene_synonym", "protein_id", "gff_id")
# A gene split by more than this, as by a prophage, ends there: what lies between is not its own.
_MAX_INTERRUPTION = 10_000


@dataclass(frozen=True)
class Locus:
    """A gene's features. The main one is its product, and gives the gene its place."""

    main: Feature
    features: tuple[Feature, ...]  # the main one first
    start: int
    end: int

    def first(self, qualifier: str) -> str:
        return next(filter(None, (feature.first(qualifier) for feature in self.features)), "")

    @property
    def kind(self) -> GeneKind:
        kind = _KINDS[self.main.type]
        return GeneKind.PSEUDOGENE if kind is GeneKind.PROTEIN and self.is_pseudo else kind

    @property
    def is_pseudo(self) -> bool:
        described = [self.main, *(feature for feature in self.features if feature.type == "gene")]
        return any({"pseudo", "pseudogene"} & feature.qualifiers.keys() for feature in described)

    @property
    def strand(self) -> int:
        return self.main.strand

    @property
    def three_prime_end(self) -> tuple[int, int]:
        return self.end if self.strand > 0 else self.start, self.strand

    @property
    def aliases(self) -> set[str]:
        names = (
            name for f in self.features for key in _ALIASES for name in f.qualifiers.get(key, ())
        )
        return {" ".join(name.split()) for name in names} - {""}


def find_loci(contig: Contig) -> list[Locus]:
    """A contig's features, gathered by locus tag or else by 3' end, in order of position."""
    singles = [
        Locus(feature, (feature,), *_span(feature, contig))
        for feature in contig.features
        if feature.type in _KINDS
    ]
    tag_at = {each.three_prime_end: tag for each in singles if (tag := each.first("locus_tag"))}
    groups: dict[object, list[Locus]] = defaultdict(list)
    for single in singles:
        end = single.three_prime_end
        tag = single.first("locus_tag") or tag_at.get(end, "")
        groups[tag or end].append(single)
    loci = (_merged(run) for group in groups.values() for run in _overlapping(group))
    return sorted(loci, key=lambda locus: (locus.start, locus.end, locus.strand))


def _span(feature: Feature, contig: Contig) -> tuple[int, int]:
    """From the first part to the last, running past the contig's end if they cross its origin."""
    length = len(contig.bases)
    start, end = feature.parts[0]
    for part_start, part_end in feature.parts[1:]:
        if feature.strand > 0:
            gap = (part_start - start) % length - (end - start)
            extended = start, end + gap + part_end - part_start
        else:
            gap = (end - part_end) % length - (end - start)
            extended = start - gap - (part_end - part_start), end
        first, last = min(start, extended[0]), max(end, extended[1])
        if gap > _MAX_INTERRUPTION or last - first > length:
            break
        start, end = first, last
    return start % length, start % length + end - start


def _overlapping(loci: list[Locus]) -> Iterator[list[Locus]]:
    run: list[Locus] = []
    for locus in sorted(loci, key=lambda locus: locus.start):
        if run and locus.start >= max(member.end for member in run):
            yield run
            run = []
        run.append(locus)
    yield run


def _merged(loci: list[Locus]) -> Locus:
    """One gene from its features. Of several products, as from two start codons, the longest."""

    def rank(locus: Locus) -> tuple[bool, bool, int, int]:
        kind = locus.main.type
        return kind == "gene", kind != "CDS", locus.start - locus.end, locus.start

    loci = sorted(loci, key=rank)
    return Locus(loci[0].main, tuple(locus.main for locus in loci), loci[0].start, loci[0].end)
