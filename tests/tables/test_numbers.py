import pytest

from leitlab.errors import LeitlabError
from leitlab.tables import parse_table, read_numbers


def read(cells, separator=";", beside="a"):
    lines = [f"x{separator}y", *(f'"{cell}"{separator}"{beside}"' for cell in cells)]
    numbers = read_numbers(parse_table("\n".join(lines), "t.csv"), "x")
    return numbers and list(numbers)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1 234,5", "1'000"], [1234.5, 1000]),
        (["\N{MINUS SIGN}2", "+3", "1,5E-3"], [-2, 3, 0.0015]),
        (["1,5 kg", "12 kg"], [1.5, 12]),
        (["95%", "7,5 %"], [0.95, 0.075]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
    ],
)
def test_numbers_are_read_as_spreadsheets_write_them(cells, numbers):
    assert read(cells) == numbers


@pytest.mark.parametrize(("cell", "separator"), [("1,234", ","), ("1,234", ";"), ("1.234", ";")])
def test_a_number_with_two_readings_is_not_guessed(cell, separator):
    with pytest.raises(LeitlabError, match=f"t.csv:3: '{cell}' in the column 'x' may be 1234 or"):
        read(["7", cell], separator)


def test_the_rest_of_the_file_settles_the_decimal_mark():
    assert read(["1,234"], beside="0,5") == [1.234]
    assert read(["1,234"], beside="0.5") == [1234]
    assert read(["1.234"], separator=",") == [1.234]


@pytest.mark.parametrize("odd", ["tall", "1_0", "inf", "1e999", "2,5", "1.2.3", "12 cm", "1\n2"])
def test_text_among_numbers_is_named_with_its_line(odd):
    with pytest.raises(LeitlabError, match=r"(?s)t.csv:4: '.*' in the column 'x' is"):
        read(["1.5", "2", odd])


def test_a_column_that_is_mostly_text_is_not_numbers():
    assert read(["1", "crew", "crew"]) is None
    assert read(["1st", "2nd"]) is None
    assert read(["$1", "€2"]) is None
