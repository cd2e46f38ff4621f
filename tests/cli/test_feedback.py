"""What --plain explains, and that it takes no more input to do so."""

import json

from tests.tui.test_feedback import CHOICES, PLAIN

OWN = """\
topics: [{id: speed, title: Speed}]
cards:
- question: Halve {km}.
  topic: speed
  problem:
    given: {km: {from: 2, to: 900, step: 2}}
    answer: km / 2
    steps: [Divide by two., '{answer}']
"""


def box(leitlab):
    return json.loads(leitlab("cards", "--json").stdout)[0]["box"]


def test_the_definition_is_printed_until_the_card_is_known(world, leitlab):
    world.write("a", PLAIN)
    first = leitlab("study", "--plain", input="\n3\n").stdout
    later = leitlab("study", "--plain", "--cram", input="\n3\n").stdout
    for text in ("A right answer says: It starts from the picks", "Why: False alarms cost."):
        assert text in first and text in later
    for text in ("Details: The share", "Formula: a + b"):
        assert text in first and text not in later


def test_a_wrong_choice_is_given_its_reason_at_once_and_in_the_results(world, leitlab):
    world.write("a", CHOICES)
    shown = leitlab("quiz", "--plain", input="dog\n\n").stdout
    assert shown.count("Dogs growl.") == 2 and "silent" not in shown


def test_a_worked_example_takes_no_input_and_a_hint_still_counts(world, leitlab):
    world.write("a", "- {question: Gini, problem: gini}")
    shown = leitlab("study", "--plain", input=":h\n:g\n2\n").stdout
    worked, asked = shown.split("Question: ")
    assert "Step 3: " in worked and "Hint 1: " in asked
    assert "Step 2: " in asked.split("Type a number")[0]
    assert box(leitlab) == 1
    assert "worked" not in leitlab("study", "--plain", "--cram", input="").stdout


def test_an_authors_problem_is_shown_worked_only_in_a_topic(world, leitlab):
    world.write("a", OWN)
    assert "a worked one" in leitlab("study", "--plain", input="").stdout
    world.write("a", OWN.replace("  topic: speed\n", ""))
    assert "Divide by two." not in leitlab("study", "--plain", input="").stdout


def test_a_problem_is_answered_step_by_step(world, leitlab):
    world.write("a", "- {question: AUC, problem: auc}")
    quiz = "quiz", "--count", "1", "--seed", "1"
    (problem,) = json.loads(leitlab(*quiz, "--json").stdout)
    positives = sum(problem["given"]["y_true"])
    pairs = positives * (len(problem["given"]["y_true"]) - positives)
    lines = f":b\nwhat\n{pairs}\n99\n99\n{problem['answer']}\n\n"
    shown = leitlab(*quiz, "--plain", input=lines).stdout
    assert f"Right. The number of pairs: {pairs}." in shown
    assert "Your first slip was in the pairs that the" in shown
    assert "Score: 0 of 1" in shown
