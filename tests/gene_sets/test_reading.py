import gzip

import pytest

from regulonscope.core.errors import UserError
from regulonscope.gene_sets.reading import read_gene_lists


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


def entries_of(folder, text):
    (gene_list,) = read_gene_lists([write(folder, "up.txt", text)])
    return gene_list.entries


@pytest.mark.parametrize(
    "text",
    [
        "lexA\nrecA\nb0958\n",
        "\ufeff lexA \r\n\r\nrecA\r\nNA\r\nlexA\r\nb0958",
        "lexA, recA, b0958",
        "lexA recA\tb0958",
        "lexA; recA;\nb0958",
        "# SOS\nlexA\nrecA  # like uvrA, uvrB\nb0958\n",
        "1. lexA\n2. recA\n3. b0958\n",
        "Gene ID\nlexA\nrecA\nb0958\n",
        "Genes:\nlexA, recA, b0958\n",
        "Induced by UV\n\ngene\nlexA\nrecA\nb0958\n",
        '"","x"\n"1","lexA"\n"2","recA"\n"3","b0958"\n',
        '"x"\n"1" "lexA"\n"2" "recA"\n"3" "b0958"\n',
        ",0\n0,lexA\n5,recA\n7,b0958\n",
        ",gene\n0,lexA\n5,recA\n7,b0958\n",
        "gene\tproduct\n1\tlexA\trepressor\n2\trecA\trecombinase\n3\tb0958\tinhibitor\n",
        "Table 1;;\nstart;gene;locus_tag\n10;lexA;\n20;recA;NA\n30;sulA;b0958\n",
        "lexA\tSOS repressor\nrecA\tbinds UmuD\nb0958\tinhibits FtsZ\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, text):
    assert entries_of(tmp_path, text) == ("lexA", "recA", "b0958")


def test_a_gene_is_not_taken_for_a_statistic(tmp_path):
    assert entries_of(tmp_path, "fdrA, lexA") == ("fdrA", "lexA")


def test_a_title_adds_no_gene(tmp_path):
    assert entries_of(tmp_path, "Without Fur\nlexA\nrecA\n") == ("Without Fur", "lexA", "recA")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no genes"),
        ("# nothing\ngene\n", "no genes"),
        ("lexA\t2.5\t0.01\nrecA\t-0.1\t0.9\n", "no header"),
        ("lexA 2.5\nrecA 0.1\n", "no header"),
        ("up,down\nlexA,fur\nrecA,\nsulA,fepA\n", "several columns"),
        ("sos\tLexA\trecA\tsulA\niron\tFur\tfepA\n", "GMT"),
    ],
)
def test_what_is_not_one_list_is_refused(tmp_path, text, cause):
    with pytest.raises(UserError, match=rf"up\.txt.*{cause}"):
        entries_of(tmp_path, text)


@pytest.mark.parametrize("name", ["sets.gmt", "sets.GMT.txt"])
def test_gmt_descriptions_are_not_genes(tmp_path, name):
    path = write(tmp_path, name, "sos\tLexA,Fur\trecA\tsulA\niron\t\tfepA\t\n")
    lists = read_gene_lists([path])
    assert [(each.name, each.entries) for each in lists] == [
        ("sos", ("recA", "sulA")),
        ("iron", ("fepA",)),
    ]


@pytest.mark.parametrize("text", ["", "sos\tLexA\n", "sos LexA,Fur,MetJ recA\n", "\t-\trecA\tx\n"])
def test_a_broken_gmt_file_is_refused(tmp_path, text):
    with pytest.raises(UserError, match=r"sets\.gmt"):
        read_gene_lists([write(tmp_path, "sets.gmt", text)])


def test_a_plain_list_is_named_after_its_file(tmp_path):
    path = tmp_path / "heat 42.5.txt.gz"
    path.write_bytes(gzip.compress(b"dnaK\n"))
    (gene_list,) = read_gene_lists([path, path])
    assert (gene_list.name, gene_list.folder) == ("heat 42.5", "heat_42_5")


def test_lists_whose_folders_clash_all_survive(tmp_path):
    names = ["Genome", "up", "UP", "up_2", "a/b", "a b", "up", "genome"]
    text = "".join(f"{name}\t-\tgene{number}\n" for number, name in enumerate(names))
    lists = read_gene_lists([write(tmp_path, "sets.gmt", text)])
    folders = ["Genome_2", "up", "UP_3", "up_2", "a_b", "a_b_2", "up_4", "genome_3"]
    assert [each.folder for each in lists] == folders
    assert [each.name for each in lists] == [*names[:-2], "up_4", "genome_3"]
    assert [each.entries for each in lists] == [(f"gene{n}",) for n in range(len(names))]


@pytest.mark.parametrize(
    ("name", "line", "count", "cause"),
    [
        ("sets.gmt", "sos\t-\tlexA\n", 5001, "5,000 gene lists"),
        ("up.txt", "lexA\n", 100_001, "100,000 entries"),
        ("up.txt", "\n", 500_001, "500,000 lines"),
        ("up.txt", "A", 20_000_001, "20 MB"),
    ],
)
def test_a_file_past_a_limit_is_refused(tmp_path, name, line, count, cause):
    with pytest.raises(UserError, match=f"{name}: .*limit of {cause}"):
        read_gene_lists([write(tmp_path, name, line * count)])
