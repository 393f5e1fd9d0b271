import gzip
import logging
from pathlib import Path

import pytest

from regulonscope.config.loading import load_config, read_yaml
from regulonscope.core.errors import UserError
from regulonscope.core.installation import EXAMPLE_CONFIG
from regulonscope.genomes.sources import find_sources
from regulonscope.running.inputs import input_files
from regulonscope.running.record import Record, check_rerun, recorded_settings, write_record

FORMAT_1 = Path(__file__).with_name("record_format_1.yaml")


def load(*files, **overrides):
    return load_config(files, overrides, Path.cwd(), EXAMPLE_CONFIG)


def record_of(config):
    return Record.take(input_files(config, find_sources(config.genome_entries)), [])


@pytest.fixture
def config(tmp_path):
    (tmp_path / "genomes").mkdir()
    for name in ("042.fna", "b.fna"):
        (tmp_path / "genomes" / name).write_text(f">{name}\nACGT\n")
    for name in ("up.txt", "start.meme"):
        (tmp_path / name).write_text(name)
    return load(
        genomes=str(tmp_path / "genomes"),
        reference="042",
        gene_sets=str(tmp_path / "up.txt"),
        phylogrow={"start_from": str(tmp_path / "start.meme")},
        ncbi={"datasets_url": "https://me:secret@mirror.invalid"},
    )


def test_a_record_is_a_config_with_checksums_and_no_secrets(config, tmp_path, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "secret")
    path, record = tmp_path / "elsewhere" / "record.yaml", record_of(config)
    write_record(path, recorded_settings(config), record)
    assert "secret" not in path.read_text()
    assert recorded_settings(load(path)) == recorded_settings(config)
    assert Record.parse(read_yaml(path)["record"]) == record
    roles = ["genome 042", "genome b", "gene_sets", "phylogrow.start_from"]
    assert [each.role for each in record.inputs] == roles


@pytest.mark.parametrize("file", sorted(EXAMPLE_CONFIG.parent.glob("examples/*.yaml")), ids=str)
def test_the_settings_of_every_example_survive_a_record(file, tmp_path):
    settings = recorded_settings(load(file))
    write_record(tmp_path / "record.yaml", settings, Record.take({}, []))
    assert recorded_settings(load(tmp_path / "record.yaml")) == settings


def test_the_name_of_a_matrix_is_no_input_file(tmp_path):
    fasta, genes, matrix = (tmp_path / name for name in ("all.fa", "up.txt", "my.meme"))
    matrix.touch()
    pairs = {"matrices": ["MA0107.1", str(matrix)]}
    config = load(method="pairs", promoters=str(fasta), gene_sets=str(genes), pairs=pairs)
    files = {"promoters": [fasta], "gene_sets": [genes], "pairs.matrices": [matrix]}
    assert input_files(config, []) == files


def test_a_record_of_format_1_still_reruns_the_example():
    example = load()
    moved = load(FORMAT_1, genomes=example.genomes, gene_sets=list(map(str, example.gene_sets)))
    assert (moved.method, moved.reference, moved.seed) == ("phylogrow", example.reference, 1)
    recorded = Record.parse(read_yaml(FORMAT_1)["record"])
    assert record_of(moved).inputs == recorded.inputs


def test_a_rerun_names_each_input_that_differs(config, tmp_path):
    recorded = record_of(config)
    (tmp_path / "up.txt").write_text("other")
    (tmp_path / "genomes" / "b.fna").rename(tmp_path / "genomes" / "c.fna")
    with pytest.raises(UserError) as refusal:
        check_rerun(recorded, record_of(config))
    changes = "up.txt (gene_sets) has changed, b.fna (genome b) is gone, c.fna (genome c) is new."
    assert changes in str(refusal.value)


def test_a_rerun_warns_of_other_versions(config, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("regulonscope"), "handlers", [caplog.handler])
    current = record_of(config)
    check_rerun(current, current)
    assert not caplog.text
    check_rerun(current.model_copy(update={"versions": {"numpy": "1.0"}}), current)
    assert f"numpy is {current.versions['numpy']}, not 1.0" in caplog.text


def test_a_download_counts_by_its_content_however_it_was_packed(tmp_path):
    path, records = tmp_path / "NC_000001.1.gbff.gz", []
    for level in (1, 9):
        path.write_bytes(gzip.compress(b"LOCUS" * 999, level))
        records.append(Record.take({}, [path]))
    assert records[0] == records[1]


@pytest.mark.parametrize(
    ("values", "message"),
    [({"format": 2}, "format 2; upgrade"), ({"format": 1}, "at `record.versions`"), (3, "damaged")],
)
def test_a_newer_or_damaged_record_is_refused(values, message):
    with pytest.raises(UserError, match=message):
        Record.parse(values)
