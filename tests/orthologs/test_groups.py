from dataclasses import replace

import numpy as np
import pytest

from regulonscope.core.arrays import NONE, Sequences
from regulonscope.core.errors import UserError
from regulonscope.orthologs.paralogs import read_orthologs
from regulonscope.orthologs.search import find_orthologs
from regulonscope.orthologs.table import write_orthologs
from regulonscope.simulate.clade import simulate_clade
from regulonscope.simulate.settings import CladeSettings

CLADE = simulate_clade(CladeSettings(genomes=3, genes=30, gene_loss=0.2), seed=1)
REFERENCE, _, RELATIVE = CLADE.genomes
NAMES = [genome.name for genome in CLADE.genomes]
TRUE = {gene: row for gene, row in enumerate(CLADE.orthologs[:, 2].tolist()) if row != NONE}
ROARY = '"Gene","Non-unique Gene name","Annotation"'


def table(header, row, between=", ", entry="{}", size=1):
    """Each group is `size` true ones, and so has paralogs."""
    lines = [header]
    for first in range(0, len(CLADE.orthologs), size):
        cells = [
            between.join(entry.format(genome.genes.id[x]) for x in rows[::way] if x != NONE)
            for genome, rows, way in zip(
                CLADE.genomes, CLADE.orthologs[first : first + size].T, (1, 1, -1), strict=True
            )
        ]
        lines.append(row.format(*cells, n=first))
    return "\n".join(lines) + "\n"


@pytest.fixture
def read(tmp_path):
    def read_text(text, reference=REFERENCE, relative=RELATIVE):
        (tmp_path / "groups.txt").write_text(text)
        found = read_orthologs(tmp_path / "groups.txt", reference, relative, NAMES)
        assert (np.diff(found.gene) > 0).all()
        return dict(zip(found.gene.tolist(), found.ortholog.tolist(), strict=True))

    return read_text


FORMS = {
    "Orthogroups.tsv": ("Orthogroup\tsim001\tsim002\tsim003", "OG{n}\t{0}\t{1}\t{2}"),
    "N0.tsv": (
        "HOG\tOG\tGene Tree Parent Clade\tsim003_protein\tsim002_protein\tsim001_protein",
        "N0.HOG{n}\tOG{n}\tn0\t{2}\t{1}\t{0}",
        ", ",
        "gnl|lab|{}",
    ),
    "OrthoFinder's orthologues": (
        "Orthogroup\tSpecies\tsim001\tOrthologs",
        "OG{n}\tsim002\t{0}\t{1}\nOG{n}\tsim003\t{0}\t{2}",
    ),
    "Roary": (
        f'{ROARY},"No. isolates","A","B","C"',
        '"{0}","","a, b","3","{0}","{1}","{2}"',
        "\t",
        "{}___12",
    ),
    "Panaroo": (
        f"{ROARY},sim001,sim002,sim003",
        "a~~~b,a;b,x,{0},{1},{2}\ngroup_{n},,x,{0},,2_refound_{n}",
        ";",
        "{}_pseudo",
    ),
    "Proteinortho": (
        "# Species\tGenes\tAlg.-Conn.\ta\tb",
        "2\t2\t1\t{2}\t{0}\n1\t1\t1\t*\t{0}",
        ",",
    ),
    "a row per gene": ("gene,genome,group", "{0},sim001,{n}\n{1},sim002,{n}\n{2},sim003,{n}", " "),
}


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_true_orthologs_even_among_paralogs(read, form, size):
    assert read(table(*FORMS[form], size=size)) == TRUE


def test_our_own_table_is_read_back(read, tmp_path):
    found = [(genome, find_orthologs(REFERENCE, genome)) for genome in CLADE.genomes[1:]]
    write_orthologs(tmp_path / "orthologs.tsv", REFERENCE, found)
    assert read((tmp_path / "orthologs.tsv").read_text()) == TRUE
    again = read_orthologs(tmp_path / "orthologs.tsv", REFERENCE, RELATIVE, NAMES)
    np.testing.assert_array_equal(again.bit_score, found[1][1].bit_score)


def test_a_recent_duplicate_shares_the_ortholog(read):
    lost = min({*range(len(REFERENCE.genes))} - {*TRUE})
    gene, ids = min(TRUE), REFERENCE.genes.id
    proteins = [REFERENCE.proteins[gene if row == lost else row] for row in range(len(ids))]
    text = table(*FORMS["Orthogroups.tsv"]).replace(ids[gene], f"{ids[gene]}, {ids[lost]}")
    duplicated = replace(REFERENCE, proteins=Sequences.join(proteins))
    assert read(text, duplicated) == TRUE | {lost: TRUE[gene]}


def test_a_protein_id_of_two_genes_stands_for_both(read):
    aliases = np.array([f"WP_{row // 2}.1" for row in range(len(RELATIVE.genes))])
    text = "".join(f"{REFERENCE.genes.id[gene]},{aliases[row]}\n" for gene, row in TRUE.items())
    assert (
        read(text, relative=replace(RELATIVE, genes=replace(RELATIVE.genes, aliases=aliases)))
        == TRUE
    )


def test_locus_tags_of_another_annotation_are_noticed(read):
    renumbered = replace(RELATIVE.genes, id=np.roll(RELATIVE.genes.id, 1))
    with pytest.raises(UserError, match="unlike their orthologs in sim003"):
        read(table(*FORMS["Orthogroups.tsv"]), relative=replace(RELATIVE, genes=renumbered))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing is called sim001"),
        (table("sim001,sim002", "{0},{1}"), "nothing is called sim003"),
        (table("a,b,c", "{0},{2},{2}"), "no single column"),
        (table("sim001,sim003", "{0},WP_{n}.1"), "genes of sim003, such as 'WP_0.1'"),
        (table("Gene\tsim001\tsim003", "g{n}\t1\t1"), "genes of sim001, such as '1'"),
        (table("sim001,sim003", "{0},\n,{2}"), "no group has genes of both"),
    ],
    ids=range(6),
)
def test_a_table_that_does_not_fit_the_genomes_is_refused(read, text, cause):
    with pytest.raises(UserError, match=rf"groups\.txt: .*{cause}"):
        read(text)
