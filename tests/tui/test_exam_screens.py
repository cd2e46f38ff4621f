from datetime import datetime, timedelta

import pytest

from leitlab.leitner import Grade
from leitlab.library.queue import Queue
from leitlab.study.exam_date import coming_exam
from leitlab.tui.app import LeitlabApp
from leitlab.tui.launch import run_home
from tests.study.test_exam_date import COURSE, remember
from tests.study.test_quiz import DOUBLE
from tests.tui.driving import at_home, drive
from tests.tui.test_stats import settled
from tests.world import numbered


def test_an_exam_is_set_followed_and_cleared_from_home(world):
    world.write("a", numbered(90))
    world.write("b", COURSE)

    async def script(user):
        await user.press("e", *"31 feb", "enter")
        assert "The calendar has no" in user.sees
        await user.press("ctrl+u", *"2 days", "enter", "down", "enter")
        assert coming_exam(user.library, user.library.today()).decks == ("a",)
        assert "Exam in 2 days" in user.sees and "0 due, 45 new" in user.sees
        await user.press("enter", "space", "4")
        assert "exam" in user.lines[0] + user.lines[1]
        await user.press("escape")
        assert "1% ready" in user.sees and "0 due, 44 new" in user.sees
        await user.press("e", *"clear", "enter")
        assert "Exam in" not in user.sees and "0 due, 19 new" in user.sees

    at_home(script)


def test_home_shows_the_least_ready_topics_and_sums_up_the_rest(world):
    topics = "".join(f"  - {{id: t{n}, title: Topic {n}}}\n" for n in range(40))
    cards = "".join(numbered(1, f"t{n}-", topic=f"t{n}") for n in range(40))
    world.write("a", f"topics:\n{topics}cards:\n{cards}")
    world.now = datetime.now().astimezone()
    world.open().answer(world.item("t0-0"), Grade.EASY)
    world.open().answer(world.item("t30-0"), Grade.HARD)
    remember(world, 9)

    async def script(user):
        assert "Topic 0" not in user.sees and "······   0% Topic 1" in user.sees
        assert "□□□□□□   0% Topic 30" in user.sees
        assert " more" in user.sees and "Topic 39" not in user.sees
        await user.pilot.resize_terminal(140, 60)
        await user.press()
        assert "■■■■■■ 100% Topic 0" in user.sees
        assert "Topic 39" in user.sees and "cards in each box" in user.sees

    at_home(script)


def test_home_opens_with_the_counts_made_while_it_loads(world, monkeypatch):
    world.write("a", numbered(90))
    world.now = datetime.now().astimezone()
    remember(world, 2)
    opened = []
    monkeypatch.setattr(LeitlabApp, "run", lambda app: opened.append(app.get_default_screen))
    run_home(world.open())
    monkeypatch.setattr(Queue, "census", None)

    async def script(user):
        assert "0 due, 45 new" in user.sees

    drive(script, lambda _: opened[0](), (80, 24))


def test_the_app_says_once_that_the_exam_has_passed(world):
    world.write("a", numbered(1))
    world.now = datetime.now().astimezone() - timedelta(days=3)
    remember(world, 1)
    said = []

    async def script(user):
        said.append(any("has passed" in message for message in user.messages))
        assert "% ready" not in user.sees

    at_home(script)
    at_home(script)
    assert said == [True, False]


def test_a_quiz_is_aimed_from_home(world):
    world.write("a", COURSE + DOUBLE)

    async def script(user):
        await user.press("o", "enter")
        assert "no weak cards" in user.messages[0]
        await user.press("down", "enter")
        assert "Double" in user.sees
        await user.press("escape")
        await user.press(*"Second", "enter")
        assert user.app.screen.session.current.card.topic == "second"
        assert user.app.screen.session.left == 4

    at_home(script)


def test_a_weak_topic_in_the_statistics_leads_to_a_quiz_on_it(world, leitlab):
    world.write("a", COURSE + numbered(4, "loose", tags="[odd]"))
    world.now = datetime.now().astimezone() - timedelta(days=8)
    library = world.open()
    for day in range(7):
        for item in library.cards():
            is_missed = item.card.topic == "second" or (item.card.tags and day % 2)
            library.answer(item, Grade.MISSED if is_missed else Grade.HARD)
        world.wait(days=1)
    assert "leitlab quiz --topic a/second" in leitlab("stats").stdout
    assert '{"name": "Second", "topic": "a/second"' in leitlab("stats", "--json").stdout

    async def script(user):
        await settled(user, "s", "right")
        assert "▸ Second" in user.sees
        await user.press("down", "p")
        assert user.app.screen.session.current.card.tags == ("odd",)

    at_home(script)


@pytest.mark.parametrize("has_exam", [False, True])
def test_a_small_window_keeps_the_decks_in_view(world, has_exam):
    world.write("a", f"name: My course\n{COURSE}")
    world.now = datetime.now().astimezone()
    if has_exam:
        remember(world, 9)

    async def script(user):
        assert "start the lesson" in user.sees and "▸ My course" in user.sees
        assert ("Exam in 9 days" in user.sees) == has_exam

    at_home(script, (50, 14))


def test_home_says_what_the_exam_leaves_out_and_how_to_add_it(world):
    world.configure("new_per_day: 4")
    world.write("a", COURSE)
    world.now = datetime.now().astimezone()
    remember(world, 2)

    async def script(user):
        assert "Left out for lack of time: 1 extra topic." in user.sees
        assert "start one to add it" in user.sees
        assert "0% Second" in user.sees and "Aside" not in user.sees

    at_home(script)
