from pathlib import Path

import pytest

from regulonscope.cli import main
from regulonscope.config.loading import load_config
from regulonscope.core.installation import EXAMPLE_CONFIG


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(*files):
    return load_config([Path(file) for file in files], {}, Path.cwd(), EXAMPLE_CONFIG)


def refusal(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    return ended.value.code


def test_init_without_inputs_writes_a_config_that_runs_the_example():
    main(["init"])
    assert load("config.yaml") == load()


def test_init_keeps_paths_pointing_where_they_did(tmp_path):
    main(["init", "sub/my.yaml", "--genomes", "a b", "GCF_000005845.2", "--reference", "042"])
    config = load("sub/my.yaml")
    assert config.genomes == [str(tmp_path / "a b"), "GCF_000005845.2"]
    assert (config.reference, config.gene_sets) == ("042", [])


def test_init_never_overwrites():
    Path("config.yaml").write_text("mine")
    assert refusal("init").startswith("error: config.yaml: exists already")
    assert Path("config.yaml").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("init --gene-sets up.txt", "give both --genomes and --reference"),
        ("example broken.yaml", "broken.yaml: exists already"),
        ("init .", "is a folder"),
        ("run", "config.yaml: not found; write one with `regulonscope init`"),
        ("run --configfile absent.yaml", "absent.yaml: cannot be read"),
        ("run --configfile broken.yaml", "broken.yaml, line 2: not valid YAML"),
        ("run --config seed=2", "config.yaml: not found"),
        ("run --config genomes=all --directory broken.yaml", "broken.yaml: is a file"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing_behind(tmp_path, arguments, message):
    Path("broken.yaml").write_text("genomes: a\nreference: b: c\n")
    assert message in refusal(*arguments.split())
    assert [path.name for path in tmp_path.iterdir()] == ["broken.yaml"]
