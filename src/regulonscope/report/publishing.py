"""From a method's answer for one set to every file in that set's folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from regulonscope.methods import Account
from regulonscope.motifs.discovery import Discovery
from regulonscope.motifs.motif import Motif
from regulonscope.promoters.selection import Selection
from regulonscope.regulons.describing import describe
from regulonscope.regulons.exports.features import features_of
from regulonscope.regulons.exports.genbank import sightings_of
from regulonscope.regulons.exports.network import write_network
from regulonscope.regulons.exports.tracks import write_bed, write_gff3
from regulonscope.regulons.following import Follower
from regulonscope.regulons.labels import borrows_names
from regulonscope.regulons.motif_files import write_motif_files
from regulonscope.regulons.regulon_files import write_regulon_files
from regulonscope.regulons.screen_files import write_screen_files
from regulonscope.regulons.validation.files import write_validation
from regulonscope.regulons.validation.validating import Validator
from regulonscope.report.outline import Outline
from regulonscope.report.pages import REPORT
from regulonscope.report.search import Search
from regulonscope.report.set_page import write_report


@dataclass(frozen=True)
class Publisher:
    """Holds what all sets share. Of one set it keeps nothing, so memory does not grow with them."""

    known_motifs: Sequence[Motif]
    follower: Follower
    validator: Validator
    settings: Mapping[str, Any]  # those that a report shows
    account: Account

    def search(self, discovery: Discovery, selection: Selection) -> Search:
        atlas = self.follower.atlas
        result = describe(discovery, selection, atlas.promoters, self.known_motifs)
        return Search(
            result=result,
            motifs=tuple(self.follower.follow(motif, selection) for motif in result.motifs),
            promoters=atlas.promoters,
            genes=self.follower.genes,
            pangenome=atlas.pangenome,
            validation=self.validator.validate(result),
            borrows_names=self._borrows_names,
            permuted=self.settings["permute_orthologs"],
        )

    def publish(self, discovery: Discovery, selection: Selection, folder: Path) -> Outline:
        search = self.search(discovery, selection)
        promoters, genes = search.promoters, search.genes
        write_motif_files(folder, search.result, promoters, genes)
        write_screen_files(folder, search.motifs, selection, self.follower.atlas, genes)
        write_regulon_files(folder, search.motifs, search.pangenome)
        if search.validation.measures:
            write_validation(folder, search.validation)
        features = features_of(search.findings, promoters, genes)
        write_bed(folder / "regulons.bed", features)
        write_gff3(folder / "regulons.gff3", features)
        write_network(folder / "network.tsv", search.findings, selection, promoters, genes)
        write_report(folder / REPORT, search, self.settings, self.account)
        return Outline.of(search, sightings_of(selection.gene_set.name, features))

    @cached_property
    def _borrows_names(self) -> bool:
        return borrows_names(self.follower.genes)
