"""The little that is kept of each search, for the files that span all sets."""

from dataclasses import dataclass
from typing import Self

from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.motifs.motif import Motif
from regulonscope.regulons.annotated_table import FindingSites
from regulonscope.regulons.exports.genbank import Sightings
from regulonscope.regulons.followed import Followed
from regulonscope.regulons.validation.coverage import Coverage
from regulonscope.report import wording
from regulonscope.report.search import Search


@dataclass(frozen=True)
class Finding:
    id: str
    motif: Motif
    standing_in_list: str
    known_motif: str  # if it matches one
    likeness: str  # in words, even if it only resembles one
    where_found: str
    regulator: str  # a guess, or empty
    degree: str
    strength: str

    @classmethod
    def of(cls, followed: Followed, search: Search) -> Self:
        described, guess = followed.described, followed.guess
        return cls(
            id=described.id,
            motif=described.found.motif,
            standing_in_list=described.standing_in_list,
            known_motif=described.matched_name,
            likeness=wording.likeness(described),
            where_found=wording.where_found(search, followed.screen),
            regulator=guess.names(search.genes),
            degree=guess.degree,
            strength=guess.strength,
        )

    @property
    def merely_present(self) -> bool:
        return self.standing_in_list == "present"


@dataclass(frozen=True)
class Outline:
    gene_set: GeneSet
    title: str
    headline: str
    notes: tuple[str, ...]
    without_promoter: int  # genes
    promoters: int
    candidates: int
    findings: tuple[Finding, ...]
    sightings: Sightings
    finding_sites: tuple[FindingSites, ...]  # only if the set is from a table that is written back

    @classmethod
    def of(cls, search: Search, sightings: Sightings) -> Self:
        annotating = search.findings if search.gene_set.annotated_in else []
        return cls(
            gene_set=search.gene_set,
            title=search.title,
            headline=wording.headline(search),
            notes=(*wording.cautions(search), *search.result.notes),
            without_promoter=len(search.genes_without_promoter),
            promoters=len(search.result.selection.promoters),
            candidates=len(search.motifs) - len(search.findings),
            findings=tuple(Finding.of(each, search) for each in search.findings),
            sightings=sightings,
            finding_sites=tuple(FindingSites.of(each, search.promoters) for each in annotating),
        )


@dataclass(frozen=True)
class Outlines:
    """Of one batch of searches."""

    items: tuple[Outline, ...]
    coverage: tuple[Coverage, ...]  # of the tables that they were validated against
