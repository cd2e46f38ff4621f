import random

from leitlab.library import Selection
from leitlab.study.interview import Interview
from leitlab.study.session import Session
from leitlab.tui.study import StudyScreen
from tests.study.test_interview import COURSE
from tests.tui.driving import at_home, drive, write_deck


def interviewing(script):
    def first_screen(library):
        return StudyScreen(Session(Interview(library, Selection(("mine",)), 2), random.Random(0)))

    drive(script, first_screen, (80, 24))


def test_an_interview_from_the_first_question_to_the_lesson_that_it_advises(home):
    async def script(user):
        assert "Why two tides" in user.sees
        await user.press(*"qus 1")  # which are commands elsewhere
        assert "Near" not in user.sees and "bulges" not in user.sees
        await user.press("enter", "a", "down", "space", "3", "b")
        for words in ("qus 1", "[x] Near", "[ ] Far", "[x] Spin", "Two bulges.", "2 of 3 points"):
            assert words in user.sees
        await user.press("enter", "enter")
        await user.click("High")
        await user.press("enter")
        assert "Interview: 3 of 5 points" in user.sees
        assert "Left out  Far" in user.sees
        await user.press("u", "enter", "enter")
        assert "Interview: 2 of 5 points" in user.sees
        await user.press("l")
        assert "Air moves." in user.sees
        await user.press("enter", "space")
        assert "Pressure differs." in user.sees and "[ ]" not in user.sees
        await user.press("3")
        assert sum(item.standing.box > 0 for item in user.library.cards(["mine"])) == 1

    write_deck(home, COURSE)
    interviewing(script)


def test_a_held_enter_does_not_pass_over_the_points(home):
    async def script(user):
        await user.space_after(5, 0.5, 0.03, 0.03, key="enter")
        assert "[ ] Near" in user.sees

    write_deck(home, COURSE)
    interviewing(script)


def test_an_edit_keeps_what_was_jotted(home, set_editor):
    async def script(user):
        await user.press("x", "enter", "a")
        write_deck(home, COURSE.replace("Near, Far, Spin", "Close, Far"))
        await user.press("f2")
        await user.app.workers.wait_for_complete()
        await user.press()
        assert "You said  x" in user.sees and "[ ] Close" in user.sees

    set_editor()
    write_deck(home, COURSE)
    interviewing(script)


def test_home_starts_one_by_its_key_and_among_the_quizzes():
    async def script(user):
        await user.press("i")
        assert "jot your answer" in user.sees
        await user.press("escape", "o", *"mock", "enter")
        assert "jot your answer" in user.sees

    at_home(script)
