import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulonscope.core.errors import UserError
from regulonscope.motifs.formats import read_motifs

COUNTS = np.array([[16, 0, 4, 0], [0, 20, 0, 0], [1, 2, 3, 14]], float)
COLUMNS = "16 0 4 0\n0 20 0 0\n1 2 3 14\n"
NUMBERED = "01 16 0 4 0\n02 0 20 0 0\n03 1 2 3 14\n"
FREQUENCIES = "0.8 0 0.2 0\n0 1 0 0\n0.05 0.1 0.15 0.7\n"
MEME = "MEME version 4\n\nALPHABET= ACGT\n\nMOTIF {}\nletter-probability matrix:{}\n{}"
FILES = [
    MEME.format("MA1.1 LexA", " alength= 4 w= 3 nsites= 20 E= 0", FREQUENCIES + "URL x\n"),
    MEME.format("LexA MEME-1\twidth = 3", "", "\n" + FREQUENCIES),
    ">MA1.1\tLexA\nA [ 16 0 1 ]\nC [ 0 20 2 ]\nG [ 4 0 3 ]\nT [ 0 0 14 ]\n",
    f"AC  M1\nXX\nID  E$1\nNA  LexA\nP0  A C G T\n{NUMBERED}XX\n//\nID  empty\n//\n",
    f"ID  5_x\nDE  LexA\nPO\tA\tC\tG\tT\n{NUMBERED}",
    f">ACT\tLexA(HTH)/ChIP/Homer\t7.1\t-14.2\n{FREQUENCIES}",
    f"> LexA\n# weight: 3\n\n{COLUMNS}".replace("\n", "\r\n\r\n"),
    COLUMNS,
    FREQUENCIES.replace(" ", ";").replace(".", ","),
    f"Pos A C G T\n{NUMBERED}",
    "T,G,C,A\n0,4,0,16\n0,0,20,0\n14,3,2,1\n",
    "A,C,G,T\n16,0,4,0\n0,20,0,0\n,,,\n1,2,3,14\n",
    "Pos 1 2 3\nA 16 0 1\nC 0 20 2\nG 4 0 3\nT 0 0 14\nEnt= 0.7 0.0 1.3\n",
    COLUMNS.replace("0 20 0", "0 1 0"),
    "16 0 1\n0 20 2\n4 0 3\n0 0 14\n",
    ",0,1,2\nt,0,0,14\na,16,0,1\nc,0,20,2\ng,4,0,3\n",
]


def read(folder, text):
    path = folder / "LexA.txt"
    path.write_bytes(text.encode())
    return read_motifs(path)


@pytest.mark.parametrize("text", FILES)
def test_every_format_gives_the_same_motif(tmp_path, text):
    (motif,) = read(tmp_path, text)
    assert motif.name == "LexA"
    np.testing.assert_allclose(motif.counts, COUNTS)


def test_fractional_sites_and_rounded_frequencies_are_kept(tmp_path):
    (motif,) = read(tmp_path, MEME.format("m", " nsites= 1.5", "0.33 0.33 0.33 0\n0 0 0 0\n"))
    np.testing.assert_allclose(motif.counts, [[0.5, 0.5, 0.5, 0], [0.375] * 4])


@pytest.mark.parametrize("logarithm", [np.log, np.log2, np.log10])
def test_log_odds_become_the_frequencies_that_they_came_from(tmp_path, logarithm):
    frequencies = np.random.default_rng(1).dirichlet([0.6] * 4, 12)
    scores = logarithm(frequencies / [0.3, 0.2, 0.2, 0.3])
    (motif,) = read(tmp_path, "\n".join(" ".join(f"{s:.3f}" for s in row) for row in scores))
    np.testing.assert_allclose(motif.counts / 20, frequencies, atol=0.01)


def test_unnamed_matrices_are_numbered(tmp_path):
    assert [motif.name for motif in read(tmp_path, f"{COLUMNS}\n{COLUMNS}")] == ["LexA_1", "LexA_2"]


def test_sites_of_which_only_some_have_names_are_refused(tmp_path):
    with pytest.raises(UserError, match="the first has none"):
        read(tmp_path, "ACGT\n>abc\nACGT\n")


def test_a_square_matrix_is_read_by_its_totals(tmp_path):
    (by_base,) = read(tmp_path, "9 9 0 0\n0 0 9 0\n0 0 0 9\n0 0 0 0\n")
    (by_position,) = read(tmp_path, "9 0 0 0\n9 0 0 0\n0 9 0 0\n0 0 9 0\n")
    assert by_base.consensus() == by_position.consensus() == "AACG"


@pytest.mark.parametrize(
    "text", ["ACG\nAYG\n", "acg\nayg", ">a\nAC\nG\n>b\nAYG\n", ">a\nttACGt\n>b\nAYGcc\n"]
)
def test_aligned_sites_are_counted(tmp_path, text):
    (motif,) = read(tmp_path, text)
    assert motif.counts.tolist() == [[2, 0, 0, 0], [0, 1.5, 0, 0.5], [0, 0, 2, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no motifs"),
        ("<html>Not found</html>", "no motifs"),
        ("ACGT\nACG\n", "aligned"),
        (COLUMNS.replace("14", "-1.4"), "log-odds"),
        (COLUMNS.replace(" 20", ""), "differ in length"),
        (COLUMNS.replace("20", "2O"), "more than numbers"),
        (COLUMNS.replace("16", "NaN"), "more than numbers"),
        (COLUMNS.replace("16", "#DIV/0!"), "more than numbers"),
        (MEME.format("m", "", FREQUENCIES.replace("0.05", "NA")), "more than numbers"),
        (COLUMNS.replace("16", "1e999"), "neither counts"),
        (f"P0 A C G T\n{NUMBERED}".replace("16", "nan"), "neither counts"),
        (COLUMNS * 101, "303 positions"),
        (MEME.format("m", " w= 4", FREQUENCIES), "w= 4"),
        (MEME.format("m", "", "0.5 0.5\n0.5 0.5\n"), "four numbers"),
        ("A 1 2\nC 1 2\nG 1 2\n", "one line each"),
        ("9 0 0 0\n0 0 9 0\n0 0 0 9\n0 9 0 0\n", "both ways"),
        (f"P0 A C G T\n{NUMBERED}" * 2, "//"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, text, cause):
    with pytest.raises(UserError, match=rf"LexA\.txt: .*{cause}"):
        read(tmp_path, text)


@given(text=st.sampled_from(FILES), start=st.integers(0, 120), length=st.integers(1, 30))
def test_a_file_with_a_piece_missing_is_read_or_refused(tmp_path_factory, text, start, length):
    try:
        motifs = read(tmp_path_factory.mktemp("cut"), text[:start] + text[start + length :])
    except UserError:
        return
    assert all(motif.name and (motif.counts.sum(axis=1) > 0).all() for motif in motifs)
