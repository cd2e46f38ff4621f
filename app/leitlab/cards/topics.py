"""Reads a deck's `topics` and their lessons. A fault costs one step or one need, never a card."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from leitlab.cards import limits, values
from leitlab.cards.deck_text import DeckText, Finding, quoted
from leitlab.cards.entries import CARD_KEYS, Key
from leitlab.cards.model import LessonStep, Topic
from leitlab.cards.nodes import Items, Node, Pairs, is_blank, is_null, line_of, place_of
from leitlab.cards.problems import read_example
from leitlab.errors import suggestion

TOPIC_KEYS = {
    "id": "The name that cards, other topics and commands know the topic by.",
    "title": "The title that is shown for the topic.",
    "needs": "The topics to meet first, as in [four-piles, other-deck/topic].",
    "extra": "true puts the topic beside the core path, to be met after it.",
    "lesson": "The list of steps that teach the topic, before its cards.",
}
STEP_KEYS = {
    "say": Key(values.read_text, "A sentence or two, in Markdown with $maths$."),
    "example": Key(read_example, "What changes in the example of the step before. null drops it."),
    "goal": CARD_KEYS["goal"],
    "predict": CARD_KEYS["predict"],
    "why": Key(values.read_text, "The explanation, shown once the challenge is answered."),
}
_Name = TypeVar("_Name", bound=Hashable)


def read_topics(node: Node, deck: DeckText) -> list[Topic]:
    found: dict[str, tuple[Topic, Node]] = {}
    for item in _items(node, "topics", "topic with '- id: '", limits.TOPICS, deck):
        if (topic := _read_topic(item, deck)) is None:
            continue
        first, _ = found.setdefault(topic.id, (topic, place_of(item, "needs")))
        if first is not topic:
            lines = f"line {first.line} and line {topic.line}"
            deck.fault(item, f"The topic {quoted(topic.id)} is on {lines}. Change one of them.")
    needs: dict[str, list[str]] = {}
    for topic, place in found.values():
        needs[topic.id] = [need for need in topic.needs if need in found or "/" in need]
        for need in topic.needs:
            if need not in needs[topic.id] and not deck.masked:
                others = [name for name in found if name != topic.id]
                deck.fault(place, f"{no_such_topic(need, others)} {_OTHER_DECK}")
    for circle in list(circles(needs)):
        deck.fault(found[circle[0]][1], circle_message(circle))
        needs[circle[0]].remove(circle[1])
    return [topic._replace(needs=tuple(needs[topic.id])) for topic, _ in found.values()]


_OTHER_DECK = "For a topic of another deck, write other-deck/topic."


def no_such_topic(name: str, known: Collection[str], deck: str = "This deck") -> str:
    hint = suggestion(name[:100], known) if known else "Add it under 'topics:'."
    return f"{deck} has no topic {quoted(name)}. {hint}"


def circles(needs: Mapping[_Name, Sequence[_Name]]) -> Iterator[list[_Name]]:
    """Circles such as [a, b, a], where a needs b. Without the first need of each, none is left."""
    done: set[_Name] = set()
    for start in needs:
        path = {} if start in done else {start: iter(needs[start])}
        while path:
            last = next(reversed(path))
            need = next(path[last], None)
            if need is None:
                done.add(path.popitem()[0])
            elif need in path:
                names = list(path)
                yield [last, *names[names.index(need) :]]
            elif need in needs and need not in done:
                path[need] = iter(needs[need])


def circle_message(circle: Sequence[str]) -> str:
    if len(circle) == 2:
        return f"The topic {quoted(circle[0])} needs itself. Remove that need."
    names = circle if len(circle) <= 8 else [*circle[:6], "...", circle[-1]]
    chain = f"{names[0]} needs {', which needs '.join(names[1:])}"
    return f"These needs go round in a circle, so none can come first: {chain}. Remove one."


def _items(node: Node, key: str, start: str, most: int, deck: DeckText) -> Iterator[Pairs]:
    """The mappings in the list that is the value of `key`."""
    if type(node) is not Items:
        if not is_blank(node):
            deck.fault(node, f"'{key}' must be a list. Start each {start}.")
        return
    if len(node) > most:
        deck.fault(node[most], f"'{key}' is over the limit of {most:,} items. Split it.")
    for item in node[:most]:
        if type(item) is Pairs:
            yield item
        elif not is_blank(item):
            deck.fault(item, f"This item of '{key}' has no keys. Start each {start}.")


def _parts(node: Pairs, keys: Collection[str], deck: DeckText) -> dict[str, Node]:
    """The value of each key. A misspelt key is a fault, and is read as the one that was meant."""
    parts = {}
    for name, key, value in values.named_values(node, deck):
        if name in keys:
            parts[name] = value
            continue
        unknown = values.unknown_key(name, keys, values.is_cut_off(node, value))
        deck.fault(key, _MISPLACED.get(name, unknown.message))
        if unknown.meant and name not in _MISPLACED:
            parts.setdefault(unknown.meant, value)
    return parts


_MISPLACED = {
    "cards": "Cards go in the deck's own 'cards:', each with 'topic:' and the id of its topic.",
    "given": "A lesson is the same for everyone, so only a card takes 'given'. Write the numbers.",
    "show": "'show' belongs to an example. Put it inside 'example:'.",
    "controls": "'controls' belongs to an example. Put it inside 'example:'.",
}


def _read_topic(node: Pairs, deck: DeckText) -> Topic | None:
    parts = _parts(node, TOPIC_KEYS, deck)
    readers = {
        "id": values.read_word,
        "title": values.read_text,
        "needs": values.read_tags,
        "extra": values.read_flag,
        "lesson": _read_lesson,
    }
    read: dict[str, Any] = {
        key: readers[key](part, key, deck)
        for key, part in parts.items()
        if key == "lesson" or line_of(part) not in deck.masked
    }
    name = read.get("id")
    if "id" not in parts or name == "":
        deck.fault(node, "This topic has no id. Add 'id: ...', the name that its cards know it by.")
    elif name and "/" in name:
        deck.fault(parts["id"], "A topic's id cannot hold a /, which follows a deck's id. Use a -.")
    elif name:
        needs = read.get("needs") or ()
        if len(needs) > limits.NEEDS:
            message = f"This is over the limit of {limits.NEEDS} needs. List only the nearest."
            deck.fault(parts["needs"], message)
        title, is_extra = read.get("title") or name, bool(read.get("extra"))
        lesson, needs = read.get("lesson", ()), needs[: limits.NEEDS]
        needs_line = line_of(place_of(node, "needs"))
        return Topic(line_of(node), name, title, needs, is_extra, lesson, needs_line)
    return None


def _read_lesson(node: Node, key: str, deck: DeckText) -> tuple[LessonStep, ...]:
    steps = []
    kept: dict[str, str] | None = None  # the example that the next step starts from
    inherited: set[Finding] = set()  # found in that example, and so reported already
    is_lost = False  # whether that example could not be read
    for item in _items(node, key, "step with '- say: '", limits.LESSON_STEPS, deck):
        faults = len(deck.faults)
        parts = _parts(item, STEP_KEYS, deck)
        example, changes = kept, parts.pop("example", None)
        if changes is not None:
            is_masked, before = deck.is_masked(changes), len(deck.faults)
            example = None if is_null(changes) else read_example(changes, "example", deck, kept)
            if is_lost and not (example and example.get("name")):
                del deck.faults[before:]
            else:
                is_lost = is_masked or len(deck.faults) > before
        fields = {name: STEP_KEYS[name].read(part, name, deck) for name, part in parts.items()}
        _check_step(item, fields, bool(example) or is_lost, deck)
        if len(deck.faults) == faults and not is_lost and not deck.is_masked(item):
            steps.append(LessonStep(line_of(item), example=example, **fields))
            findings = set(deck.inspect(fields | {"example": example}) if deck.inspect else ())
            for finding in findings - inherited:
                deck.report(finding, item)
            inherited = {finding for finding in findings if finding.keys[0] == "example"}
        kept = None
        if example and not is_lost:
            kept = {name: text for name, text in example.items() if name not in values.TRY_KEYS}
            kept |= (fields.get("predict") or {}).get("set", {})
    return tuple(steps)


def _check_step(node: Pairs, fields: dict[str, Any], has_example: bool, deck: DeckText) -> None:
    if fields.get("say", "") == "":
        deck.fault(node, "This step says nothing. Add 'say: ...', with a sentence or two.")
    challenges = [key for key in ("goal", "predict") if key in fields]
    if len(challenges) > 1:
        message = "A step has a 'goal' or a 'predict', not both. Start a new step with '- say: '."
        deck.fault(place_of(node, "predict"), message)
    elif challenges and not has_example:
        deck.fault(
            place_of(node, challenges[0]),
            f"'{challenges[0]}' needs an example. Add 'example:' here or in a step before.",
        )
