"""Searching the cards, for `leitlab cards` and the browser alike."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import repeat
from operator import contains
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leitlab.cards.model import Card, topics_named
from leitlab.library import edits, subdecks
from leitlab.library.library import Library
from leitlab.library.log import last_arrival
from leitlab.library.model import Item, TopicId, Wording
from leitlab.library.query import Term, box_number, decks_begun, folded, state_name, terms
from leitlab.library.rows import FIRST_OF_REST
from leitlab.library.store import AMONG, Store

Mask = NDArray[np.bool_]

_CLUES = 16  # the words of a card by which others like it are looked for
_SHORTLIST = 30
_REST = " || char(31) || ".join(
    f"json_extract(rest, '$[{Card._fields.index(name) - FIRST_OF_REST}]')"
    for name in ("details", "formula", "code")
)
_TEXT = (
    "question || char(31) || answer || char(31) || id || replace(tags, char(10), char(31))"
    f" || iif(rest = '', '', {_REST})"
)
_STANDING = "box, due, moved_day, missed_day, suspended"
# LIKE ignores case only in ASCII, so any other card may match. So may one that is kept aside, whose
# deck a query can name.
_MAY_HOLD = """
    SELECT json_group_array(key)
    FROM (SELECT key, aside, question || answer || id || tags || rest AS text FROM cards)
    WHERE text LIKE ? OR length(text) != length(CAST(text AS BLOB)) OR aside
"""


class Catalogue:
    """Every card's text and standing as columns in memory, in the order of the table."""

    def __init__(self, library: Library, only_for: Sequence[Term] | None = None) -> None:
        """It reads through a connection of its own, so that a thread can make it.

        `only_for` are the terms of its one search. What they cannot need is then left out.
        """
        with closing(Store(library.store.path)) as store:
            db = store.db
            db.execute("BEGIN")  # every column must be of the same moment
            self._edition, self._last_event = _edition(store), last_arrival(store)
            where, shortlist = "", []
            if clue := _clue(only_for or ()):
                where = f"WHERE key {AMONG}"
                shortlist = [store.value(_MAY_HOLD, f"%{clue}%")]

            def read(columns: str) -> Iterable[Any]:
                return db.execute(f"SELECT {columns} FROM cards {where} ORDER BY key", shortlist)

            needs_text = only_for is None or not all(term.field for term in only_for)
            self.texts = [folded(text) for (text,) in (read(_TEXT) if needs_text else ())]
            decks: dict[str, int] = {}
            tag_lists: dict[str, int] = {}
            topics: dict[str, int] = {}
            rows = read(f"deck, tags, topic, key, position, aside, {_STANDING}")
            table = np.fromiter(
                (
                    (_number(decks, deck), _number(tag_lists, tags), _number(topics, topic), *rest)
                    for deck, tags, topic, *rest in rows
                ),
                np.dtype((np.int64, 11)),
            ).T.copy()
        deck, self._tag_list, self._topic, self.keys, position, aside = table[:6]
        self._topics = topics
        self._last_words: dict[str, Mask] = {}
        self._standing = table[6:]
        self.box, self.due, self.moved_day, self.missed_day, self.suspended = self._standing
        self.aside: Mask = aside > 0
        self._tags = [folded(tags.replace("\n", "\x1f")) for tags in tag_lists]
        order = np.lexsort((position, deck))
        ends = np.cumsum(np.bincount(deck))
        self.rows_of_deck = dict(zip(decks, np.split(order, ends), strict=False))

    def holding(self, words: Iterable[str]) -> dict[str, Mask]:
        """The cards with each word. A key changes only one, so the last search's are kept."""
        last = self._last_words
        self._last_words = found = {
            word: last[word] if word in last else _holding(self.texts, folded(word))
            for word in words
        }
        return found

    def tagged(self, tag: str, whole: bool = True) -> Mask:
        """The cards with this tag or one under it or, unless `whole`, with one that begins so."""
        start = f"\x1f{folded(tag)}"
        ends = ("\x1f", "::") if whole else ("",)
        lists = np.any([_holding(self._tags, start + end) for end in ends], axis=0)
        found: Mask = lists[self._tag_list]
        return found

    def of_topic(self, topic: TopicId) -> Mask:
        found = np.zeros_like(self.aside)
        rows = self.rows_of_deck.get(topic.deck, np.empty(0, np.intp))
        found[rows] = self._topic[rows] == self._topics.get(topic.id, -1)
        return found

    def catch_up(self, store: Store) -> bool:
        """Takes in the answers and changes since. False if the cards themselves have changed."""
        if _edition(store) != self._edition:
            return False
        since, self._last_event = self._last_event, last_arrival(store)
        rows = store.db.execute(
            f"SELECT key, {_STANDING} FROM cards"
            " WHERE key IN (SELECT histories.card FROM events CROSS JOIN histories"
            " ON histories.key = events.card WHERE arrival > ?)",
            (since,),
        ).fetchall()
        if rows:
            changed = np.array(rows).T
            changed = changed[:, np.isin(changed[0], self.keys)]
            self._standing[:, self.keys.searchsorted(changed[0])] = changed[1:]
        return True


def _holding(texts: list[str], needle: str) -> Mask:
    return np.frombuffer(bytes(map(contains, texts, repeat(needle))), np.bool_)


def _clue(terms: Sequence[Term]) -> str:
    """The longest run of ASCII letters and digits that every match must hold."""
    needed = " ".join(t.text for t in terms if t.field in ("", "tag") and not t.negated)
    return max(re.findall("[a-z0-9]{1,100}", folded(needed)), key=len, default="")


def _number(numbers: dict[str, int], name: str) -> int:
    return numbers.setdefault(name, len(numbers))


def _edition(store: Store) -> object:
    return store.state.get("edition"), store.value("SELECT count(*) FROM cards WHERE aside = 1")


class Finder:
    """Keep one for as long as searches go on: making its catalogue is most of the work."""

    def __init__(self, library: Library, catalogue: Catalogue | None = None) -> None:
        self._library = library
        self._catalogue = catalogue or Catalogue(library)

    def keys(self, query: str, deck_ids: Sequence[str] = (), typing: bool = False) -> Sequence[int]:
        """The cards that meet every term, deck by deck in their own order.

        While `typing`, a filter that is only begun stands for what it could become.
        """
        wanted = [_completed(term, typing) for term in terms(query, typing)]
        cards = self.catch_up(self._library)
        aside = Term("is", "aside", negated=False) in wanted
        found = cards.aside == aside
        holding = cards.holding([term.text for term in wanted if not term.field])
        for term in wanted:
            meeting = self._meeting(term, typing) if term.field else holding[term.text]
            found &= meeting != term.negated
        # Progress that is kept aside may be of a deck that is gone.
        decks = deck_ids or [*self._library.decks, *(sorted(cards.rows_of_deck) if aside else ())]
        keys = array("q")  # a list of as many numbers would take longer than the search
        for deck in dict.fromkeys(decks):
            if (rows := cards.rows_of_deck.get(deck)) is not None:
                keys.frombytes(cards.keys[rows[found[rows]]].tobytes())
        return keys

    def closest(self, old: Wording) -> list[int]:
        """The few cards that are most like `old`, the closest first."""
        cards = self.catch_up(self._library)
        words = dict.fromkeys(edits.words(f"{old.question} {old.answer}"))
        shared = np.zeros(len(cards.keys))
        for word in sorted(words, key=len, reverse=True)[:_CLUES]:
            holding = _holding(cards.texts, folded(word)) & ~cards.aside
            shared += holding / max(1, int(holding.sum()))  # a rare word says more
        rows = np.argsort(-shared)[:_SHORTLIST]
        items = self._library.items_at(cards.keys[rows[shared[rows] > 0]].tolist())
        return [i.key for i in sorted(items, key=lambda i: edits.distance(old, i.wording))]

    def catch_up(self, library: Library) -> Catalogue:
        """A thread that has changed the cards can do this itself, ahead of the next search."""
        if not self._catalogue.catch_up(library.store):
            self._catalogue = Catalogue(library)
        return self._catalogue

    def _decks(self, text: str, typing: bool) -> list[str]:
        """The decks that `deck:` names. Progress that is kept aside may be of one that is gone."""
        library, indexed = self._library, self._catalogue.rows_of_deck
        if not typing:
            is_gone = text in indexed and text not in library.decks
            return [text] if is_gone else library.find_decks(text)
        names = {deck: deck for deck in indexed} | {d.id: d.name for d in library.decks.values()}
        begun = decks_begun(" / ".join(subdecks.levels(text)), names.items())
        if len(begun) == 1:
            begun += subdecks.under(names.items(), begun[0], names[begun[0]])
        return begun

    def _topics(self, text: str, typing: bool) -> list[TopicId]:
        """Those with this id, title or "deck/id", or while `typing` those that begin so."""
        titles = {topic.key: topic.title for topic in self._library.topics()}
        return topics_named(text, titles, begun=typing)

    def _meeting(self, term: Term, typing: bool) -> Mask:
        cards, text = self._catalogue, term.text
        found: Mask
        match term.field:
            case "tag":
                found = cards.tagged(text)
                if typing and not found.any():
                    found = cards.tagged(text, whole=False)
            case "topic":
                found = np.zeros_like(cards.aside)
                for topic in self._topics(text, typing):
                    found |= cards.of_topic(topic)
            case "deck":
                found = np.zeros_like(cards.aside)
                for deck in self._decks(text, typing):
                    found[cards.rows_of_deck.get(deck, [])] = True
            case "box":
                found = cards.box == box_number(text, self._library.settings.schedule.boxes)
            case _:
                found = self._in_state(text)
        return found

    def _in_state(self, state: str) -> Mask:
        cards, today = self._catalogue, self._library.today()
        wanted = (cards.due <= today) | (cards.missed_day == today) | (cards.moved_day > today + 1)
        states: dict[str, Mask] = {
            "due": wanted & (cards.box > 0) & (cards.suspended == 0),
            "new": cards.box == 0,
            "suspended": cards.suspended != 0,
            "aside": cards.aside,
        }
        return states[state]


def _completed(term: Term, typing: bool) -> Term:
    return term._replace(text=state_name(term.text, typing)) if term.field == "is" else term


def search_keys(library: Library, query: str, deck_ids: Sequence[str] = ()) -> Sequence[int]:
    """For a single search, which is quicker without a whole catalogue."""
    return Finder(library, Catalogue(library, terms(query))).keys(query, deck_ids)


def search(library: Library, query: str, deck_ids: Sequence[str] = ()) -> Iterator[Item]:
    return library.items_at(search_keys(library, query, deck_ids))
