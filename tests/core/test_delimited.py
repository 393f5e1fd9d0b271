import pytest

from regulonscope.core.delimited import read_rows
from regulonscope.core.errors import UserError


def rows_of(tmp_path, text):
    path = tmp_path / "table.txt"
    path.write_bytes(text.encode())
    return read_rows(path)


@pytest.mark.parametrize(
    "text",
    [
        "name\tfile\nK 12\ta.gb\n",
        "name,file\nK 12,a.gb",
        "\ufeffname;file\r\n;\r\nK 12;a.gb\r\n",
        "sep=;\nname;file\nK 12;a.gb\n",
        '"name", "file"\n"K 12", "a.gb" \n',
        '"name" "file"\n"K 12" "a.gb"\n',
        '# one, two, "three\n\nname\t file \n"# four, five"\t\nK 12\ta.gb\n',
    ],
)
def test_every_dialect_gives_the_same_cells(tmp_path, text):
    assert rows_of(tmp_path, text) == [["name", "file"], ["K 12", "a.gb"]]


def test_punctuation_inside_cells_is_not_the_delimiter(tmp_path):
    assert rows_of(tmp_path, "lexA;1,5\nrecA;2,5\n") == [["lexA", "1,5"], ["recA", "2,5"]]
    assert rows_of(tmp_path, "gene,terms\nlexA,a;b;c\n") == [["gene", "terms"], ["lexA", "a;b;c"]]


def test_empty_cells_keep_their_place(tmp_path):
    assert rows_of(tmp_path, "\tgene\t\n1\t\tx\n") == [["", "gene", ""], ["1", "", "x"]]


def test_text_with_zero_bytes_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"table\.txt: not UTF-8"):
        rows_of(tmp_path, "lexA\n".encode("utf-16-le").decode())


def test_an_open_quote_does_not_swallow_the_rows_after_it(tmp_path):
    with pytest.raises(UserError, match=r"table\.txt.*quotes"):
        rows_of(tmp_path, 'a,"b\nc,d\n')
