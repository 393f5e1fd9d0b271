import numpy as np
import pytest

from tests.workflow.runs import MARKUP, Run

pytestmark = pytest.mark.workflow


@pytest.fixture
def tables(clade, tmp_path):
    """Config values: the planted regulon as a category and a regulon, and as co-expressed genes."""
    ids, targets = clade.genomes[0].genes.id, clade.regulons[0].targets
    rng = np.random.default_rng(1)
    values = rng.normal(size=(len(ids), 10))
    values[targets] = 0.2 * values[targets] + rng.normal(size=10)
    texts = {
        "categories": "".join(f"={MARKUP}\t{gene}\n" for gene in ids[targets]),
        "regulons": "".join(f"Fur\t{gene}\n" for gene in [*ids[targets], "xyzA"]),
        "expression": "".join(
            f"{g},{','.join(map(str, v))}\n" for g, v in zip(ids, values, strict=True)
        ),
    }
    for key, text in texts.items():
        (tmp_path / f"{key} {{a}}.txt").write_text(text)
    return {key: tmp_path / f"{key} {{a}}.txt" for key in texts}


def test_evidence_redoes_no_discovery_and_its_tables_go_with_it(run, tables):
    before = run.result_bytes()
    redone = {"check_inputs", "screen_sets_0", "report", "record", "all"}
    assert run.rules_to_redo(**tables) == redone
    assert "left out: 1, such as xyzA (not found)" in run.succeed(**tables)

    best = run.table("genome/validation.tsv")[0]
    assert (best["motif"], best["significant_measures"]) == ("m001", "4")
    assert (best["category"], best["regulator"]) == (f"'={MARKUP}", "Fur")
    shares = {row["significant_on"]: row for row in run.table("genome/validation_summary.tsv")}
    assert float(shares["several"]["share"]) > 3 * float(shares["several"]["random_share"])
    assert [row["gene"] for row in run.table("validation_skipped.tsv")] == ["xyzA"]
    report = (run.results / "genome" / "report.html").read_text(encoding="utf-8")
    assert "regulator Fur:" in report
    assert MARKUP not in report

    run.succeed()
    current = {name: data for name, data in run.result_bytes().items() if "outdated" not in name}
    assert current == before
    assert (run.folder / "results" / "outdated" / run.method / "genome" / "validation.tsv").exists()


def test_a_table_that_matches_no_gene_stops_the_run_early(inputs, clade, method, tmp_path):
    (tmp_path / "wrong.tsv").write_text("regulator\tgene\nFur\tb0001\n")
    run = Run(tmp_path / "run", inputs / "config.yaml", method)
    message = run.fail("--cores", "1", regulons=tmp_path / "wrong.tsv")
    assert all(part in message for part in ("wrong.tsv", "b0001", clade.genomes[0].genes.id[0]))
    assert not (run.folder / "work" / "orthologs").exists()


def test_the_permuted_control_says_so_and_keeps_the_orthologs(run):
    screen = run.succeed(permute_orthologs=True)
    assert "This is a control run" in screen
    assert "As a control" in (run.results / "genome" / "report.html").read_text("utf-8")
    assert "build promoters" in screen
    assert "find orthologs" not in screen
