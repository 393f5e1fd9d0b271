"""An expression table with the user's own orthologs and operons, and ready promoters."""

import numpy as np
import pytest
from Bio import SeqIO
from openpyxl import Workbook

from regulonscope.core.arrays import NONE
from regulonscope.core.tables import write_tsv
from regulonscope.simulate.settings import RegulonSettings
from regulonscope.simulate.writing import write_clade
from tests.promoters.exports import write_ready_promoters
from tests.workflow.runs import METHODS, Run
from tests.worlds import World

pytestmark = pytest.mark.workflow
LOCI = 14
HEADER = ["gene", "log2FoldChange", "padj", "motif"]


@pytest.fixture(scope="module")
def world():
    return World.simulate(genomes=5, regulons=(RegulonSettings(bits=24, loci=LOCI),))


@pytest.fixture(scope="module")
def targets(world):
    return world.clade.genomes[0].genes.id[world.clade.regulons[0].targets].tolist()


@pytest.fixture(scope="module")
def results(world, targets):
    """The targets go up, and nothing goes down."""
    return [
        [gene, 2.123456789, 1e-30, "=1+1"] if gene in targets else [gene, -0.25, 0.9, "-x"]
        for gene in [*world.clade.genomes[0].genes.id.tolist(), "unknown"]
    ]


@pytest.fixture(scope="module")
def folder(results, tmp_path_factory):
    folder, book = tmp_path_factory.mktemp("own"), Workbook()
    for row in (HEADER, *results):
        book.active.append(row)
    for cell in book.active["D"]:
        cell.data_type = "s"
    book.save(folder / "=1+1.xlsx")
    return folder


@pytest.fixture(scope="module")
def operon(world):
    """A target, and the next gene on its strand, which would not be predicted to follow it."""
    genes, operons = world.clade.genomes[0].genes, world.promoters.operons
    return next(
        genes.id[[gene, gene + 1]].tolist()
        for gene in world.clade.regulons[0].targets
        if genes.strand[gene] == genes.strand[gene + 1] == 1 and operons.rank[gene + 1] == 0
    )


@pytest.fixture(scope="module")
def from_genomes(world, folder, operon):
    clade = world.clade
    write_clade(clade, folder)
    columns = zip(clade.genomes, clade.orthologs[1:].T, strict=True)
    cells = np.array([np.where(rows == NONE, "", x.genes.id[rows]) for x, rows in columns]).T
    write_tsv(folder / "groups.tsv", [x.name for x in clade.genomes], cells.tolist())
    (folder / "operons.txt").write_text(" ".join(operon))
    (folder / "genomes.yaml").write_text(
        "genomes: genomes\nreference: sim001\ngene_sets: =1+1.xlsx\northologs: groups.tsv\n"
        "operons: operons.txt\nbatches: 1\n"
    )
    run = Run(folder / "run", folder / "genomes.yaml", "phylogrow")
    return run, run.succeed("--cores", "1")


def test_a_table_gives_three_sets_whose_names_stay_text(from_genomes, targets):
    run, screen = from_genomes
    sets = {row["set"]: int(row["genes"]) for row in run.table("index.tsv")}
    assert sets == {"'=1+1_up": len(targets), "'=1+1_down": 0, "'=1+1_combined": len(targets)}
    assert "No gene has log2FoldChange ≤ -1" in screen


def test_the_same_genes_give_the_same_motifs_under_another_name(from_genomes):
    run, _ = from_genomes
    assert run.table("_1_1_up/motifs.tsv") == run.table("_1_1_combined/motifs.tsv") != []


def test_the_table_comes_back_whole_with_its_direct_targets(from_genomes, results, targets, world):
    rows = from_genomes[0].table("_1_1_combined/annotated_table.tsv")
    assert [[row[title] for title in HEADER] for row in rows] == [
        [gene, str(change), str(p_value), f"'{text}"] for gene, change, p_value, text in results
    ]
    likely = [row for row in rows if row["direct_target"] == "likely"]
    assert {row["gene"] for row in likely} <= set(targets)
    assert len(likely) >= 0.7 * len(targets)
    assert {(row["change"], row["new_motif"]) for row in likely} == {("up", "m001")}
    middles = world.true_middles(world.clade.regulons[0])
    for row in likely:
        assert ((int(row["site_start"]) < middles) & (middles < int(row["site_end"]))).any()
    assert rows[-1]["matched_gene"] == "not found"


def test_the_users_orthologs_and_operons_are_used(from_genomes, operon, world):
    run, _ = from_genomes
    rows = {row["gene"]: row for row in run.table("_1_1_combined/annotated_table.tsv")}
    assert rows[operon[1]]["operon_leader"] == operon[0]
    first, second = run.table("../orthologs.tsv")[:2]
    assert (first["ortholog"], second["genome"]) == ("", "sim002")


def test_new_cut_offs_redo_no_orthologs_or_promoters(from_genomes):
    redone = from_genomes[0].rules_to_redo(differential_expression="{max_p_value: 0.01}")
    assert {"select_promoters", "report"} <= redone
    assert not {"read_orthologs", "build_promoters", "grow_seeds"} & redone


@pytest.mark.parametrize("method", METHODS)
def test_every_method_takes_ready_promoters_and_empty_sets(method, world, folder, targets):
    write_ready_promoters(world.promoters, folder / "ready")
    (folder / "ready.yaml").write_text(
        "promoters: ready\nreference: sim001\northologs: ready/orthologs.tsv\n"
        "gene_sets: =1+1.xlsx\nbatches: 1\n"
    )
    run = Run(folder / f"ready_{method}", folder / "ready.yaml", method)
    run.succeed("--cores", "1")
    sites = [row for row in run.table("_1_1_up/sites.tsv") if row["genome"] == "sim001"]
    found = {row["gene"] for row in sites if row["motif"] == "m001"}
    assert len(found & set(targets)) >= 0.8 * LOCI
    assert run.table("_1_1_up/sites.tsv") == run.table("_1_1_combined/sites.tsv")
    with (run.folder / "results" / "promoters.fasta").open() as stream:
        contigs = SeqIO.to_dict(SeqIO.parse(stream, "fasta"))
    for row in sites:
        bases = contigs[row["contig"]].seq[int(row["start"]) - 1 : int(row["end"])]
        assert (bases if row["strand"] == "+" else bases.reverse_complement()) == row["sequence"]

    run.succeed("--cores", "1", differential_expression="{min_log2_fold_change: 9}")
    assert {row["genes"] for row in run.table("index.tsv")} == {"0"}
