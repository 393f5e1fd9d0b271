import zipfile

import numpy as np
import pytest
from openpyxl import Workbook
from scipy.stats import false_discovery_control

from regulonscope.config.differential import DifferentialSettings
from regulonscope.core import workbooks
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.contrasts import benjamini_hochberg
from regulonscope.gene_sets.matching import match_lists
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.gene_sets.statistics import Statistic, statistic_of
from tests.gene_sets.test_matching import genome_of

# Gene, log2 fold change, raw and adjusted p-value. Only the raw one would pass sulA.
RESULTS = [
    ("lexA", 2.5, 1e-09, 1e-08),
    ("recA", 1.0, 0.01, 0.05),
    ("fur", -3.0, 0.0001, 0.001),
    ("sulA", 2.0, 0.03, 0.09),
    ("rpoB", 0.7, 1e-05, 0.0001),
    ("gapA", -0.1, 0.8, 0.9),
    ("yjbE", 4.0, "NA", "NA"),
]
SETS = {"de_up": ("lexA", "recA"), "de_down": ("fur",), "de_combined": ("lexA", "recA", "fur")}
REFERENCE = genome_of(*((f"b{n}", row[0], "") for n, row in enumerate([*RESULTS, ("dnaK",)])))


def table(header, row, rows=RESULTS):
    lines = (row.format(g=g, fc=fc, p=p, q=q, n=n) for n, (g, fc, p, q) in enumerate(rows, 1))
    return "\n".join([header, *lines]) + "\n"


PLAIN = table("gene,logFC,PValue,FDR", "{g},{fc},{p},{q}")
DESEQ2 = "baseMean log2FoldChange lfcSE stat pvalue padj"


@pytest.fixture
def read(tmp_path):
    def read_text(text, **cutoffs):
        (tmp_path / "de.csv").write_bytes(text.encode())
        return read_gene_lists([tmp_path / "de.csv"], DifferentialSettings(**cutoffs))

    return read_text


def by_name(lists):
    return {each.name: each.entries for each in lists}


def workbook(path, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


FORMS = {
    "plain": PLAIN,
    "write.csv": table('"","' + DESEQ2.replace(" ", '","') + '"', '"{g}",9,{fc},1,{fc},{p},{q}'),
    "write.table": table('"' + DESEQ2.replace(" ", '" "') + '"', '"{g}" 9 {fc} 1 {fc} {p} {q}'),
    "write.table unquoted": table(DESEQ2, "{g} 9 {fc} 1 {fc} {p} {q}"),
    "write.table through Excel": table(DESEQ2.replace(" ", ",") + ",", "{g},9,{fc},1,2,{p},{q}"),
    "numbered through Excel": table("gene,logFC,FDR,", "{n},{g},{fc},{q}"),
    "remarks with no title": table("gene,logFC,FDR,", "{g},{fc},{q},checked"),
    "write.csv2": table('"";"logFC";"FDR"', '"{g}";{fc};{q}').replace(".", ","),
    "Galaxy": table("", "{g}\t9\t{fc}\t1\t{fc}\t{p}\t{q}"),
    "Galaxy, annotated": table("", "{g}\t9\t{fc}\t1\t{fc}\t{p}\t{q}\tgene\tRossmann fold {n}"),
    "glmTreat": table(",logFC,unshrunk.logFC,logCPM,PValue,FDR", "{g},{fc},9,5,{p},{q}"),
    "limma": table("ID\tlogFC\tAveExpr\tt\tP.Value\tadj.P.Val\tB", "{g}\t{fc}\t9\t1\t{p}\t{q}\t2"),
    "read back by R": table("X,logFC,FDR", "{g},{fc},{q}"),
    "pandas": table(",Unnamed: 0,log2FoldChange,padj", "{n},{g},{fc},{q}").replace("NA", ""),
    "Cuffdiff": table("locus,gene,log2(fold_change),p_value,q_value", "c:1-9,{g},{fc},{p},{q}"),
    "Entrez numbers": table("GeneID,Symbol,avg_log2FC,p_val,p_val_adj", "{n},{g},{fc},{p},{q}"),
    "for a volcano plot": table("gene,log2FC,-log10(padj),padj", "{g},{fc},7,{q}"),
    "with a direction": table("gene,log2FC,padj,direction", "{g},{fc},{q},up") + "x,NA,NA,down",
    "a supplement": "\ufeffTable S1. Fold changes,p-value by Wald test\r\n,,\r\n"
    + table("Gene name,Fold change (log2),Adjusted P-value", "{g},{fc},{q}")
    .replace("1e-08", "<0.001")
    .replace("-3", "\N{MINUS SIGN}3")
    .replace("NA", "#N/A")
    + "a Genes with few reads were left out",
}


@pytest.mark.parametrize("form", FORMS)
def test_results_give_the_same_sets_however_they_were_saved(read, form):
    lists = read(FORMS[form])
    assert by_name(lists) == SETS
    assert {each.annotated_in for each in lists} == {"de_combined"}
    assert lists[0].contrast.tested == tuple(row[0] for row in RESULTS[:6])


@pytest.mark.parametrize(
    ("title", "statistic"),
    [
        ("unadjusted p-value", Statistic.RAW_P),
        ("p (uncorrected)", Statistic.RAW_P),
        ("P", Statistic.RAW_P),
        ("FDR p-value", Statistic.ADJUSTED_P),
        ("BH-adjusted p", Statistic.ADJUSTED_P),
        ("p.value.adj", Statistic.ADJUSTED_P),
        ("qval", Statistic.ADJUSTED_P),
        ("Log2 Ratio", Statistic.LOG2_CHANGE),
        ("LFC", Statistic.LOG2_CHANGE),
        ("foldChange", Statistic.FOLD_CHANGE),
        *((title, None) for title in ("lfcSE", "logFC.se", "log10FC", "neglog10padj", "abs_logFC")),
        *((title, None) for title in ("|logFC|", "logCPM", "fdrA", "product", "scaffold")),
    ],
)
def test_a_title_is_one_statistic_or_none(title, statistic):
    assert getattr(statistic_of(title), "statistic", None) is statistic


def test_the_cut_offs_apply_and_are_stated(read):
    up, down, _ = read(PLAIN, min_log2_fold_change=0, max_p_value=0.001)
    assert (up.entries, down.entries) == (("lexA", "rpoB"), ("fur",))
    assert read(PLAIN)[1].definition == (
        "Genes of de.csv with logFC ≤ -1 and FDR ≤ 0.05 (adjusted p-value), of 6 tested."
    )


def test_raw_p_values_count_only_on_request(read):
    up = read(PLAIN, p_values="raw")[0]
    assert up.entries == ("lexA", "recA", "sulA")
    assert "PValue ≤ 0.05 (raw p-value)" in up.definition
    assert "not adjusted" in up.notes[0]


def test_raw_p_values_of_a_whole_table_are_adjusted(read):
    up = read(table("gene,logFC,PValue", "{g},{fc},{p}"), max_p_value=0.032)[0]
    assert up.entries == ("lexA", "recA")  # sulA has 0.03 * 6 / 5
    assert "Benjamini-Hochberg" in up.definition


def test_the_adjustment_agrees_with_scipy():
    p_values = (np.random.default_rng(1).random(200) ** 3).round(3)
    *adjusted, untested = benjamini_hochberg([*p_values, np.nan])
    np.testing.assert_allclose(adjusted, false_discovery_control(p_values))
    assert np.isnan(untested)


@pytest.mark.parametrize("halved", ["0.5", "-2"])
def test_plain_fold_changes_are_not_taken_for_logarithms(read, halved):
    up, down, _ = read(f"gene,Fold change,FDR\na,2,0.01\nb,1.5,0.01\nc,{halved},0.01\n")
    assert (up.entries, down.entries) == (("a",), ("c",))


def test_a_set_may_be_empty_and_says_why(read):
    up, down, _ = match_lists(read(PLAIN, max_p_value=1e-5), REFERENCE)
    assert (up.genes.tolist(), down.genes.tolist()) == ([0], [])
    assert down.notes[0].startswith("No gene has logFC ≤ -1 and FDR ≤ 1e-05")


def test_the_tested_genes_are_the_background_unless_the_table_was_filtered(read):
    assert match_lists(read(PLAIN), REFERENCE)[0].background.tolist() == [0, 1, 2, 3, 4, 5]
    filtered = read(table("gene,logFC,FDR", "{g},{fc},{q}", RESULTS[:5]))
    up = match_lists(filtered, REFERENCE)[0]
    assert (up.background.tolist(), "only genes that changed" in up.notes[0]) == ([], True)


def test_a_table_is_judged_as_a_whole_and_by_any_of_its_names(read):
    text = table("gene_id,symbol,logFC,FDR", "x{n},{g},{fc},{q}").replace("fur", "NA")
    up, down, _ = match_lists(read(text), REFERENCE)
    assert (up.genes.tolist(), down.unmatched[0].entry) == ([0, 1], "x3")
    with pytest.raises(UserError, match=r"de\.csv: 7 of the 7 entries .*'x1'.*b0 \(lexA\)"):
        match_lists(read(table("gene,logFC,FDR", "x{n},{fc},{q}")), REFERENCE)


@pytest.mark.parametrize(
    "text",
    [
        "gene,cold_log2FC,cold_padj,log2FC.heat,padj.heat\na,2,0.01,2,0.5\nb,0,0.9,-2,0.01\n",
        "gene,contrast,logFC,FDR\na,heat,2,0.5\nb,heat,-2,0.01\na,cold,2,0.01\nb,cold,0,0.9\n",
    ],
)
def test_each_comparison_has_its_own_sets(read, text):
    lists = read(text)
    assert {name: entries for name, entries in by_name(lists).items() if entries} == {
        "de_cold_up": ("a",),
        "de_cold_combined": ("a",),
        "de_heat_down": ("b",),
        "de_heat_combined": ("b",),
    }
    assert lists[3].annotated_in == "de_heat_combined"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("gene,logFC,PValue", "{g},{fc},{p}", RESULTS[:4]), "raw p-values .* no adjusted"),
        (table("gene,logFC,padj,pvalue", "{g},{fc},{p},{q}"), "'padj' is mostly below 'pvalue'"),
        (table("gene,logFC,padj", "{g},{fc},{fc}"), "2.5, in the row of lexA .* not a p-value"),
        (PLAIN.replace("2.5", "2.500.1"), "'2.500.1', in the row of lexA .* not a number"),
        (table("gene,FC,FDR", "{g},{fc},{q}"), "if they are logarithms"),
        (table("gene,logFC.a,logFC.b,FDR", "{g},{fc},1,{q}"), "cannot tell which"),
        (table("gene,logFC,FDR,logFC,FDR", "{g},{fc},{q},1,1"), "both a log2 fold change"),
        (table("gene,logFC,FDR", "{g},{fc},{q}", RESULTS * 2), "14 rows name only 7 genes"),
        (table("logFC,FDR", "{fc},{q}"), "no column holds genes"),
        (table("# gene,logFC,FDR", "{g},{fc},{q}"), "no header"),
        ("gene,logFC,FDR\n", "no genes"),
        ("gene,logFC,PValue\n", "no adjusted"),
    ],
)
def test_results_that_could_be_misread_are_refused(read, text, cause):
    with pytest.raises(UserError, match=rf"de\.csv.*{cause}"):
        read(text)


CLUSTERS = [(gene, label, 0, 0) for gene, label in zip("abcdef", [10, 2, 2, 10, 2, 2], strict=True)]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("gene,cluster", "{g},{fc}"),
        ("kmeans_cluster;Locus tag;membership", "{fc};{g};0,9"),
        ('"","moduleColor"', '"{g}",{fc}'),
        ("cluster", "{g}\t{fc}"),
        ("gene,Cluster ID", "{g},{fc}.0"),
        ("gene cluster", "{g} {fc}"),
        ('"","x"', '"{g}",{fc}'),
        ("", "{fc}\t{g}"),
    ],
)
def test_a_table_of_clusters_gives_a_set_each(read, header, row):
    lists = read(table(header, row, CLUSTERS))
    assert list(by_name(lists).items()) == [("de_2", ("b", "c", "e", "f")), ("de_10", ("a", "d"))]


@pytest.mark.parametrize(
    ("header", "row", "noted"),
    [
        ("gene,log2FoldChange", "{g},{fc}", True),
        (",baseMean,padj", "{g},9,{q}", True),
        ("gene,WT,mutant", "{g},1.5,{fc}", False),
        ("gene,cluster", "{g},1", False),
        ("", "{g}\t{fc}", False),
    ],
)
def test_any_other_table_is_one_list(read, header, row, noted):
    (gene_list,) = read(table(header, row))
    assert gene_list.entries == tuple(each[0] for each in RESULTS)
    assert any("No cut-off" in note for note in gene_list.notes) == noted
    assert "7 of the 8 genes" in match_lists([gene_list], REFERENCE)[0].notes[-1]


def test_a_workbook_reads_as_its_text_would(tmp_path):
    rows = [["My results"], [], [None, "gene", "logFC", "PValue", "FDR"]]
    path = workbook(tmp_path / "de.xlsx", Sheet1=rows + [[None, *row] for row in RESULTS])
    assert by_name(read_gene_lists([path])) == SETS


def test_each_visible_sheet_of_genes_is_read(tmp_path):
    path = workbook(
        tmp_path / "de.xlsx",
        Legend=[["Made with edgeR"], ["FDR", "False discovery rate, by the usual method"]],
        heat=[["gene", "logFC", "PValue", "FDR"], *RESULTS],
        picked=[["lexA"], ["recA"]],
        hidden=[["fur"]],
    )
    lists = read_gene_lists([path])
    assert list(by_name(lists)) == ["de_heat_up", "de_heat_down", "de_heat_combined", "de_picked"]
    assert "'Legend'" in lists[0].notes[0]


def test_a_workbook_that_cannot_be_read_is_refused(tmp_path, monkeypatch):
    (tmp_path / "text.xlsx").write_text("lexA\n")
    zipfile.ZipFile(tmp_path / "empty.xlsx", "w").close()
    workbook(tmp_path / "large.xlsx", genes=[["lexA"]] * 11)
    monkeypatch.setattr(workbooks, "MAX_CELLS", 10)
    causes = {"text.xlsx": "Excel", "empty.xlsx": "Excel", "large.xlsx": "limit", "a.xls": "xlsx"}
    for name, cause in causes.items():
        with pytest.raises(UserError, match=f"{name}: .*{cause}"):
            read_gene_lists([tmp_path / name])
