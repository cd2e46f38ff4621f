import random
from collections import Counter

import pytest

from leitlab.leitner import Grade
from leitlab.library import Selection
from leitlab.study.policies import Exam
from leitlab.study.session import Session
from leitlab.tui.study import StudyScreen
from tests.tui.driving import drive
from tests.world import numbered


def exam_in(world, days):
    return world.open().today() + days


def sitting(world, exam):
    return Session(Exam(world.open(), Selection(), exam), random.Random(0))


def answer(session, most=10_000, grade=lambda: Grade.GOOD):
    asked = []
    while session.current and len(asked) < most:
        asked.append(session.current)
        session.answer(grade())
    return asked


def new(items):
    return [item for item in items if not item.standing.box]


def questions(items):
    return [item.card.question for item in items]


def clozes(count):
    return "- cloze: x " + " ".join(f"{{{{c{n + 1}::w{n}}}}}" for n in range(count)) + "\n"


@pytest.mark.parametrize("days", [0, 1, 2, 3, 5, 9, 30])
@pytest.mark.parametrize("days_off", [False, True])
def test_every_card_is_seen_by_the_exam(world, days, days_off):
    world.configure("new_per_day: 1\nreviews_per_day: 1")
    world.write("a", numbered(23) + clozes(6))
    world.write("b", numbered(7, "b", reverse="true"))
    exam, rng, met = exam_in(world, days), random.Random(days), set()
    for left in range(max(days, 1), 0, -1):
        if not days_off or left == 1 or rng.random() < 0.6:
            asked = answer(sitting(world, exam), grade=lambda: rng.choice(list(Grade)))
            met |= {item.key for item in asked}
            assert sitting(world, exam).current is None
        world.wait(days=1)
    assert len(met) == 23 + 6 + 14


def test_the_share_is_as_announced_and_the_last_days_review_every_card(world):
    world.write("a", numbered(60))
    exam, days = exam_in(world, 8), []
    assert sitting(world, exam).briefing == (
        "Exam in 8 days, on Saturday 2030-03-09.\n"
        "60 unseen cards to go, at 10 a day. That leaves 2 days to review."
    )
    for _ in range(8):
        days.append(answer(sitting(world, exam)))
        world.wait(days=1)
    assert [len(new(day)) for day in days] == [10] * 6 + [0, 0]
    assert len({item.key for item in days[6] + days[7]}) == 60


def test_days_off_do_not_pile_the_last_pass_on_the_eve(world):
    world.write("a", numbered(80))
    exam, days = exam_in(world, 21), []
    for day in range(21):
        days.append([] if day in (5, 6, 7, 13) else answer(sitting(world, exam)))
        world.wait(days=1)
    assert len({item.key for day in days[16:] for item in day}) == 80
    assert max(map(len, days)) <= 40


def test_due_cards_come_first_then_unseen_then_the_least_recently_seen(world):
    world.configure("new_per_day: 1")
    world.write("a", numbered(7))
    for grade in (Grade.EASY, Grade.EASY, Grade.HARD):
        world.study(grade=grade)
        world.wait(days=1)
    world.configure("new_per_day: 0\nreviews_per_day: 0")
    assert questions(answer(sitting(world, exam_in(world, 2)))) == ["q2", "q3", "q4", "q0"]


def test_a_second_sitting_only_finishes_the_share(world):
    world.write("a", numbered(40))
    world.study(grade=Grade.EASY)
    world.wait(days=1)
    exam = exam_in(world, 2)
    asked = [item for most in (4, 9, 99, 99) for item in answer(sitting(world, exam), most)]
    assert (len(new(asked)), len(asked), len(set(questions(asked)))) == (10, 20, 20)
    session = sitting(world, exam)
    assert "10 a day" in session.ending().comeback
    session.go_on()
    assert len(new(answer(session))) == 10


def test_early_answers_move_a_card_only_if_missed_and_can_be_undone(world):
    world.write("a", numbered(2))
    world.study(grade=Grade.EASY)
    world.wait(days=1)
    exam = exam_in(world, 1)
    session = sitting(world, exam)
    session.answer(Grade.EASY)
    session.undo()
    assert sitting(world, exam).left == 2
    session.answer(Grade.EASY)
    session.answer(Grade.MISSED)
    assert world.boxes() == {"q0": 3, "q1": 2}
    assert questions(answer(sitting(world, exam))) == ["q1"]


@pytest.mark.parametrize(("days", "most"), [(20, 1), (2, 2), (1, 4)])
def test_siblings_share_a_day_only_when_too_few_days_are_left(world, days, most):
    world.write("a", numbered(30) + clozes(4))
    exam, met = exam_in(world, days), Counter()
    for day in range(days):
        met.update(day for item in new(answer(sitting(world, exam))) if item.card.variant)
        world.wait(days=1)
    assert (met.total(), max(met.values())) == (4, most)


def test_plain_says_the_rate_before_the_first_card_and_in_the_summary(world, leitlab):
    world.write("a", numbered(6))
    shown = leitlab("study", "--exam", "in 3 days", "--plain", input="\n3\n" * 2).stdout
    before, after = shown.split("Card 1 of 2")
    assert "6 unseen cards to go, at 2 a day" in before
    assert "4 unseen cards to go, at 2 a day" in after


@pytest.mark.parametrize(
    ("more", "message"),
    [(["2001-01-01"], "has passed"), ([""], "not a date"), (["tomorrow", "--cram"], "Choose one")],
)
def test_a_wrong_call_is_explained(world, leitlab, more, message):
    result = leitlab("study", "--exam", *more)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("keys", [{}, {"accept": "[x]"}])
def test_the_screen_says_the_rate_on_the_first_card_and_in_the_summary(world, keys):
    def first_screen(library):
        session = Session(Exam(library, Selection(), library.today() + 3))
        return StudyScreen(session)

    async def script(user):
        assert "3 unseen cards to go, at 1 a day" in user.sees
        await user.press(*(("x", "enter", "enter") if keys else ("space", "3")))
        await user.space_after()
        assert "2 unseen cards to go, at 1 a day" in user.sees

    world.write("a", numbered(3, **keys))
    drive(script, first_screen, (80, 24))
