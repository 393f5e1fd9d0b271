"""From an accession to a GenBank file."""

import gzip
import logging
from pathlib import Path

from regulonscope.config.ncbi import NcbiSettings
from regulonscope.core.accessions import is_accession, is_assembly
from regulonscope.core.errors import UserError
from regulonscope.core.files import replacing
from regulonscope.genomes.ncbi import datasets, eutils
from regulonscope.genomes.ncbi.cache import CacheEntry, Download
from regulonscope.genomes.ncbi.client import Client
from regulonscope.genomes.ncbi.errors import DownloadError
from regulonscope.genomes.ncbi.release import choose_release

logger = logging.getLogger(__name__)


def download(accession: str, destination: Path, settings: NcbiSettings) -> None:
    """Write an accession's gzipped GenBank file, without the network if the cache has it."""
    if not is_accession(accession):
        raise UserError(f"{accession!r} is not an NCBI assembly or nucleotide accession")
    try:
        genome = _cached_or_fetched(accession, settings)
    except DownloadError as error:
        raise UserError(f"{accession}: cannot be downloaded: {error}") from None
    except OSError as error:
        raise UserError(f"{settings.cache}: cannot hold downloads: {error.strerror}") from error
    release = genome.release
    if release.caveat:
        logger.warning("%s is used as asked, but NCBI lists it as %s", accession, release.caveat)
    try:
        with replacing(destination) as scratch:
            scratch.write_bytes(genome.gzipped)
    except OSError as error:
        raise UserError(f"{destination}: cannot be written: {error.strerror}") from error
    logger.info("Wrote %s to %s", release.accession, destination)


def is_cached(accession: str, settings: NcbiSettings) -> bool:
    return CacheEntry(settings.cache, accession, _base_url(accession, settings)).read() is not None


def _base_url(accession: str, settings: NcbiSettings) -> str:
    return settings.datasets_url if is_assembly(accession) else settings.eutils_url


def _cached_or_fetched(accession: str, settings: NcbiSettings) -> Download:
    base_url = _base_url(accession, settings)
    entry = CacheEntry(settings.cache, accession, base_url)
    if cached := entry.read():
        return cached
    with entry.lock():
        if fetched_meanwhile := entry.read():
            return fetched_meanwhile
        logger.info("Downloading %s from %s", accession, base_url)
        fetched = _fetch(accession, Client(base_url, settings.cache))
        entry.write(fetched)
        return fetched


def _fetch(accession: str, client: Client) -> Download:
    service = datasets if is_assembly(accession) else eutils
    release = choose_release(accession, client.retry(lambda: service.look_up(client, accession)))
    try:
        genbank = client.retry(lambda: service.fetch(client, release.accession))
    except DownloadError as error:
        if release.caveat:
            raise DownloadError(f"NCBI lists it as {release.caveat}, and {error}") from None
        raise
    return Download(release, gzip.compress(genbank, compresslevel=6, mtime=0))
