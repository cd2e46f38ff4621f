"""Reads a deck. Bad input never raises: it becomes faults, and the sound cards are kept."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from leitlab.cards import limits, syntax, values
from leitlab.cards.deck_text import DeckText, Finding, Inspect, quoted
from leitlab.cards.entries import DECK_KEYS, read_entry
from leitlab.cards.examples import lost_examples, read_examples, within_copies_limit
from leitlab.cards.model import About, Card, Deck, Topic, canonical
from leitlab.cards.nodes import Composer, Node, Pairs, is_blank, is_lone_card, line_of
from leitlab.cards.topics import no_such_topic, read_topics
from leitlab.cards.values import named_values, read_flag, read_tags, read_word, unknown_key
from leitlab.errors import Fault
from leitlab.text import decoded, printable

_NOT_UNICODE = "This file is not Unicode text. Save it as UTF-8."
# What YAML refuses outright, and what it would count as a line break though editors do not.
_UNREADABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_NO_BREAK_SPACE_AFTER_KEY = re.compile(r"(?m)^( *+(?:- +)?[A-Za-z]++:)\xa0")
_EXAMPLES = re.compile(r"""(?i)examples["']? *:""")
_STAND_INS = {"\ufeff": "", "\x85": " ", "\u2028": " ", "\u2029": " "}


def read_deck(
    path: Path, kinds: Collection[str] | None = None, inspect: Inspect | None = None
) -> Deck:
    """Given the `kinds` of built-in problems, it checks problems thoroughly, by many draws."""
    line = 1
    try:
        if path.exists() and not path.is_file():
            message = "This is not a file. Give the path of a YAML deck."
        elif path.stat().st_size > limits.FILE_BYTES:
            message = f"This file is over the limit of {limits.FILE_BYTES:,} bytes. Split it."
        else:
            return parse_deck(decoded(path.read_bytes()), str(path), kinds, inspect).with_examples()
    except OSError as error:
        message = f"This file cannot be read: {error.strerror}. Check its path and permissions."
    except UnicodeDecodeError as error:
        line, message = error.object.count(b"\n", 0, error.start) + 1, _NOT_UNICODE
    return Deck("", "", [], [Fault(str(path), line, message)])


def parse_deck(
    text: str, file: str, kinds: Collection[str] | None = None, inspect: Inspect | None = None
) -> Deck:
    if "\0" in text[:4]:  # UTF-16 with no BOM, or UTF-32
        return Deck("", "", [], [Fault(file, 1, _NOT_UNICODE)])
    text = readable(text)
    if inspect and may_have_examples(text):  # they may stand below the cards that open them
        inspect = partial(inspect_within, parse_deck(text, file)._replace(cards=[]), inspect)

    def read(text: str, breaks: Sequence[syntax.Break]) -> tuple[bool, _Reading]:
        reading = _Reading(DeckText(text, file, kinds, inspect, dict(breaks)), list(breaks))
        return reading.read(), reading

    is_sound, reading = read(text, ())
    if not is_sound:
        masked, breaks = syntax.mask_broken(text)
        if breaks:
            is_sound, reading = read(masked, breaks)
        if not is_sound and (cards_only := syntax.mask_topics(masked)) != masked:
            is_sound, other = read(cards_only, breaks or reading.breaks)
            reading = other if is_sound else reading
    deck = reading.deck()
    if reading.breaks:
        deck = deck._replace(examples={**lost_examples(text), **deck.examples})
    if deck.examples:
        deck = within_copies_limit(deck, text, file)
    return deck._replace(faults=_naming_lookalikes(deck.faults, text)) if deck.faults else deck


def parse_without_cards(text: str, file: str) -> Deck:
    """For a deck's examples. Checking its cards would take several times as long as the rest."""
    reading = _Reading(DeckText(readable(text), file), [], skips_cards=True)
    is_sound = reading.read()
    return reading.deck() if is_sound else parse_deck(text, file)._replace(cards=[])


def may_have_examples(text: str) -> bool:
    return bool(_EXAMPLES.search(text))


def inspect_within(deck: Deck, inspect: Inspect, fields: Mapping[str, Any]) -> Iterable[Finding]:
    """Inspects an entry as one that may open the examples of `deck`."""
    if fields.get("example"):
        fields = {**fields, "example": deck.declaring(fields["example"])}
    return inspect(fields)


def _naming_lookalikes(faults: list[Fault], text: str) -> list[Fault]:
    lines = text.split("\n")
    causes = (syntax.lookalike_in("".join(lines[f.line - 1 : f.line])) for f in faults)
    pairs = zip(faults, causes, strict=True)
    return sorted({fault._replace(message=cause or fault.message) for fault, cause in pairs})


def readable(text: str) -> str:
    """`text` as YAML can take it, line for line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.replace("\n", "").isprintable():
        text = _UNREADABLE.sub(lambda found: _STAND_INS.get(found[0], "\ufffd"), text)
        text = _NO_BREAK_SPACE_AFTER_KEY.sub(r"\1 ", text)
    return text


def told_apart(entries: list[list[Card]]) -> list[list[Card]]:
    """Each entry's cards, keyed as in a deck of all `entries`. A repeat is left with none."""
    if len({cards[0].entry for cards in entries}) == len(entries):
        return entries
    reading = _Reading(DeckText("", ""), [])
    for place, cards in enumerate(entries):
        reading.keep([card._replace(line=place) for card in cards])
    told: list[list[Card]] = [[] for _ in entries]
    for card in reading.deck().cards:
        told[card.line].append(card)
    return told


def _answer(card: Card) -> str:
    """What tells a card from another that asks the same."""
    if card.kind.is_challenge:
        return json.dumps([card.goal, card.predict, card.example], sort_keys=True)
    return (
        card.problem["answer"]
        if isinstance(card.problem, dict)
        else str(card.problem or card.answer)
    )


class _Reading:
    """One pass over a deck's text."""

    def __init__(
        self, text: DeckText, breaks: list[syntax.Break], *, skips_cards: bool = False
    ) -> None:
        self._text, self._skips_cards = text, skips_cards
        self.breaks = breaks
        self._header: dict[str, tuple[str, int]] = {}
        self._settings: dict[str, Any] = {}  # by the field of `Deck`
        self._topics: list[Topic] = []
        self._examples: dict[str, str] = {}
        self._retired: tuple[str, ...] = ()
        self._cards: list[Card] = []
        self._first: dict[str, int] = {}  # where in `_cards` each entry starts
        self._same_key: dict[str, list[range]] = defaultdict(list)

    def read(self) -> bool:
        """Returns whether the syntax was beyond doubt."""
        try:
            for is_card, node in Composer(self._text.text).parts():
                if not (is_card or is_lone_card(node)):
                    self._read_header(node)
                elif not self._skips_cards:
                    self._add(node)
        except yaml.MarkedYAMLError as error:
            line, message = syntax.explain(error, self._text.text.split("\n"))
            self.breaks.append(syntax.Break(line + 1, message))
            return False
        return not self._text.has_runaway_quote

    def _add(self, node: Node) -> None:
        cards = read_entry(node, self._text)
        if cards and not (self._text.masked and self._text.is_masked(node)):
            self.keep(cards)

    def keep(self, cards: list[Card]) -> None:
        start = len(self._cards)
        self._cards += cards
        if self._first.setdefault(cards[0].entry, start) != start:
            self._same_key[cards[0].entry].append(range(start, len(self._cards)))

    def _read_header(self, node: Node) -> None:
        if type(node) is not Pairs:
            if not is_blank(node):
                self._text.fault(node, "This is not a deck. Start each card with '- question: '.")
            return
        for name, key, value in named_values(node, self._text):
            name = "licence" if name == "license" else name
            holds_aliases = value.anchor and (name not in DECK_KEYS or name == "examples")
            if line_of(key) in self._text.masked or holds_aliases:
                continue
            if name not in DECK_KEYS:
                self._text.fault(key, unknown_key(name, DECK_KEYS).message)
            elif name != "cards":
                self._read_key(name, key, value)
            elif not is_blank(value):
                self._text.fault(value, "'cards' must be a list. Start each card with '- '.")

    def _read_key(self, name: str, key: Node, value: Node) -> None:
        if name == "examples":
            self._examples |= read_examples(value, self._text)
        elif name == "topics":
            self._read_topics(key, value)
        elif name == "retired":
            self._retired += read_tags(value, name, self._text) or ()
        elif name in ("ignore_accents", "optional"):
            self._settings[name] = bool(read_flag(value, name, self._text))
        elif name == "new_per_day":
            self._read_new_per_day(value)
        elif name == "language":
            self._settings[name] = values.read_language(value, name, self._text) or ""
        elif word := read_word(value, name, self._text):
            self._declare(name, word, key)

    def _read_new_per_day(self, value: Node) -> None:
        word = read_word(value, "new_per_day", self._text)
        if word and re.fullmatch("[0-9]{1,6}", word):
            self._settings["new_per_day"] = int(word)
        elif word:
            message = f"'new_per_day' must be a whole number from 0 to 999999, not {quoted(word)}."
            self._text.fault(value, message)

    def _declare(self, name: str, word: str, key: Node) -> None:
        first, line = self._header.setdefault(name, (word, line_of(key)))
        if first != word:
            message = f"The deck has another {name} on line {line}. Keep one deck to a file."
            self._text.fault(key, message)

    def _read_topics(self, key: Node, value: Node) -> None:
        if self._topics:
            line = self._topics[0].line
            self._text.fault(key, f"The deck has other topics on line {line}. Make them one list.")
        else:
            self._topics = read_topics(value, self._text)

    def deck(self) -> Deck:
        file = self._text.file
        faults = [fault for fault in self._text.faults if fault.line not in self._text.masked]
        faults += [Fault(file, line, printable(message)) for line, message in self.breaks]
        if self._text.topic_lines:
            faults += self._drop_unknown_topics()
        repeats: set[int] = set()
        for entry, later in self._same_key.items():
            for place, message in self._tell_apart(entry, later):
                faults.append(Fault(file, self._cards[place.start].line, printable(message)))
                repeats.update(place)
        cards = self._cards
        if repeats:
            cards = [card for index, card in enumerate(cards) if index not in repeats]
        keys = ("id", "name", *About._fields)
        deck_id, name, *about = (self._header.get(key, ("", 0))[0] for key in keys)
        return Deck(deck_id, name, cards, sorted(set(faults)), **self._settings)._replace(
            topics=tuple(self._topics),
            retired=self._retired,
            about=About(*about),
            examples=self._examples,
            notes=tuple(self._text.notes),
        )

    def _drop_unknown_topics(self) -> Iterator[Fault]:
        """A card whose topic is not there is studied as one with no topic."""
        known = dict.fromkeys(topic.id for topic in self._topics)
        messages: dict[str, str] = {}
        for index, card in enumerate(self._cards):
            if not card.topic or card.topic in known:
                continue
            self._cards[index] = card._replace(topic="")
            if self.breaks:  # one of them may have hidden the topic
                continue
            if card.topic not in messages:
                messages[card.topic] = printable(no_such_topic(card.topic, known))
            yield Fault(self._text.file, self._text.topic_lines[card.line], messages[card.topic])

    def _tell_apart(self, entry: str, later: list[range]) -> list[tuple[range, str]]:
        """Adds their answers to the keys of entries that ask the same. Returns the true repeats."""
        cards = self._cards
        start = end = self._first[entry]
        while end < later[0].start and cards[end].entry == entry:
            end += 1
        distinct: dict[str, range] = {}
        repeats = []
        for place in [range(start, end), *later]:
            card = cards[place.start]
            answers = (_answer(cards[i]) for i in place if cards[i].variant != "reverse")
            first = distinct.setdefault("" if card.id else canonical(", ".join(answers)), place)
            if first is not place:
                lines = f"line {cards[first.start].line} and line {card.line}"
                message = f"The same card is on {lines}. Remove one."
                if card.id:
                    message = f"The id {quoted(card.id)} is on {lines}. Change one of them."
                repeats.append((place, message))
        if len(distinct) > 1:
            for answer, place in distinct.items():
                for index in place:
                    cards[index] = cards[index]._replace(entry=f"{entry}\n{answer}")
        return repeats
