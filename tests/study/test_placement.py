import random
from collections import Counter
from contextlib import closing

import pytest

from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.study.placement import PlacementTest
from leitlab.study.session import Session
from leitlab.study.topics import Course, find_topic
from tests.world import World, course

TYPED = "answer: x, accept: []"
GOOD, HARD, MISSED = Grade.GOOD, Grade.HARD, Grade.MISSED


def take(world, *grades):
    library = world.open()
    session = Session(PlacementTest(library, find_topic(library, "p")), random.Random(0))
    for grade in grades:
        session.answer(grade)
    return session


def places(world):
    library = world.open()
    standings = (item.standing for item in library.cards() if item.card.topic == "p")
    return Counter((s.box, s.due - library.today() if s.box else None) for s in standings)


def test_passing_spreads_the_new_cards_over_days_in_a_higher_box(world):
    world.write("a", course("p", "q", cards=12, card=TYPED))
    session = take(world, *[GOOD] * 5)
    assert session.current is None
    assert session.ending().headline == "You tested out: 5 of 5 right."
    assert places(world) == {(3, day): 3 for day in (1, 2, 3, 4)}
    world.rebuild()
    assert places(world) == {(3, day): 3 for day in (1, 2, 3, 4)}
    assert Course(world.open()).progress(("a", "p")).state == "known"
    today = world.session()
    assert (today.lesson.id, today.left) == ("q", 12)


def test_a_large_topic_is_spread_over_more_days(world):
    world.write("a", course("p", cards=200, card=TYPED))
    take(world, *[GOOD] * 5)
    assert places(world) == {(3, day): 20 for day in range(1, 11)}


def test_the_one_card_that_was_missed_starts_in_the_first_box(world):
    world.write("a", course("p", cards=8, card=TYPED))
    session = take(world, GOOD, GOOD, GOOD, GOOD, MISSED)
    boxes = world.boxes()
    assert boxes.pop(session.steps[-1].asked.question) == 1
    assert set(boxes.values()) == {3}


@pytest.mark.parametrize("slip", [MISSED, HARD])
def test_two_misses_or_hints_move_nothing_and_leave_the_lesson_waiting(world, slip):
    world.write("a", course("p", cards=8, card=TYPED))
    session = take(world, GOOD, slip, GOOD, slip, GOOD)
    assert session.ending().headline == "Not yet: 3 of 5 right, and it takes 4."
    assert places(world) == {(0, None): 8}
    assert world.session().lesson.id == "p"


def test_undoing_the_deciding_answer_takes_the_placing_back(world):
    world.write("a", course("p", cards=8, card=TYPED))
    session = take(world, MISSED, GOOD, GOOD, GOOD, GOOD)
    assert (0, None) not in places(world)
    session.undo()
    assert places(world) == {(0, None): 8}
    assert world.session().lesson.id == "p"


def test_cards_that_are_already_in_a_box_stay_there(world):
    world.write("a", course("p", cards=5, card=TYPED))
    world.session().answer(HARD)
    take(world, *[GOOD] * 5)
    assert list(world.boxes().values()) == [1, 3, 3, 3, 3]


@pytest.mark.parametrize(("marked", "asked"), [(7, (5, 0)), (3, (3, 0)), (2, (2, 3)), (0, (0, 5))])
def test_self_graded_cards_are_asked_only_for_lack_of_marked_ones(world, marked, asked):
    typed = "".join(f"- {{question: t{n}, topic: p, {TYPED}}}\n" for n in range(marked))
    world.write("a", course("p", cards=9) + typed)
    session = take(world, *[GOOD] * sum(asked))
    kinds = Counter(step.asked.is_marked for step in session.steps)
    assert ((kinds[True], kinds[False]), session.current) == (asked, None)


def test_there_is_no_test_without_new_cards(world):
    world.write("a", course("p"))
    world.study()
    with pytest.raises(LeitlabError, match="no new cards"):
        take(world)


def test_every_bundled_topic_is_tested_by_marked_questions(home):
    with closing(World(home)) as world:
        library = world.open()
        assert library.topics()
        for topic in library.topics():
            asked = Session(PlacementTest(library, topic)).attempts_ahead()
            assert len(asked) >= 3 and all(item.card.is_marked for item, _ in asked), topic.id


def test_an_answer_that_was_given_away_earns_no_point_whatever_its_grade(world):
    world.write("a", course("p", cards=8, card=TYPED))
    session = take(world)
    while session.attempt:
        session.attempt.give_up()
        assert "earns no point" in str(session.outlook(GOOD))
        session.answer(GOOD)
    assert places(world) == {(0, None): 8}
