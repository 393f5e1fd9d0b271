import numpy as np
import pytest

from regulonscope.config.regions import RegionSettings
from regulonscope.core.errors import UserError
from regulonscope.genomes.operons import Operons
from regulonscope.promoters.build import build_promoters
from regulonscope.promoters.operon_table import read_operons
from tests.promoters.test_regions import genome

# By their gaps alone, a and b stand apart, and b to d are one operon, as are g and h.
GENES = [
    ("a", 300, 600, 1),
    ("b", 900, 1200, 1),
    ("c", 1210, 1500, 1),
    ("d", 1510, 1800, 1),
    ("e", 2100, 2400, -1),
    ("f", 2700, 3000, -1),
    ("g", 4000, 4300, 1),
    ("h", 4310, 4600, 1),
    ("i", 5500, 5800, 1),
]


@pytest.fixture
def operons(tmp_path):
    def read(text, circular=False):
        (tmp_path / "operons.txt").write_text(text)
        reference = genome(*GENES, circular=circular)
        known = read_operons(tmp_path / "operons.txt", reference)
        found = build_promoters(reference, [], RegionSettings(), known).operons
        ids = reference.genes.id
        return " ".join("".join(ids[found.from_gene(gene)]) for gene in sorted({*found.leader}))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "operon\tgene\nabc\ta\nABC\tc\nabc\tb\nef\te\nef\tf\n",
        "locus_tag,product,Operon ID\na,x,1\nb,y,1\nc,z,1\ne,x,2\nf,x,2\nd,x,NA\n",
        "a\t1\nb\t1\nc\t1\ne\t2\nf\t2\n",
        "a\ta,b,c\nf\tf,e\n",
        "a b c\ne f\n",
        "a,c\ne,f,\n",
        "Start\tStop\tStrand\tNumber of Genes\tGenes\n1\t9\t+\t3\ta, b, c\n1\t9\t-\t2\te, f\n",
        "OperonID\tGI\tSynonym\tStrand\n7\t1\ta\t+\n7\t2\tb\t+\n7\t3\tc\t+\n8\t4\te\t-\n8\t5\tf\t-\n",
        "Operon\tIdGene\tType\n1\n\ta\tCDS\n\tb\tCDS\n\tc\tCDS\n2\n\te\tCDS\n\tf\tCDS\n",
        "tu,genes\nlong,a;b;c\nshort,b;c\nalone,b\nback,e;f\n",
    ],
)
def test_listed_operons_replace_the_predicted_and_the_rest_stay(operons, text):
    assert operons(text) == "abc d fe gh i"


def test_an_operon_may_cross_the_origin(operons):
    assert operons("i a\ne f\n", circular=True) == "bcd fe gh ia"


def test_an_operon_with_an_unknown_gene_is_not_cut_short(operons, caplog):
    assert operons("unknown c d\n") == "a bcd e f gh i"
    assert "unknown (not found)" in caplog.text


def test_an_operon_on_both_strands_is_split(operons, caplog):
    assert operons("a b\ng h\nc d e f\n") == "ab cd fe gh i"
    assert "on both strands" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no genes"),
        ("x y z a\n", "not in the reference"),
        ("a\nb\nc\n", "no operon has two genes"),
        ("a e\nb f\n", "both strands"),
    ],
)
def test_what_is_not_this_genomes_operons_is_refused(operons, text, cause):
    with pytest.raises(UserError, match=rf"operons\.txt: .*{cause}"):
        operons(text)


def test_genes_that_share_a_rank_do_not_follow_each_other():
    operons = Operons(leader=np.array([3, 3, 3, 3, 4]), rank=np.array([2, 1, 1, 0, 0]))
    following = [operons.from_gene(gene).tolist() for gene in range(5)]
    assert following == [[0], [1, 0], [2, 0], [3, 1, 2, 0], [4]]
