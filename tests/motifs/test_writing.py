import numpy as np
import pytest
from Bio import motifs as biopython

from regulonscope.motifs.formats import read_motifs
from regulonscope.motifs.motif import Motif
from regulonscope.motifs.writing import write_jaspar, write_meme, write_transfac

COUNTS = np.array([[20.0, 4, 0, 0], [6, 6, 6, 6], [0, 0, 1, 23]])
GAPPED = Motif(COUNTS, split=1, gap_shares=np.array([0.2, 0.1, 0.7]), name="two boxes")
WRITERS = {
    "minimal": lambda path, motifs: write_meme(path, motifs, np.array([0.3, 0.2, 0.2, 0.3])),
    "jaspar": write_jaspar,
    "transfac": write_transfac,
}


def read_by_biopython(path, form):
    with path.open() as stream:
        record = biopython.parse(stream, form)
    names = [motif["ID"] if form == "transfac" else motif.name for motif in record]
    return names, [np.array([motif.counts[base] for base in "ACGT"]).T for motif in record]


@pytest.mark.parametrize("form", WRITERS)
def test_matrices_are_read_back_here_and_by_biopython(tmp_path, form):
    WRITERS[form](tmp_path / "motifs", [Motif(COUNTS, name="m001"), GAPPED])
    ours = read_motifs(tmp_path / "motifs")
    here = [motif.name for motif in ours], [motif.counts for motif in ours]
    for names, (first, second) in (here, read_by_biopython(tmp_path / "motifs", form)):
        assert names == ["m001", "two_boxes"]
        np.testing.assert_allclose(first, COUNTS, atol=1e-4)
        np.testing.assert_allclose(second, GAPPED.as_one_block().counts, atol=1e-4)


@pytest.mark.parametrize("form", ["jaspar", "transfac"])
def test_a_few_weighted_sites_become_whole_counts_of_nearly_the_same_shares(tmp_path, form):
    shares = np.random.default_rng(1).dirichlet(np.full(4, 0.5), 30)
    WRITERS[form](tmp_path / "motifs", [Motif(3.3 * shares)])
    [counts] = read_by_biopython(tmp_path / "motifs", form)[1]
    assert set(counts.sum(axis=1)) == {21}
    np.testing.assert_allclose(counts / 21, shares, atol=0.75 / 21)


@pytest.mark.parametrize("form", WRITERS)
def test_a_file_of_no_motifs_is_valid(tmp_path, form):
    WRITERS[form](tmp_path / "none", [])
    assert read_by_biopython(tmp_path / "none", form) == ([], [])
