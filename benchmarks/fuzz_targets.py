"""One target for each parser: its first inputs, and how to read one and check what comes out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from openpyxl import Workbook

from regulonscope.config.loading import load_config
from regulonscope.config.regions import RegionSettings
from regulonscope.gene_sets.matching import match_lists
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.genomes.genome import Genome
from regulonscope.genomes.reading import read_genome
from regulonscope.genomes.sources import find_sources
from regulonscope.methods.pairs.model import read_model
from regulonscope.methods.pairs.sources import from_fasta
from regulonscope.motifs.formats import read_motifs
from regulonscope.orthologs.groups import read_pairs
from regulonscope.promoters.build import build_promoters
from regulonscope.promoters.operon_table import read_operons
from regulonscope.promoters.ready import read_ready_promoters
from regulonscope.regulons.validation.expression import read_expression
from regulonscope.regulons.validation.groups import read_groups
from tests.gene_sets import test_tables as tables
from tests.genomes import samples
from tests.genomes import test_reading as genomes
from tests.genomes.test_sources import DATASETS, zipped
from tests.methods.pairs.test_analysis import FROZEN
from tests.motifs.test_formats import FILES
from tests.orthologs import test_groups as groups
from tests.promoters.test_operon_table import GENES
from tests.promoters.test_regions import genome

Reader = Callable[[Path], object]

REGIONS = RegionSettings(min_length=10)
LETTERED = genome(*GENES, circular=True)
SHEET = "xl/worksheets/sheet1.xml"


@dataclass(frozen=True)
class Target:
    file: str
    reader: Reader
    samples: Iterable[str | bytes]
    holds_paths: bool = False

    @property
    def seeds(self) -> list[bytes]:
        return [each.encode() if isinstance(each, str) else each for each in self.samples]

    def read(self, data: bytes, folder: Path) -> None:
        if self.holds_paths and any(sign in data for sign in (b"/", b"~", b"..", b"\\")):
            return  # such a path could lead out of the folder
        for old in folder.iterdir():  # to overwrite a file would wait for the disk
            old.unlink()
        (folder / self.file).write_bytes(data)
        self.reader(folder / self.file)


def check_genome(found: Genome) -> None:
    genes, lengths = found.genes, found.contigs.lengths[found.genes.contig]
    assert ((genes.start >= 0) & (genes.start <= genes.end) & (genes.start <= lengths)).all()
    assert (genes.end - genes.start <= lengths).all()
    assert len(set(genes.id)) == len(genes) == len(found.proteins)
    assert np.isfinite(build_promoters(found, [], REGIONS).log_background).all()


def genome_files(path: Path) -> None:
    for source in find_sources([str(path)]):
        check_genome(read_genome(source.name, source.files))


def sample_sheet(path: Path) -> None:
    samples.write(path.parent, {"a.gbk": samples.GENBANK, "b.fna": samples.FASTA})
    samples.write(path.parent, {"c.gff": samples.GFF})
    assert all(source.name for source in find_sources([str(path)]))


def motifs(path: Path) -> None:
    for motif in read_motifs(path):
        assert motif.name
        assert np.isfinite(motif.counts).all()
        assert (motif.counts >= 0).all()
        assert (motif.counts.sum(axis=1) > 0).all()


def gene_sets(path: Path) -> None:
    found = match_lists(read_gene_lists([path]), tables.REFERENCE)
    assert len({each.folder.lower() for each in found} - {""}) == len(found)
    for each in found:
        assert not len(each.background) or np.isin(each.genes, each.background).all()


def workbook_members() -> dict[str, bytes]:
    book, stream = Workbook(), BytesIO()
    for row in [("gene", "logFC", "PValue", "FDR"), *tables.RESULTS]:
        book.active.append(row)
    book.save(stream)
    with ZipFile(stream) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


WORKBOOK = workbook_members()


def worksheet(path: Path) -> None:
    """The input is one member, as a change to the zip itself would only fail its checksum."""
    gene_sets(zipped(path.with_name("book.xlsx"), WORKBOOK | {SHEET: path.read_bytes()}))


def operons(path: Path) -> None:
    found = build_promoters(LETTERED, [], REGIONS, read_operons(path, LETTERED)).operons
    assert (found.rank[found.leader] == 0).all()
    assert (LETTERED.genes.strand[found.leader] == LETTERED.genes.strand).all()


def promoters(path: Path) -> None:
    from_fasta(path)
    check_genome(read_ready_promoters("ready", [path]))


def second_species(path: Path) -> None:
    files = samples.write(path.parent, {"1.fa": ">JUN\nA\n>MYC\nC\n", "2.fa": ">Jun\nA\n>Myc\nC\n"})
    from_fasta(*files, path)


def expression(path: Path) -> None:
    assert not np.isinf(read_expression(path, LETTERED).values).any()


JOINED = samples.genbank(
    samples.FIRST,
    samples.feature("CDS", "complement(join(86..90,1..10))", codon_start=2, transl_table=4),
    samples.feature("misc_RNA", "order(2..8,30^31)", note="leader"),
    samples.feature("gene", "<40..>50", pseudo=True, gene_synonym="a; b"),
    topology="circular",
)
DNA = samples.random_dna(150)
ORF = f"AGGAGGTTTTTTATG{'GCTGAAAAACTGGTT' * 12}TAA"

TARGETS = {
    "flatfile": Target("a.gb", genome_files, [samples.GENBANK, JOINED, samples.EMBL]),
    "gff": Target(
        "a.gff",
        genome_files,
        [
            *(x + samples.FASTA for x in (samples.GFF, genomes.NCBI_GFF, genomes.ENSEMBL_GFF)),
            genomes.across_origin_in_gff(15, "CDS 1 10 + 1 Parent=g", "CDS 86 95 + 0 Parent=g"),
        ],
    ),
    "fasta": Target("a.fna", genome_files, [f">a circular=true\n{DNA}{ORF}\n>b\nacgtNNRY\n"]),
    "zip": Target("a.zip", genome_files, [zipped(BytesIO(), DATASETS).getvalue()]),
    "sample_sheet": Target(
        "sheet.txt",
        sample_sheet,
        [
            "name,path,gff,accession\nK12,a.gbk,,\nx,b.fna,c.gff,NA\nLT2,,,NC_003197.2\n",
            '"name" "genome"\n"1" "K12" "a.gbk"\n',
            "a.gbk\nGCF_000005845.2\n",
        ],
        holds_paths=True,
    ),
    "motifs": Target("a.txt", motifs, [*FILES, ">a\nacgTGCAtt\n>b\nacgTGYAtt\n"]),
    "gene_table": Target(
        "a.csv",
        gene_sets,
        [
            *tables.FORMS.values(),
            "gene,contrast,FC,p\nlexA,a,2,0.5\nrecA,a,-2,0.01\nlexA,b,2,0.01\nrecA,b,1,0.9\n",
            "gene\tcluster\nlexA\t1\nfur\t2\n",
            "My genes\n1. lexA\n2. recA # and more\n",
            "lexA, recA; b2",
        ],
    ),
    "gmt": Target("a.gmt", gene_sets, ["sos\tLexA\trecA\tsulA\niron\t\tfur\t\n"]),
    "workbook": Target("sheet.xml", worksheet, [WORKBOOK[SHEET]]),
    "orthologs": Target(
        "a.txt",
        lambda path: read_pairs(path, groups.REFERENCE, groups.RELATIVE, groups.NAMES),
        [groups.table(*form, size=2)[:600].rpartition("\n")[0] for form in groups.FORMS.values()],
    ),
    "operons": Target(
        "a.txt",
        operons,
        ["a b c\ne f\n", "gene,operon\ni,1\na,1\nf,NA\n", "Operon\tIdGene\n1\n\ta\n\tc\n"],
    ),
    "promoters": Target(
        "a.fa",
        promoters,
        [
            f">A|a\n{DNA[:100]}\n>B::c:1-9(+)\n{DNA[60:]}\n>C c SGDID:1\n",
            f">FP1 JUN_1\n{DNA}\n>FP2 JUN_2\n{DNA[::-1]}\n>x gene=MYC\n{DNA[20:70]}\n",
        ],
    ),
    "second_species": Target("a.txt", second_species, ["human\tmouse\nJUN\tJun\nMYC\tMyc\n"]),
    "categories": Target(
        "a.txt", lambda path: read_groups(path, LETTERED), ["TF,gene\nFur,a\nLexA,b c\n", "x\ta\n"]
    ),
    "expression": Target(
        "a.txt", expression, ["gene;t1;t2;t3\na;1,5;2;NA\nb;3;-1;2\n", "a\t1\t200\t3\na\t5\t0\t6\n"]
    ),
    "config": Target(
        "a.yaml",
        lambda path: load_config([path], {}, path.parent, path),
        [
            "genomes: [a, NC_000913.3]\nreference: 042\nseed: 2\nregions:\n  max_length: 1e2\n",
            "method: pairs\npromoters: &p a.fa\ngene_sets: *p\npairs: {matrices: [FOS::JUN]}\n",
        ],
        holds_paths=True,
    ),
    "model": Target("model.yaml", read_model, [FROZEN.read_bytes()]),
}
