"""The index of the decks' topics, their teaching order, and the log of their lessons."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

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
            *(len(topic.lesson), topic.line, json.dumps(topic.lesson), 0),
        )
        for position, topic in enumerate(deck.topics)
    )
    store.insert_many("INSERT INTO topics {values}", rows)


def teaching_order(topics: Sequence[TopicInfo]) -> list[TopicInfo]:
    """The core topics and then the extras, the decks taking turns, each after all that it needs.

    A deck that builds on another sits out its turns until that one is far enough along.
    """
    ordered = _needs_first(topics)
    core_end = max((n for n, topic in enumerate(ordered, 1) if not topic.extra), default=0)
    core, extras = _turns(ordered[:core_end]), _turns(ordered[core_end:])
    return sorted(topics, key=lambda topic: (extras.get(topic.key, 0), core.get(topic.key, 0)))


def _turns(topics: Sequence[TopicInfo]) -> dict[TopicId, int]:
    turns: dict[TopicId, int] = {}
    last: dict[str, int] = {}
    for topic in topics:
        waits_for = [last.get(topic.deck, 0), *(turns.get(need, 0) for need in topic.needs)]
        turns[topic.key] = last[topic.deck] = 1 + max(waits_for)
    return turns


def _needs_first(topics: Sequence[TopicInfo]) -> list[TopicInfo]:
    """A need that is missing, or that would close a circle, is passed over."""
    earlier: Counter[tuple[str, bool]] = Counter()
    turns = {}
    for place, topic in enumerate(topics):
        turns[topic.key] = (topic.extra, earlier[topic.deck, topic.extra], place)
        earlier[topic.deck, topic.extra] += 1

    # Depth first, with a stack of its own, since a chain of needs may be thousands long.
    stack = sorted(turns.values(), reverse=True)
    opened = set()
    order: dict[int, None] = {}
    while stack:
        place = stack[-1][-1]
        if place in opened:
            order[stack.pop()[-1]] = None
        else:
            opened.add(place)
            needs = [turns[need] for need in topics[place].needs if need in turns]
            stack += sorted((turn for turn in needs if turn[-1] not in opened), reverse=True)
    return [topics[place] for place in order]


def put_in_order(store: Store, decks: Iterable[str]) -> None:
    """The order is kept, so that a launch reads only the few topics that come next."""
    ordered = teaching_order(of_decks(store, decks))
    store.db.executemany(
        "UPDATE topics SET turn = ?1 WHERE deck = ?2 AND id = ?3 AND turn != ?1",
        ((turn, *topic.key) for turn, topic in enumerate(ordered)),
    )


def of_decks(store: Store, decks: Iterable[str]) -> list[TopicInfo]:
    places = {deck: place for place, deck in enumerate(decks)}
    return sorted(_read(store, places, "position"), key=lambda topic: places[topic.deck])


def in_order(store: Store, decks: Iterable[str]) -> list[TopicInfo]:
    return _read(store, decks, "turn")


def _read(store: Store, decks: Iterable[str], order: str) -> list[TopicInfo]:
    query = f"SELECT deck, id, title, needs, extra, steps, line FROM topics WHERE deck {AMONG}"
    rows = store.db.execute(f"{query} ORDER BY {order}", (json.dumps(list(decks)),)).fetchall()
    known, found = {row[:2] for row in rows}, []
    for deck, topic_id, title, needs, extra, steps, line in rows:
        needed = tuple(
            TopicId(deck, need) if (deck, need) in known else TopicId.named(need, deck)
            for need in json.loads(needs)
        )
        found.append(TopicInfo(deck, topic_id, title, needed, bool(extra), steps, line))
    return found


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


def lessons_done(store: Store, among: Iterable[TopicId] | None) -> dict[TopicId, str]:
    if among is None:
        among = map(TopicId._make, store.db.execute("SELECT deck, id FROM topics"))
    topics = {_key(topic): topic for topic in among}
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
