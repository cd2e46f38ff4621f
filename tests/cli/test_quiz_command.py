import json

import pytest

from leitlab.leitner import Grade
from tests.world import numbered

SPEED = """\
- question: "{km} km in 4 hours?"
  problem:
    given: {km: [10]}
    answer: km / 4
    steps: [Divide., "{km} / 4 = {answer}"]
"""
CHOICE = "- {question: Which, choices: [one, two], answer: two}\n"


@pytest.mark.parametrize(
    ("lines", "box", "reviews"),
    [
        ("2.5\n\n", 2, 1),
        ("\nabc\n1,000\n5/2\n\n", 2, 1),
        (":H\n2,5\n\n", 1, 1),
        (":x\n2.5\n\n", 1, 1),
        ("2.5\n:x\n\n", 2, 1),
        ("3\n4\n", 3, 1),
        (":g\n\n2.5\n\n", 1, 2),
        ("2.5\n\n:u\n", 0, 0),
        ("2.5\n", 0, 0),
    ],
)
def test_plain_study_takes_an_answer_and_then_accepts_or_overrules(
    world, leitlab, lines, box, reviews
):
    world.write("a", SPEED)
    assert leitlab("study", "--plain", input=lines).exit_code == 0
    [card] = json.loads(leitlab("cards", "--json").stdout)
    assert (card["box"], card["reviews"]) == (box, reviews)


def test_plain_study_keeps_the_case_of_an_answer(world, leitlab):
    world.write("a", "- {question: Cobalt, choices: [Co, CO], answer: Co}")
    assert "Right: Co" in leitlab("study", input="Co\n").stdout
    assert "Wrong." in leitlab("study", input="CO\n").stdout


def test_a_quiz_ends_with_the_working_the_score_and_a_retry(world, leitlab):
    world.write("a", SPEED)
    out = leitlab("quiz", "--count", 1, input="40\n\n:r\n2.5\n\n\n").stdout
    assert "You typed: 40\nStep 1: Divide.\nStep 2: 10 / 4 = 2.5\nAnswer: 2.5\n" in out
    assert "Score: 0 of 1 (0%)\n  a: 0 of 1\n" in out
    assert "Practice: 1 of 1" in out
    assert "All decks: 0 of 1" in leitlab("quiz", input=":q\n").stdout


def test_a_seed_gives_the_same_quiz_after_the_boxes_have_changed(world, leitlab):
    world.write("a", numbered(20))
    world.now = world.now.replace(year=2020)
    world.study(grade=Grade.EASY)
    before = leitlab("quiz", "--seed", 7, "--json").stdout
    out = leitlab("quiz", "--seed", 7, input="\n1\n" * 10).stdout
    assert f"Question: {json.loads(before)[0]['question']}\n" in out.split("Card 2")[0]
    assert "Card 1 of 10, a, quiz\n" in out
    assert len(json.loads(leitlab("cards", "box:2", "--json").stdout)) == 10
    assert leitlab("quiz", "--seed", 7, "--json").stdout == before
    assert leitlab("quiz", "--seed", 8, "--json").stdout != before


def test_json_and_a_worksheet_hold_the_problems_and_write_no_progress(world, leitlab, tmp_path):
    world.write("a", SPEED + CHOICE + numbered(1))
    sheet = tmp_path / "sheet.md"
    out = leitlab("quiz", "--count", 3, "--json", "--save", sheet).stdout
    problems = {problem["kind"]: problem for problem in json.loads(out)}
    assert (problems["own"]["given"], problems["own"]["answer"]) == ({"km": 10}, 2.5)
    assert problems["plain"]["answer"] == "a0"
    questions, solutions = sheet.read_text("utf-8").split("## Solutions")
    assert "10 km in 4 hours?" in questions
    assert "2.5" not in questions
    assert "2. 10 / 4 = 2.5" in solutions
    assert f"**Answer:** ({'ab'[problems['choices']['choices'].index('two')]}) two" in solutions
    assert world.open().store.value("SELECT count(*) FROM events") == 0


def test_a_worksheet_never_replaces_a_deck(world, leitlab):
    deck = world.write("a", CHOICE)
    assert leitlab("quiz", "--save", deck).exit_code == 1
    assert deck.read_text() == CHOICE


def test_a_quiz_with_no_cards_says_so(world, leitlab):
    result = leitlab("quiz")
    assert (result.exit_code, "no cards to ask" in result.stderr) == (1, True)


GIRL = "cards:\n- {question: girl, answer: niña, accept: []}\n"


def reviews(leitlab):
    return json.loads(leitlab("cards", "--json").stdout)[0]["reviews"]


def test_plain_study_shows_how_a_near_answer_differs_and_takes_no_empty_line(world, leitlab):
    world.write("a", GIRL)
    out = leitlab("study", "--plain", input="nina\n\n").stdout
    assert "You typed  nina\nAnswer     niña\n             ^\nChange “n” to “ñ”.\n" in out
    assert reviews(leitlab) == 0
    leitlab("study", "--plain", input="nina\n2\n")
    assert reviews(leitlab) == 1


def test_a_deck_that_ignores_accents_is_marked_so(world, leitlab):
    world.write("a", f"ignore_accents: true\n{GIRL}")
    assert "Right: niña" in leitlab("study", "--plain", input="nina\n").stdout


@pytest.mark.parametrize(
    ("grade", "score", "box"), [("3", "(0%), and 1 nearly\n", 3), ("1", "(0%)\n", 2)]
)
def test_nearly_earns_no_point_and_moves_a_card_only_as_a_miss(world, leitlab, grade, score, box):
    world.write("a", GIRL)
    world.now = world.now.replace(year=2020)
    world.study(grade=Grade.EASY)
    out = leitlab("quiz", "--plain", input=f"nina\n{grade}\n").stdout
    assert f"Score: 0 of 1 {score}" in out
    assert json.loads(leitlab("cards", "--json").stdout)[0]["box"] == box
