import subprocess
import sys
from pathlib import Path

import pytest

from leitlab.library import TopicId
from tests.tui.driving import at_home, boxes, quizzing, studying
from tests.tui.example import driving as examples
from tests.tui.playing import answer, learning, press

ROOT = Path(__file__).parents[2]
DECK = (ROOT / "tests" / "fixtures" / "lessons.yaml").read_text("utf-8")
FINDING = TopicId("mine", "finding")


@pytest.fixture(autouse=True)
def robots(world):
    world.write("mine", DECK)


def row_of(user, text):
    return next(y for y, line in enumerate(user.lines) if text in line)


def threshold(user):
    return user.lines[row_of(user, "Threshold ━")].split()[-1]


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_a_lesson_plays_to_its_cards_and_its_picture_stays_put(size):
    async def script(user):
        rows = set()
        await press(user)
        for step in range(1, 5):
            assert f"step {step} of 4" in user.sees
            rows.add(row_of(user, "20 toys"))
            await answer(user)
            rows.add(row_of(user, "20 toys"))
            await press(user, "enter")
        assert len(rows) == 1
        assert user.library.lessons_done() == {FINDING: "finished"}
        for _ in range(2):
            await answer(user)
            await press(user, "enter")
        assert boxes(user) == [2, 2]

    learning(script, "finding", size)


def test_a_prediction_moves_nothing_until_the_guess_and_then_shows_both_pictures():
    async def script(user):
        await press(user, "enter")
        await press(user, "end")
        assert threshold(user) == "0.5"
        assert "can only lose" not in user.sees
        await press(user, "up")
        assert "Not quite. Threshold 0.5 → 0.8. Recall goes down, from 0.75 to 0.5." in user.sees
        assert "can only lose" in user.sees and threshold(user) == "0.8"
        await press(user, "v")
        assert threshold(user) == "0.5"

    learning(script, "finding")


def test_one_key_gets_through_a_goal_but_one_press_does_not_give_it_away():
    async def script(user):
        await press(user, "n", "n")
        await press(user, "enter")
        assert "Not there yet" in user.sees and "One way" not in user.sees
        await press(user, "enter")
        assert "One way: set “Threshold” to 0.2" in user.sees and "You did it" not in user.sees
        await press(user, "enter")
        assert "step 4 of 4" in user.sees

    learning(script, "finding")


def test_a_lesson_resumes_where_it_was_left_and_can_be_skipped():
    async def leave(user):
        await press(user, "n", "n", "n", "p")
        await user.pilot.press("escape")
        assert user.library.lessons_done() == {}

    async def skip(user):
        await press(user)
        assert "step 3 of 4" in user.sees
        await press(user, "S")
        assert "Find at least" in user.sees
        assert user.library.lessons_done() == {FINDING: "skipped"}

    studying(leave)
    studying(skip)


@pytest.mark.parametrize("fault", ["goal: recal = 1", "goal: recall = 2"])
def test_a_faulty_step_says_so_and_can_be_left(world, fault):
    world.write("mine", DECK.replace("goal: recall = 1", fault))

    async def script(user):
        await press(user, "n", "n")
        await press(user, "g")
        assert "Did you mean 'recall'" in user.sees or "No way to do this" in user.sees
        await press(user, "enter")
        assert "step 4 of 4" in user.sees

    learning(script, "finding")


def test_giving_up_a_card_shows_a_way_and_undo_asks_it_afresh():
    async def script(user):
        await press(user, "S")
        await press(user, "3")
        assert boxes(user) == [0, 0]
        await press(user, "g")
        assert "One way: set “Threshold”" in user.sees and "1 Enter  missed" in user.sees
        await press(user, "home")
        assert "You did it" not in user.sees
        await press(user, "enter")
        assert boxes(user) == [1, 0]
        await press(user, "u")
        assert boxes(user) == [0, 0] and "Your turn" in user.sees
        await answer(user)
        await press(user, "n")
        assert "Your turn" in user.sees and "your first mark stands" in user.sees

    studying(script)


def test_challenges_take_turns_with_other_cards_and_leave_them_their_keys(world):
    others = (
        "  - {question: 'Typed?', answer: gv, accept: []}\n"
        "  - {question: 'Plain?', answer: So it is.}\n"
    )
    world.write("mine", DECK + others)

    async def script(user):
        await press(user)
        for _ in range(4):
            if "Typed?" in user.sees:
                await user.press("g", "v", "enter")
            elif "Plain?" in user.sees:
                await press(user, "space")
            else:
                await answer(user)
            await press(user, "space")
        assert "4 of 4" in user.sees

    quizzing(script, 4)


def test_a_suggestion_ticks_and_stays_ticked():
    async def steps(pilot):
        assert "☐ Find all." in examples.text(pilot)
        await examples.after(pilot, "home")
        await examples.after(pilot, "end")
        assert "✓ Find all." in examples.text(pilot)

    examples.run(steps, **{"try": "Find all.", "goal": "recall = 1"})


def test_a_suggestions_answer_waits_for_its_key():
    async def steps(pilot):
        assert "(a shows the answer)" in examples.text(pilot)
        assert "Crocodiles" not in examples.text(pilot)
        await examples.after(pilot, "a")
        assert "Who fools it? → Crocodiles." in examples.text(pilot)

    examples.run(steps, **{"try": "Who fools it?", "reveal": "Crocodiles."})


def test_a_lesson_is_ready_to_paint_without_numpy_though_a_challenge_follows_it(world):
    script = (
        "import sys, leitlab.tui.lesson\n"
        "from leitlab.library import Selection\n"
        "from tests.tui.driving import Session, Study, open_library\n"
        "session = Session(Study(open_library(), Selection(('mine',))))\n"
        "assert session.lesson and session.current.card.goal\n"
        "print(*sys.modules)"
    )
    subprocess.run([sys.executable, "-m", "leitlab", "due"], check=True)  # it indexes the decks
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).split()
    assert "leitlab.tui.widgets.live_example" in loaded and "numpy" not in loaded


@pytest.mark.parametrize("size", [(12, 4), (40, 12)])
def test_a_tiny_window_still_gets_through_a_lesson_and_its_cards(world, size):
    world.write("mine", DECK.replace("example: {show: [cases, matrix]}", "example: null"))

    async def script(user):
        for key in ("enter", "down", "enter", "g", "enter", "enter", "g", "3", "up", "3"):
            await press(user, key)
        assert boxes(user) == [2, 2]

    learning(script, "finding", size)


def test_the_mouse_alone_gets_through_a_prediction():
    async def script(user):
        await user.click("continue")
        await user.click("down")
        assert "Right." in user.sees
        await user.click("step before")
        assert "step 1 of 4" in user.sees

    learning(script, "finding")


def test_going_past_a_goal_keeps_the_tick_and_says_where_it_was():
    async def script(user):
        await press(user, "n", "n")
        await press(user, "home")
        assert "You did it." in user.sees and "moved on" not in user.sees
        await press(user, "end")
        assert "You did it. That was with “Threshold” at 0," in user.sees

    learning(script, "finding")


def test_home_and_the_map_offer_to_go_on_with_a_lesson_that_was_left():
    async def script(user):
        await user.press("enter", "n", "n", "escape")
        assert "go on with the lesson" in user.sees
        await user.press("m")
        assert "go on with its lesson, at step 3" in user.sees

    at_home(script)


def test_a_challenges_question_stays_in_view_over_a_long_verdict(world):
    world.write(
        "mine",
        """\
- question: Find them all.
  example: {name: f1, controls: [tp, fp, fn, tn]}
  goal: fp = 0 and fn = 0 and tn = 1 and tp = 1
  why: No mistake is left.
""",
    )

    async def script(user):
        await press(user, "g")
        assert "One way" in user.sees and "Find them all." in user.sees

    studying(script, size=(60, 24))


def test_a_verdict_that_would_wrap_leaves_the_change_to_the_controls():
    async def script(user):
        await press(user, "enter")
        await press(user, "up")
        assert "Not quite. Recall goes down, from 0.75 to 0.5." in user.sees
        assert "can only lose" in user.sees and threshold(user) == "0.8"

    learning(script, "finding", (70, 24))


def test_in_a_small_window_a_picture_has_the_lines_that_only_another_needs(world):
    world.write(
        "mine",
        f"""\
topics:
  - id: two
    title: Two pictures
    lesson:
      - {{say: Look., example: {{name: confusion-matrix, show: [cases], controls: []}}}}
      - {{say: {"A long story. " * 25}, example: {{name: roc}}}}
cards: []
""",
    )

    async def script(user):
        await press(user)
        assert row_of(user, "20 toys") - row_of(user, "Look.") <= 3

    learning(script, "two")
