from xml.etree import ElementTree

import numpy as np
import pytest
from Bio.Seq import reverse_complement

import regulonscope as rs
from regulonscope.core.dna import decode, encode

WORD = "TTATCCACAGGCTAGA"
MOTIF = rs.Motif(20 * np.eye(4)[encode(WORD)], name="word")


def random_dna(length, gc=0.5, seed=1):
    shares = np.array([1 - gc, gc, gc, 1 - gc]) / 2
    return decode(np.random.default_rng(seed).choice(4, length, p=shares).astype(np.uint8))


def test_every_public_name_exists_and_no_other():
    assert all(getattr(rs, name).__name__ == name for name in rs.__all__)
    assert not hasattr(rs, "np")


def test_scan_finds_sites_on_both_strands_in_text_and_in_a_file(tmp_path):
    sequences = {
        "one": random_dna(30) + WORD.lower() + "NNN",
        "two": f"{reverse_complement(WORD)}\n{random_dna(50)}",
    }
    (tmp_path / "a.fa").write_text("".join(f">{name}\n{dna}\n" for name, dna in sequences.items()))
    hits = rs.scan(MOTIF, sequences, max_p_value=1e-6)
    assert {(x.name, x.start, x.end, x.strand, x.sequence) for x in hits} == {
        ("one", 30, 46, "+", WORD),
        ("two", 0, 16, "-", WORD),
    }
    assert rs.scan(MOTIF, tmp_path / "a.fa", max_p_value=1e-6) == hits
    assert rs.scan(MOTIF, "ACGT") == rs.scan(MOTIF, {}) == []


def test_scan_finds_each_sites_own_gap():
    motif = rs.Motif(MOTIF.counts, split=8, gap_shares=np.array([0, 0, 0.5, 0.5]))
    sites = [f"{WORD[:8]}{gap}{WORD[8:]}" for gap in ("CA", "CAT")]
    assert {hit.sequence for hit in rs.scan(motif, "GGGGG".join(sites), 1e-6)} == set(sites)


@pytest.mark.parametrize("gc", [0.3, 0.5, 0.7])
def test_random_dna_has_as_many_hits_as_the_p_value_says(gc):
    motif = rs.Motif(20 * np.random.default_rng(2).dirichlet(np.full(4, 0.3), 14))
    expected = 2 * 200_000 * 1e-3
    assert len(rs.scan(motif, random_dna(200_000, gc), 1e-3, gc)) == pytest.approx(
        expected, rel=0.3
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rs.scan(MOTIF, "promoters.fa"), "is not DNA"),
        (lambda: rs.scan(MOTIF, WORD, gc=50), "between 0 and 1"),
        (lambda: rs.scan(rs.Motif(np.ones((101, 4))), WORD), "more than 100"),
        (lambda: rs.write_motifs("motifs.txt", [MOTIF]), "must end in"),
    ],
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises(rs.UserError, match=cause):
        call()


def test_a_motif_is_the_same_as_its_other_strand_and_differs_from_a_stranger():
    mirror = rs.Motif(MOTIF.reverse_complement().counts[2:], name="mirror")
    stranger = rs.Motif(20 * np.eye(4)[encode(random_dna(16))], name="stranger")
    assert rs.compare(MOTIF, mirror) == rs.Comparison("mirror", pytest.approx(0), "same")
    assert rs.compare(MOTIF, stranger).verdict == "different"
    assert rs.closest(MOTIF, [stranger, mirror]).name == "mirror"
    assert rs.closest(MOTIF, [stranger]) is None


@pytest.mark.parametrize("suffix", ["meme", "jaspar", "transfac"])
def test_motifs_are_written_by_suffix_and_read_back(tmp_path, suffix):
    rs.write_motifs(f"{tmp_path}/a.{suffix}", [MOTIF])
    [again] = rs.read_motifs(f"{tmp_path}/a.{suffix}")
    assert (again.name, again.consensus()) == ("word", WORD)


def test_a_logo_is_an_svg_file_with_a_letter_and_a_number_per_column(tmp_path):
    drawing = rs.logo(MOTIF)
    drawing.save(tmp_path / "logo.svg")
    root = ElementTree.parse(tmp_path / "logo.svg").getroot()
    assert sum("fill" in node.attrib for node in root) == len(WORD)
    assert root[-1].text == str(len(WORD))
    assert drawing._repr_svg_() == (tmp_path / "logo.svg").read_text()
