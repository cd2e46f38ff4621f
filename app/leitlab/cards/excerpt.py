"""A large deck's text without the entries that are far from a change, to be read again quickly."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from leitlab.cards.model import Card, Deck
from leitlab.cards.reader import parse_deck, readable
from leitlab.cards.splices import Page, Place, Splice

_SHORTEST = 10  # cards. Fewer are not worth leaving out
_DASH = re.compile(" *- ")


class _Omission(NamedTuple):
    first: int  # lines, from 0
    end: int
    cards: list[Card]


class Excerpt:
    """All that is left in it stays on its line."""

    def __init__(self, page: Page, deck: Deck, lines: Collection[int]) -> None:
        """`deck` is what the page holds, and `lines` are those of the entries that may change."""
        self._page, self._deck, self._lines = page, deck, lines
        self._mark = f"#{os.urandom(8).hex()}"  # a comment, which ends any block of text above it
        # Faults, aliases and the limit on copies of examples all reach from one entry to another.
        is_local = not (deck.faults or deck.examples or _may_have_aliases(page.text))
        self._omissions = list(_omissions(page, deck.cards, lines)) if is_local else []

    def text(self, splices: Sequence[Splice] = ()) -> str:
        at = self._page.at
        blanks = [
            Splice(at(Place(first, 0)), at(Place(end, 0)), self._mark + "\n" * (end - first))
            for first, end, _ in self._omissions
        ]
        return readable(self._page.changed([*splices, *blanks]))

    def read_back(self, splices: Sequence[Splice]) -> Deck | None:
        """The whole deck after the change, or None if only the whole text can tell."""
        if not self._omissions:
            return None
        text = self.text(splices)
        deck = parse_deck(text, "")
        changed = [card for card in self._deck.cards if card.line in self._lines]
        asked = set(map(_name, deck.cards + changed))
        cards = list(deck.cards)
        starts = accumulate(above.count("\n") for above in text.split(self._mark))
        for (first, _, omitted), start in zip(self._omissions, starts, strict=False):
            if not asked.isdisjoint(map(_name, omitted)):
                return None
            cards += omitted if start == first else _moved(omitted, start - first)
        if deck.faults or deck.examples:
            return None
        return deck._replace(cards=sorted(cards, key=attrgetter("line")))


def _may_have_aliases(text: str) -> bool:
    anchors = set(re.findall(r"&([\w-]+)", text))
    return bool(anchors and anchors.intersection(re.findall(r"\*([\w-]+)", text)))


def _omissions(page: Page, cards: list[Card], lines: Collection[int]) -> Iterator[_Omission]:
    """The neighbours of a change stay, to show that it leaves them whole. So does the last."""
    kept = [0, *(index for index, card in enumerate(cards) if card.line in lines), len(cards)]
    for above, below in pairwise(kept):
        if below - above < _SHORTEST:
            continue
        starts = list(dict.fromkeys(card.line for card in cards[above:below]))
        if len(starts) > 3 and _are_items(page.lines[starts[2] - 1 : starts[-1]]):
            first, end = starts[2], starts[-1]
            omitted = [card for card in cards[above:below] if first <= card.line < end]
            yield _Omission(first - 1, end - 1, omitted)


def _are_items(lines: list[str]) -> bool:
    """Whether they are of one list, and the first and the last of them each start an item."""
    if not (dash := _DASH.match(lines[0])) or not lines[-1].startswith(dash[0]):
        return False
    inside = dash[0], " " * (dash.end() - 1)
    return all(line.startswith(inside) or line.lstrip(" ")[0] in "#\r\n" for line in lines)


def _name(card: Card) -> str:
    """Entries that share it are repeats, or else are told apart by their answers."""
    return card.entry.partition("\n")[0]


def _moved(cards: list[Card], lines: int) -> list[Card]:
    return [Card._make((*card[:2], card.line + lines, *card[3:])) for card in cards]
