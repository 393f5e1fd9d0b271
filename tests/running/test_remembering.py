import numpy as np

from regulonscope.gene_sets.gene_set import GeneSet
from regulonscope.motifs.discovery import Discovery, Footprints
from regulonscope.promoters.selection import Selection
from regulonscope.running.remembering import remembered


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
