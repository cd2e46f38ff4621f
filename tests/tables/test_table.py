import csv
import io
import random
import tracemalloc

import pytest

from leitlab.errors import LeitlabError
from leitlab.tables import parse_table, read_numbers, read_text, rows, split_rows

CLEAN = "toy,tail,kind\nduck,1.5,other\nrex,12,dinosaur\nbear,,other\n"


def typed(text):
    table = parse_table(text, "toys.csv")
    return repr({name: read_numbers(table, name) or cells for name, cells in table.columns.items()})


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        "sep=;\r\n" + CLEAN.replace(",", ";"),
        "sep=:\n" + CLEAN.replace(",", ":"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "My toys\n" + CLEAN,
        "My toys,,\n,,\n" + CLEAN,
        "My toys, measured\nBy:,me\n" + CLEAN,
        "My toys, measured\n" + CLEAN.replace(",", ";"),
        "\n" + CLEAN.replace("\n", "\n\n , ,\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("other\n", "other,,\n"),
        CLEAN.replace(",", " ,  ").replace("duck", '"duck"').replace("12", '"12"'),
        *(
            CLEAN.replace(",,", f",{gap},")
            for gap in ("NA", "n/a", "NaN", "NULL", "?", "-", "#N/A")
        ),
    ],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(text):
    assert typed(text) == typed(CLEAN)
    assert "[1.5, 12.0, nan]" in typed(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_no_part_of_the_text(tmp_path, encoding):
    (tmp_path / "a.csv").write_bytes("größe,b\n".encode(encoding))
    assert read_text(tmp_path / "a.csv", "a.csv") == "größe,b\n"


def test_other_encodings_are_not_guessed(tmp_path):
    (tmp_path / "a.csv").write_bytes("a,b\ngröße,1\n".encode("cp1252"))
    with pytest.raises(LeitlabError, match=r"a\.csv:2: .*UTF-8"):
        read_text(tmp_path / "a.csv", "a.csv")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "\ncat,1,5,other\n", "6: This row has 4 cells, but the header on line 1 has 3"),
        (CLEAN.replace("\n", ",\n") + "cat,1,5,other\n", "5: This row has 4 cells"),
        (CLEAN + "cat,1\n", "5: This row has 2 cells"),
        (CLEAN.replace("toy,", ""), "2: This row has 3 cells, but the header on line 1 has 2"),
        (CLEAN.replace("rex", '"rex'), "3: A cell opens with a quote"),
        (CLEAN.replace("rex", '"rex').replace("bear", '"bear"'), "3: A cell opens with a quote"),
        (CLEAN.replace("rex", '"rex') + "cat,1,other\n" * 20_000, "3: .* never closed"),
        (CLEAN.replace("kind", "toy"), "1: Two columns are called 'toy'"),
        (CLEAN + "Total,13.5,\n", "5: The row 'Total' sums up the others"),
        ('sep="\n' + CLEAN, "1: A quote cannot separate cells"),
        ("a,b\n", "1: There is no data"),
        ("", "1: There is no data"),
        ("a\0,\0b\0", "1: This is not a text file"),
        (("a," * 2001 + "\n") * 2, "1: There are over 2,000 columns"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_reported_with_its_line(text, message):
    with pytest.raises(LeitlabError, match=f"toys.csv:{message}"):
        parse_table(text, "toys.csv")


def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "MOST_CELLS", 5)
    monkeypatch.setattr(rows, "MOST_BYTES", 5)
    (tmp_path / "a.csv").write_text(CLEAN)
    with pytest.raises(LeitlabError, match="over 5 cells"):
        split_rows(CLEAN, "a.csv")
    with pytest.raises(LeitlabError, match="MB"):
        read_text(tmp_path / "a.csv", "a.csv")


def test_a_column_without_a_heading_is_named_by_its_place():
    assert list(parse_table(",a,,b\n0,1,,2\n1,3,,4\n", "t").columns) == ["column 1", "a", "b"]


def test_rows_need_no_header_and_keep_their_lines():
    found = split_rows('Odds of 25%?,1:3\n\n"Two\nlines",x\n# of leaves?,8\n', "cards.csv")
    assert found.cells == [["Odds of 25%?", "1:3"], ["Two\nlines", "x"], ["# of leaves?", "8"]]
    assert found.lines == [1, 3, 5]


def test_a_given_separator_is_the_only_one():
    assert split_rows("a;b,c\n", "cards.csv", ",").cells == [["a;b", "c"]]


def test_whatever_the_csv_module_writes_is_read_back():
    draw = random.Random(0)
    for _ in range(500):
        separator = draw.choice(",;\t|")
        cells = [
            ["a" + "".join(draw.choices('x ",;|\t\né', k=draw.randrange(6))) + "z" for _ in "123"]
            for _ in range(4)
        ]
        csv.writer(file := io.StringIO(), delimiter=separator).writerows(cells)
        assert split_rows(file.getvalue(), "t", separator).cells == cells


@pytest.mark.parametrize(
    "text",
    [
        "1.5,9.1,oak\n1.8,8.9,oak\n4.5,7.1,elm\n",
        "Ann,34,ill\nBo,51,well\nCy,20,well\n",
        "0,1\n1,1\n0,0\n",
        "39,?,oak\n40,2,oak\n41,?,elm\n42,3,elm\n43,4,elm\n",
        "sunny,hot,no\nsunny,mild,no\nrainy,hot,yes\n",
    ],
)
def test_a_first_row_like_the_others_is_not_taken_for_the_header(text):
    with pytest.raises(LeitlabError, match=r"t:1: The header seems to be missing"):
        parse_table(text, "t")


@pytest.mark.parametrize("header", ["land,2019,2020", "kind,0,1", "kind,400,size"])
def test_numbers_can_still_be_headings(header):
    assert ",".join(parse_table(f"{header}\na,1.5,2\nb,3,4\n", "t").columns) == header


def test_a_long_table_is_read_whole_in_little_memory():
    text = "a,b,c\n" + "".join(f'{n},,"x\n{n}"\n' for n in range(60_000))
    tracemalloc.start()
    table = parse_table(text, "t")
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 2 * len(text)
    assert list(read_numbers(table, "a")) == list(range(60_000))
    assert list(table.columns["b"]) == [""] * 60_000
    assert list(table.columns["c"]) == [f"x\n{n}" for n in range(60_000)]
    assert list(table.lines) == list(range(2, 120_001, 2))


def test_evenly_rising_numbers_are_headings():
    assert len(parse_table("kind,400,410,420\na,1.5,2,3\nb,3,4,5\n", "t").columns) == 4
