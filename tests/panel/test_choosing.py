import numpy as np
import pytest

from regulonscope.core.dna import UNKNOWN, encode, reverse_complement
from regulonscope.genomes.ncbi.taxa import Assembly
from regulonscope.panel.advice import panel_cautions
from regulonscope.panel.choosing import choose_relatives
from regulonscope.panel.shortlist import explore, is_good
from regulonscope.panel.sketch import Sketch
from regulonscope.panel.worth import Comparison, panel_worth
from tests.panel.genomes import FAMILY

TOY = FAMILY["reference"]
REFERENCE, *CANDIDATES = (genome.sketch(name) for name, genome in FAMILY.items())


@pytest.mark.parametrize("share", [0.05, 0.2, 0.5, 0.9])
def test_the_share_of_protein_words_is_recovered_whatever_the_codons(share):
    found = Comparison.of(REFERENCE, TOY.relative(share, 9).sketch("other")).share
    assert found == pytest.approx(share, rel=0.15, abs=0.015)


def test_a_sketch_does_not_depend_on_the_strand():
    (dna,) = TOY.contigs()
    flipped = Sketch.of("flipped", [reverse_complement(encode(dna))])
    assert Comparison.of(REFERENCE, flipped).share > 0.999


def test_the_open_frames_of_random_gc_rich_dna_are_not_taken_for_proteins():
    dna = np.random.default_rng(1).choice(4, 200_000, p=[0.14, 0.36, 0.36, 0.14]).astype(np.uint8)
    assert len(Sketch.of("noise", [dna]).words) < 0.05 * len(REFERENCE.words)


@pytest.mark.parametrize("dna", ["A", "NNNNNNNNNNNN", "ATGAAATAA"])
def test_next_to_no_sequence_is_too_far_from_anything(dna):
    assert Comparison.of(REFERENCE, Sketch.of("bit", [encode(dna)])).distance == "too far"


def test_a_run_of_unknown_bases_breaks_a_contig():
    dna = encode(TOY.contigs()[0])
    dna[1000:1100] = dna[5000] = UNKNOWN
    assert Sketch.of("scaffold", [dna, dna[:500]]).pieces == 3


def test_worth_counts_independent_genomes_and_identical_ones_once():
    kept = np.array([1, 0.5, 0.5])
    assert panel_worth(kept, np.eye(3)) == 1
    assert panel_worth(kept, np.array([[1, 0, 0], [0, 1, 1], [0, 1, 1]])) == 0.5


def test_every_candidate_gets_its_reason():
    verdicts = choose_relatives(REFERENCE, CANDIDATES, 15)
    assert {each.sketch.name for each in verdicts if each.chosen} == {"near", "far"}
    assert {each.sketch.name: each.reason for each in verdicts if not each.chosen} == {
        "strain": "the same species as reference",
        "near_strain": "the same species as near",
        "shattered": "too fragmented: 40 pieces",
        "stranger": "too far to share regulatory sites",
    }
    reordered = choose_relatives(REFERENCE, CANDIDATES[::-1], 15)
    assert [each.sketch.name for each in reordered] == [each.sketch.name for each in verdicts]


def test_another_branch_beats_a_second_species_of_a_branch_that_is_in():
    first = TOY.relative(0.4, 11)
    others = {"first": first, "sister": first.relative(0.65, 12), "cousin": TOY.relative(0.15, 13)}
    verdicts = choose_relatives(REFERENCE, [toy.sketch(name) for name, toy in others.items()], 2)
    assert [each.sketch.name for each in verdicts if each.chosen][1] == "cousin"


def test_cautions_name_each_flaw_of_a_panel():
    cautions = "\n".join(panel_cautions(REFERENCE, CANDIDATES))
    for flaw in (
        "strain is a near-duplicate of reference",
        "near_strain is a near-duplicate of near",
        "stranger is very distant",
        "shattered is in 40 pieces",
        "has 1 far relative;",
    ):
        assert flaw in cautions


def assembly(organism, n50=10**6, completeness=99, contamination=0):
    return Assembly(f"GCF_{organism}", organism, n50, completeness, contamination)


def test_poor_assemblies_are_not_downloaded():
    assert is_good(assembly("A a", completeness=None))
    flaws = ({"n50": 5000}, {"completeness": 70}, {"contamination": 12})
    assert not any(is_good(assembly("A a", **flaw)) for flaw in flaws)


def test_downloads_go_to_each_genus_and_then_to_the_closest():
    assemblies = [assembly(f"{genus} {n}", 10**6 + n) for genus in "ABCDEFGH" for n in range(9)]
    rounds = []

    def closeness(batch):
        rounds.append([each.organism for each in batch])
        return [ord(each.genus) for each in batch]

    explore(assemblies, 12, closeness)
    assert rounds == [[f"{genus} 8" for genus in "ABCDEFGH"], ["H 7", "G 7", "F 7", "E 7"]]
