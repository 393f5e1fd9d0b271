from pathlib import Path

import numpy as np
import pytest

from regulonscope.core.arrays import Sequences
from regulonscope.core.errors import UserError
from regulonscope.gene_sets.gene_set import Unmatched
from regulonscope.gene_sets.matching import match_lists
from regulonscope.gene_sets.reading import GeneList
from regulonscope.genomes.genome import Genes, Genome


def genome_of(*genes):
    ids, names, aliases = map(np.array, zip(*genes, strict=True))
    zeros = np.zeros(len(genes), np.int64)
    table = Genes(ids, names, aliases, np.full(len(genes), ""), zeros, zeros, zeros, zeros, zeros)
    empty = Sequences.join([])
    return Genome("K12", np.array([], str), np.array([], bool), empty, table, empty)


REFERENCE = genome_of(
    ("b1", "lexA", "exrA\tNP_1.1"),
    ("b2", "recA", "lexA\tlexB"),
    ("b3", "insB", "b1\tPA0668.1"),
    ("b4", "insB", ""),
)


def match(entries, reference=REFERENCE):
    return match_lists([GeneList("up", "up", tuple(entries), Path("up.txt"))], reference)[0]


@pytest.mark.parametrize(
    "entry",
    ["b1", "B1", " lexA ", "LEXA", "exrA", "gene-b1", "cds-NP_1.1", "NP_1", "(lexA).", "b1_gene"],
)
def test_a_tag_beats_a_name_and_a_name_beats_an_alias(entry):
    assert match([entry]).genes.tolist() == [0]


@pytest.mark.parametrize(
    ("entry", "cause"), [("insB", "ambiguous: b3, b4"), ("PA0668", "not found"), ("", "not found")]
)
def test_one_gene_is_never_guessed(entry, cause):
    with pytest.raises(UserError, match=cause):
        match([entry])


def test_a_name_that_prokka_numbered_is_ambiguous():
    with pytest.raises(UserError, match="ambiguous: p1, p2"):
        match(["lexA"], genome_of(("p1", "lexA_1", ""), ("p2", "lexA_2", "")))


def test_a_set_holds_each_gene_once_and_says_what_is_missing():
    gene_set = match(["recA", "insB", "b1", "lexB", "nope"])
    assert gene_set.genes.tolist() == [0, 1]
    assert gene_set.unmatched == (
        Unmatched("insB", "ambiguous: b3, b4"),
        Unmatched("nope", "not found"),
    )


def test_a_list_for_another_genome_shows_both_sides():
    with pytest.raises(UserError, match=r"up\.txt: 2 of the 3 .*STM1.*b1 \(lexA\)"):
        match(["STM1", "STM2", "lexA"])


def test_an_unannotated_reference_is_named_as_the_cause():
    with pytest.raises(UserError, match=r"bare FASTA.*GFF3"):
        match(["lexA"], genome_of(("chr_10_400", "", "")))
