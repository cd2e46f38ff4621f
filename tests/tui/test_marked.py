import subprocess
import sys

import pytest
from textual import events

from tests.tui.driving import boxes, numbered, studying, write_deck

CHOICES = "- {question: Which pet purrs, choices: [cat, dog, fish], answer: cat, details: Softly}\n"
TYPED = "- {question: What ends a branch, answer: leaf, accept: ['quux? sad 1 fig']}\n"
PRECISION = "- {question: Precision, problem: precision}\n"
SPEED = """\
- question: A car goes {km} km in 2 hours.
  problem:
    given: {km: {from: 40, to: 400, step: 10}}
    answer: km / 2
    steps: [Speed is distance over time., 'The distance is {km}.', 'So it is {answer}.']
"""


def place(user, choice):
    return user.problem.choices.index(choice)


@pytest.mark.parametrize("way", ["letter", "number", "arrows", "click"])
def test_a_choice_is_marked_however_it_is_made(home, way):
    async def script(user):
        index = place(user, "cat")
        keys = {"letter": "abc"[index], "number": "123"[index]}
        if way == "click":
            await user.click("cat", times=2)
        else:
            await user.press(*keys.get(way, ["down"] * (index + 1) + ["enter"]))
        assert "Right: cat" in user.sees
        assert "3 Enter" in user.sees
        assert boxes(user) == [0]
        await user.press("space")
        assert boxes(user) == [2]

    write_deck(home, CHOICES)
    studying(script)


def test_a_wrong_choice_proposes_a_miss_that_can_be_overruled(home):
    async def script(user):
        await user.press("enter", "4", "d")
        assert "Not marked" in user.sees
        assert "Softly" not in user.sees
        await user.click("dog")
        assert "1 Enter" in user.sees
        assert "Softly" in user.sees
        await user.press("4")
        assert boxes(user) == [3]

    write_deck(home, CHOICES)
    studying(script)


def test_every_printable_key_is_text_and_other_keys_still_work(home):
    async def script(user):
        await user.press(*"quux? s", "tab", "shift+tab", "f1")
        assert "Ctrl+G" in user.sees
        await user.press("escape")
        await user.click("What ends")
        await user.press(*"ad 1 fig", "enter")
        assert "Right: leaf" in user.sees
        await user.press("enter", "ctrl+z")
        assert "Undone" in user.sees
        assert "quux" not in user.sees
        await user.press("ctrl+g")
        assert "The answer is: leaf" in user.sees
        await user.press("enter", "escape")
        assert boxes(user) == [1, 0]
        assert user.app.return_code == 0

    write_deck(home, TYPED + TYPED.replace("branch", "twig"))
    studying(script)


def test_an_unclear_number_is_asked_again_and_a_usual_slip_is_named(home):
    async def script(user):
        await user.press("enter")
        assert "as precise as" in user.sees
        await user.press("z", "enter")
        assert "Not marked" in user.sees
        slip = user.problem.mistakes[0]
        await user.press("backspace", *f"{slip.value:.3f}", "enter")
        assert f"{slip.value:.3f} {slip.diagnosis[:20]}" in user.sees

    write_deck(home, PRECISION)
    studying(script)


def test_hints_stop_short_of_the_answer_and_make_it_hard(home):
    async def script(user):
        await user.press("tab")
        assert "distance over time" in user.sees
        assert "The distance is" not in user.sees
        await user.press("tab", "tab", *f"{user.problem.answer:g}", "enter")
        assert "2 Enter" in user.sees
        assert "So it is" not in user.sees
        await user.press("tab")
        assert "So it is" in user.sees
        await user.press("enter")
        assert boxes(user) == [1]

    write_deck(home, SPEED)
    studying(script)


def test_the_working_comes_at_once_and_another_problem_leaves_the_first_mark(home):
    async def script(user):
        first = user.problem.question
        await user.press("1", "enter")
        assert "distance over time" not in user.sees
        await user.press("w")
        assert "So it is" in user.sees
        await user.press("n")
        assert first not in user.sees
        assert "practice" in user.sees
        await user.press(*f"{user.problem.answer:g}", "enter")
        assert "Right" in user.sees
        assert "1 Enter" in user.sees

    write_deck(home, SPEED)
    studying(script)


def test_the_example_opens_on_the_problems_numbers_and_counts_as_a_hint(home):
    async def script(user):
        wanted = dict(user.problem.example)
        await user.press("enter", "0", "ctrl+x")
        del wanted["name"]
        assert wanted
        assert all(value in user.sees for value in wanted.values() if value.isdigit())
        assert type(user.app.screen).__name__ == "ExampleScreen"
        await user.press("escape")
        await user.press(*f"{user.problem.answer:.3f}"[1:], "enter")
        assert "2 Enter" in user.sees

    write_deck(home, PRECISION)
    studying(script)


@pytest.mark.parametrize("gaps", [[0.3], [0.5, 0.09, 0.09]])
@pytest.mark.parametrize(("card", "key"), [(TYPED, "enter"), (CHOICES, "3")], ids=["typed", "3"])
def test_a_doubled_or_held_key_never_skips_the_verdict(home, card, key, gaps):
    async def script(user):
        await user.press("z")
        await user.space_after(5, *gaps, key=key)
        assert boxes(user) == [0]
        await user.space_after(5, key=key)
        assert boxes(user) != [0]

    write_deck(home, card)
    studying(script)


@pytest.mark.parametrize(("rest", "stays"), [(numbered(1), "show the answer"), ("", "You studied")])
def test_the_enter_that_accepts_a_mark_does_nothing_more(home, rest, stays):
    async def script(user):
        await user.press(*"leaf", "enter")
        await user.space_after(5, 0.5, 0.03, 0.03, key="enter")
        assert stays in user.sees
        assert user.app.return_code is None

    write_deck(home, TYPED + rest)
    studying(script)


def test_the_bar_offers_no_key_that_would_pick_a_choice(home):
    async def script(user):
        assert "^Z undo" in user.lines[-1] and "Esc quit" in user.lines[-1]

    choices = [f"word{'o' * length}" for length in range(26)]
    write_deck(home, f"- {{question: Which, answer: word, choices: {choices}}}")
    studying(script, size=(140, 40))


def test_marked_and_self_graded_cards_take_turns(home):
    async def script(user):
        await user.press("space", "3", *"leaf", "enter", "enter", "space")
        assert "Reply" in user.sees
        assert "leaf" not in user.sees
        await user.press("4", "a", "2", "u", "u", "u")
        assert "What ends a branch" in user.sees
        assert boxes(user) == [2, 0, 0, 0]

    write_deck(home, numbered(1) + TYPED + numbered(1).replace("0", "1") + CHOICES)
    studying(script)


def test_a_long_question_scrolls_while_the_answer_line_stays(home):
    async def script(user):
        assert "Line 0." in user.sees
        await user.press("pagedown", "down", *"leaf")
        assert "Line 11." in user.sees
        assert "leaf" in user.sees
        await user.pilot.resize_terminal(12, 5)
        await user.press("enter", "enter")
        assert boxes(user) == [2]

    paragraphs = "".join(f"    Line {number}.\n\n" for number in range(12))
    write_deck(home, f"- answer: leaf\n  accept: []\n  question: |\n{paragraphs}")
    studying(script)


def test_the_verdict_under_a_long_problem_comes_into_view(home):
    kinds = ("best-split", "tree-prediction", "chi-square")

    async def script(user):
        for _ in kinds:
            while user.app.screen.session.attempt.worked:
                await user.press("enter")
            await user.press("ctrl+g")
            assert "The answer is" in user.sees
            await user.press("3")

    write_deck(home, "".join(f"- {{question: {kind}, problem: {kind}}}\n" for kind in kinds))
    studying(script)


def test_the_study_screen_loads_nothing_of_marked_cards_until_one_comes():
    script = "import sys, leitlab.tui.study; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "leitlab.tui.widgets.card_view" in loaded
    assert {"numpy", "leitlab.tui.widgets.marked_panel", "leitlab.marking.attempt"}.isdisjoint(
        loaded
    )


def test_hints_give_way_to_the_question_once_there_is_a_verdict(home):
    async def script(user):
        await user.press("tab", "tab", "1", "enter")
        assert "Line 0." in user.sees
        assert "Wrong" in user.sees

    question = "".join(f"Line {number}.\\n\\n" for number in range(5))
    write_deck(home, SPEED.replace("A car goes {km} km in 2 hours.", f'"{question}{{km}} km?"'))
    studying(script)


def test_an_answer_is_drawn_as_it_is_edited_and_keys_are_not_text_after_the_verdict(home):
    async def script(user):
        await user.press(*"lef", "left", "a")
        assert "▌ leaf" in user.sees
        x, y = user.app.cursor_position
        assert user.lines[y][x] == "f"
        await user.press("enter", "z", "backspace", "left")
        assert "▌" not in user.sees
        await user.press("3")
        assert "▌ Type your answer" in user.sees
        x, y = user.app.cursor_position
        assert user.lines[y][x:].startswith("Type")

    write_deck(home, TYPED + TYPED.replace("branch", "twig"))
    studying(script)


def test_on_a_small_screen_the_prompt_leaves_room_for_the_question(home):
    async def script(user):
        await user.press("z", "enter")
        assert "Line 1." in user.sees
        assert "▌ z" in user.sees

    write_deck(home, SPEED.replace("A car goes {km} km in 2 hours.", r'"{km}?\n\nLine 1."'))
    studying(script, size=(44, 14))


def test_a_near_answer_shows_the_difference_and_waits_for_a_grade(home):
    async def script(user):
        await user.press(*"leaves", "enter")
        for text in ("Nearly", "You typed  leaves", "Answer     leaf··", "^^^"):
            assert text in user.sees
        assert "3 Space" not in user.sees
        assert "3 Enter" not in user.sees
        await user.press("space", "enter")
        assert boxes(user) == [0]
        await user.press("3")
        assert boxes(user) == [2]

    write_deck(home, TYPED)
    studying(script)


def test_a_long_answer_scrolls_in_its_field_and_neither_tab_nor_a_click_leaves_it(home):
    async def script(user):
        await user.press("tab", "shift+tab")
        await user.click("branch")
        await user.press(*"x" * 40, *"end")
        assert sum("xxend" in line for line in user.lines) == 1
        await user.press("home", "a")
        assert "▌ axx" in user.sees

    write_deck(home, TYPED)
    studying(script, size=(40, 14))


def test_two_enters_in_one_burst_mark_an_answer_once(home):
    async def script(user):
        await user.press(*"leaf")
        for _ in range(2):
            user.app.focused.post_message(events.Key("enter", None))
        await user.press()
        assert "Right" in user.sees and "practice" not in user.sees and boxes(user) == [0]

    write_deck(home, TYPED)
    studying(script)


def test_enter_shows_the_rest_of_a_worked_example_before_it_goes_on(home):
    async def script(user):
        attempt = user.app.screen.session.attempt
        assert "↓ more" in user.sees
        while "↓ more" in user.sees:
            await user.press("enter")
            assert attempt.worked
        await user.press("enter")
        assert not attempt.worked

    write_deck(home, "- {question: Split it., problem: best-split}")
    studying(script, size=(80, 16))
