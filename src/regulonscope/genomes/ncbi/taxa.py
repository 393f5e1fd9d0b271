"""The reference assemblies of a taxon, one a species, from version 2 of the NCBI Datasets API."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

from regulonscope.config.ncbi import NcbiSettings
from regulonscope.core.accessions import is_assembly
from regulonscope.core.errors import UserError
from regulonscope.genomes.ncbi.client import Client
from regulonscope.genomes.ncbi.errors import DownloadError, TransientError

MAX_ASSEMBLIES = 5000  # a class of bacteria may have this many species
_QUERY = {
    "filters.reference_only": "true",
    "filters.assembly_source": "refseq",
    "filters.exclude_atypical": "true",
    "page_size": "1000",
}


@dataclass(frozen=True)
class Assembly:
    accession: str
    organism: str
    contig_n50: int
    completeness: float | None  # CheckM's percentages, which not every assembly has
    contamination: float

    @property
    def genus(self) -> str:
        return self.organism.removeprefix("Candidatus ").partition(" ")[0]


class _Organism(BaseModel):
    organism_name: str = ""


class _Stats(BaseModel):
    contig_n50: int = 0


class _CheckM(BaseModel):
    completeness: float | None = None
    contamination: float = 0  # left out when it is zero


class _Report(BaseModel):
    accession: str
    organism: _Organism = _Organism()
    assembly_stats: _Stats = _Stats()
    checkm_info: _CheckM = _CheckM()


class _Page(BaseModel):
    reports: list[_Report] = []
    total_count: int = 0
    next_page_token: str = ""
    error: None = None


def assemblies_of(taxon: str, settings: NcbiSettings) -> list[Assembly]:
    """`taxon` is a name or a taxonomy ID, of any rank."""
    try:
        reports = _reports(taxon, Client(settings.datasets_url, settings.cache))
    except DownloadError as error:
        raise UserError(f"{taxon}: its genomes cannot be listed: {error}") from None
    if not reports:
        raise UserError(
            f"{taxon}: NCBI has no reference genomes under this name; check its spelling, or give "
            "its taxonomy ID"
        )
    return [
        Assembly(
            report.accession,
            " ".join(report.organism.organism_name.split()) or report.accession,
            report.assembly_stats.contig_n50,
            report.checkm_info.completeness,
            report.checkm_info.contamination,
        )
        for report in reports
    ]


def _reports(taxon: str, client: Client) -> list[_Report]:
    reports: list[_Report] = []
    query = _QUERY
    while True:
        page = client.retry(partial(_page, client, taxon, query))
        reports += page.reports
        if max(page.total_count, len(reports)) > MAX_ASSEMBLIES:
            raise DownloadError(
                f"it has over {MAX_ASSEMBLIES:,} species; name a family or an order"
            )
        if not (page.next_page_token and page.reports):
            return reports
        query = _QUERY | {"page_token": page.next_page_token}


def _page(client: Client, taxon: str, query: dict[str, str]) -> _Page:
    reply = client.get(f"genome/taxon/{quote(taxon, safe='')}/dataset_report", query)
    try:
        page = _Page.model_validate_json(reply)
    except ValidationError:
        page = None
    if page is None or not all(is_assembly(report.accession) for report in page.reports):
        raise TransientError("the reply is not an assembly report")
    return page
