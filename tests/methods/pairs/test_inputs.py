from pathlib import Path

import numpy as np
import pytest

from regulonscope.config.loading import load_config
from regulonscope.config.pairs import PairsSettings
from regulonscope.core.dna import decode
from regulonscope.core.errors import UserError
from regulonscope.core.installation import WORKFLOW_ROOT
from regulonscope.gene_sets.reading import GeneList
from regulonscope.methods.pairs import cohort as cohorts
from regulonscope.methods.pairs import names
from regulonscope.methods.pairs.cohort import make_cohorts
from regulonscope.methods.pairs.factors import grouped, load_factors
from regulonscope.methods.pairs.negatives import traits_of
from regulonscope.methods.pairs.sources import from_fasta, read_promoters
from tests.methods.pairs.worlds import gene_list, random_texts, source_of, turned, word


def fasta(path, *headers):
    path.write_text("".join(f">{header}\nacgtN\nACGT\n" for header in headers))
    return path


@pytest.mark.parametrize(
    ("headers", "genes"),
    [
        (
            ["FP000001 NOC2L_1   :+U  EU:NC; range  -249 to 50.", "FP000002 NOC2L_2 :+U"],
            {"NOC2L": 2},
        ),
        (["B_1::chr1:5-9(+)", "B_2::chr1:7-9(+)", "A_1(-)"], {"A": 1, "B": 2}),
        (["BSU_10", "BSU_20", "BSU_1"], {"BSU_1": 1, "BSU_10": 1, "BSU_20": 1}),
        (["T1 gene_symbol:A", "T2 [gene=A]", "B first", "B second"], {"A": 2, "B": 2}),
    ],
)
def test_a_gene_with_several_promoters_counts_once(headers, genes, tmp_path):
    library, _ = read_promoters(fasta(tmp_path / "p.fa", *headers))
    assert dict(zip(library.genes, library.promoter_counts, strict=True)) == genes
    assert decode(library.sequences[0]) == "ACGTNACGT"


def test_names_match_as_written_and_then_in_any_case(tmp_path):
    path = fasta(tmp_path / "p.fa", "dl", "Dl", "ENSG00000141510.3|TP53", "myc")
    entries = ("dl", "DL", "ENSG00000141510", "tp53", "MYC", "none")
    source = from_fasta(path)
    found = source.match(GeneList("up", "up", entries, path))
    assert source.library.genes[found.genes].tolist() == ["ENSG00000141510.3|TP53", "dl", "myc"]
    assert [(x.entry, x.reason) for x in found.unmatched] == [
        ("DL", "ambiguous"),
        ("none", "not found"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not FASTA"),
        ("gene\tACGT\n", "not FASTA"),
        (">a\n>b\n", "has no sequence"),
        (">a\nMEEPQSDPSV\n", "a is not DNA"),
        (">chr1\n" + "A" * 20_001, "bases in the promoter chr1"),
    ],
    ids=range(5),
)
def test_what_is_not_promoters_is_refused(text, message, tmp_path):
    (tmp_path / "p.fa").write_text(text)
    with pytest.raises(UserError, match=f"p.fa: .*{message}"):
        read_promoters(tmp_path / "p.fa")


@pytest.mark.parametrize(
    "table",
    [
        "human\tmouse\nCCL2\tCcl12\nJUN\tJun\nCXCL1\tCxcl1\nCXCL1\tCcl2\n",
        "1,Ccl12,CCL2\n1,Jun,JUN\n0,Cxcl1,CXCL1\n0,Ccl2,CXCL1\n",
    ],
)
def test_the_ortholog_table_may_have_its_columns_in_any_order(table, tmp_path):
    human = fasta(tmp_path / "human.fa", "CCL2", "CXCL1", "IL8", "JUN")
    mouse = fasta(tmp_path / "mouse.fa", "Ccl2", "Ccl12", "Cxcl1", "Jun")
    (tmp_path / "table").write_text(table)
    orthologs = from_fasta(human, mouse, tmp_path / "table").orthologs
    assert orthologs.promoter_counts.tolist() == [1, 2, 0, 1]
    assert orthologs.promoter_names.tolist() == ["Ccl12", "Ccl2", "Cxcl1", "Jun"]
    (tmp_path / "table").write_text("ENSG1\tENSMUSG1\n")
    with pytest.raises(UserError, match="no row names both"):
        from_fasta(human, mouse, tmp_path / "table")


def test_a_table_that_gives_few_genes_an_ortholog_gets_a_warning(tmp_path, monkeypatch):
    warnings = []
    monkeypatch.setattr(names.logger, "warning", warnings.append)
    human, mouse = (fasta(tmp_path / x, *(f"{x}{n}x" for n in range(30))) for x in "hm")
    for known in (30, 2):
        rows = (f"h{n}x\tm{n}x\n" if n < known else f"ENSG{n}\tm{n}x\n" for n in range(30))
        (tmp_path / "table").write_text("".join(rows))
        from_fasta(human, mouse, tmp_path / "table")
    (warning,) = warnings
    assert "only 2 of the 30 genes" in warning


def test_matrices_come_by_id_by_name_and_from_files(tmp_path):
    (tmp_path / "own.jaspar").write_text(
        ">x own\n9 0 0\n0 9 0\n0 0 9\n0 0 0\n" + ">y own\n0 9\n9 0\n0 0\n0 0\n"
    )
    factors = load_factors(
        ["rela", "MA0107.1", "ma0099.4", str(tmp_path / "own.jaspar")], "vertebrates"
    )
    assert [(x.name, x.id, x.palindromic) for x in factors] == [
        ("RELA", "MA0107.1", False),
        ("FOS::JUN", "MA0099.4", True),
        ("own", "own #3", False),
        ("own", "own #4", False),
    ]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("FOS::JUN", r"MA0099\.4 .* or MA1126\.2"),
        ("RELLA", "did you mean RELA"),
        ("MA9999.1", "no ID"),
    ],
)
def test_a_name_that_is_not_one_matrix_is_refused(entry, message):
    with pytest.raises(UserError, match=message):
        load_factors([entry], "vertebrates")


def test_near_identical_matrices_are_grouped_under_all_their_names():
    words = "GGATTAGCAT", "CCAATCAGGA", "GGATTAGCATC", "ATGCTAATCC"
    assert {x.name for x in grouped([word(each) for each in words])} == {
        "GGATTAGCAT/GGATTAGCATC/ATGCTAATCC",
        "CCAATCAGGA",
    }


@pytest.fixture(scope="module")
def texts():
    random = np.random.default_rng(1)
    return [text[: random.choice([100, 300])] for text in random_texts(random, [], genes=1500)]


def cohort_of(source, genes, **settings):
    return make_cohorts(source, [gene_list(genes)], PairsSettings(**settings), 1)[0]


def test_negatives_match_the_positives_in_gc_content_and_length(texts):
    source = source_of(texts)
    traits = traits_of(source.library)
    genes = np.flatnonzero((traits[:, 0] > 0.55) & (traits[:, 1] > 5))[:20]
    cohort = cohort_of(source, genes)
    assert len(cohort.negatives) >= 100
    assert not np.isin(cohort.negatives, genes).any()
    assert traits[cohort.negatives].mean(axis=0) == pytest.approx(
        traits[genes].mean(axis=0), abs=0.005
    )
    assert cohort.mismatch == ""


def test_given_negatives_are_kept_and_their_mismatch_is_named(texts, tmp_path):
    long, short = ([at for at, x in enumerate(texts) if len(x) == size] for size in (300, 100))
    (tmp_path / "others.txt").write_text("\n".join(gene_list(short).entries))
    cohort = cohort_of(source_of(texts), long[:20], negatives=tmp_path / "others.txt")
    assert (cohort.negatives.tolist(), cohort.mismatch) == (short, "length")
    with pytest.raises(UserError, match=f"both the negatives and the positives .*g{short[0]:04}"):
        cohort_of(source_of(texts), [*long[:20], short[0]], negatives=tmp_path / "others.txt")


def test_of_very_many_given_negatives_a_sample_is_used(texts, tmp_path, monkeypatch):
    monkeypatch.setattr(cohorts, "MAX_NEGATIVES", 100)
    (tmp_path / "others.txt").write_text("\n".join(gene_list(range(20, 1500)).entries))
    negatives = cohort_of(source_of(texts), range(20), negatives=tmp_path / "others.txt").negatives
    assert len(set(negatives)) == 100
    assert negatives.mean() == pytest.approx(760, abs=100)


def test_divergent_genes_count_once_and_a_seed_is_the_one_kept(texts):
    mirror = turned(texts[0])
    cohort = cohort_of(source_of([texts[0], mirror, "NNN", *texts[1:]]), range(9), seeds=["g0001"])
    assert cohort.positives.tolist() == [1, 3, 4, 5, 6, 7, 8]
    assert cohort.negatives.min() > 8


@pytest.mark.parametrize(
    ("genes", "seeds", "message"),
    [
        (4, [], "up.txt: 'up' has too few positives: 4 of its 4"),
        (9, ["g0020"], "g0020 is not among the positives"),
        (9, ["xyz"], "xyz is not among the positives"),
        (1490, [], "has 10 negatives"),
    ],
)
def test_a_list_that_cannot_be_searched_is_named(texts, genes, seeds, message):
    with pytest.raises(UserError, match=message):
        cohort_of(source_of(texts), range(genes), seeds=seeds)


def config_of(folder, text):
    (folder / "my.yaml").write_text(text)
    return load_config([folder / "my.yaml"], {}, Path(), Path())


def test_an_entry_of_matrices_is_a_path_only_if_there_is_such_a_file(tmp_path):
    (tmp_path / "own.meme").touch()
    text = (
        "method: pairs\npromoters: p.fa\ngene_sets: up.txt\npairs: {matrices: [FOS::JUN, own.meme]}"
    )
    assert config_of(tmp_path, text).pairs.matrices == ["FOS::JUN", str(tmp_path / "own.meme")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("promoters: p.fa\ngenomes: g", "not both"),
        ("method: pairs\npromoters: p.fa", "trains on `gene_sets`"),
        ("method: pairs\ngene_sets: up.txt", "`genomes` is missing"),
        ("method: pairs\npromoters: p.fa\npairs: {orthologs: o.tsv}", "both ortholog_promoters"),
    ],
)
def test_a_config_that_lacks_an_input_says_which(text, message, tmp_path):
    with pytest.raises(UserError, match=message):
        config_of(tmp_path, text)


def test_the_paper_s_config_names_its_five_factors():
    config = load_config([WORKFLOW_ROOT / "config/examples/shelest2005.yaml"], {}, Path(), Path())
    names = [x.name for x in load_factors(config.pairs.matrices, config.pairs.collection)]
    assert names == ["RELA", "CEBPB", "FOS::JUN", "ELK1", "SP1"]
