from rich.cells import cell_len

from leitlab.marking.difference import difference, in_words, rows


def drawn(typed, right, width=80):
    return [row for _, row in rows(difference(typed, right), width)]


def test_a_missing_letter_leaves_a_gap_so_that_the_rest_lines_up():
    assert drawn("postive", "positive") == ["pos·tive", "positive", "   ^"]


def test_wide_letters_line_up():
    assert drawn("東都です", "東京都です") == ["東· 都です", "東京都です", "  ^^"]


def test_a_long_answer_shows_just_the_rows_that_differ_within_the_width():
    start = "the quick brown fox jumps over the lazy "
    lines = list(rows(difference(f"{start}dgo", f"{start}dog"), 30))
    assert len(lines) == 3
    assert lines[1][1].replace("·", "") == "…the lazy dog"
    assert max(cell_len(label + row) for label, row in lines) <= 30


def test_a_slip_in_a_long_answer_is_told_by_its_own_letters():
    text = "the quick brown fox jumps over the lazy dog " * 6
    assert in_words(difference(f"x {text}", f"y {text}")) == "Change “x” to “y”."
    assert in_words(difference(text.replace("h", "", 1), text)) == "Add “h”."


def test_control_characters_never_reach_the_terminal():
    assert "\x1b" not in "".join(drawn("le\x1baf", "leaf"))
