import random

import pytest

from leitlab.cards.model import Card
from leitlab.leitner import Grade
from leitlab.marking.attempt import Attempt, Unclear
from leitlab.marking.explaining import Guidance
from leitlab.subjects import draw_problem


@pytest.fixture
def attempt():
    return Attempt(
        Card("id:p", "", 1, "Precision?", "", problem="precision"), random.Random(0), draw_problem
    )


def solve(attempt):
    return attempt.submit(repr(attempt.problem.answer))


def test_an_unclear_answer_costs_nothing(attempt):
    with pytest.raises(Unclear):
        attempt.submit("abc")
    assert attempt.mark is None
    assert solve(attempt).grade is Grade.GOOD


def test_hints_stop_before_the_answer_and_make_it_hard(attempt):
    while attempt.hint():
        pass
    assert attempt.hints == attempt.problem.steps[:-1]
    assert solve(attempt).grade is Grade.HARD


def test_the_example_is_a_hint_that_new_numbers_do_not_shed(attempt):
    question = attempt.problem.question
    assert attempt.example() == attempt.problem.example
    assert attempt.another()
    assert attempt.problem.question != question
    assert solve(attempt).grade is Grade.HARD


def test_the_first_mark_stands_through_practice(attempt):
    first = attempt.give_up()
    assert solve(attempt) is first
    attempt.another()
    assert attempt.is_practice
    assert (solve(attempt).right, attempt.mark.grade) == (True, Grade.MISSED)
    assert attempt.first_mark is first


def test_choices_are_shuffled_and_cannot_be_redrawn():
    card = Card("id:c", "", 1, "Which?", "x", choices=["x", "y", "z"])
    attempts = [Attempt(card, random.Random(seed), draw_problem) for seed in range(60)]
    assert len({attempt.problem.choices for attempt in attempts}) == 6
    assert not attempts[0].another()


@pytest.mark.parametrize("steps", [[], ["It is a {pet}."]])
def test_only_a_problem_with_working_is_first_shown_worked(steps):
    problem = {"given": {"pet": '["cat", "dog"]'}, "answer": "pet", "steps": steps}
    card = Card("id:p", "", 1, "Spell {pet}.", "", problem=problem)
    attempt = Attempt(card, random.Random(0), draw_problem, Guidance.WORKED)
    assert bool(attempt.worked) == bool(steps)
