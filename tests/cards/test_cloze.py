import pytest

from leitlab.cards.cloze import gap_numbers, read_cloze, without_hints
from leitlab.errors import LeitlabError
from leitlab.render.card_text import plain_text


@pytest.mark.parametrize(
    ("source", "sides"),
    [
        ("{{c1::a}} {{c2::b::hint}}", [("[...] b", "a"), ("a [hint]", "b")]),
        ("{{c1::a}} and {{c1::b}}", [("[...] and [...]", "a, b")]),
        ("{{c1::a {{c2::b}}}} c", [("[...] c", "a b"), ("a [...] c", "b")]),
        ("{{c1,2::a}} {{c2::b}}", [("[...] b", "a"), ("[...] [...]", "a, b")]),
        (r"x {{c1::\frac{a}{b^{2}}}} y", [("x [...] y", r"\frac{a}{b^{2}}")]),
        (r"{{c1::\{a}} {b}", [("[...] {b}", r"\{a")]),
        ("{{c1::{a::b}}}", [("[...]", "{a::b}")]),
        ("{{c1::`a::b`}}", [("[...]", "`a::b`")]),
        ("{{c1::`a::b`::`c::d`}}", [("[`c::d`]", "`a::b`")]),
        ("{{c1::`a::b` {{c2::c}}}}", [("[...]", "`a::b` c"), ("`a::b` [...]", "c")]),
        ("{{c1::$a::b^{c^{2}}$}}", [("[...]", "$a::b^{c^{2}}$")]),
        ("`{{c1::a::hint}}`", [("`[hint]`", "`a`")]),
        (r"`{{c1::a:\:b}}`", [("`[...]`", "`a::b`")]),
        (r"${{c1::f:\:A}}$", [(r"${\text{[...]}}$", r"$f:\:A$")]),
        ("{{c1::$5::price}} {{c1::6$}}", [(r"[price] [...]", "$5, 6$")]),
    ],
)
def test_each_number_hides_its_own_gaps(source, sides):
    assert [(side.question, side.answer) for side in read_cloze(source)[1]] == sides


@pytest.mark.parametrize("form", ["{{c1::%s}}", "`{{c1::%s}}`", "{{c1::`%s`}}"])
@pytest.mark.parametrize("hidden", ["a::b", "a::b::c", "a:::b", "::a", "a::::"])
def test_colons_can_be_written_so_that_they_start_no_hint(form, hidden):
    (side,) = read_cloze(without_hints(form % hidden))[1]
    assert (plain_text(side.question), plain_text(side.answer)) == ("[...]", hidden)


def test_the_numbers_of_a_half_typed_cloze_are_known():
    assert gap_numbers(r"{{c1,2::a}} {{C4, 5::b {\{c9::c}} {{c7") == {1, 2, 4, 5, 7}


def test_removing_a_gap_or_a_hint_keeps_the_plain_text():
    assert read_cloze("{{c1::a::h}} {{c2::b}} {{c3::c}}")[0] == "a b c"
    assert read_cloze("{{c1::a}} b {{c3::c}}")[0] == "a b c"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"$\frac{TP}{{{c1::TP + FP}}}$", ("TP / ([...])", "TP + FP", "TP / (TP + FP)")),
        (r"So {{c1::$x^2$}}.", ("So [...].", "x²", "So x².")),
        ("Call `f({{c1::*a}})`", ("Call f([...])", "*a", "Call f(*a)")),
        ("{{c1::f}}(x)", ("[...](x)", "f", "f(x)")),
        ("un{{c1::tie}}d", ("un[...]d", "tie", "un[tie]d")),
        ("$5 or {{c1::$10}}", ("$5 or [...]", "$10", "$5 or $10")),
    ],
)
def test_a_gap_renders_wherever_it_stands(source, shown):
    (side,) = read_cloze(source)[1]
    assert tuple(map(plain_text, (side.question, side.answer, side.filled))) == shown


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("none", "hides nothing"),
        ("{{c1:a}}", "Two colons"),
        ("{{c0::a}}", "start at c1"),
        ("{{c1:: }}", "empty"),
        ("{{c1::{a}}", "never closes"),
        ("{{c1::" * 21, "nested"),
        ("".join(f"{{{{c{n}::a}}}}" for n in range(1, 102)), "at most 100"),
    ],
)
def test_a_broken_cloze_says_why(source, said):
    with pytest.raises(LeitlabError, match=said):
        read_cloze(source)
