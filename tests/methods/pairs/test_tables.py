"""Sets from a table of fold changes, and the names of sets."""

import numpy as np
import pytest

from regulonscope.config.pairs import PairsSettings
from regulonscope.gene_sets.reading import read_gene_lists
from regulonscope.methods.pairs.cohort import make_cohorts
from regulonscope.methods.pairs.outcome import outcomes
from regulonscope.methods.pairs.study import Study
from regulonscope.methods.pairs.trial import Trial
from regulonscope.report.pairs import publish_set
from tests.methods.pairs.worlds import FACTORS, random_texts, source_of

SETTINGS = PairsSettings()


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Of 400 genes, 200 were tested. Ten went up, and none down."""
    source = source_of(random_texts(np.random.default_rng(1), []))
    path = tmp_path_factory.mktemp("table") / "de.csv"
    rows = (f"g{gene:04},{'2,0.001' if gene < 10 else '0,1'}\n" for gene in range(200))
    path.write_text("gene,logFC,FDR\n" + "".join(rows))
    cohorts = make_cohorts(source, read_gene_lists([path]), SETTINGS, 1)
    return Study(source.library, source.orthologs, FACTORS, cohorts)


def test_negatives_are_drawn_from_the_tested_genes(study):
    negatives = study.cohorts[0].negatives
    assert len(negatives) >= 30
    assert 10 <= negatives.min() <= negatives.max() < 200


def test_the_same_genes_get_the_same_negatives_and_folds_under_another_name(study):
    up, _, combined = study.cohorts
    assert up.negatives.tolist() == combined.negatives.tolist()
    assert np.array_equal(
        *(Trial(study, each, SETTINGS, 1).split(0).fold for each in (up, combined))
    )


def test_an_empty_set_gets_its_files_and_no_model(study, tmp_path):
    _, down, _ = outcomes(study, [], SETTINGS)
    _, lines = publish_set(tmp_path / "de_down", down, SETTINGS)
    assert "not searched" in lines[1]
    assert "5 are needed" in (tmp_path / "de_down" / "report.html").read_text(encoding="utf-8")
