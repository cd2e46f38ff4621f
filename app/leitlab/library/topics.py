"""The index of the decks' topics, and the log of their lessons."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from leitlab.cards.model import Deck, LessonStep
from leitlab.library.log import Event, Kind
from leitlab.library.model import SUSPENDED, TopicId, TopicInfo, card_key
from leitlab.library.store import AMONG, Store

FINISHED, SKIPPED = "finished", "skipped"


def index(store: Store, deck_id: str, deck: Deck) -> None:
    store.db.execute("DELETE FROM topics WHERE deck = ?", (deck_id,))
    rows = (
        (
            *(deck_id, position, topic.id, topic.title, json.dumps(topic.needs), topic.extra),
            *(len(topic.lesson), topic.line, json.dumps(topic.lesson)),
        )
        for position, topic in enumerate(deck.topics)
    )
    store.insert_many("INSERT INTO topics {values}", rows)


def of_decks(store: Store, decks: Iterable[str]) -> list[TopicInfo]:
    by_deck = defaultdict(list)
    query = "SELECT deck, id, title, needs, extra, steps, line FROM topics ORDER BY deck, position"
    rows = store.db.execute(query).fetchall()
    known = {row[:2] for row in rows}
    for deck, topic_id, title, needs, extra, steps, line in rows:
        needed = tuple(
            TopicId(deck, need) if (deck, need) in known else TopicId.named(need, deck)
            for need in json.loads(needs)
        )
        by_deck[deck].append(TopicInfo(deck, topic_id, title, needed, bool(extra), steps, line))
    return [topic for deck in decks for topic in by_deck.get(deck, ())] if rows else []


def lesson(store: Store, topic: TopicId) -> list[LessonStep]:
    steps = store.value("SELECT lesson FROM topics WHERE deck = ? AND id = ?", *topic)
    return [LessonStep(*step) for step in json.loads(steps or "[]")]


def boxes(store: Store) -> Mapping[TopicId, Counter[int]]:
    found: dict[TopicId, Counter[int]] = defaultdict(Counter)
    for deck, topic, suspended, box, cards in store.db.execute(
        "SELECT deck, topic, suspended, box, count(*) FROM cards INDEXED BY cards_by_topic"
        " WHERE topic != '' GROUP BY deck, topic, suspended, box"
    ):
        found[TopicId(deck, topic)][SUSPENDED if suspended else box] += cards
    return found


def lesson_event(topic: TopicId, skipped: bool) -> Event:
    return Event(_key(topic), Kind.LESSON, how=SKIPPED if skipped else FINISHED)


def lessons_done(store: Store) -> dict[TopicId, str]:
    topics = {
        _key(topic): topic
        for topic in map(TopicId._make, store.db.execute("SELECT deck, id FROM topics"))
    }
    query = f"SELECT card, id, kind, how, other FROM events WHERE card {AMONG}"
    events = store.db.execute(query, (json.dumps(list(topics)),)).fetchall()
    undone = {other for _, _, kind, _, other in events if kind == Kind.UNDO}
    done = [
        (how, key) for key, n, kind, how, _ in events if kind == Kind.LESSON and n not in undone
    ]
    # Having once finished a lesson outweighs skipping it.
    return {topics[key]: how for how, key in sorted(done, key=lambda pair: pair[0] == FINISHED)}


def _key(topic: TopicId) -> int:
    return card_key(topic.deck, f"topic:{topic.id}", "lesson")
