import json

import pytest

from leitlab.authoring.check import deck_faults

LINE = "{name: formula, given: {x: {from: 0, to: 10}}, answer: 2 * x, x: 3}"
CARD = "cards:\n- {question: Q, answer: A, topic: a}\n"


@pytest.fixture
def check(tmp_path):
    def run(text):
        (tmp_path / "deck.yaml").write_text(text, "utf-8")
        return deck_faults(tmp_path / "deck.yaml")

    return run


CHALLENGES = [
    ("goal: x = 11", "cannot be reached"),
    ("goal: x < 5", "already holds"),
    ("goal: answr = 8", "Did you mean 'answer'?"),
    ("predict: {set: {x: 5}, watch: answr}", "Did you mean 'answer'?"),
    ("predict: {set: {y: 5}, watch: answer}", "no control 'y'"),
    ("predict: {set: {x: 3.0}, watch: answer}", "where they already are"),
    (r"why: $\alhpa$", r"\alpha?"),
]


@pytest.mark.parametrize(("key", "cause"), CHALLENGES)
def test_a_faulty_challenge_in_a_lesson_is_found_at_its_line(check, key, cause):
    steps = f"  - say: One\n    example: {LINE}\n  - say: Two\n    {key}\n"
    deck = check(f"topics:\n- id: a\n  lesson:\n{steps}{CARD}")
    [fault] = deck.faults
    assert (fault.line, len(deck.cards)) == (7, 1)
    assert cause in fault.message


@pytest.mark.parametrize(("key", "cause"), CHALLENGES)
def test_a_faulty_challenge_on_a_card_is_found_at_its_line(check, key, cause):
    [fault] = check(f"- question: Q\n  answer: A\n  example: {LINE}\n  {key}\n").faults
    assert fault.line == 4
    assert cause in fault.message


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("show: [matrx]", "Did you mean 'matrix'?"),
        ("controls: [treshold]", "Did you mean 'threshold'?"),
        ("reveal: It rises.", "Add 'try:'"),
        ("goal: recall > 1\n      try: Go.", "cannot be reached"),
    ],
)
def test_a_fault_in_an_example_is_not_blamed_on_the_steps_that_keep_it(check, key, cause):
    steps = f"  - say: One\n    example:\n      name: confusion-matrix\n      {key}\n  - say: Two\n"
    [fault] = check(f"topics:\n- id: a\n  lesson:\n{steps}{CARD}").faults
    assert fault.line == 7
    assert cause in fault.message


def test_a_goal_is_tried_with_several_draws(check):
    example = LINE.replace("x: 3", "x: '{start}'")
    card = f"- question: Q\n  example: {example}\n  goal: x = start + 5\n  given:\n    start: "
    assert check(card + "[1, 2, 3]").faults == []
    [fault] = check(card + "[1, 2, 6]").faults
    assert "cannot be reached with start = 6" in fault.message


def test_challenges_at_other_examples_may_ask_the_same(check):
    card = f"- question: Q\n  example: {LINE}\n  goal: x = 9\n"
    deck = check(card + card.replace("x: 3", "x: 4"))
    assert (len(deck.cards), deck.faults) == (2, [])


@pytest.mark.parametrize(
    ("need", "cause"),
    [
        ("two/b", None),
        ("twoo/b", "no deck 'twoo'. Did you mean 'two'?"),
        ("two/bb", "'two' has no topic 'bb'. Did you mean 'b'?"),
        ("two/c", "one/a needs two/c, which needs one/a"),
        ("one/a", "needs itself"),
    ],
)
@pytest.mark.parametrize("how", ["id", "path", "folder"])
def test_needs_are_followed_into_other_decks(leitlab, world, need, cause, how):
    path = world.write("one", f"topics:\n- id: a\n  needs: [{need}]\n{CARD}")
    world.write("two", "topics:\n- id: b\n- id: c\n  needs: one/a\n")
    name = {"id": "one", "path": path, "folder": path.parent}[how]
    faults = json.loads(leitlab("check", name, "--json").stdout)
    if cause is None:
        assert faults == []
    elif how == "folder" and need == "two/c":  # either end of the circle may be blamed
        assert ["circle" in fault["message"] for fault in faults] == [True]
    else:
        assert [(fault["file"], fault["line"]) for fault in faults] == [(str(path), 3)]
        assert cause in faults[0]["message"]


def test_checking_the_library_follows_needs_too(leitlab, world):
    world.write("one", f"topics:\n- id: a\n  needs: [gone/b]\n{CARD}")
    assert "one.yaml:3: There is no deck 'gone'" in leitlab("check").stdout
