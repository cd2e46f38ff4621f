"""Changing a deck's file, and leaving the rest of it just as its author typed it."""

import codecs
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import zip_longest
from pathlib import Path

import yaml

from leitlab.cards.cuts import keeping_aliases, lifted, lifted_example, removing, setting
from leitlab.cards.excerpt import Excerpt
from leitlab.cards.model import Card, Deck
from leitlab.cards.nodes import Composer
from leitlab.cards.reader import parse_deck, read_deck
from leitlab.cards.splices import Layout, Page, Span, Splice, appending, read_layout, replacing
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

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        """Given its `content`, the file need not be there yet."""
        self.path = path
        try:
            self._decode(path.read_bytes() if content is None else content)
        except (OSError, UnicodeError):
            raise FaultyFile(read_deck(path).faults) from None
        self.deck = parse_deck(self._text, str(path))
        if "\0" in self._text and not self.deck.cards:  # UTF-16 with no BOM, or not text at all
            raise FaultyFile(self.deck.faults)

    def _decode(self, content: bytes) -> None:
        self.content = content
        self._bom = next(bom for bom in _ENCODINGS if content.startswith(bom))
        self._text = content[len(self._bom) :].decode(_ENCODINGS[self._bom])
        self._layout: tuple[Page, Layout, Excerpt] | None = None
        self._added: list[Fields] = []
        self._pasted: list[str] = []
        self._documents: list[str] = []
        self._replaced: dict[int, Fields] = {}
        self._changed: dict[int, Fields] = {}
        self._removed: set[int] = set()
        self._meant: list[Card] = []  # by the pasted and the changed entries

    def append(self, entries: Iterable[Fields]) -> None:
        self._added += entries

    def replace(self, line: int, fields: Fields) -> None:
        """Gives the entry that starts on `line` these keys, and no others."""
        self._replaced[line] = fields

    def remove(self, line: int) -> None:
        self._removed.add(line)

    def change(self, line: int, keys: Fields, cards: Iterable[Card]) -> None:
        """Sets some keys of an entry, after which it must make `cards`."""
        self._changed[line] = keys
        self._meant += cards

    def paste(self, entry: str, cards: Iterable[Card]) -> None:
        """Adds an entry that `copy` gave, which must make `cards` here."""
        self._pasted.append(entry)
        self._meant += cards

    def copy(self, changes: Mapping[int, Fields]) -> list[str]:
        """The text of the entries on these lines, for another deck, with some keys changed."""
        page, layout, _ = self._read_layout(changes)
        copies = []
        for line, keys in changes.items():
            text = lifted(page, layout, self._entry(layout, line))
            if keys and (alone := read_layout(text, frozenset()).cards):
                text = Page(text).changed(setting(Page(text), alone.parts[0], keys))
            copies.append(text)
        return copies

    def copy_example(self, name: str) -> str:
        """The declaration of one of the deck's own examples, as a YAML document."""
        page, layout, _ = self._read_layout(())
        if name.lower() not in layout.examples:
            raise self._refusal(f"its example '{name}' is declared through an alias.")
        return lifted_example(page, layout, name.lower())

    def append_document(self, text: str) -> None:
        self._documents.append(text)

    def save(self) -> None:
        """Writes every change or none. Afterwards `deck` is what the file now holds."""
        if self._added or self._pasted or self._documents or self._lines:
            content, deck = self.draft()
            write_whole(self.path, content, self._check_unchanged)
            self._decode(content)
            self.deck = deck

    def draft(self) -> tuple[bytes, Deck]:
        """What `save` would write, and the deck that this has been seen to make."""
        entries = [*self._replaced.values(), *self._added]
        wanted = parse_deck(deck_around(entries, self.deck.topics), "")
        if wanted.faults:
            raise self._refusal(f"a card for it has a fault. {wanted.faults[0].message}")
        page, layout, excerpt = self._read_layout(self._lines)
        splices = self._splices(page, layout)
        self._layout = None
        del layout  # to make room for reading the text back
        text = page.changed(splices)
        deck = excerpt.read_back(splices) or parse_deck(text, str(self.path))
        self._verify(deck, wanted.cards + self._meant)
        return self._bom + text.encode(_ENCODINGS[self._bom]), deck

    @property
    def _lines(self) -> set[int]:
        return {*self._replaced, *self._changed, *self._removed}

    def _splices(self, page: Page, layout: Layout) -> list[Splice]:
        entry = partial(self._entry, layout)
        splices = [removing(page, layout, entry(line)) for line in self._removed]
        for line, keys in self._changed.items():
            splices += setting(page, entry(line), keys)
        splices += list(keeping_aliases(page, layout, splices, map(entry, self._changed)))
        splices += [replacing(page, entry(line), keys) for line, keys in self._replaced.items()]
        if self._added or self._pasted:
            splices += appending(page, layout, [*self._added, *self._pasted])
        if self._documents:
            end = len(page.text)
            splices.append(page.splice(end, end, "\n" + "".join(self._documents)))
        return splices

    def _read_layout(self, lines: Iterable[int]) -> tuple[Page, Layout, Excerpt]:
        wanted = frozenset(lines)
        if self._layout is None or not wanted <= self._layout[1].wanted:
            page = Page(self._text)
            excerpt = Excerpt(page, self.deck, wanted)
            text = excerpt.text()
            if self.deck.faults:
                self._check_syntax(text)
            self._layout = page, read_layout(text, wanted), excerpt
        return self._layout

    def _entry(self, layout: Layout, line: int) -> Span:
        if len(found := layout.entries.get(line, [])) != 1:
            raise self._refusal(f"line {line} does not start just one card. Edit it by hand.")
        return found[0]

    def _check_syntax(self, text: str) -> None:
        try:
            for _ in Composer(text).parts():
                pass
        except yaml.YAMLError:
            faults = "\n".join(map(str, self.deck.faults[:3]))
            raise self._refusal(f"its YAML is broken. Fix it first:\n{faults}") from None

    def _verify(self, after: Deck, new: list[Card]) -> None:
        before, lines = self.deck, self._lines
        expected = [card for card in before.cards if card.line not in lines] + new
        known = {fault.message for fault in before.faults}
        if len(after.faults) > len(before.faults):
            fault = next((f for f in after.faults if f.message not in known), after.faults[-1])
            raise self._refusal(f"the change would leave it with a fault. {fault.message}")
        if after[:2] != before[:2] or not _alike(after.cards, expected):
            raise self._refusal("the change would not read back as it was meant. Make it by hand.")

    def _check_unchanged(self) -> None:
        if not self.path.exists() or self.path.read_bytes() != self.content:
            raise self._refusal("another program has changed it meanwhile. Try again.")

    def _refusal(self, reason: str) -> LeitlabError:
        return LeitlabError(f"{self.path} was left as it is, because {reason}")


def _alike(some: list[Card], others: list[Card]) -> bool:
    # A change to a large deck leaves most cards in their order, where they are quick to compare.
    pairs = [
        (one, other)
        for one, other in zip_longest(some, others)
        if one != other and not (one and other and (one[1], one[3:]) == (other[1], other[3:]))
    ]
    return _contents(card for card, _ in pairs if card) == _contents(c for _, c in pairs if c)


def _contents(cards: Iterable[Card]) -> Counter[object]:
    """The cards apart from their lines and keys, both of which depend on their neighbours."""
    return Counter((card.variant, repr(card[3:])) for card in cards)
