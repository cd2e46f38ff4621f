import random

import pytest
import yaml

from leitlab.authoring.check import deck_faults
from leitlab.render.card_text import (
    markdown,
    plain_formula,
    plain_text,
    shortened_markdown,
    with_macros,
)
from leitlab.render.maths.latex import obstacle
from leitlab.subjects import draw_problem
from tests.render.shown import lines
from tests.tui.driving import studying, write_deck

E = r"$\newcommand{\E}{\operatorname{E}}$"


@pytest.fixture
def read(tmp_path):
    def run(*entries):
        (tmp_path / "deck.yaml").write_text(yaml.safe_dump(list(entries)), "utf-8")
        return deck_faults(tmp_path / "deck.yaml")

    return run


@pytest.mark.parametrize(
    ("latex", "line"),
    [
        (r"\newcommand{\f}[2][x]{#1+#2}\f{y}, \f[a]{b}", "x + y, a + b"),
        (r"\newcommand*\f[1]{#12}\f y", "y2"),
        (r"\renewcommand{\vec}[1]{\mathbf{#1}}\vec{v}", "𝐯"),
        (r"\def\pair#1#2{(#1, #2)}\pair ab", "(a, b)"),
        (r"\def\h{a+b}\frac\h c + x^\h", "(a + b) / c + x^(a + b)"),
        (r"\def\inv{^{-1}}\def\bb{\mathbb}A\inv \bb R", "A⁻¹ℝ"),
        (r"\def\x{1}\x + \def\x{2}\x", "1 + 2"),
        (r"\DeclareMathOperator{\Var}{Var}2\Var X", "2 Var X"),
        (r"\DeclarePairedDelimiter\floor{\lfloor}{\rfloor}\floor*{x}", "⌊x⌋"),
        (r"\let\old\phi \let\phi\varphi \old\phi", "ϕφ"),
        (r"\providecommand{\R}{x}\def\w{H2O}\R \text{ \w} \ce{\w}", "ℝ H2O H₂O"),
        (r"\def\bm{\begin{bmatrix}}\def\em{\end{bmatrix}}\bm 1&2 \em", "[1, 2]"),
    ],
)
def test_a_macro_expands_as_in_tex(latex, line):
    assert plain_formula(latex) == line


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"{E}\n\n" * 9 + r"Find $\E X$", ["Find E X"]),
        (f"{E}\\\n" * 9 + r"Find $\E X$", ["Find E X"]),
        (f"{E}{E} # of $\\E$", ["# of E"]),
        (f"a\n\n${E}$\n\nb {E} c\\\n{E}", ["a", "", "b c"]),
        (f"a\\\n{E}\\\nb", ["a", "b"]),
        ("$$\n% sets\n\\def\\S{A}\n\n\\require{cancel}\n$$\n- $\\S$\n- b", ["• A", "• b"]),
        (f"`{E}`", [E]),
    ],
)
def test_definitions_are_unseen_and_take_no_room(text, shown):
    assert lines(markdown(text)) == shown


def test_the_macros_of_one_text_serve_the_whole_card_and_no_other(read):
    use = r"$\E X$"
    deck = read(
        {"question": f"{E} q", "answer": use, "details": use, "formula": r"$\E X$"},
        {"question": use, "answer": "a", "formula": r"\def\E{F} 1", "reverse": True},
        {"question": f"{E} pick", "answer": use, "choices": [use, "b"]},
        {"cloze": rf"{E} $1 + {{{{c1::\E X}}}}$"},
        {"question": f"{E} {{n}}", "problem": {"given": {"n": [1]}, "answer": "n", "steps": [use]}},
        {"question": "other", "answer": use},
    )
    basic, forward, reverse, marked, cloze, problem, other = deck.cards
    basic = with_macros(basic)
    assert [*map(plain_text, (basic.question, basic.answer, basic.details))] == ["q", "E X", "E X"]
    assert plain_formula(basic.formula) == "E X"
    assert plain_text(with_macros(forward).question) == "FX"
    assert plain_text(with_macros(reverse).answer) == "FX"
    drawn = draw_problem(marked, random.Random(0))
    assert sorted(map(plain_text, drawn.choices)) == ["E X", "b"]
    assert drawn.answer in drawn.choices
    assert plain_text(with_macros(cloze).answer) == "E X"
    assert plain_text(draw_problem(problem, random.Random(0)).steps[0]) == "E X"
    assert plain_text(with_macros(other).answer) == r"\E X"
    [fault] = deck.faults
    assert fault.line == other.line
    assert r"does not know \E." in fault.message


def test_a_gap_that_cuts_a_formula_in_two_is_a_fault(read):
    sound = r"$$\begin{aligned} a {{c1::&= b}} \\ &= {{c2::c}} \end{aligned}$$"
    assert read({"cloze": sound}).faults == []
    assert read({"cloze": r"$\left( a {{c1::\right)}}$"}).faults
    assert len(read({"cloze": r"$\xyzzy {{c1::a}} {{c2::b}}$"}).faults) == 1


@pytest.mark.parametrize(
    "text",
    [
        r"so \(x\)",
        r"so \[\frac{a}{b}\]",
        "so $ x^2 + y^2 $",
        r"\begin{equation}E=mc^2\end{equation}",
        r"\newcommand{\R}{\mathbb{R}} $\R$",
    ],
)
def test_latex_outside_maths_is_a_fault_unless_it_is_code(read, text):
    [fault] = read({"question": text, "answer": "a"}).faults
    assert "is not drawn" in fault.message
    assert read({"question": f"`{text}`", "answer": r"\[a\], \\(b\\), $x$ is a^2 $y$"}).faults == []


def test_a_list_shows_the_words_after_long_definitions():
    assert plain_text(shortened_markdown(E * 50 + r"$\E$ and more", 8)) == "E and"


def test_plain_study_applies_the_macros(leitlab, home):
    cards = [{"question": f"{E}\n\nMean?", "answer": r"$\E[X]$", "details": r"$\E Y$"}]
    (home / "decks/a.yaml").write_text(yaml.safe_dump(cards), "utf-8")
    shown = leitlab("study", "a", "--plain", input="\n:d\n:q\n").output
    assert "Question: Mean?\n" in shown
    assert "Answer: E[X]\n" in shown
    assert "E Y\n" in shown


@pytest.mark.parametrize(
    "latex",
    [
        r"\def\a{\a}\a",
        r"\def\a{x\a\a}\a",
        r"\def\a#1{\a{#1#1}}\a x",
        r"\def\a{\def\b{x}\a}\a",
        r"\def\a#1{#1#1#1#1#1#1#1#1#1#1}" + r"\a{" * 9 + "x" + "}" * 9,
        r"\def\a{\text{\a}}\a",
        r"\def\a{\ce{\a}}\a",
        r"\dv[" * 25 + "x" + "]{f}{x}" * 25,
    ],
)
def test_macros_that_run_away_are_stopped_and_shown_as_source(latex):
    assert obstacle(latex)
    assert "\\" in plain_formula(latex)


def test_the_screen_applies_the_macros_at_each_stage(home):
    card = {"question": f"{E} Mean?", "answer": r"$$\E[X]$$", "details": r"so $\E Y$"}
    write_deck(home, yaml.safe_dump([card]))

    async def script(user):
        await user.press("space")  # a new card shows its details
        assert all(text in user.sees for text in ("Mean?", "E[X]", "so E Y"))
        assert "\\" not in user.sees

    studying(script)
