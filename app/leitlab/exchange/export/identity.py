"""The guid by which Anki knows each entry's note again, in a later export or on its way back."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from leitlab.cards.model import Card, entry_name
from leitlab.exchange import ledger
from leitlab.exchange.export import sent
from leitlab.exchange.export.job import Entry, entries_of
from leitlab.exchange.export.sent import Version
from leitlab.exchange.export.tree import deck_tree
from leitlab.exchange.model import OWN_GUID
from leitlab.library import Item, Library, card_key

# An id from someone's spreadsheet, which another deck may have too. A guid looks random.
_HAND_WRITTEN = re.compile(r"[A-Za-z]?[a-z]{0,30}\d{0,6}(?:[-_. ](?:[a-z]{1,30}|\d{1,6}))*")
# The entry of a note's further card: its guid, and the number of the card's template.
_NUMBERED = re.compile(r"id:(\S+) ([1-9]\d{0,2})")

Parts = list[Entry | None]  # what each template of one note became


def guid_of(key: int) -> str:
    return f"{OWN_GUID}{key.to_bytes(8, signed=True).hex()}"


def key_of(guid: str) -> int | None:
    digits = guid.removeprefix(OWN_GUID)
    is_own = digits != guid and re.fullmatch("[0-9a-f]{16}", digits)
    return int.from_bytes(bytes.fromhex(digits), signed=True) if is_own else None


class Identities:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._first_keys = library.original_keys()
        self._records = ledger.read_ledger(library.settings.decks_folder / ledger.FILE_NAME)
        self._imported = {entry for record in self._records for entry in record.notes}
        self.tree = deck_tree(library.decks, self._records)
        self.path = library.settings.decks_folder / sent.FILE_NAME
        self.sent = sent.read_sent(self.path)

    def has_guid(self, card: Card) -> bool:
        """Whether the card came from Anki, so that its id is its note's guid."""
        return (
            bool(card.id) and card.entry in self._imported and not _HAND_WRITTEN.fullmatch(card.id)
        )

    def versions(self, entries: Iterable[Entry]) -> list[Version]:
        """Each with the key that it gets if it was never sent."""
        versions, first = [], self._first_keys.get
        for entry in entries:
            item = entry[0]
            key, card, deck = item.key, item.card, item.deck_id
            if card.cloze:
                key = card_key(deck, card.entry, "c1")  # whichever gaps it has now
                cards = [item.card for item in entry]
                versions.append(sent.cloze_version(first(key, key), deck, cards))
            else:
                versions.append(
                    Version(first(key, key), deck, card.entry, card.question, card.answer, None)
                )
        return versions

    def own_entries(self, decks: Iterable[str]) -> list[Entry]:
        """Those of these decks that did not come from Anki."""
        present = [deck for deck in decks if deck in self._library.decks]
        entries = entries_of(self._library, present) if present else []
        return [entry for entry in entries if not self.has_guid(entry[0].card)]

    def to_send(self, entries: list[Entry]) -> list[Version]:
        """Each with the key and the cloze numbers that Anki knows it by, if it knows it."""
        versions = self.versions(entries)
        decks = {entry[0].deck_id for entry in entries}
        # A note of another deck has moved here only if that deck no longer has it.
        if elsewhere := [old for old in self.sent if old.deck not in decks]:
            clues = {clue for version in versions for clue in (version.key, version.question)}
            others = {old.deck for old in elsewhere if old.key in clues or old.question in clues}
        else:
            others = set()
        if versions == self.sent[-len(versions) :]:  # nothing has changed since the last export
            return versions
        pairs = sent.pair_up(
            [old for old in self.sent if old.deck in decks or old.deck in others],
            versions + self.versions(self.own_entries(others)),
        )
        taken = {old.key for old in self.sent}
        for place, version in enumerate(versions):
            old = pairs.get(place)
            if old:
                key = old.key
            elif (key := version.key) in taken:  # by an entry that once had this id or question
                spare = (card_key(version.deck, version.entry, f"note {n}") for n in count())
                key = next(key for key in spare if key not in taken)
            taken.add(key)
            if version.gaps:
                gaps = sent.renumbered(version.gaps, old.gaps if old else None)
                versions[place] = version._replace(key=key, gaps=gaps)
            elif key != version.key:
                versions[place] = version._replace(key=key)
        return versions

    def rejoined(self, guids: set[str], at_hand: list[Entry]) -> dict[str, Parts]:
        """Those of these notes that an import split, each with its parts from whatever deck.

        Such a note must go back as one. Its own collection would take any other guid for new.
        `at_hand` holds the imported entries of some decks, which need not be read again.
        """
        sizes: dict[str, int] = defaultdict(int)
        for name in self._imported if guids else ():
            if " " in name and (found := _NUMBERED.fullmatch(name)) and found[1] in guids:
                sizes[found[1]] = max(sizes[found[1]], int(found[2]))
        places = {
            entry_name(f"{guid} {place + 1}" if place else guid): (guid, place)
            for guid in sizes
            if entry_name(f"{guid} 1") not in self._imported  # as a spreadsheet's ids would start
            for place in range(sizes[guid])
        }
        if not places:
            return {}
        others = {r.deck_id for r in self._records if not places.keys().isdisjoint(r.notes)}
        others = (others & self._library.decks.keys()) - {entry[0].deck_id for entry in at_hand}
        notes: dict[str, Parts] = {}
        for entry in at_hand + (entries_of(self._library, sorted(others)) if others else []):
            if entry[0].card.entry in places:
                guid, place = places.pop(entry[0].card.entry)
                _put(entry, place, notes.setdefault(guid, [None] * sizes[guid]))
        return notes


def _put(entry: Entry, place: int, parts: Parts) -> None:
    """Each gap of a cloze is a part of its own, as a question and its answer."""
    wanted = {place: entry}
    if entry[0].card.cloze:
        wanted = {
            int(item.card.variant[1:]) - 1: [
                item._replace(card=item.card._replace(cloze="", answer=item.card.filled))
            ]
            for item in entry
        }
    for place, part in wanted.items():
        if place >= sent.LAST_GAP or any(parts[place : place + 1]):
            place = len(parts)
        parts += [None] * (place + 1 - len(parts))
        parts[place] = part


def cards_in(parts: Parts) -> dict[int, Item]:
    """By template: each part's card, and then their reverses."""
    return {
        index * len(parts) + place: item
        for place, part in enumerate(parts)
        for index, item in enumerate(part or ())
    }
