import pytest

from leitlab.library import SUSPENDED, Selection, TopicId
from leitlab.library.search import search
from tests.library.machines import settle

DECK = """
retired: [old]
topics:
  - id: one
    title: The first
    lesson:
      - say: Hello.
      - say: Goodbye.
  - {id: two, title: The second, needs: [one, sub/other/far], extra: true}
cards:
  - {question: q1, answer: a, topic: one}
  - {question: q2, answer: a, topic: two, tags: [t]}
  - {question: q3, answer: a, topic: two}
  - {question: q4, answer: a}
"""
ONE, TWO = TopicId("d", "one"), TopicId("d", "two")


def test_topics_and_their_lessons_are_indexed_and_go_with_their_deck(world):
    world.write("d", DECK)
    library = world.open()
    first, second = library.topics()
    assert (first.key, first.title, first.steps, first.extra) == (ONE, "The first", 2, False)
    assert (second.needs, second.extra) == ((ONE, TopicId("sub/other", "far")), True)
    assert [step.say for step in library.lesson(ONE)] == ["Hello.", "Goodbye."]
    world.remove("d")
    assert world.open().lesson(ONE) == []


@pytest.mark.parametrize(
    ("topics", "tags", "questions"),
    [
        ((TWO,), (), "q2 q3"),
        ((TWO,), ("t",), "q2"),
        ((ONE, TopicId("d", "")), (), "q1 q4"),
        ((TopicId("other", "one"),), (), ""),
    ],
)
def test_the_queue_keeps_to_some_topics(world, topics, tags, questions):
    world.write("d", DECK)
    library = world.open()
    keys = [card.key for card in library.queue.in_box("d", Selection((), tags, topics), 0)]
    assert " ".join(item.card.question for item in library.items_at(keys)) == questions


@pytest.mark.parametrize("query", ["topic:two", 'topic:"the second"', "topic:d/two"])
def test_a_search_finds_a_topics_cards(world, query):
    world.write("d", DECK)
    assert [item.card.question for item in search(world.open(), query)] == ["q2", "q3"]


def test_cards_can_be_placed_and_are_counted_by_topic(world):
    world.write("d", DECK)
    library = world.open()
    _, q2, q3, _ = library.cards()
    placed = library.place({q2.key: (3, library.today() + 2)})
    library.suspend([q3.key])
    assert library.topic_boxes() == {ONE: {0: 1}, TWO: {3: 1, SUSPENDED: 1}}
    library.undo(placed)
    assert library.topic_boxes()[TWO] == {0: 1, SUSPENDED: 1}


def test_a_finished_lesson_syncs_outlasts_a_rebuild_and_can_be_undone(machine):
    a, b = machine("a"), machine("b")
    for one in (a, b):
        one.write("d", DECK)
    a.open().finish_lesson(ONE)
    b.open().finish_lesson(ONE, skipped=True)
    skipped = b.library.finish_lesson(TWO, skipped=True)
    settle(a, b)
    a.rebuild()
    assert a.open().lessons_done() == {ONE: "finished", TWO: "skipped"}
    assert len(a.standings()) == 4
    b.library.undo(skipped)
    settle(b, a)
    assert a.library.lessons_done() == {ONE: "finished"}


def test_a_retired_card_causes_no_notice(world):
    world.write(
        "d", f"{DECK}  - {{id: old, question: x, answer: y}}\n  - {{question: u, answer: v}}"
    )
    library = world.open()
    for item in library.cards():
        library.answer(item, 3)
    world.write("d", DECK)
    assert world.open().aside_to_mention() == 1
