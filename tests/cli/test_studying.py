import json
from datetime import date

import pytest

from leitlab.clock import iso_date
from leitlab.library import Library
from leitlab.settings import load_settings
from tests.world import numbered


@pytest.fixture
def cards(leitlab):
    return lambda *query: json.loads(leitlab("cards", "--json", *query).stdout)


@pytest.mark.parametrize("answer", [":q", ":s", ":x", ":W"])
def test_a_cards_own_answer_is_never_taken_for_a_command(world, leitlab, cards, answer):
    world.write("vim", f"- {{question: How, answer: '`{answer}`', accept: []}}")
    leitlab("study", "--plain", input="")
    assert cards()[0]["reviews"] == 0
    leitlab("study", "--plain", input=f"{answer}\n\n")
    assert (cards()[0]["box"], cards()[0]["suspended"]) == (2, False)


def test_plain_study_reveals_grades_and_undoes(world, leitlab, cards):
    world.write("a", numbered(3))
    result = leitlab("study", "--plain", input="3\n\nfive\n4\n\n1\n:u\n\n2\n:q\n")
    assert result.exit_code == 0
    assert "Question: q0\nPress Enter to see the answer.\nAnswer: a0\n" in result.stdout
    assert "4 easy: new → box 3, back in 4 days" in result.stdout
    assert "Still waiting today: 1 new card." in result.stdout
    assert [(card["box"], card["reviews"]) for card in cards()] == [(3, 1), (1, 1), (0, 0)]
    assert json.loads(leitlab("due", "--json").stdout) == {"due": 0, "new": 1}


def test_plain_study_can_undo_its_last_answer_and_take_more(world, leitlab, cards):
    world.configure("new_per_day: 1")
    world.write("a", numbered(2))
    leitlab("study", "--plain", input="\n3\n:u\n\n4\n:m\n\n3\n")
    assert [card["box"] for card in cards()] == [3, 2]


def test_plain_study_shows_details_and_the_example(world, leitlab):
    world.write("a", numbered(1, formula=r"\frac{TP}{TP + FP}", example="{name: roc}"))
    shown = leitlab("study", "--plain", input=":d\n:x\n").stdout
    assert "TP / (TP + FP)" in shown
    assert "AUC" in shown


def test_cards_as_json(world, leitlab, cards):
    world.write("a", numbered(1, id="first", tags="[x]") + numbered(1, "other"))
    leitlab("study", "--plain", input="\n3\n")
    library = Library(load_settings())
    due = iso_date(library.today() + 2)
    library.close()
    first, second = cards()
    assert date.fromisoformat(due) > date.today()
    assert first == {
        "deck": "a",
        "id": "first",
        "question": "q0",
        "answer": "a0",
        "tags": ["x"],
        "topic": None,
        "box": 2,
        "due": due,
        "reviews": 1,
        "suspended": False,
    }
    assert (second["box"], second["due"]) == (0, None)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("STRASSE", ["Straße 100%"]),
        ("%", ["Straße 100%"]),
        ('"two words"', ["two words"]),
        ("words two deck:b", ["words, two"]),
        ("tag:X", ["two words"]),
        ("box:1", ["Straße 100%"]),
        ("is:due", ["Straße 100%"]),
        ("is:new deck:a", ["two words"]),
        ("' OR 1 --", []),
    ],
)
def test_search(world, leitlab, cards, query, found):
    world.write(
        "a", "- {question: Straße 100%, answer: x}\n- {question: two words, answer: y, tags: x}"
    )
    world.write("b", "- question: words, two\n  answer: z")
    leitlab("study", "a", input="\n1\n")
    assert [card["question"] for card in cards(query)] == found


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["study", "germna"], 1, "Did you mean 'german'?"),
        (["study", "--tag", "verb"], 1, "Did you mean 'verbs'?"),
        (["cards", "box:eleven"], 1, "0 (new) to 10"),
        (["cards", "is:dew"], 1, "Did you mean"),
        (["study", "--fast"], 2, "No such option"),
    ],
)
def test_a_wrong_name_is_explained(world, leitlab, arguments, code, words):
    world.write("german", numbered(1, tags="[verbs]"))
    result = leitlab(*arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert words in result.stderr


def test_a_fault_is_noticed_and_the_rest_is_counted(world, leitlab):
    world.write("a", numbered(2) + "- qestion: x\n  answer: y\n")
    result = leitlab("due")
    assert (result.exit_code, result.stdout) == (0, "0 due, 2 new\n")
    assert "a.yaml:5:" in result.stderr


def test_without_a_terminal_home_is_printed(world, leitlab):
    world.write("a", numbered(2))
    assert leitlab().stdout == "a (a): 2 cards, 0 due, 2 new\nStill waiting today: 2 new cards.\n"
