import shutil
import zipfile
from pathlib import Path

import pytest

from regulonscope.cli import main
from regulonscope.config.ncbi import NcbiSettings
from regulonscope.core.errors import UserError
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.genomes.ncbi import client, pacing, taxa
from regulonscope.genomes.sources import find_sources
from regulonscope.simulate.clade import simulate_clade
from regulonscope.simulate.settings import CladeSettings
from regulonscope.simulate.writing import write_clade
from tests.ncbi_server import NcbiServer, Reply, genbank_record
from tests.panel.genomes import FAMILY


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def ncbi(tmp_path, monkeypatch):
    monkeypatch.delenv("NCBI_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("regulonscope.config.ncbi.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(pacing, "sleep", lambda _: None)
    monkeypatch.setattr(client, "sleep", lambda _: None)
    with NcbiServer() as server:
        yield server


def command(*arguments):
    main([*map(str, arguments), "--cores", "1"])


def refusal(*arguments):
    with pytest.raises(SystemExit) as ended:
        command(*arguments)
    return ended.value.code


def listed(sheet="genomes.tsv"):
    return {source.name: source for source in find_sources([str(Path(sheet).absolute())])}


def test_a_sheet_lists_the_chosen_and_comments_on_the_rest(folder, tmp_path, capsys):
    genomes = shutil.copytree(folder, tmp_path / "my  genomes")
    (genomes / "near.fna").rename(genomes / "=near.fna")
    (genomes / "protein.fa").write_text(">p\nMKLEQ\n")
    command("relatives", "--reference", "reference", "--genomes", genomes, "-o", "new/sheet.tsv")

    sources = listed("new/sheet.tsv")
    assert sources.keys() == {"reference", "_near", "far"}
    assert sources["_near"].files[0].samefile(genomes / "=near.fna")
    text = Path("new/sheet.tsv").read_text()
    assert "#strain\t../my  genomes/strain.fna\tsame species\t" in text
    assert "is not DNA" in text
    assert "init --genomes new/sheet.tsv --reference reference" in capsys.readouterr().out


def test_relatives_may_come_from_a_zip_and_the_reference_from_elsewhere(folder):
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name in ("near", "far", "stranger"):
            archive.write(folder / f"{name}.fna", f"{name}.fna")
    command("relatives", "--reference", folder / "reference.fna", "--genomes", "all.zip")
    assert listed().keys() == {"reference", "near", "far"}


def test_relatives_of_a_taxon_are_downloaded_once_and_listed_by_accession(folder, ncbi):
    ncbi.largest_page = 2
    for number, name in enumerate(["near", "far", "strain", "stranger", "near_strain"], 1):
        accession = f"GCF_00000000{number}.1"
        ncbi.add(
            accession, genbank_record(f"NC_00000{number}.1", FAMILY[name].contigs()[0].lower())
        )
        dirt = 20 if name == "near_strain" else 0.1
        ncbi.add_to_taxon("Toy order", accession, f"Toyella {name} X1", contamination=dirt)
    ncbi.add_to_taxon("Toy order", "GCF_000000009.1", "Missingia gone")
    options = ["--taxon", "Toy order", "--datasets-url", ncbi.urls["datasets_url"]]
    command("relatives", "--reference", folder / "reference.fna", *options)

    assert {name: source.accessions for name, source in listed().items()} == {
        "reference": (),
        "Toyella_near_GCF_000000001_1": ("GCF_000000001.1",),
        "Toyella_far_GCF_000000002_1": ("GCF_000000002.1",),
    }
    assert "GCF_000000009.1: cannot be downloaded" in Path("genomes.tsv").read_text()
    assert ncbi.requests[0].parameters["filters.reference_only"] == "true"
    command("relatives", "--reference", folder / "reference.fna", *options, "-o", "again.tsv")
    assert sum(request.endpoint == "download" for request in ncbi.requests) == 4


def test_a_taxon_is_listed_through_passing_faults_and_refused_if_unknown_or_vast(ncbi, monkeypatch):
    settings = NcbiSettings(**ncbi.urls)
    for number in (1, 2):
        ncbi.add_to_taxon("543", f"GCF_00000000{number}.1", "Candidatus Toyella a")
    ncbi.faults["taxon_report"] = [Reply(b"<html>"), Reply(b"busy", 429), Reply(b'{"error": "x"}')]
    assert [each.genus for each in taxa.assemblies_of("543", settings)] == ["Toyella"] * 2
    with pytest.raises(UserError, match="check its spelling"):
        taxa.assemblies_of("Enterobacterials/x", settings)
    monkeypatch.setattr(taxa, "MAX_ASSEMBLIES", 1)
    with pytest.raises(UserError, match="name a family or an order"):
        taxa.assemblies_of("543", settings)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--reference reference", "say where to look"),
        ("--reference referenz --genomes {}", "did you mean reference?"),
        ("--reference {} --genomes {}", "--reference: holds 7 genomes"),
        ("--reference stranger --genomes {}", "no genome is a useful relative of stranger"),
        ("--reference near --genomes {} -o mine.tsv", "mine.tsv: exists already"),
    ],
)
def test_a_mistake_is_one_line_and_writes_no_sheet(folder, tmp_path, arguments, message):
    Path("mine.tsv").write_text("mine")
    assert message in refusal("relatives", *(word.format(folder) for word in arguments.split()))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"mine.tsv": "mine"}


@pytest.fixture
def project(tmp_path):
    clade = simulate_clade(CladeSettings(genomes=3, genes=80), seed=1)
    write_clade(clade, tmp_path)
    Path("up.txt").write_text("\n".join([*clade.genomes[0].genes.id[:5], "xyzZ"]))
    Path("config.yaml").write_text("genomes: genomes\nreference: sim001\ngene_sets: up.txt\n")
    return tmp_path


def test_check_says_what_was_understood_and_writes_nothing(project, folder, capsys):
    shutil.copy(folder / "stranger.fna", "genomes")
    Path("genomes/copy.gbk").write_text(Path("genomes/sim001.gbk").read_text() + "\n")
    before = set(project.rglob("*"))
    command("check")
    screen = capsys.readouterr().out
    rows = {line.split()[0]: line.split() for line in screen.splitlines() if line}
    assert rows["sim001"][2:] == ["1", "80", "the", "reference"]
    assert rows["up"] == ["up", "5", "1:", "xyzZ", "(not", "found)"]
    assert "to be called" in " ".join(rows["stranger"])
    assert "warning: stranger is very distant" in screen
    assert "warning: copy is a near-duplicate of sim001" in screen
    assert "Expected time: about " in screen
    assert set(project.rglob("*")) == before


def test_check_names_every_broken_genome(project):
    for name in ("sim002", "sim003"):
        path = Path("genomes", f"{name}.gbk")
        path.write_text(path.read_text()[:3000])
    assert [line.count("cut short") for line in refusal("check").splitlines()] == [1, 1]


@pytest.mark.parametrize(
    ("pairs", "message"),
    [("seeds: xyzZ", "'xyzZ' is not found"), ("negatives: absent.txt", "cannot be read")],
)
def test_check_reads_the_genes_that_pairs_names(project, pairs, message):
    with Path("config.yaml").open("a") as config:
        config.write(f"method: pairs\npairs: {{matrices: RELA, {pairs}}}\n")
    assert message in refusal("check")


def test_check_refuses_a_list_that_a_file_of_promoters_has_too_few_of(capsys):
    fasta = WORKFLOW_ROOT / "resources" / "pairs" / "simulated_promoters.fa.gz"
    Path("config.yaml").write_text(
        f"method: pairs\npromoters: {fasta}\ngene_sets: up.txt\npairs: {{matrices: RELA}}\n"
    )
    Path("up.txt").write_text("".join(f"sim000{number}\n" for number in range(1, 6)))
    command("check")
    assert "No mistakes found" in capsys.readouterr().out
    Path("up.txt").write_text("CCL2\nsim0001\n")
    assert "too few positives: 1 of its 2" in refusal("check")


def test_check_downloads_only_when_asked(project, ncbi, capsys):
    ncbi.add("GCF_000000001.1", Path("genomes/sim002.gbk").read_text())
    Path("config.yaml").write_text(
        f"genomes: [genomes/sim001.gbk, GCF_000000001.1]\nreference: sim001\nncbi: {ncbi.urls}\n"
    )
    command("check")
    assert "to be downloaded" in capsys.readouterr().out
    assert not ncbi.requests
    command("check", "--download")
    command("check")
    assert capsys.readouterr().out.count("No mistakes found") == 2
