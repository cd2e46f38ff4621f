"""Changing a deck's file, and leaving the rest of it just as its author typed it."""

import codecs
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path

import yaml

from leitlab.cards.model import Card, Deck
from leitlab.cards.nodes import Composer
from leitlab.cards.reader import parse_deck, read_deck, readable
from leitlab.cards.splices import Page, appending, read_layout, replacing
from leitlab.cards.writer import Fields, deck_around
from leitlab.errors import FaultyFile, LeitlabError
from leitlab.files import write_whole

_ENCODINGS = {
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
    b"": "utf-8",
}


class DeckFile:
    """A deck as it was when read. Changes wait for `save`, and lines are those of that reading."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._added: list[Fields] = []
        self._replaced: dict[int, Fields] = {}
        try:
            self._content = content = path.read_bytes()
            self._bom = next(bom for bom in _ENCODINGS if content.startswith(bom))
            self._text = content[len(self._bom) :].decode(_ENCODINGS[self._bom])
        except (OSError, UnicodeError):
            raise FaultyFile(read_deck(path).faults) from None
        self.deck = parse_deck(self._text, str(path))
        if "\0" in self._text and not self.deck.cards:  # UTF-16 with no BOM, or not text at all
            raise FaultyFile(self.deck.faults)

    def append(self, entries: Iterable[Fields]) -> None:
        self._added += entries

    def replace(self, line: int, fields: Fields) -> None:
        """Gives the entry that starts on `line` these keys, and no others."""
        self._replaced[line] = fields

    def save(self) -> None:
        """Writes every change or none. Afterwards `deck` is what the file now holds."""
        if not (self._added or self._replaced):
            return
        entries = [*self._replaced.values(), *self._added]
        wanted = parse_deck(deck_around(entries, self.deck.topics), "")
        if wanted.faults:
            raise self._refusal(f"a card for it has a fault. {wanted.faults[0].message}")
        text = self._changed_text()
        deck = parse_deck(text, str(self.path))
        self._verify(deck, wanted.cards)
        content = self._bom + text.encode(_ENCODINGS[self._bom])
        write_whole(self.path, content, self._check_unchanged)
        self._content, self._text, self.deck = content, text, deck
        self._added, self._replaced = [], {}

    def _changed_text(self) -> str:
        text = readable(self._text)
        if self.deck.faults:
            self._check_syntax(text)
        page, layout = Page(self._text), read_layout(text, frozenset(self._replaced))
        splices = []
        for line, fields in self._replaced.items():
            if len(found := layout.entries.get(line, [])) != 1:
                raise self._refusal(f"line {line} does not start just one card. Edit it by hand.")
            splices.append(replacing(page, found[0], fields))
        if self._added:
            splices += appending(page, layout, self._added)
        return page.changed(splices)

    def _check_syntax(self, text: str) -> None:
        try:
            for _ in Composer(text).parts():
                pass
        except yaml.YAMLError:
            faults = "\n".join(map(str, self.deck.faults[:3]))
            raise self._refusal(f"its YAML is broken. Fix it first:\n{faults}") from None

    def _verify(self, after: Deck, new: list[Card]) -> None:
        before = self.deck
        expected = [card for card in before.cards if card.line not in self._replaced] + new
        known = {fault.message for fault in before.faults}
        if len(after.faults) > len(before.faults):
            fault = next((f for f in after.faults if f.message not in known), after.faults[-1])
            raise self._refusal(f"the change would leave it with a fault. {fault.message}")
        if after[:2] != before[:2] or not _alike(after.cards, expected):
            raise self._refusal("the change would not read back as it was meant. Make it by hand.")

    def _check_unchanged(self) -> None:
        if not self.path.exists() or self.path.read_bytes() != self._content:
            raise self._refusal("another program has changed it meanwhile. Try again.")

    def _refusal(self, reason: str) -> LeitlabError:
        return LeitlabError(f"{self.path} was left as it is, because {reason}")


def _alike(some: list[Card], others: list[Card]) -> bool:
    # Adding to a large deck leaves nearly every card in its place, where it is quick to compare.
    pairs = [pair for pair in zip_longest(some, others) if pair[0] != pair[1]]
    return _contents(card for card, _ in pairs if card) == _contents(c for _, c in pairs if c)


def _contents(cards: Iterable[Card]) -> Counter[object]:
    """The cards apart from their lines and keys, both of which depend on their neighbours."""
    return Counter((card.variant, repr(card[3:])) for card in cards)
