"""A deck as the stops of a preview: its examples, topics and cards, and its faults in place."""

import random
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from leitlab.authoring.check import deck_faults
from leitlab.cards.examples import example_lines
from leitlab.cards.model import Card, LessonStep, Topic
from leitlab.errors import Fault
from leitlab.marking.attempt import Attempt
from leitlab.marking.problem import Verdict
from leitlab.marking.worksheet import feedback_blocks
from leitlab.subjects import draw_problem
from leitlab.text import decoded, plural

_ITEM = re.compile(r"( *)-(?: |$)")


class Stop(NamedTuple):
    line: int
    card: Card | None  # None for a part of the file that makes no card
    faults: Sequence[Fault] = ()
    topic: Topic | None = None
    example: Mapping[str, str] | None = None  # one that the deck declares, as a card would open it

    @property
    def name(self) -> tuple[str, str] | None:
        if self.example:
            return self.example["name"], "example"
        if self.topic:
            return self.topic.id, "topic"
        return (self.card.entry, self.card.variant) if self.card else None


class Preview(NamedTuple):
    name: str
    stops: Sequence[Stop]
    faults: Sequence[Fault] = ()
    lines: Sequence[str] = ()  # the file's, if it has faults


def read_preview(path: Path, faultless: set[str] | None = None) -> Preview:
    deck = deck_faults(path, faultless)
    lines: list[str] = []
    if (deck.faults or deck.examples) and path.is_file():
        with suppress(OSError, UnicodeDecodeError):  # the fault says so
            lines = re.split(r"\r\n?|\n", decoded(path.read_bytes()))
    read = {card.line for card in deck.cards} | {topic.line for topic in deck.topics}
    declared = dict.fromkeys(deck.examples, 1) | example_lines("\n".join(lines))
    read |= {declared[name] for name in deck.examples}
    starts = sorted(read | _entry_lines(lines))
    faults: dict[int, list[Fault]] = defaultdict(list)
    for fault in deck.faults:
        above = bisect_right(starts, fault.line)
        faults[starts[above - 1] if above else 0].append(fault)
    stops = [
        Stop(card.line, card, faults.get(card.line, ())) for card in deck.cards_with_defaults()
    ]
    stops += [Stop(topic.line, None, faults.get(topic.line, ()), topic) for topic in deck.topics]
    stops += [
        Stop(line, None, faults.get(line, ()), example=deck.declaring({"name": name}))
        for name, line in declared.items()
        if name in deck.examples
    ]
    stops += [Stop(own[0].line, None, own) for line, own in faults.items() if line not in read]
    stops.sort(key=lambda stop: stop.line)
    return Preview(deck.name or path.stem, stops, deck.faults, lines)


def _entry_lines(lines: Sequence[str]) -> set[int]:
    """Where the items of the outermost list start. YAML cannot say, since it may be broken."""
    items = {at: len(item[1]) for at, line in enumerate(lines, 1) if (item := _ITEM.match(line))}
    outermost = min(items.values(), default=0)
    return {at for at, indent in items.items() if indent == outermost}


def same_place(before: Sequence[Stop], index: int, after: Sequence[Stop]) -> int:
    """Where stop `index` is now. If it has changed: as far below the last one that has not."""
    now: dict[object, int] = {stop.name: at for at, stop in enumerate(after) if stop.name}
    if not before:
        return 0
    if before[index].name in now:
        return now[before[index].name]
    above = next((at for at in reversed(range(index)) if before[at].name in now), -1)
    first = now[before[above].name] + 1 if above >= 0 else 0
    below = next((now[stop.name] for stop in before[index:] if stop.name in now), len(after))
    return max(0, min(first + index - above - 1, max(first, below - 1), len(after) - 1))


def outline(topic: Topic) -> list[str]:
    """What a topic's own keys say, as plain text."""
    lines = [f"Needs: {', '.join(topic.needs)}"] if topic.needs else []
    lines += ["Beside the core path"] if topic.extra else []
    return [
        *lines,
        f"A lesson of {plural(len(topic.lesson), 'step')}" if topic.lesson else "No lesson",
    ]


def task_of(source: Card | LessonStep) -> str:
    """The challenge as its author wrote it, as plain text, or nothing."""
    if source.predict:
        moves = ", ".join(f"{key}={value}" for key, value in source.predict["set"].items())
        return f"Predict: {source.predict['watch']}, after {moves}"
    return source.goal and f"Goal: {source.goal}"


def shown_attempt(card: Card, seed: int, folder: Path, *, answered: bool) -> Attempt:
    """A marked card as it is asked, or with its answer given away. May raise LeitlabError."""
    attempt = Attempt(card, random.Random(seed), partial(draw_problem, folder=folder))
    if card.kind.is_challenge:  # its working has the reason, with the numbers filled in
        attempt.card = card._replace(why="")
    elif not isinstance(card.why, str):  # an author reads the reasons of all choices at once
        attempt.card = card._replace(why="\n\n".join(feedback_blocks(card._replace(points=None))))
    if answered:
        attempt.mark = attempt.give_up()._replace(verdict=Verdict.RIGHT)
    return attempt
