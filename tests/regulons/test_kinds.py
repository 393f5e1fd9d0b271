from dataclasses import replace

import pytest

from regulonscope.motifs.discovery import Sites
from regulonscope.regulons.kinds import kinds_of
from regulonscope.regulons.results import Kind
from tests.regulons.planting import lone_promoters, plant
from tests.worlds import World

ELEMENT = "GATTCGGCTAGCTTAACGGATCCATGCGATTAGCCTTGACGTAAGGCTCA"


@pytest.fixture(scope="module")
def promoters():
    return World.simulate(genes=200, genomes=1).promoters


@pytest.mark.parametrize(
    ("word", "placing", "kind"),
    [
        ("TACTGTATATATATACAGTA", {}, Kind.REGULATOR),
        ("TTATCCACAGG", {"strands": (1, -1)}, Kind.REGULATOR),
        ("CTGTCATNNNNCTGTCAT", {}, Kind.REGULATOR),
        ("TTGACANNNNNNNNNNNNNNNNNTATAAT", {"distance": 30}, Kind.SIGMA_BOX),
        ("TAAGGAGGT", {"distance": 6}, Kind.RIBOSOME_SITE),
        ("GCCCGCNNNNGCGGGCTTTTTT", {"strands": (1, -1)}, Kind.TERMINATOR),
        (ELEMENT, {"flank": 17, "strands": (1, -1)}, Kind.REPEAT),
    ],
)
def test_kinds(promoters, word, placing, kind):
    planted, found = plant(promoters, lone_promoters(promoters)[:10], word, **placing)
    assert kinds_of([found], planted) == [kind]


@pytest.mark.parametrize(
    ("word", "kind"), [("AAAGAAAAGGAGAG", Kind.RIBOSOME_SITE), ("TTATCCACAGGCTA", Kind.REGULATOR)]
)
def test_a_third_of_the_sites_at_start_codons_gives_a_run_of_purines_away(promoters, word, kind):
    chosen = lone_promoters(promoters)[:12]
    promoters, near = plant(promoters, chosen[:4], word, distance=4)
    promoters, far = plant(promoters, chosen[4:], word, strands=(1, -1, -1, -1))
    both = replace(near, sites=Sites.concatenate([near.sites, far.sites]))
    assert kinds_of([both], promoters) == [kind]


def test_boxes_that_keep_company_on_one_strand_are_an_rna_element(promoters):
    chosen = lone_promoters(promoters)[:10]
    promoters, first = plant(promoters, chosen, "AGGGTGGTAGTGCGA", distance=40)
    promoters, second = plant(promoters, chosen, "GATCAGTACTTCA", distance=110)
    assert kinds_of([first, second], promoters) == [Kind.RNA_ELEMENT] * 2
