"""What a card explains, and when."""

import pytest

from leitlab.marking.verdicts import right_answer
from tests.tui.driving import boxes, quizzing, studying, write_deck

PLAIN = """\
- question: What is precision?
  answer: The dinosaurs among the picks.
  points: [It starts from the picks]
  why: False alarms cost.
  details: The share of predicted positives.
  formula: a + b
  code: precision_score(y, p)
"""
CHOICES = """\
- question: Which pet purrs?
  choices: [cat, dog, fish]
  answer: cat
  why: {cat: Its throat hums., dog: Dogs growl., fish: Fish are silent.}
  details: A low steady sound.
"""
GAIN = "- {question: Gain, problem: information-gain}\n"


async def come_back(user, grade):
    """Gives a grade, and then meets the card again."""
    await user.press(grade)
    screen = next(each for each in user.app.screen_stack if hasattr(each, "action_grade"))
    if screen.session.current is None:
        screen.session.policy.still_wants = lambda *_: True
        screen.session.add([screen.session.steps[-1].question])
        await user.press("escape")


def test_the_definition_comes_at_first_sight_and_after_a_miss_and_the_points_always(home):
    async def script(user):
        for grade, is_defined in (("3", True), ("1", False), ("3", True), ("3", False)):
            assert "It starts from" not in user.sees
            await user.press("space")
            assert "□ It starts from the picks" in user.sees and "False alarms cost." in user.sees
            assert ("predicted positives" in user.sees) == ("a + b" in user.sees) == is_defined
            assert "precision_score" not in user.sees
            await come_back(user, grade)

    write_deck(home, PLAIN)
    studying(script)


def test_a_wrong_choice_gets_its_own_reason_and_the_definition(home):
    async def script(user):
        await user.click("cat")
        await come_back(user, "3")
        await user.click("cat")
        assert "Its throat hums." in user.sees and "steady sound" not in user.sees
        await come_back(user, "3")
        assert "hums" not in user.sees
        await user.click("dog")
        for text in ("Dogs growl.", "Its throat hums.", "steady sound"):
            assert text in user.sees
        assert "silent" not in user.sees

    write_deck(home, CHOICES)
    studying(script)


def test_a_new_problem_is_worked_then_left_its_last_step_and_then_bare(home):
    async def script(user):
        attempt = user.app.screen.session.attempt
        assert attempt.worked.question != user.problem.question
        assert f"{attempt.worked.written}\n" in "\n".join(map(str.rstrip, user.lines))
        assert "Type your answer" not in user.sees
        await user.press("3", "enter")
        assert "The children's entropies" in user.sees and "So the gain is" not in user.sees
        await user.press("ctrl+g")
        await come_back(user, "1")
        assert "do the last step" in user.sees
        await user.press(*user.problem.written, "enter")
        assert "3 Enter" in user.sees
        await user.press("n")
        assert "Working" not in user.sees and "Type your answer" in user.sees

    write_deck(home, GAIN)
    studying(script)


def test_step_by_step_finds_the_slip_where_it_happened(home):
    async def script(user):
        assert "Gain is the parent's" not in user.sees  # a quiz asks bare
        parent, *others = user.problem.checkpoints
        await user.press("ctrl+b")
        assert "Work out the parent's entropy." in user.sees and "The parent has" not in user.sees
        await user.press(*f"{parent.mistakes[0].value:.3f}", "enter")
        assert f"✗  The parent's entropy: {parent.written}, not" in user.sees
        assert "natural" in user.sees and f"Work out {others[0].name}." in user.sees
        for point in others:
            assert "What is the information gain" in user.sees
            await user.press(*point.written, "enter")
        await user.press(*user.problem.written, "enter")
        assert "first slip was in the parent's entropy" in user.sees
        assert "1 Enter" in user.sees

    write_deck(home, GAIN)
    quizzing(script, 1)


def test_steps_lead_to_a_choice_and_count_as_a_hint(home):
    async def script(user):
        await user.press("ctrl+b")
        for point in user.problem.checkpoints:
            await user.press(*right_answer(user.problem.at(point)), "enter")
        await user.press("abc"[user.problem.choices.index(user.problem.answer)])
        assert "Right, with a hint" in user.sees and "2 Enter" in user.sees

    write_deck(home, "- {question: Best, problem: best-split}")
    quizzing(script, 1)


def test_a_wrong_answer_can_be_gone_through_again_and_its_mark_stands(home):
    async def script(user):
        question = user.problem.question
        await user.press("9", "enter")
        await user.click("find my slip")
        for point in user.problem.checkpoints:
            await user.press(*point.written, "enter")
        await user.press(*user.problem.written, "enter")
        assert user.problem.question == question
        assert "Right" in user.sees and "1 Enter" in user.sees

    write_deck(home, GAIN)
    quizzing(script, 1)


@pytest.mark.parametrize("kind", ["chi-square", "sse", "best-split", "gain-ratio", "auc"])
def test_the_working_never_scrolls_the_question_away(home, kind):
    async def script(user):
        await user.press("ctrl+g", "w", "pagedown", "pagedown", "pagedown")
        first_words = " ".join(user.problem.question.split()[:3])
        assert first_words in user.sees and "?" in "".join(user.lines[3:-5])
        assert "↓ more" not in user.sees

    write_deck(home, f"- {{question: Q, problem: {kind}}}")
    quizzing(script, 1)


def test_long_details_scroll_under_the_question(home):
    async def script(user):
        await user.press("space")
        assert "The reply." in user.sees
        await user.press(*["pagedown"] * 5)
        assert "Long?" in user.sees and "Line 19." in user.sees
        for _ in range(5):
            if "↑ more" in user.sees:
                await user.click("↑ more")
        assert "The reply." in user.sees

    lines = "".join(f"    Line {number}.\n\n" for number in range(20))
    write_deck(home, f"- question: Long?\n  answer: The reply.\n  details: |\n{lines}")
    studying(script)


WIDE = 140, 40
BESIDE = """\
- {question: First, answer: One., example: {name: confusion-matrix}}
- {question: Second, choices: [cat, dog], answer: cat, example: {name: roc}}
- {question: Third, answer: Three.}
"""


async def settled(user, *keys):
    await user.press(*keys)
    for _ in range(3):
        await user.app.workers.wait_for_complete()
        await user.pilot.pause()


def moved(user):
    return dict(user.app.screen.query_one("LiveExample").play.values)


def test_in_a_wide_window_the_example_comes_beside_the_answer_and_one_key_takes_it(home):
    def column(user, text):
        return next(line.index(text) for line in user.lines if text in line)

    async def script(user):
        before = column(user, "First")
        assert "Threshold" not in user.sees
        await settled(user, "space", "right")
        assert column(user, "First") == before < column(user, "Threshold")
        assert not moved(user)
        await settled(user, "x", "right")
        assert "threshold" in moved(user) and "back to the card" in user.lines[-1]
        await settled(user, "escape")
        assert "suspend" in user.lines[-1] and user.app.return_code is None
        await settled(user, "x", "space")
        assert "Second" in user.sees and "Threshold" not in user.sees
        await user.click("cat")
        await settled(user)
        await settled(user, "x", "right", "x")
        assert "threshold" in moved(user) and "ROC" in user.sees
        await settled(user, "x", "enter", "space")
        assert "Three." in user.sees and "example" not in user.sees
        assert boxes(user) == [2, 2, 0]

    write_deck(home, BESIDE)
    studying(script, size=WIDE)


def test_a_suggestions_answer_is_revealed_without_taking_the_controls(home):
    async def script(user):
        await settled(user, "space")
        assert "Why?" in user.sees and "Because." not in user.sees
        await settled(user, "a")
        assert "Because." in user.sees

    example = "{name: roc, try: 'Why?', reveal: Because.}"
    write_deck(home, f"- {{question: Q, answer: A, example: {example}}}")
    studying(script, size=WIDE)


def test_the_session_can_end_from_the_examples_controls(home):
    async def script(user):
        await settled(user, "space", "x", "3")
        assert "You studied 1 card" in user.sees
        await user.press("enter")
        assert user.app.return_code == 0

    write_deck(home, BESIDE.splitlines()[0])
    studying(script, size=WIDE)


def test_a_window_made_narrow_gives_the_keys_back_to_the_card(home):
    async def script(user):
        await settled(user, "space", "x")
        await user.pilot.resize_terminal(80, 24)
        await settled(user)
        assert "Threshold" not in user.sees and "suspend" in user.lines[-1]
        await user.pilot.resize_terminal(*WIDE)
        await settled(user)
        assert "Threshold" in user.sees

    write_deck(home, BESIDE)
    studying(script, size=WIDE)


def test_a_problems_example_is_beside_it_only_while_it_gives_nothing_away(home):
    async def script(user):
        await settled(user)
        assert "Threshold" in user.sees
        await settled(user, "x", "enter")
        assert "Threshold" not in user.sees
        await settled(user, *user.problem.written, "enter")
        assert "Threshold" in user.sees and "3 Enter" in user.sees
        assert moved(user)["data"] == user.problem.example["data"]

    write_deck(home, "- {question: Precision, problem: precision}")
    studying(script, size=WIDE)
