"""A loopback stand-in for NCBI's Datasets API and E-utilities.

with NcbiServer() as ncbi:
    ncbi.add("GCF_000000001.1", genbank_text)
    config = {"genomes": ["GCF_000000001.1"], "ncbi": {**ncbi.urls, "cache": folder}}
"""

import hashlib
import io
import json
import textwrap
import threading
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    endpoint: str  # dataset_report, taxon_report, download, esummary or efetch
    url: str
    parameters: dict
    headers: dict


@dataclass
class Record:
    genbank: bytes
    replaced_by: str
    suppressed: bool


def genbank_record(accession, bases="atgaaacgcattagcaccaccattaccaccacctaa" * 5):
    lines = [
        f"LOCUS       {accession.split('.')[0]:<16}{len(bases):>12} bp    DNA     "
        "circular BCT 01-JAN-2020",
        "DEFINITION  A made-up chromosome.",
        f"ACCESSION   {accession.split('.')[0]}",
        f"VERSION     {accession}",
        "FEATURES             Location/Qualifiers",
        "     CDS             1..36",
        '                     /locus_tag="T_0001"',
        "ORIGIN      ",
        *(
            f"{start + 1:>9} " + " ".join(textwrap.wrap(bases[start : start + 60], 10))
            for start in range(0, len(bases), 60)
        ),
        "//\n",
    ]
    return "\n".join(lines).encode()


def genbank_member(accession):
    return f"ncbi_dataset/data/{accession}/genomic.gbff"


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def with_checksums(members):
    lines = (f"{hashlib.md5(content).hexdigest()}  {name}\n" for name, content in members.items())
    return {**members, "md5sum.txt": "".join(lines).encode()}


class NcbiServer(ThreadingHTTPServer):
    """Serves what was added, after any faults queued for an endpoint, and lists its requests."""

    largest_page = 1000

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.urls = {"datasets_url": f"{self.url}/datasets/v2", "eutils_url": f"{self.url}/eutils"}
        self.requests = []
        self.faults = defaultdict(list)
        self._records = {}
        self._taxa = defaultdict(list)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add(self, accession, genbank, *, replaced_by="", suppressed=False):
        """Add a versioned accession, oldest first. A nucleotide record's VERSION must match it."""
        content = genbank.encode() if isinstance(genbank, str) else genbank
        self._records[accession] = Record(content, replaced_by, suppressed)

    def add_to_taxon(self, taxon, accession, organism, *, n50=1_000_000, **checkm):
        """List an assembly as the reference genome of its species."""
        report = {
            "accession": accession,
            "organism": {"tax_id": 1, "organism_name": organism},
            "assembly_stats": {"total_sequence_length": "5000000", "contig_n50": n50},
        }
        self._taxa[taxon].append(report | ({"checkm_info": checkm} if checkm else {}))

    def answer(self, request):
        self.requests.append(request)
        if self.faults[request.endpoint]:
            return self.faults[request.endpoint].pop(0)
        accession = request.parameters.get("id") or urlsplit(request.url).path.split("/")[-2]
        if request.endpoint == "taxon_report":
            return self._taxon_report(self._taxa[unquote(accession)], request.parameters)
        versions = {
            name: record
            for name, record in self._records.items()
            if accession in (name, name.split(".")[0])
        }
        serve = getattr(self, f"_{request.endpoint}")
        return serve(versions, request.parameters)

    def _taxon_report(self, reports, parameters):
        start = int(parameters.get("page_token", 0))
        end = start + min(int(parameters.get("page_size", 20)), self.largest_page)
        page = {"reports": reports[start:end], "total_count": len(reports)} if reports else {}
        if end < len(reports):
            page["next_page_token"] = str(end)
        return Reply(json.dumps(page).encode())

    def _dataset_report(self, versions, parameters):
        reports = []
        for name, record in versions.items():
            info = {"assembly_status": "previous" if record.replaced_by else "current"}
            if record.suppressed:
                info = {"assembly_status": "suppressed", "suppression_reason": "contaminated"}
            wants_all = parameters.get("filters.assembly_version") == "all_assemblies"
            if wants_all or info["assembly_status"] == "current":
                current = record.replaced_by or name
                reports.append(
                    {"accession": name, "current_accession": current, "assembly_info": info}
                )
        page = {"reports": reports, "total_count": len(reports)} if reports else {}
        return Reply(json.dumps(page).encode())

    def _download(self, versions, parameters):
        members = {"README.md": b"# NCBI Datasets\n"}
        if parameters.get("include_annotation_type") == "GENOME_GBFF":
            members |= {genbank_member(name): record.genbank for name, record in versions.items()}
        return Reply(zipped(with_checksums(members)))

    def _esummary(self, versions, parameters):
        content = f"<ERROR>Invalid uid {parameters['id']} at position= 0</ERROR>"
        if versions:
            name, record = list(versions.items())[-1]
            status = "replaced" if record.replaced_by else "live"
            items = {
                "Status": "suppressed" if record.suppressed else status,
                "ReplacedBy": record.replaced_by,
                "AccessionVersion": name,
            }
            tags = (
                f'<Item Name="{key}" Type="String">{text}</Item>' for key, text in items.items()
            )
            content = f"<DocSum><Id>1</Id>{''.join(tags)}</DocSum>"
        return Reply(f"<eSummaryResult>{content}</eSummaryResult>".encode())

    def _efetch(self, versions, parameters):
        if not versions or parameters.get("rettype") != "gbwithparts":
            return Reply(b"Error: F a i l e d  t o  r e t r i e v e  s e q u e n c e\n", 400)
        return Reply(list(versions.values())[-1].genbank + b"\n")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        endpoint = url.path.split("/")[-1].removesuffix(".fcgi")
        endpoint = "taxon_report" if "/genome/taxon/" in url.path else endpoint
        parameters = dict(parse_qsl(url.query) + parse_qsl(form))
        reply = self.server.answer(Request(endpoint, self.path, parameters, dict(self.headers)))
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        """Keep the tests' output clean."""
