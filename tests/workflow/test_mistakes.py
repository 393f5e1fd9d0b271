import shutil

import pytest

from tests.workflow.runs import REGULONSCOPE, SNAKEMAKE, Run

pytestmark = pytest.mark.workflow


@pytest.fixture
def fresh(inputs, method, tmp_path):
    return lambda program: Run(tmp_path / "run", inputs / "config.yaml", method, program)


@pytest.mark.parametrize(
    ("program", "config", "message"),
    [
        (REGULONSCOPE, {"gene_set": "x"}, "--config: unknown key `gene_set`; did you mean"),
        (SNAKEMAKE, {"reference": "SIM001"}, "no genome is called SIM001; did you mean sim001?"),
        (REGULONSCOPE, {"genomes": "absent.gbk"}, "absent.gbk: cannot be read"),
        (SNAKEMAKE, {"gene_sets": "absent.txt"}, "absent.txt: cannot be read"),
        (REGULONSCOPE, {"known_motifs": "absent.meme"}, "absent.meme: cannot be read"),
    ],
)
def test_a_mistake_in_the_config_stops_the_run_before_any_step(fresh, program, config, message):
    run = fresh(program)
    last_line = run.fail(**config)
    assert last_line.startswith("error: ")
    assert message in last_line
    assert not (run.folder / "work").exists()


@pytest.mark.parametrize(
    ("content", "profile", "message"),
    [(None, "default", "cannot be read"), (b"genomes: caf\xe9", "slurm", "not UTF-8")],
)
def test_plain_snakemake_names_a_config_that_it_cannot_open(tmp_path, content, profile, message):
    if content:
        (tmp_path / "my.yaml").write_bytes(content)
    run = Run(tmp_path / "run", tmp_path / "my.yaml", "phylogrow", SNAKEMAKE)
    last_line = run.fail("--dry-run", "--workflow-profile", profile)
    assert last_line.startswith(f"error: {run.config}: {message}")


@pytest.mark.parametrize("program", [REGULONSCOPE, SNAKEMAKE], ids=["regulonscope", "snakemake"])
def test_a_truncated_genome_stops_the_run_before_the_long_steps(fresh, inputs, tmp_path, program):
    genomes = tmp_path / "genomes"
    genomes.mkdir()
    shutil.copy(inputs / "genomes" / "sim001.gbk", genomes)
    (genomes / "cut.gbk").write_bytes((inputs / "genomes" / "sim002.gbk").read_bytes()[:5000])
    run = fresh(program)
    assert run.fail("--cores", "1", genomes=genomes).startswith(f"error: {genomes / 'cut.gbk'}: ")
    assert {path.name for path in run.folder.rglob("*.npz")} <= {"sim001.npz"}
    assert not run.result_bytes()


def test_a_locked_folder_says_how_to_proceed(run):
    locks = run.folder / ".snakemake" / "locks"
    locks.mkdir(exist_ok=True)
    (locks / "0.output.lock").write_text("work/summary.json\n")
    assert "--unlock" in run.fail("--forcerun", "report")
    assert "Unlocked" in run.succeed("--unlock")
    assert not list(locks.glob("*"))


def test_a_list_of_another_species_stops_the_run_before_the_orthologs(fresh, tmp_path):
    (tmp_path / "up.txt").write_text("TP53\nBRCA1\n")
    run = fresh(REGULONSCOPE)
    assert "up.txt: 2 of the 2 entries" in run.fail("--cores", "1", gene_sets=tmp_path / "up.txt")
    assert [path.name for path in run.folder.rglob("*.npz")] == ["sim001.npz"]


def test_a_file_of_the_users_is_not_overwritten(fresh):
    run = fresh(SNAKEMAKE)
    theirs = run.folder / "results" / "orthologs.tsv"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    assert run.fail().startswith(f"error: {theirs}: would be overwritten")
    assert theirs.read_text() == "mine"
    assert not list(run.folder.glob(".snakemake/locks/*"))


def test_a_result_of_the_run_is_refused_as_its_input(run):
    motifs = run.results / "genome" / "motifs.meme"
    assert "this run would replace it" in run.fail(known_motifs=motifs)
