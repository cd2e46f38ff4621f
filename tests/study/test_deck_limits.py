"""Decks that wait to be chosen, and decks with their own limit of new cards."""

import json
from collections import Counter

import pytest

from leitlab.leitner import Grade
from leitlab.library import Selection, TopicId
from leitlab.study.exam import counts
from leitlab.study.exam_date import ExamDate, set_exam
from leitlab.study.overview import overview
from leitlab.study.queue import Day
from leitlab.study.quiz import Quiz
from leitlab.study.session import Session
from leitlab.study.topics import Course
from tests.world import course, numbered


def waiting(world):
    library = world.open()
    return counts(Day(library, library.today()), Selection())


def test_an_optional_deck_adds_nothing_until_a_card_of_it_is_answered(world):
    world.write("extra", "optional: true\n" + course("one", "two"))
    library = world.open()
    assert waiting(world) == (0, 0)
    assert Course(library).next_lesson() is None
    assert Session(Quiz(library, Selection())).current is None
    assert [deck.why_left_out for deck in overview(library).decks] == ["optional"]
    change = library.answer(world.item("one 0"), Grade.GOOD)
    world.rebuild()
    assert waiting(world) == (0, 3)
    world.open().undo(change)
    assert waiting(world) == (0, 0)


def test_a_lesson_chooses_its_deck(world):
    world.write("extra", "optional: true\n" + course("one"))
    world.open().finish_lesson(TopicId("extra", "one"))
    assert waiting(world) == (0, 2)


def test_only_an_exam_that_names_an_optional_deck_covers_it(world):
    world.write("extra", f"optional: true\ncards:\n{numbered(3)}")
    library = world.open()
    set_exam(library, ExamDate(library.today() + 1))
    assert waiting(world) == (0, 0)
    set_exam(library, ExamDate(library.today() + 1, ("extra",)))
    assert waiting(world) == (0, 3)


@pytest.mark.parametrize("cards", [f"cards:\n{numbered(9)}", course("a", "b", "c", steps=0)])
@pytest.mark.parametrize("limit", [0, 3])
def test_a_decks_limit_leaves_the_rest_of_the_day_to_other_decks(world, cards, limit):
    world.configure("new_per_day: 8")
    world.write("slow", f"new_per_day: {limit}\n{cards}")
    world.write("other", numbered(30, "other"))
    assert {d.id: d.new for d in overview(world.open()).decks} == {"slow": limit, "other": 8}
    for _ in range(2):
        asked = Counter(question.startswith("other") for question in world.study())
        assert (asked[False], asked[True]) == (limit, 8 - limit)
        world.configure("new_per_day: 50\nreviews_per_day: 0")
        assert world.study("slow") == []
        world.wait(hours=24)
        world.configure("new_per_day: 8")
        world.open().suspend(item.key for item in world.open().cards() if item.standing.box)


def test_an_exam_sets_a_decks_limit_aside(world):
    world.write("slow", f"new_per_day: 1\ncards:\n{numbered(5)}")
    library = world.open()
    set_exam(library, ExamDate(library.today() + 1))
    assert waiting(world) == (0, 5)


@pytest.mark.parametrize("typed", ["-1", "2.5", "many", "9" * 5000])
def test_a_bad_limit_is_a_fault_on_its_line(world, typed):
    world.write("slow", f"name: Slow\nnew_per_day: {typed}\ncards:\n{numbered(1)}")
    [fault] = world.open().faults()
    assert fault.line == 2
    assert "whole number" in fault.message


def test_decks_lists_what_each_deck_says_of_itself(world, leitlab):
    world.write("x", f"optional: yes\ndescription: Odds.\nversion: 1.10\ncards:\n{numbered(2)}")
    assert "optional: study it by name" in leitlab("decks").stdout
    assert "Odds. · version 1.10" in leitlab("decks").stdout
    [deck] = json.loads(leitlab("decks", "--json").stdout)
    assert (deck["description"], deck["chosen"], deck["new"]) == ("Odds.", False, 0)
