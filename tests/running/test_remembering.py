import numpy as np

from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.motifs.discovery import Discovery, Footprints
from regulonscope.promoters.selection import Selection
from regulonscope.running.remembering import remembered, remembered_with_files


def selection(name, genes):
    return Selection(GeneSet(name, name, np.array(genes), ()), np.arange(3), whole_genome=False)


def test_only_a_new_or_changed_search_is_done(tmp_path):
    searched = []

    def search(selections):
        searched.append([each.gene_set.name for each in selections])
        for each in selections:
            yield Discovery(each.gene_set.folder, (), Footprints(*[each.gene_set.genes] * 4))

    def answers(selections, circumstances="as before"):
        found = remembered(search, selections, tmp_path, circumstances)
        return [discovery.footprints.promoter.sum() for discovery in found]

    many = list(range(2000))  # more than NumPy prints
    a, b = selection("a", many), selection("b", [7])
    edited = selection("a", [*many[:900], 0, *many[901:]])
    assert answers([a]) == answers([a]) == [sum(many)]
    assert answers([b, a]) == [7, sum(many)]
    assert answers([b, edited]) == [7, sum(many) - 900]
    answers([b, edited], "another seed")
    assert searched == [["a"], ["b"], ["a"], ["b", "a"]]


def test_files_are_written_again_only_if_the_circumstances_are_new(tmp_path):
    file, written = tmp_path / "results" / "a.tsv", []
    file.parent.mkdir()

    def answer(circumstances):
        def write():
            written.append(circumstances)
            file.write_text(f"answer {len(written)}")
            return Footprints(*[np.array([len(written)])] * 4)

        file.unlink(missing_ok=True)
        found = remembered_with_files(Footprints, write, [file], tmp_path / "kept", circumstances)
        return found.score[0], file.read_text()

    assert answer((np.arange(3), "a")) == answer((np.arange(3), "a")) == (1, "answer 1")
    assert answer((np.arange(1, 4), "a")) == (2, "answer 2")
    assert len(list((tmp_path / "kept").iterdir())) == 2
    next((tmp_path / "kept").glob("*.npz")).unlink()  # as if it had been killed between the two
    assert answer((np.arange(1, 4), "a")) == (3, "answer 3")
