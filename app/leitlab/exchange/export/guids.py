"""The guid by which Anki knows each entry's note again, and the record of the notes sent.

Anki knows a note by its guid alone, so an edited entry must go out under the guid that it had.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from leitlab.cards.model import Card, entry_name
from leitlab.exchange import ledger
from leitlab.exchange.export.job import Entry, deck_tree, entries_of
from leitlab.exchange.model import OWN_GUID
from leitlab.library import Item, Library, Wording, card_key
from leitlab.library.edits import corrections

# It lies among the decks, so that it goes wherever they are copied.
_FILE_NAME = ".exported.json"
_LAST_GAP = 500  # Anki makes no card for a higher cloze number

_GAP_MARKS = re.compile(r"\{\{[cC][\d, ]+::|\}\}")
# The entry of a note's further card: its guid, and the number of the card's template.
_NUMBERED = re.compile(r"id:(\S+) ([1-9]\d{0,2})")

Gaps = list[tuple[int, str]]  # each number of a cloze, with what it hides
Parts = list[Entry | None]  # what each template of one note became


class Version(NamedTuple):
    """An entry as it is now, or as it was sent. The file holds these fields, in this order."""

    key: int  # from which the note's guid is made
    deck: str
    entry: str
    question: str  # of a cloze: its whole text
    answer: str  # of a cloze: empty
    gaps: Gaps | None


def cloze_version(key: int, deck: str, cards: list[Card]) -> Version:
    gaps = [(int(card.variant[1:]), card.answer) for card in cards]
    return Version(key, deck, cards[0].entry, _GAP_MARKS.sub("", cards[0].cloze), "", gaps)


def _read_sent(path: Path) -> list[Version]:
    """The most recently sent come last."""
    return ledger.read_record(
        path,
        lambda columns: list(map(Version, *(columns[name] for name in Version._fields))),
        "earlier exports",
        "Anki may then take a card that you have edited for a new one",
    )


def sent_bytes(earlier: list[Version], latest: list[Version]) -> bytes:
    replaced = {version.key for version in latest} if earlier else ()
    versions = [version for version in earlier if version.key not in replaced] + latest
    columns = dict(zip(Version._fields, zip(*versions, strict=True), strict=True))
    return json.dumps(columns, check_circular=False).encode()


# What two versions must share to be one note, the surest first. The text counts for more than the
# id, as ids may be renumbered. A card and a cloze are never one note: their types differ in Anki.
_RULES: tuple[Callable[[Version], Hashable], ...] = (
    attrgetter("deck", "entry", "question", "answer"),
    lambda version: (version.deck, version.question, version.answer, not version.gaps),
    lambda version: (version.deck, version.entry, not version.gaps),
    lambda version: (version.question, version.answer, not version.gaps),
    lambda version: (version.key, not version.gaps),
)


def pair_up(sent: list[Version], present: list[Version]) -> dict[int, Version]:
    """By its place in `present`, the version of each entry that was sent. None is used twice."""
    pairs: dict[int, Version] = {}
    left = dict(enumerate(present))
    for shared in _RULES:
        if not (sent and left):
            return pairs
        known = dict(zip(map(shared, sent), sent, strict=True))
        for place, version in left.items():
            if earlier := known.pop(shared(version), None):
                pairs[place] = earlier
        if len(pairs) == len(present):
            return pairs
        used = {version.key for version in pairs.values()}
        sent = [version for version in sent if version.key not in used]
        left = {place: version for place, version in left.items() if place not in pairs}
    before = {wording(version): version for version in sent}
    after = {wording(version): place for place, version in left.items()} if sent else {}
    return pairs | {after[new]: before[old] for old, new in corrections([*before], [*after])}


def wording(version: Version) -> Wording:
    """For the library to judge corrections by. It pairs none across decks, and so no card with a
    cloze."""
    deck = f"{version.deck} {bool(version.gaps)}"
    return Wording(deck, str(version.key), "", version.question, version.answer)


def renumbered(gaps: Gaps, sent: Gaps | None = None) -> Gaps:
    numbers = anki_numbers(gaps, sent)
    return [(numbers[number], hidden) for number, hidden in gaps]


def anki_numbers(gaps: Gaps, sent: Gaps | None = None) -> dict[int, int]:
    """Anki's number for each of ours. A gap keeps the one that it was sent with."""
    earlier = {number: hidden for number, hidden in sent or () if number <= _LAST_GAP}
    numbers = {n: n for n, hidden in gaps if earlier.get(n) == hidden}
    free = {n: hidden for n, hidden in earlier.items() if n not in numbers}
    for number, hidden in gaps:
        if number not in numbers and (same := [n for n in free if free[n] == hidden]):
            numbers[number] = same[0]
            del free[same[0]]
    taken = set(numbers.values())
    numbers |= {n: n for n, _ in gaps if n not in numbers and n not in taken and n <= _LAST_GAP}
    taken.update(numbers.values())
    unused = (n for n in range(1, _LAST_GAP + 1) if n not in taken)
    return numbers | {n: next(unused) for n, _ in gaps if n not in numbers}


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
        self.path = library.settings.decks_folder / _FILE_NAME
        self.sent = _read_sent(self.path)

    def has_guid(self, card: Card) -> bool:
        """Whether the card came from Anki, so that its id is its note's guid."""
        return (
            bool(card.id) and card.entry in self._imported and not ledger.is_hand_written(card.id)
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
                versions.append(cloze_version(first(key, key), deck, cards))
            else:
                versions.append(
                    Version(first(key, key), deck, card.entry, card.question, card.answer, None)
                )
        return versions

    def own_entries(self, decks: Iterable[str]) -> list[Entry]:
        """Those of these decks that did not come from Anki."""
        present = [deck for deck in decks if deck in self._library.decks]
        entries = entries_of(self._library, present)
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
        pairs = pair_up(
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
                gaps = renumbered(version.gaps, old.gaps if old else None)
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
        for entry in at_hand + entries_of(self._library, sorted(others)):
            if entry[0].card.entry in places:
                guid, place = places.pop(entry[0].card.entry)
                _put(entry, place, notes.setdefault(guid, [None] * sizes[guid]))
        return notes


def _put(entry: Entry, place: int, parts: Parts) -> None:
    """Each gap of a cloze is a part of its own, as a question and its answer."""
    wanted = {place: entry}
    if entry[0].card.kind.has_gaps:
        wanted = {
            int(item.card.variant[1:]) - 1: [
                item._replace(card=item.card._replace(cloze="", answer=item.card.filled))
            ]
            for item in entry
        }
    for place, part in wanted.items():
        if place >= _LAST_GAP or any(parts[place : place + 1]):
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
