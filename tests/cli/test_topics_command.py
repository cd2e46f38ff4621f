import json

import pytest

from tests.world import course


@pytest.fixture(autouse=True)
def decks(world):
    world.write("a", course("recall", "roc, needs: [recall, b/gini], extra: true", steps=0))
    world.write("b", course("gini", cards=5, card="answer: x, accept: []"))


def test_the_map_as_json_is_in_teaching_order(leitlab):
    leitlab("study", "--topic", "recall", input="\n4\n\n3\n")
    assert json.loads(leitlab("topics", "a", "--json").stdout) == [
        {"deck": "a", "id": "recall", "title": "About recall", "needs": [], "extra": False}
        | {"cards": 2, "seen": 2, "known": 1},
        {"deck": "a", "id": "roc", "title": "About roc", "needs": ["recall", "b/gini"]}
        | {"extra": True, "cards": 2, "seen": 0, "known": 0},
    ]
    assert leitlab("topics").stdout.splitlines() == [
        "learning   About recall (a/recall): 2 cards, 2 seen, 1 known",
        "not begun  About gini (b/gini): 5 cards; you are here",
        "not begun  About roc (a/roc): 2 cards; extra; needs recall, b/gini",
    ]


def test_a_deck_without_topics_has_an_empty_map(leitlab, world):
    world.write("c", "- {question: q, answer: a}")
    assert leitlab("topics", "c", "--json").stdout == "[]\n"
    assert "no topics" in leitlab("topics", "c").stderr


def test_a_topic_narrows_what_a_tag_narrows(leitlab):
    assert leitlab("due", "--topic", "roc", "--topic", "About gini").stdout == "0 due, 7 new\n"
    quiz = json.loads(leitlab("quiz", "--topic", "a/roc", "--json").stdout)
    assert sorted(each["question"] for each in quiz) == ["roc 0", "roc 1"]
    assert "Card 1 of 2" in leitlab("study", "--cram", "--topic", "roc").stdout
    assert "Card 1 of 2" in leitlab("study", "--exam", "tomorrow", "--topic", "roc").stdout
    cards = json.loads(leitlab("cards", "topic:roc", "--json").stdout)
    assert [card["topic"] for card in cards] == ["roc", "roc"]


def test_a_named_topic_is_studied_though_its_deck_is_paused(leitlab, world):
    world.open().set_paused("a", True)
    assert leitlab("due", "--topic", "roc").stdout == "0 due, 2 new\n"


def test_an_unknown_topic_is_refused_with_a_suggestion(leitlab):
    result = leitlab("due", "--topic", "recal")
    assert result.exit_code == 1
    assert "Did you mean 'recall'?" in result.stderr
    assert "in the decks that you named" in leitlab("due", "b", "--topic", "roc").stderr


def test_testing_out_line_by_line_is_undone_from_the_command_line(leitlab):
    def boxes():
        return [card["box"] for card in json.loads(leitlab("cards", "deck:b", "--json").stdout)]

    said = leitlab("study", "--topic", "gini", "--test-out", input="x\n\n" * 5).stdout
    assert "Get 4 of 5 right" in said
    assert "You tested out: 5 of 5 right. Placed 5 new cards in box 3" in said
    assert boxes() == [3] * 5
    leitlab("cards", "--undo")
    assert boxes() == [0] * 5
    assert leitlab("study", "--test-out").exit_code == 2


def test_a_card_that_keeps_being_missed_offers_its_lesson_line_by_line(leitlab, world):
    world.write("b", course("gini", cards=1))
    said = leitlab("study", "b", input="\n1\n" * 3 + ":l\n\n3\n").stdout
    before, after = said.split(":l gives its lesson again: About gini.", 1)
    assert before.count("Look.") == after.count("Look.") == 1
    assert "You studied 1 card" in after
