import re
from random import Random

import pytest

from leitlab.cards.reader import parse_deck
from leitlab.errors import LeitlabError
from leitlab.marking.own import draw_own
from leitlab.marking.problem import Verdict
from leitlab.marking.verdicts import judge
from leitlab.render.panel_content import step_lines
from leitlab.subjects import open_example


def card_of(given, answer, more="", question="Take {a} and {b}.", keys=""):
    problem = f"{{given: {given}, answer: '{answer}', {more}}}"
    deck = parse_deck(f"- question: {question}\n  problem: {problem}\n  {keys}", "d")
    assert deck.faults == []
    return deck.cards[0]


def view_of(example):
    values = dict(example)
    return open_example(values.pop("name"), values)


def test_the_answer_comes_from_the_very_numbers_shown():
    card = card_of("{a: {from: -2, to: 90, step: 0.1}, b: [0.07, 3, 11]}", "a / b", "where: a > b")
    questions = set()
    for seed in range(300):
        problem = draw_own(card, Random(seed))
        a, b = map(
            float, re.fullmatch(r"Take (\d+(?:\.\d)?) and (.+)\.", problem.question).groups()
        )
        assert a > b
        assert problem.given == {"a": a, "b": b}
        assert problem.answer == pytest.approx(a / b, rel=1e-14)
        assert judge(problem, problem.steps[-1].split()[-1]).right
        assert problem == draw_own(card, Random(seed))
        questions.add(problem.question)
    assert len(questions) > 250


@pytest.mark.parametrize(
    ("answer", "kind"),
    [("a * b - 1", int), ("a^b", int), ("ceil(a / b)", int), ("a / b", float), ("a^-b", float)],
)
def test_an_answer_is_a_count_only_if_the_formula_makes_it_one(answer, kind):
    assert type(draw_own(card_of("{a: 8, b: 2}", answer), Random(0)).answer) is kind


def test_a_multiple_of_avogadros_number_is_no_count():
    assert type(draw_own(card_of("{a: 8, b: 2}", "a * 6.02e23"), Random(0)).answer) is float


def test_a_whole_draw_from_fractions_is_no_count():
    card = card_of("{a: [0.5, 1], b: 2}", "a * b")
    assert {type(draw_own(card, Random(seed)).answer) for seed in range(9)} == {float}


def test_a_draw_with_no_answer_is_redrawn_and_a_lone_good_draw_is_found():
    card = card_of("{a: [0, 2], b: {from: 1, to: 500}}", "b / a", "where: b = 77")
    assert {draw_own(card, Random(seed)).answer for seed in range(9)} == {38.5}


@pytest.mark.parametrize(
    ("given", "answer", "wrong"),
    [
        ("{a: 50, b: 0.02}", "a*b*(1-b)", "50*0.02"),
        ("{a: 15.2, b: 0.5}", "a + 1.96*b/10", "15.2+1.645*0.5/10"),
        ("{a: 10, b: 0.5}", "15.2 + 1.96*b/a", "15.2+2*0.5/10"),
    ],
)
def test_another_formula_is_wrong_however_close_it_comes(given, answer, wrong):
    problem = draw_own(card_of(given, answer), Random(0))
    assert judge(problem, wrong).verdict is Verdict.WRONG
    assert judge(problem, problem.steps[-1].partition("=")[0]).right


def test_no_hint_holds_the_answer():
    card = card_of("{a: 6, b: 7}", "a * b", "steps: [Multiply, 'It is {answer}', 'So {answer}']")
    assert draw_own(card, Random(0)).steps == ("Multiply", "It is 42\n\nSo 42")


def test_a_drawn_number_that_the_question_omits_is_added():
    card = card_of("{a: [1, 2], g: 9.8}", "a * g", "where: a = 2", question="Weight?")
    assert draw_own(card, Random(0)).question == "Weight?\n\na = 2"


def test_the_example_opens_on_the_drawn_numbers():
    given = "{R: {from: 0.1, to: 9999}, r: [3, 7], steps: [1, 2], c: 2}"
    steps = r"steps: ['$\frac{{R}}{{r}}$ gives {answer}']"
    card = card_of(given, "R / r", steps, "q", "example: {name: formula, plot: r}")
    for seed in range(20):
        problem = draw_own(card, Random(seed))
        view, numbers = view_of(problem.example), problem.given
        assert [each.value for each in view.controls] == [*list(numbers.values())[:3], "r"]
        chart, working = view.scene.rows[0]
        assert chart.series[-1].y == [problem.answer]
        assert chart.series[0].y == pytest.approx([numbers["R"] / x for x in chart.series[0].x])
        assert step_lines(working)[0].startswith(f"{numbers['R']} / {numbers['r']} gives")


def test_another_example_is_given_the_drawn_numbers():
    card = card_of("{a: 6, b: 7}", "a", keys="example: {name: f1, tp: '{b}'}")
    assert draw_own(card, Random(0)).example == {"name": "f1", "tp": "7"}


def test_a_plain_card_declares_the_example_as_a_problem_would():
    example = "{name: formula, given: {V: {from: 1, to: 24}, R: [10, 20]}, answer: V / R, V: 12}"
    [card] = parse_deck(f"- {{question: q, answer: a, example: {example}}}", "d").cards
    assert view_of(card.example).scene.sentence.startswith("The answer is 0.6.")


@pytest.mark.parametrize("pole", ["0", "0.33"])
def test_the_plot_is_broken_at_a_pole(pole):
    scene = open_example("formula", {"given": "x=-3..3", "answer": f"1 / (x - {pole})"}).scene
    left, right = scene.rows[0][0].series[:2]
    assert max(left.x) < float(pole) < min(right.x)
    assert ("division by zero" in scene.sentence) == (pole == "0")


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ({"answer": "a"}, "both given and answer"),
        ({"given": "a", "answer": "a"}, "each variable once"),
        ({"given": "ab=1..3", "answer": "abb"}, "Did you mean 'ab'"),
        ({"years": "99"}, "from 0 to 40"),
    ],
)
def test_the_example_says_what_is_wrong_with_its_settings(values, says):
    with pytest.raises(LeitlabError, match=says):
        open_example("formula", values)


def test_an_answer_that_its_formula_rounds_needs_just_those_places():
    problem = draw_own(card_of("{a: 100, b: 7}", "round(a / b, 2)"), Random(0))
    marks = [judge(problem, typed).right for typed in ("14.29", "100/7", "14.286", "14.3", "14.28")]
    assert marks == [True, True, True, False, False]
