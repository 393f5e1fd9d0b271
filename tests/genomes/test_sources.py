"""Folders, lists, sample sheets and archives."""

import gzip
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from regulonscope.core.errors import UserError
from regulonscope.genomes import archives, sources
from regulonscope.genomes.reading import read_genome
from regulonscope.genomes.sources import GenomeSource, find_reference, find_sources
from tests.genomes.samples import EMBL, FASTA, FIRST, GENBANK, GFF, SECOND, genbank, write

OTHER = genbank(FIRST, name="other")
THIRD = genbank(SECOND, name="third")
DATASETS = {
    "README.md": "",
    "ncbi_dataset/data/assembly_data_report.jsonl": "{}",
    "ncbi_dataset/data/GCA_000000001.1/genomic.gbff": THIRD,
    "ncbi_dataset/data/GCF_000000001.2/genomic.gbff": OTHER,
    "ncbi_dataset/data/GCF_000000002.1/GCF_000000002.1_ASM2v1_genomic.fna": FASTA,
    "ncbi_dataset/data/GCF_000000002.1/cds_from_genomic.fna": ">cds\nATG\n",
    "ncbi_dataset/data/GCF_000000002.1/genomic.gff": GFF,
}


def found(folder, *entries):
    """Each genome's file names and accessions."""
    return {
        source.name: [*(path.name for path in source.files), *source.accessions]
        for source in find_sources([str(folder / entry) for entry in entries or [""]])
    }


def zipped(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def test_a_folder_pairs_files_by_name_and_passes_over_strays(tmp_path):
    genomes = {"a.1.gbff.gz": OTHER, "b.fna": FASTA, "b.gff.gz": GFF, "c é.EMBL": EMBL}
    strays = {"notes.txt": "", "b.fna.fai": "", "b.faa": "", "._b.fna": "", "old/d.gbk": THIRD}
    write(tmp_path, genomes | strays)
    assert found(tmp_path) == {
        "a.1": ["a.1.gbff.gz"],
        "b": ["b.fna", "b.gff.gz"],
        "c é": ["c é.EMBL"],
    }


def test_a_list_may_mix_files_of_several_folders_and_accessions(tmp_path):
    paths = write(tmp_path, {"dna/b.fna": FASTA, "genes/b.gff": GFF})
    assert find_sources([*map(str, paths), "NC_000913.3", str(paths[0])]) == [
        GenomeSource("NC_000913.3", (), ("NC_000913.3",)),
        GenomeSource("b", tuple(paths), ()),
    ]


@pytest.mark.parametrize(
    ("suffixes", "chosen"),
    [("gbff embl gff3 fna ffn faa tsv json", "gbff"), ("gbk gbf gff fna fsa ffn faa tbl", "gbk")],
    ids=["Bakta", "Prokka"],
)
def test_an_annotators_output_folder_is_one_genome(tmp_path, suffixes, chosen):
    write(tmp_path, {f"run/a.{suffix}": GENBANK for suffix in suffixes.split()} | {"b.gb": OTHER})
    assert found(tmp_path) == {"a": [f"a.{chosen}"], "b": ["b.gb"]}


def test_files_of_one_name_take_the_names_of_their_folders(tmp_path):
    write(tmp_path, {"a/PROKKA_01012020.gbk": GENBANK, "b/PROKKA_01012020.gbk": OTHER})
    assert list(found(tmp_path)) == ["a", "b"]


@pytest.mark.parametrize("packed", [False, True])
def test_a_download_from_ncbi_datasets_is_named_by_accession(tmp_path, packed):
    entry = (
        zipped(tmp_path / "ncbi.zip", DATASETS) if packed else write(tmp_path, DATASETS)[0].parent
    )
    genomes = [read_genome(source.name, source.files) for source in find_sources([str(entry)])]
    assert {genome.name: genome.contig_names.tolist() for genome in genomes} == {
        "GCF_000000001.2": ["other"],
        "GCF_000000002.1": ["chr"],
    }
    assert genomes[1].genes.id.tolist() == ["t1", "t2"]


def test_reading_an_archive_writes_nothing(tmp_path):
    (tmp_path / "in").mkdir()
    archive = zipped(tmp_path / "in" / "a.zip", {"../a.gbk": GENBANK})
    assert len(read_genome("a", [archive]).genes) == 2
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]


def test_an_archive_is_not_unpacked_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    with pytest.raises(UserError, match=r"a\.zip/a\.fna: .* limit of 1 MB"):
        read_genome("a", [zipped(tmp_path / "a.zip", {"a.fna": ">a\n" + "A" * 10**6})])


@pytest.mark.parametrize(
    "sheet",
    [
        "name\tpath\nK12\ta.gbk\nK12\tp.gbk\nLT2\tNC_003197.2\n",
        "K12,a.gbk\nK12,p.gbk\nLT2,NC_003197.2\n",
        "\ufeffMy genomes;;\r\n;;\r\nSample;File;Accession\r\n"
        "K12;a.gbk;NA\r\nK12; p.gbk ;\r\n\r\n# later\r\nLT2;;NC_003197.2\r\n",
        '"name" "genome"\n"1" "K12" "a.gbk"\n"2" "K12" "p.gbk"\n"3" "LT2" "NC_003197.2"\n',
        ",genome,path,gc\n0,K12,a.gbk,0.5\n1,K12,p.gbk,\n2,LT2,NC_003197.2,0.5\n",
    ],
    ids=["clean", "no header", "Excel", "R", "pandas"],
)
def test_a_sample_sheet_reads_the_same_however_it_was_saved(tmp_path, sheet):
    write(tmp_path, {"in/sheet.txt": sheet, "in/a.gbk": GENBANK, "in/p.gbk": OTHER})
    assert found(tmp_path, "in/sheet.txt") == {"K12": ["a.gbk", "p.gbk"], "LT2": ["NC_003197.2"]}


def test_a_sheet_pairs_files_of_different_names(tmp_path):
    write(tmp_path, {"s.csv": "fasta,gff\na.fna,genes.gff\n", "a.fna": FASTA, "genes.gff": GFF})
    assert found(tmp_path, "s.csv") == {"a": ["a.fna", "genes.gff"]}


def test_a_sheet_may_be_a_bare_list(tmp_path):
    write(tmp_path, {"s.txt": "a.gbk\nGCF_000005845.2\n", "a.gbk": GENBANK})
    assert found(tmp_path, "s.txt") == {"GCF_000005845.2": ["GCF_000005845.2"], "a": ["a.gbk"]}


@pytest.mark.parametrize(
    ("files", "entry", "cause"),
    [
        ({"notes.txt": ""}, "", "holds no genome file"),
        ({}, "a.gbk", r"a\.gbk: cannot be read"),
        ({"a.gbk": GENBANK, "a copy.gbk": GENBANK}, "", "given twice"),
        ({"a.gbk": GENBANK, "a.gb": OTHER}, "", "two genomes with one name"),
        ({"a 1.gbk": GENBANK, "a_1.gbk": OTHER}, "", "both called a_1"),
        ({"a.zip": "not one"}, "a.zip", r"a\.zip: cannot be read as a zip"),
        ({"s.csv": "name,path\nK12,a.gbk\n"}, "s.csv", r"s\.csv: .*a\.gbk, which does not exist"),
        ({"s.csv": "name,path\nK12,U00096\nLT2,\n"}, "s.csv", "LT2.* has no file"),
        ({"s.csv": "what,where\nK12,U00096\n"}, "s.csv", "nor a header"),
        ({"s.csv": "path,genes\nU00096,a.gff\n", "a.gff": GFF}, "s.csv", "would not be read"),
        ({}, "a" * 300, "cannot be read"),
        ({"s.csv": "lexA\nrecA\n"}, "s.csv", "nor a sample sheet"),
    ],
)
def test_what_is_unclear_is_refused(tmp_path, files, entry, cause):
    write(tmp_path, files)
    with pytest.raises(UserError, match=cause):
        found(tmp_path, entry)


def test_a_gzip_file_that_is_cut_short_is_refused(tmp_path):
    (tmp_path / "a.gbk.gz").write_bytes(gzip.compress(GENBANK.encode())[:-20])
    with pytest.raises(UserError, match=r"a\.gbk\.gz: cannot be read"):
        found(tmp_path)


def test_too_many_genomes_are_refused():
    with pytest.raises(UserError, match="limit of 1,000 genomes"):
        find_sources([f"CP{number:06}" for number in range(sources.MAX_GENOMES + 1)])


@pytest.fixture
def three(tmp_path):
    write(tmp_path, {"E. coli K12.gbk": GENBANK, "GCF_000000001.2_ASM1v2_genomic.gbff": OTHER})
    return find_sources([str(tmp_path), "NC_003197.2"])


@pytest.mark.parametrize(
    ("name", "number"),
    [("E. coli K12", 0), ("E. coli K12.gbk", 0), ("GCF_000000001.2", 1), ("NC_003197", 2)],
)
def test_the_reference_answers_to_its_name_file_or_accession(three, name, number):
    assert find_reference(three, name) is three[number]


@pytest.mark.parametrize(
    ("name", "hint"), [("E. coli K-12", "did you mean E. coli K12"), ("NC_003197.1", "NC_003197.2")]
)
def test_a_mistyped_reference_is_never_guessed(three, name, hint):
    with pytest.raises(UserError, match=hint):
        find_reference(three, name)
