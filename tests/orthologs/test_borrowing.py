import numpy as np
import pytest

from regulonscope.core.arrays import NONE
from regulonscope.orthologs.borrowing import find_loans, is_borrowed, says_something, with_loans
from regulonscope.simulate.clade import simulate_clade
from regulonscope.simulate.settings import CladeSettings
from tests.regulons.panels import annotated, pairs_of


@pytest.fixture(scope="module")
def genomes():
    return simulate_clade(CladeSettings(genomes=3, genes=10, gene_loss=0), seed=1).genomes


def test_a_gene_borrows_what_it_lacks_from_the_nearest_relative_that_has_it(genomes):
    genes = annotated(
        genomes[0], name={0: "recA"}, product={1: "hypothetical protein", 2: "own"}
    ).genes
    far = annotated(genomes[1], name={1: "far", 2: "uvrA"}, product={0: "RecA", 1: "far", 2: "no"})
    near = annotated(
        genomes[2],
        name={0: "other", 1: "lexA_2", 3: "recA"},
        product={0: "Hypothetical protein", 1: "LexA repressor"},
    )
    rows = np.arange(len(genes))
    others = [(far, pairs_of(np.where(rows < 3, rows, NONE))), (near, pairs_of(rows))]

    loans = find_loans(genes, others)
    named = with_loans(genes, loans)

    assert named.name[:4].tolist() == ["recA", "~lexA", "~uvrA", ""]
    assert named.product[:4].tolist() == ["RecA (borrowed)", "LexA repressor (borrowed)", "own", ""]
    assert [loan.genome for loan in loans] == ["sim002", "sim003", "sim003", "sim002"]
    assert [is_borrowed(name) for name in named.name[:2]] == [False, True]


def test_a_product_that_names_no_function_says_nothing():
    empty = [
        "",
        "hypothetical protein",
        "Conserved protein of unknown function",
        "orf, hypothetical",
    ]
    assert not says_something(np.array(empty)).any()
    assert says_something(np.array(["putative kinase", "uncharacterized protein YbjN"])).all()
