import random

import pytest

from leitlab.leitner import Grade
from leitlab.library import Selection
from leitlab.marking.points import Reply
from leitlab.study.interview import Interview
from leitlab.study.session import Session
from tests.world import numbered

COURSE = """
topics:
  - {id: tides, title: Tides, lesson: [{say: The moon pulls.}]}
  - {id: fog, title: Fog, extra: true}
  - {id: wind, title: Wind, lesson: [{say: Air moves.}]}
cards:
  - {topic: tides, question: Explain tides to a 5-year-old., answer: A., points: [Moon, Sea]}
  - {topic: tides, question: Why two tides, answer: Two bulges., points: [Near, Far, Spin]}
  - {topic: tides, question: Pick one, choices: [x, y], answer: x, points: [Unasked]}
  - {topic: tides, question: Bare, answer: It has no points.}
  - {topic: fog, question: Why fog, answer: Damp air cools., points: [Damp, Cool]}
  - {topic: wind, question: Why wind, answer: Pressure differs., points: [High, Low]}
"""


def interview(world, count=10, seed=0, **selection):
    return Session(Interview(world.open(), Selection(**selection), count), random.Random(seed))


def take(session, made=lambda question: 9):
    """Makes the first so many points of each answer."""
    asked = []
    while session.current:
        asked.append(session.current.card.question)
        reply = Reply.to(session.current.card)
        reply = reply._replace(made=frozenset(range(len(reply.points))[: made(asked[-1])]))
        session.answer(reply.grade, reply)
    return asked


@pytest.mark.parametrize("seed", range(5))
def test_each_topic_is_asked_before_any_is_twice_and_core_and_grown_up_ones_first(world, seed):
    world.write("sea", COURSE)
    assert take(interview(world, 2, seed)) == ["Why two tides", "Why wind"]
    assert take(interview(world, 3, seed)) == ["Why two tides", "Why wind", "Why fog"]
    assert len(take(interview(world, 10, seed))) == 4


def test_topics_not_begun_only_make_up_the_number_and_say_so(world):
    world.write("sea", COURSE)
    library = world.open()
    library.answer(next(it for it in library.cards() if it.card.topic == "fog"), Grade.GOOD, None)
    assert take(interview(world, 1)) == ["Why fog"]
    assert interview(world, 1).place == ["interview"]
    assert interview(world, 2).place == ["interview", "topic not begun"]


def test_a_deck_without_points_is_asked_only_if_it_is_named_or_all_there_is(world):
    world.write("words", numbered(2, "w"))
    session = interview(world)
    assert len(take(session)) == 2
    assert "2 of 2 points" in session.ending().headline
    world.write("sea", COURSE)
    assert len(take(interview(world))) == 4
    assert len(take(interview(world, decks=("words", "sea")))) == 6


@pytest.mark.parametrize(("made", "box"), [(0, 2), (1, 2), (2, 3), (4, 3)])
def test_only_an_answer_with_under_half_of_its_points_moves_a_boxed_card(world, made, box):
    card = "- {{id: {0}, question: {0}, answer: A, points: [p, q, r, s]}}"
    world.write("old", card.format("old"))
    world.study(grade=Grade.EASY)
    world.write("new", card.format("new"))
    world.wait(days=9)
    take(interview(world), lambda _: made)
    assert world.boxes() == {"old": box, "new": 0}


def test_it_ends_with_points_by_topic_and_the_weakest_topics_lesson(world):
    world.write("sea", COURSE)
    session = interview(world, 3)
    take(session, {"Why two tides": 2, "Why wind": 0, "Why fog": 2}.get)
    result = session.ending()
    assert result.headline == "Interview: 4 of 7 points (57%), with 1 of 3 answers complete"
    assert result.topics == [("Wind", 0, 2), ("Tides", 2, 3), ("Fog", 2, 2)]
    assert [miss.left_out for miss in result.misses] == [("Spin",), ("High", "Low")]
    result.advice.start()
    assert session.lesson.id == "wind"


def test_with_no_lesson_the_missed_cards_are_next_and_with_no_miss_a_new_lesson(world):
    world.write("sea", COURSE)
    session = interview(world, 3)
    take(session)
    assert session.ending().advice.words == "start a new lesson: Tides"
    session = interview(world, 3)
    take(session, lambda question: 0 if question == "Why fog" else 9)
    session.ending().advice.start()
    assert (session.current.card.question, session.left) == ("Why fog", 1)


def test_a_retry_asks_the_incomplete_answers_and_keeps_the_first_score(world):
    world.write("sea", COURSE)
    session = interview(world, 2)
    take(session, lambda _: 2)
    session.go_on()
    assert take(session) == ["Why two tides"]
    assert [score[1:] for score in session.library.scores(5, 0)] == [("Interview: All decks", 4, 5)]


def test_line_by_line_it_asks_again_for_unclear_points_and_goes_on_to_the_lesson(home, leitlab):
    (home / "decks" / "sea.yaml").write_text(COURSE, encoding="utf-8")
    lines = ["the moon", "", "a z", "a, c", "", "none", ":l"]
    run = leitlab("quiz", "sea", "--interview", "--count", "2", "--plain", input="\n".join(lines))
    assert run.stderr.count("Type any of a b c") == 2
    for words in ("You typed: the moon", "Left out: Far", "Tides: 2 of 3", "Air moves."):
        assert words in run.stdout


@pytest.mark.parametrize("flags", [["--json"], ["--save", "sheet.md"], ["--calculations"]])
def test_an_interview_is_not_swapped_for_a_plain_quiz(leitlab, flags):
    run = leitlab("quiz", "--interview", *flags)
    assert f"leave out {flags[0]}" in run.stderr
    assert not run.stdout
