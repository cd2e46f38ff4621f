"""The remembered exam, as `exam`, `study` and `due` follow it."""

import json
import random
from datetime import datetime, timedelta

import pytest

from leitlab.leitner import Grade
from leitlab.library import Selection, TopicId
from leitlab.study.exam import counts, exam_share
from leitlab.study.exam_date import ExamDate, set_exam
from leitlab.study.overview import overview
from leitlab.study.queue import Day
from leitlab.study.readiness import readiness
from tests.study.test_exam import answer, clozes, new, questions
from tests.world import course, numbered

COURSE = """\
topics:
  - {id: side, title: Aside, extra: true, lesson: [{say: S}]}
  - {id: second, title: Second, needs: [first], lesson: [{say: B}]}
  - {id: first, title: First, lesson: [{say: A}]}
cards:
"""
COURSE += clozes(4) + "  topic: side\n"
COURSE += "".join(numbered(4, topic, topic=topic) for topic in ("second", "first"))


def remember(world, days, *decks):
    library = world.open()
    set_exam(library, ExamDate(library.today() + days, decks))


def counted(world, *decks):
    library = world.open()
    return counts(Day(library, library.today()), Selection(decks))


def test_the_command_sets_shows_and_clears_a_date_that_due_and_study_follow(world, leitlab):
    world.write("a", numbered(60))
    assert "No exam is set" in leitlab("exam").stdout
    assert "60 unseen cards to go, at 30 a day" in leitlab("exam", "in 2 days", "a").stdout
    shown = leitlab("exam").stdout
    assert "Exam in 2 days" in shown and "   0%        0        0       60  a" in shown
    assert json.loads(leitlab("due", "--json").stdout) == {"due": 0, "new": 30}
    assert "Exam in 2 days" in leitlab().stdout
    session = leitlab("study", input="\n3\n" * 30).stdout
    assert "Card 1 of 30" in session and "Come back tomorrow." in session
    assert leitlab("due").stdout == "0 due, 0 new\n"
    assert "Card 1 of 30" in leitlab("study", "--exam", "tomorrow").stdout
    assert "Exam in 2 days" in leitlab("exam").stdout
    assert "cleared" in leitlab("exam", "--clear").stdout
    assert "No exam is set" in leitlab("exam").stdout


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["2001-01-01"], 2, "has passed"),
        (["a"], 2, "not a date"),
        (["1", "March", "2001"], 2, "has passed"),
        (["friday", "--clear"], 2, "takes no date"),
        (["friday", "nope"], 1, "no deck"),
    ],
)
def test_a_wrong_call_leaves_the_exam_as_it_was(world, leitlab, words, code, message):
    world.write("a", numbered(1))
    leitlab("exam", "in 9 days")
    result = leitlab("exam", *words)
    assert result.exit_code == code and message in result.stderr
    assert "Exam in 9 days" in leitlab("exam").stdout


def test_a_date_needs_no_quotes(world, leitlab):
    world.write("a", "name: Birds\ncards:\n" + numbered(1))
    assert "Exam in 21 days" in leitlab("exam", "in", "three", "weeks", "a").stdout
    assert "It covers Birds." in leitlab("exam").stdout


@pytest.mark.parametrize("command", [["due"], ["study"], ["exam"], []])
def test_a_date_that_has_passed_stops_applying_and_says_so_once(world, leitlab, command):
    world.write("a", numbered(60))
    world.now = datetime.now().astimezone() - timedelta(days=3)
    remember(world, 2)
    assert "has passed" in leitlab(*command).stderr
    assert "has passed" not in leitlab(*command).stderr
    assert leitlab("due").stdout == "0 due, 20 new\n"


def test_an_exam_whose_decks_are_paused_or_gone_says_so(world, leitlab):
    for name in "abc":
        world.write(name, numbered(30, name))
    leitlab("exam", "tomorrow", "a", "b")
    world.remove("a")
    world.open().set_paused("b", True)
    said = leitlab("exam").stderr
    assert "'a', which is gone" in said and "'b', which is paused" in said
    assert leitlab("due").stdout == "0 due, 20 new\n"


def test_other_decks_get_their_reviews_however_many_the_exam_takes(world):
    world.configure("new_per_day: 5\nreviews_per_day: 3")
    world.write("other", numbered(9, "o"))
    world.study(grade=Grade.HARD)
    world.write("a", numbered(12))
    remember(world, 3, "a")
    world.study("a", grade=Grade.HARD)
    world.wait(days=1)
    assert len(world.study("a")) == 8
    assert world.study() == ["o0", "o1", "o2"]


def test_a_deck_outside_the_exam_brings_new_cards_only_when_it_is_named(world):
    world.write("a", numbered(60))
    world.write("other", numbered(30, "o"))
    remember(world, 2, "a")
    assert world.study() == [f"q{n}" for n in range(30)]
    assert counted(world, "other") == (0, 20)


@pytest.mark.parametrize("days", [1, 2, 3, 5, 8])
def test_new_cards_come_by_topic_with_the_core_first_and_each_after_its_lesson(world, days):
    world.write("a", COURSE)
    remember(world, days)
    order = []
    for _ in range(days):
        session = world.session()
        while session.current:
            if session.lesson:
                order.append(session.lesson.title)
                session.library.finish_lesson(session.lesson.key)
                session.leave_lesson()
            order += [item.card.topic for item in new(answer(session, 1))]
        world.wait(days=1)
    assert order == ["First", *["first"] * 4, "Second", *["second"] * 4, "Aside", *["side"] * 4]


@pytest.mark.parametrize("seed", range(12))
def test_the_counts_are_those_of_the_session_and_every_card_is_met_in_time(world, seed):
    rng = random.Random(seed)
    world.write("a", COURSE + clozes(7).replace("x", "y") + "  topic: first\n")
    world.write("b", numbered(6, "b", reverse="true") + clozes(5) + numbered(5))
    world.write("other", numbered(4, "o"))
    for _ in range(seed % 4):
        answer(world.session(), 15, lambda: rng.choice(list(Grade)))
        world.wait(days=rng.choice([1, 1, 3, -3]))
    days = rng.randint(1, 9)
    remember(world, days, "a", "b")
    for _ in range(days):
        for most in (rng.randint(0, 9), 10_000):
            due, unseen = counted(world)
            session = world.session()
            assert session.left == due + unseen
            asked = answer(session, most, lambda: rng.choice(list(Grade)))
        assert len(new(asked)) == unseen
        assert questions(answer(world.session())) == []
        world.wait(days=1)
    unmet = [item.card.topic for item in world.open().cards(["a", "b"]) if not item.standing.box]
    assert unmet == (["side"] * 4 if left_out(world) else [])
    assert not unmet or days <= 2  # at 20 a day, three days have room for all


def test_readiness_goes_by_topic_in_teaching_order_and_else_by_deck(world):
    world.write("a", COURSE + numbered(2, "loose"))
    world.write("b", numbered(3, "b"))
    library = world.open()
    for question, grade in (("first0", Grade.EASY), ("first1", Grade.GOOD), ("b0", Grade.EASY)):
        library.answer(world.item(question), grade)
    library.suspend([world.item("first3").key])
    assert readiness(library, ["a", "b"]) == [
        ("First", 3, 2, 1),
        ("Second", 4, 0, 0),
        ("Aside", 4, 0, 0),
        ("The rest of a", 2, 0, 0),
        ("b", 3, 1, 1),
    ]


def test_home_names_the_lessons_that_the_exams_share_brings(world):
    world.write("a", COURSE)
    remember(world, 2)
    today = overview(world.open())
    assert [topic.title for topic in today.lessons] == ["First", "Second"]
    assert today.starts_with_lesson


def test_a_tag_that_is_named_keeps_to_the_daily_limit_while_an_exam_is_set(world, leitlab):
    world.write("a", numbered(60, tags="[hard]"))
    leitlab("exam", "in 4 weeks")
    leitlab("study", "--tag", "hard", input="\n3\n" * 15)
    assert leitlab("due", "--tag", "hard").stdout == "0 due, 5 new\n"


def with_extras(world):
    """Six cards in each of three core topics and three extras, and two with no topic."""
    world.configure("new_per_day: 5")
    extras = (f"{name}, extra: true" for name in ("x", "y", "z", "needed"))
    loose = "- {question: loose, answer: a, reverse: true}\n"
    world.write("a", course("p", "q, needs: [needed]", *extras, cards=6) + loose)


def left_out(world, *decks):
    library = world.open()
    share = exam_share(Day(library, library.today()), Selection(decks))
    return "".join(topic.id for topic in share.left_out)


@pytest.mark.parametrize(("days", "out"), [(1, "xyz"), (6, "xyz"), (7, "yz"), (9, "z"), (10, "")])
def test_the_core_is_met_whole_and_extras_as_far_as_the_daily_limit_has_room(world, days, out):
    with_extras(world)
    remember(world, days)
    for _ in range(days + 1):
        for most in (2, 10_000):
            assert left_out(world) == out
            session = world.session()
            assert session.left == sum(counted(world))
            answer(session, most)
        world.wait(days=1)
    unseen = [item.card.topic for item in world.open().cards() if not item.standing.box]
    assert sorted(unseen) == sorted(out * 6)


def test_the_siblings_of_an_extra_that_is_left_out_do_not_press_in(world):
    world.configure("new_per_day: 4")
    world.write("a", COURSE)
    remember(world, 1)
    assert counted(world) == (0, 8)
    assert {item.card.topic for item in answer(world.session())} == {"first", "second"}


@pytest.mark.parametrize("by_lesson", [False, True])
def test_an_extra_that_is_begun_is_taken_in_before_the_others(world, by_lesson):
    with_extras(world)
    remember(world, 7)
    if by_lesson:
        world.open().finish_lesson(TopicId("a", "z"))
    else:
        world.open().answer(world.item("z 0"), Grade.GOOD)
    assert left_out(world) == "xy"
    for _ in range(7):
        world.study()
        world.wait(days=1)
    assert {name[0] for name, box in world.boxes().items() if not box} == {"x", "y"}


def test_a_deck_studied_alone_leaves_out_what_the_whole_exam_does(world):
    with_extras(world)
    world.write("b", numbered(12, "b"))
    remember(world, 10)
    assert left_out(world) == left_out(world, "a") == "yz"
    assert overview(world.open()).decks[0].new == counted(world, "a")[1] == 4


def test_the_command_names_what_is_left_out_and_readiness_does_not_count_it(world, leitlab):
    with_extras(world)
    shown = leitlab("exam", "in 7 days").stdout
    planned, omitted = shown.split("Left out for lack of time: 2 extra topics.")
    assert "26 unseen cards" in planned and "26  In all" in planned and "About y" not in planned
    assert "About y (a/y)" in omitted and "leitlab learn TOPIC" in omitted
    assert "Left out for lack of time" in leitlab("study").stdout
    assert "6 unseen cards" in leitlab("study", "--exam", "today", "--topic", "z").stdout
    assert "Left out" not in leitlab("exam", "in 4 weeks").stdout
