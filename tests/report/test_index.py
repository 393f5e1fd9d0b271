import csv
import re
from types import SimpleNamespace

import numpy as np
import pytest

from regulonscope.core.dna import encode
from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.motifs.motif import Motif
from regulonscope.regulons.regulators.guesses import Guess, Strength
from regulonscope.regulons.regulators.rates import stated_rate
from regulonscope.report.closing import summary_lines
from regulonscope.report.index import write_index_page, write_index_table
from regulonscope.report.outline import Finding, Outline

REFERENCE = SimpleNamespace(
    name="k", genes=SimpleNamespace(name=np.array([]), product=np.array([]))
)
LEXA, METJ = "TACTGTATATATATACAGTA", "AGACGTCTAGACGTCT"


def outline(name, *words, strength=Strength.STRONG):
    degree = Guess(None, strength).degree
    findings = (
        Finding(
            f"m{rank}", Motif(20 * np.eye(4)[encode(word)]), *[""] * 4, "lexA", degree, strength
        )
        for rank, word in enumerate(words, start=1)
    )
    gene_set = GeneSet(name, name, np.arange(9), ())
    return Outline(gene_set, name, "", (), 0, 9, 0, tuple(findings), None, ())


@pytest.mark.parametrize(
    ("strength", "word"), [(Strength.STRONG, "likely"), (Strength.MODERATE, "possible")]
)
def test_the_screen_the_page_and_the_table_agree_on_how_sure_a_guess_is(tmp_path, strength, word):
    outlines = [outline("a", LEXA, strength=strength), outline("none")]
    write_index_page(tmp_path / "index.html", outlines, REFERENCE, 3, "phylogrow")
    write_index_table(tmp_path / "index.tsv", outlines)

    screen = " ".join(summary_lines(outlines, REFERENCE.genes))
    for text in (screen, (tmp_path / "index.html").read_text(encoding="utf-8")):
        assert set(re.findall("likely|possible", text.lower())) == {word}
    with (tmp_path / "index.tsv").open() as stream:
        rows = csv.DictReader(stream, delimiter="\t")
        guesses = [(x["likely_regulator"], x["evidence"], x["measured_rate"]) for x in rows]
    assert guesses == [("lexA", strength, stated_rate(strength)), ("", "", "")]


def test_the_index_links_one_motifs_findings_across_sets(tmp_path):
    outlines = [outline("a", METJ, LEXA), outline("b", LEXA[1:-2])]
    write_index_page(tmp_path / "index.html", outlines, REFERENCE, 3, "phylogrow")
    links = re.findall(r"(\w+)/report.html#(\w+)", (tmp_path / "index.html").read_text("utf-8"))
    assert links == [("a", "m2"), ("b", "m1")]
