import re
import shutil
from pathlib import Path

import gb_io
import gffutils
import numpy as np
import pytest
from Bio.Seq import reverse_complement

import regulonscope as rs
from regulonscope.core.arrays import NONE
from regulonscope.core.dna import decode
from regulonscope.core.installation import EXAMPLE_CONFIG
from tests.workflow.runs import MARKUP, METHODS, Run

API_PAGE = Path(__file__).parents[2] / "docs" / "api.md"
pytestmark = pytest.mark.workflow


def test_the_example_finds_the_whole_lexa_box(tmp_path, method, monkeypatch, capsys):
    run = Run(tmp_path / "run", EXAMPLE_CONFIG, method)
    screen = run.succeed()
    best = run.table("sos_and_noise/motifs.tsv")[0]
    assert best["status"] == "finding"
    assert re.search("CTG.{10}CAG", best["consensus"])
    assert {"lexA", "recA", "recN", "sulA", "umuD", "uvrA"} <= set(best["genes"].split())
    assert best["consensus"] in screen
    assert run.table("index.tsv")[0]["likely_regulator"] == "lexA"
    assert screen.splitlines()[-1] == f"Report: {run.results / 'sos_and_noise' / 'report.html'}"

    monkeypatch.chdir(run.folder)
    exec(re.search(r"(?s)```python\n(.*?)```", API_PAGE.read_text(encoding="utf-8"))[1])
    printed = capsys.readouterr().out.splitlines()
    assert (printed[0].split()[-1], printed[-1]) == ("lexA", "same")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("folder", ["planted", "genome"])
def test_the_best_motif_lies_on_the_planted_sites(finished, clade, method, folder):
    run, _ = finished(method)
    true = clade.regulons[0].sites
    true = true.take(true.genome == 0)

    def overlaps(spans):
        """[span, planted site]: whether the span's middle lies in the site."""
        middles = np.array(spans, np.int64).mean(axis=1)[:, None]
        return (true.start <= middles) & (middles < true.end)

    bed = [line.split() for line in (run.results / folder / "sites.bed").read_text().splitlines()]
    built_from = overlaps([row[1:3] for row in bed if row[3] == "m001"])
    targets = [row for row in run.table(f"{folder}/targets.tsv") if row["motif"] == "m001"]
    screened = overlaps([(row["start"], row["end"]) for row in targets])
    assert built_from.any(axis=1).mean() >= 0.7
    assert screened.any(axis=0).mean() >= 0.7


@pytest.mark.parametrize("method", METHODS)
def test_the_index_lists_each_set_and_its_folder_has_every_file(finished, method):
    run, _ = finished(method)
    index = run.table("index.tsv")
    assert [(row["set"], row["unmatched"], row["findings"] != "0") for row in index] == [
        ("planted", "1", True),
        ("'=1+1", "0", False),
        ("genome", "0", True),
    ]
    for row in index:
        report = (run.results / row["folder"] / "report.html").read_text(encoding="utf-8")
        linked = re.findall(r'href="([\w./]+\.\w+)"', report)
        assert "targets.tsv" in linked
        assert all((run.results / row["folder"] / name).is_file() for name in linked)


def test_the_screen_shows_a_line_per_step_and_then_the_findings(finished, method):
    run, screen = finished(method)
    progress, summary = screen.split("\n\n", 1)
    assert all(re.fullmatch(r"\[ ?\d+/\d+\] [\w :-]+", line) for line in progress.splitlines())
    assert "] find orthologs: sim002\n" in progress
    assert "xyzZ (not found)" in summary
    assert summary.endswith(f"Report: {run.results / 'index.html'}\n")
    assert "Building DAG" in (run.folder / "logs" / "snakemake.log").read_text(encoding="utf-8")


def test_the_exports_agree_with_the_tables_and_the_genome(finished, method, clade):
    run, _ = finished(method)
    folder, bases = run.results / "planted", decode(clade.genomes[0].contigs[0])
    targets = [row for row in run.table("planted/targets.tsv") if row["status"] == "finding"]
    best_sites = {(x["motif"], int(x["start"]), int(x["end"]), x["strand"]) for x in targets}
    gff = list(gffutils.create_db(str(folder / "regulons.gff3"), ":memory:").all_features())
    in_gff = {(*row["Name"], row.start, row.end, row.strand) for row in gff}
    bed = [line.split("\t") for line in (folder / "regulons.bed").read_text().splitlines()]
    assert best_sites <= in_gff == {(x[3], int(x[1]) + 1, int(x[2]), x[5]) for x in bed}
    for row in gff:
        site = bases[row.start - 1 : row.end]
        assert row["sequence"] == [site if row.strand == "+" else reverse_complement(site)]
    [record] = gb_io.load(str(run.results / "regulons.gbk"))
    texts = [each.value or "" for feature in record.features for each in feature.qualifiers]
    assert sum(" of planted;" in text for text in texts) == len(gff)
    assert MARKUP in {text.replace("\n", "") for text in texts}


def test_the_regulon_in_each_genome_is_the_planted_one(finished, method, clade):
    run, _ = finished(method)
    regulon, true = rs.load_results(run.folder)["genome"]["m001"].regulon, clade.regulons[0].sites
    ids = clade.genomes[0].genes.id
    states = [
        regulon.get(ids[gene], {}).get(clade.genomes[genome].name)
        for gene, genome in zip(true.gene, true.genome, strict=True)
    ]
    assert states.count("site") >= 0.8 * len(states)
    for gene in np.flatnonzero(np.isin(ids, list(regulon))):
        absent = [state in ("gene absent", "not compared") for state in regulon[ids[gene]].values()]
        assert np.array(absent)[clade.orthologs[gene] == NONE].all()


@pytest.mark.parametrize("method", METHODS)
def test_a_moved_results_folder_loads_and_names_no_place(finished, method, inputs, tmp_path):
    run, _ = finished(method)
    results = rs.load_results(shutil.copytree(run.folder / "results", tmp_path / "mailed"))
    assert list(results) == ["planted", "=1+1", "genome"]
    best = results["planted"].findings[0]
    assert {target.product for target in best.targets} == {MARKUP}
    assert {site.genome for site in best.sites} == {"sim001", "sim002", "sim003", "sim004"}
    assert best.regulators == []
    first = best.targets[0]
    assert rs.scan(best.matrix, f"ACGT{first.sequence}ACGT")[0].start == 4
    for name, content in run.result_bytes().items():
        assert str(inputs.parents[1]).encode() not in content, name
