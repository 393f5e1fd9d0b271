import shutil

import pytest

from tests.ncbi_server import NcbiServer
from tests.workflow.runs import METHODS, SNAKEMAKE, Run

pytestmark = pytest.mark.workflow
each_method = pytest.mark.parametrize("method", METHODS)


@each_method
def test_other_cores_batches_and_sources_give_the_same_bytes(
    finished, inputs, method, tmp_path, monkeypatch
):
    monkeypatch.delenv("NCBI_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    files = sorted((inputs / "genomes").iterdir())
    sheet = tmp_path / "sheet.tsv"
    sheet.write_text(
        "name\taccession\tpath\n"
        + "".join(f"{file.stem}\t\t{file}\n" for file in reversed(files[2:]))
        + "sim002\tGCA_000000002.1\t\nsim001\tGCF_000000001.1\t\n",
        encoding="utf-8",
    )
    run = Run(tmp_path / "run", inputs / "config.yaml", method, SNAKEMAKE)
    with NcbiServer() as ncbi:
        ncbi.add("GCF_000000001.1", files[0].read_text())
        ncbi.add("GCA_000000002.1", files[1].read_text())
        config = {"genomes": sheet, "batches": 3, "ncbi": {**ncbi.urls, "cache": "cache"}}
        assert "download" in run.rules_to_redo(**config)
        assert not ncbi.requests
        screen = run.succeed("--cores", "2", **config)
        config["ncbi"]["cache"] = "another_cache"
        assert run.rules_to_redo(**config) == set()

    expected = finished(method)[0].result_bytes()
    assert run.result_bytes() == expected
    assert "name: GCF_000000001.1.gbff.gz" in (run.results / "record.yaml").read_text()
    assert screen.splitlines()[-1] == f"Report: {run.results / 'index.html'}"


@each_method
def test_a_second_run_does_nothing(run):
    def dates():
        files = [*(run.folder / "results").rglob("*"), *(run.folder / "work").rglob("*")]
        return {file: file.stat().st_mtime_ns for file in files}

    before = dates()
    screen = run.succeed()
    assert screen.startswith("Nothing to do")
    assert screen.endswith(f"Report: {run.results / 'index.html'}\n")
    assert dates() == before


@each_method
def test_a_new_screening_cut_off_redoes_no_discovery(run):
    rules = run.rules_to_redo(screening={"max_q_value": 0.2})
    assert rules == {"screen_sets_0", "report", "record", "all"}


def test_a_new_list_redoes_no_orthologs_and_sets_the_old_results_aside(run, clade, tmp_path):
    (run.results / "planted" / "notes.txt").write_text("mine")
    (run.results / "my_folder").mkdir()
    genes = tmp_path / "new.txt"
    genes.write_text("not\nthese\n")
    assert "new.txt" in run.fail(gene_sets=genes, whole_genome=False)
    assert not (run.results / "index.tsv").exists()
    assert (run.results / "UNFINISHED.txt").exists()
    genes.write_text("\n".join(clade.genomes[0].genes.id[:20]))
    screen = run.succeed(gene_sets=genes, whole_genome=False)

    assert "check inputs" in screen
    assert not any(step in screen for step in ("read genome", "orthologs", "build promoters"))
    assert {path.name for path in run.results.iterdir() if path.is_dir()} == {"new", "my_folder"}
    assert not (run.results / "UNFINISHED.txt").exists()
    assert [row["set"] for row in run.table("index.tsv")] == ["new"]
    outdated = run.folder / "results" / "outdated" / run.method
    assert (outdated / "planted" / "notes.txt").read_text() == "mine"


def test_an_added_list_and_a_deleted_file_leave_the_other_sets_work_undone(run, clade, tmp_path):
    def kept():
        archives = (run.folder / "work" / run.method / "outlines").rglob("*.zip")
        return {path: path.stat().st_mtime_ns for path in archives}

    files, archives = run.result_bytes(), kept()
    (run.results / "planted" / "targets.tsv").unlink()
    assert run.rules_to_redo() == {"screen_sets_0", "report", "record", "all"}
    (run.results / "planted" / "motifs.tsv").write_text("edited")
    (tmp_path / "new.txt").write_text("\n".join(clade.genomes[0].genes.id[:20]))
    run.succeed(gene_sets=[str(tmp_path / "new.txt"), str(run.config.with_name("lists.gmt"))])

    assert [path.parent.name for path, _ in kept().items() - archives.items()] == ["new"]
    now = run.result_bytes()
    changed = {name.rpartition("/")[2] for name in files if files[name] != now[name]}
    assert changed - {"regulons.gbk"} == {".files", "index.html", "index.tsv"}


def test_a_removed_genome_redoes_the_promoters_but_no_orthologs(run, inputs):
    fewer = [str(file) for file in sorted((inputs / "genomes").iterdir())[:-1]]
    rules = run.rules_to_redo(genomes=fewer)
    assert {"tabulate_orthologs", "build_promoters", "report"} <= rules
    assert "find_orthologs" not in rules


def test_a_step_that_failed_is_not_forgotten(run, inputs, tmp_path):
    genomes = shutil.copytree(inputs / "genomes", tmp_path / "genomes")
    edited = genomes / "sim002.gbk"
    edited.write_text(edited.read_text()[:5000])
    files = [str(file) for file in (inputs / "genomes").iterdir() if file.name != edited.name]
    assert "cut short" in run.fail("--cores", "1", genomes=[*files, str(edited)])
    assert {"read_genome", "report"} <= run.rules_to_redo(genomes=[*files, str(edited)])


def test_without_snakemakes_memory_of_the_settings_all_is_redone(run):
    shutil.rmtree(run.folder / ".snakemake")
    assert {"read_genome", "find_orthologs", "report"} <= run.rules_to_redo(ortholog_evalue=1e-5)


def test_an_upgraded_library_redoes_the_steps(run, tmp_path, monkeypatch):
    (tmp_path / "site" / "pyrodigal-99.dist-info").mkdir(parents=True)
    (tmp_path / "site" / "pyrodigal-99.dist-info" / "METADATA").write_text("Version: 99\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=":")
    assert "read_genome" in run.rules_to_redo()


def test_a_record_gives_the_same_bytes_or_names_the_input_that_changed(run, inputs, tmp_path):
    mailed = shutil.copytree(run.results, tmp_path / "mailed")
    again = Run(tmp_path / "again", mailed / "record.yaml", run.method, SNAKEMAKE)
    again.succeed("--cores", "2", batches=1)
    assert again.result_bytes() == run.result_bytes()
    assert (again.results / "record.yaml").read_bytes() == (mailed / "record.yaml").read_bytes()

    edited = tmp_path / "lists.gmt"
    edited.write_text((inputs / "lists.gmt").read_text().replace("xyzZ", "xyzY"))
    refusal = again.fail("--cores", "1", gene_sets=edited)
    assert refusal.startswith("error: not the recorded run: lists.gmt (gene_sets) has changed.")
