import json
from pathlib import Path

import pytest

from leitlab.cli import lines

DECK = (Path(__file__).parents[1] / "fixtures" / "lessons.yaml").read_text("utf-8")


@pytest.fixture(autouse=True)
def robots(world):
    world.write("robots", DECK)


@pytest.fixture
def typing(monkeypatch):
    monkeypatch.setattr("leitlab.cli.lines.is_typed", lambda: True)


def script(*typed):
    return "".join(f"{line}\n" for line in typed)


def boxes(leitlab):
    return [card["box"] for card in json.loads(leitlab("cards", "--json").stdout)]


@pytest.mark.parametrize("command", ["learn", "study"])
def test_in_a_pipe_a_lesson_prints_whole_and_each_challenge_takes_one_line(leitlab, command):
    said = leitlab(command, input=script("threshold=0.1", "", "up", "")).stdout
    for part in ("Step 4 of 4", "Recall goes down, from 0.75 to 0.5.", "One way: threshold="):
        assert part in said
    assert boxes(leitlab) == [2, 2]


def test_a_lesson_that_was_only_printed_in_a_pipe_still_waits(leitlab):
    for words in (["learn"], ["learn", "finding"], ["study"], ["learn"]):
        assert "Step 1 of 4" in leitlab(*words, input="").stdout


@pytest.mark.parametrize("line", ["threshold=1", "3", "what?", ":g"])
def test_in_a_pipe_any_other_line_is_a_miss_that_shows_a_solution(leitlab, line):
    said = leitlab("study", input=script(line, "", "up", "")).stdout
    assert "The answer is: threshold=0." in said
    assert boxes(leitlab) == [1, 2]


def test_at_a_terminal_lines_play_a_lesson_and_a_goal(leitlab, typing):
    lesson = ["", "sideways", "down", "", "Threshold 0.6", ":v", "depth=1", "0", "", ""]
    run = leitlab("learn", "--plain", input=script(*lesson, "threshold=1", "0.1", "", "same", ""))
    for part in (
        "Right. Recall goes down",
        "recall = 0.625",
        "You did it.",
        "form threshold=0.8",
        "Right: ",
    ):
        assert part in run.stdout
    assert "Type up, down or same." in run.stderr
    assert "There is no control 'depth'" in run.stderr
    assert boxes(leitlab) == [2, 1]


def test_a_lesson_that_is_left_resumes_and_can_be_skipped(leitlab, typing):
    assert "Card 1" not in leitlab("study", input=script("", ":n", ":q")).stdout
    said = leitlab("study", input=script(":p", ":s")).stdout
    assert said.index("Step 3 of 4") < said.index("Step 2 of 4") < said.index("Card 1")
    assert "Step 1" not in said
    assert "Lesson" not in leitlab("study", input="").stdout


def test_a_seeded_quiz_is_the_same_each_time_and_takes_its_own_answers(leitlab):
    first, again = (leitlab("quiz", "--seed", 3, "--json").stdout for _ in range(2))
    assert first == again
    asked = json.loads(first)
    assert {each["kind"] for each in asked} == {"goal", "predict"}
    assert all(each["example"]["name"] == "confusion-matrix" for each in asked)
    answers = script(*(line for each in asked for line in (each["answer"], "")))
    said = leitlab("quiz", "--seed", 3, input=answers).stdout
    assert said.count("Right: ") == len(asked)


def test_a_cards_suggestion_is_checked_or_answered_by_typed_lines(leitlab, world):
    example = "{name: confusion-matrix, try: Find all., goal: recall = 1}"
    other = "{name: confusion-matrix, try: 'Who fools it?', reveal: Crocodiles.}"
    cards = (
        f"- {{question: Q{n}, answer: A, example: {e}}}" for n, e in enumerate([example, other])
    )
    world.write("tries", script(*cards))
    assert "You did" not in leitlab("study", "tries", input=script(":x")).stdout
    assert "You did" in leitlab("study", "tries", input=script(":x threshold=0", "", "3")).stdout
    assert "Crocodiles" not in leitlab("study", "tries", input=script(":x")).stdout
    assert "Crocodiles." in leitlab("study", "tries", input=script(":a")).stdout


def test_a_terminal_gets_long_lines_broken_between_words(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "20")
    lines.show("a robot that is a classifier")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    lines.show("a robot that is a classifier")
    assert (
        capsys.readouterr().out == "a robot that is a classifier\na robot that is a\nclassifier\n"
    )
