"""Our own notes, back from Anki. Their reviews belong to the cards that they were made from."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import datetime
from html import unescape
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from leitlab import bundled
from leitlab.cards.entries import cards_of
from leitlab.clock import study_day
from leitlab.errors import LeitlabError
from leitlab.exchange.anki.markdown import from_html
from leitlab.exchange.export.guids import (
    Identities,
    Version,
    anki_numbers,
    cards_in,
    cloze_version,
    key_of,
    pair_up,
    sent_bytes,
    wording,
)
from leitlab.exchange.export.job import DRAWN, Entry
from leitlab.exchange.export.note_fields import fields_of
from leitlab.exchange.export.note_types import FIELDS
from leitlab.exchange.file_names import slug
from leitlab.exchange.model import Names, OwnNote, Past
from leitlab.exchange.report import DeckReport, Report
from leitlab.leitner import Grade
from leitlab.library import LATEST, Item, Library
from leitlab.library.edits import is_correction
from leitlab.text import plural

_NO_CARD = "progress on cards that your deck no longer has. --deck imports a copy that has it"
_NOT_WORDS = re.compile(r"<[^<>]*>|\[sound:[^][]*\]|\]\([^()]*\)|\((?:picture|sound|video): .*?\)")


class _Match(NamedTuple):
    note: OwnNote
    theirs: Version  # as the package words it
    sent: Version | None  # None if the export left no record here
    entry: Entry | None  # None if it has been removed since
    ours: Version  # as the deck words it, or last did


class RoundTrip:
    def __init__(self, library: Library, report: Report, chosen: Names) -> None:
        """If a deck was `chosen`, notes from any other are imported as copies."""
        self._library, self._report = library, report
        self._identities = Identities(library)
        wanted = "/".join(map(slug, chosen)) + "/" if chosen else ""
        tree = self._identities.tree
        self._decks = {
            deck
            for deck, names in tree.items()
            if any(
                f"{'/'.join(map(slug, p))}/".startswith(wanted) for p in (names, deck.split("/"))
            )
        }
        # Version 0.1 named a deck in Anki without its parents.
        self._named: dict[Names, str] = {
            tuple(library.decks[deck].name.split("::")): deck for deck in sorted(self._decks)
        }
        self._named |= {tree[deck]: deck for deck in sorted(self._decks)}
        self._bundled = {
            deck
            for deck in self._decks
            if Path(library.decks[deck].path).is_relative_to(bundled.DECKS)
        }
        self._outdated: Counter[str] = Counter()  # by bundled deck, the notes of another edition
        self.pasts: list[tuple[Item, Past]] = []
        self.homes: dict[Names, str] = {}  # the decks that take the notes added to them in Anki
        self.unsaved: dict[Path, bytes] = {}

    def take(self, notes: list[OwnNote]) -> set[str]:
        """The guids of those that came from this library. The rest are someone else's."""
        matches = self._confirmed(self._matches(notes))
        for match in matches:
            self._take(match)
        self._report.remarks += [
            f"Anki has older or edited text for {plural(size, 'note')} of {deck}. Export the "
            "deck again to replace that text, or give --deck to import a copy."
            for deck, size in self._outdated.items()
        ]
        sizes = Counter(note.deck for note in notes)
        for (names, deck), size in Counter((m.note.deck, m.ours.deck) for m in matches).items():
            is_most = 2 * size >= sizes[names]
            if self._named.get(names) == deck and is_most and deck not in self._bundled:
                self.homes[names] = deck
        # So that the next export updates these too, under the guid that Anki has.
        if found := [self._as_sent(match) for match in matches if not match.sent]:
            self.unsaved[self._identities.path] = sent_bytes(self._identities.sent, found)
        return {match.note.guid for match in matches} | self._take_rejoined(notes)

    def _as_sent(self, match: _Match) -> Version:
        """An upgrade rewords a bundled deck, so Anki knows best how its note went out."""
        ours, theirs = match.ours, match.theirs
        if ours.deck in self._bundled:
            return theirs._replace(deck=ours.deck, entry=ours.entry)
        return ours._replace(key=theirs.key, gaps=theirs.gaps)

    def _take_rejoined(self, notes: list[OwnNote]) -> set[str]:
        """Unchanged, they bring only progress: read anew, a cloze's parts would be no cloze."""
        large = {note.guid: note for note in notes if len(note.fields) > len(FIELDS)}
        taken = set()
        for guid, parts in self._identities.rejoined(set(large), []).items():
            note, items = large[guid], cards_in(parts)
            fields = [text for part in parts if part for text in fields_of(part, lambda _: "")]
            is_wanted = all(item.deck_id in self._decks for item in items.values())
            if is_wanted and _words(*fields) == _words(*note.fields):
                taken.add(guid)
                for part in filter(None, parts):
                    outcome = self._outcome(part[0].deck_id)
                    outcome.unchanged += 1
                    outcome.cards += len(part)
                self._keep_pasts(note, items)
        return taken

    def _outcome(self, deck: str) -> DeckReport:
        return self._report.of_deck(deck, self._library.decks[deck].path)

    def _matches(self, notes: list[OwnNote]) -> list[_Match]:
        identities = self._identities
        theirs = {
            key: (note, _version(key, self._named.get(note.deck, ""), note))
            for note in notes
            if (key := key_of(note.guid)) is not None
        }
        if not theirs:
            return []
        known = {old.key: old for old in identities.sent if old.key in theirs}
        # Most often every note is still in the deck that it left, and no other need be read.
        for decks in ({old.deck for old in known.values()} & self._decks, self._decks):
            entries = identities.own_entries(sorted(decks))
            present = identities.versions(entries)
            relevant = [
                o for o in identities.sent if o.deck in decks or o.deck not in identities.tree
            ]
            places = {old.key: place for place, old in pair_up(relevant, present).items()}
            if theirs.keys() <= places.keys():
                break
        if unknown := [version for key, (_, version) in theirs.items() if key not in known]:
            places |= _places(unknown, present, {places[key] for key in known if key in places})
        matches = []
        for key, (note, version) in theirs.items():
            old = known.get(key)
            if (place := places.get(key)) is not None:
                matches.append(_Match(note, version, old, entries[place], present[place]))
            elif old and old.deck in self._decks:
                matches.append(_Match(note, version, old, None, old))
        return matches

    def _confirmed(self, matches: list[_Match]) -> list[_Match]:
        """Someone else's deck with the same id and card ids has the same guids, but other text."""
        votes: dict[str, int] = defaultdict(int)
        for note, theirs, old, entry, ours in matches:
            is_draw = entry and entry[0].card.kind.is_problem and DRAWN in "".join(note.fields)
            is_same = is_draw or _is_alike(theirs, ours) or (old and _is_alike(theirs, old))
            votes[ours.deck] += 1 if is_same else -1
        return [match for match in matches if votes[match.ours.deck] >= 0]

    def _take(self, match: _Match) -> None:
        note, theirs, sent, entry, ours = match
        outcome = self._outcome(ours.deck)
        if entry is None:
            outcome.deleted.append(ours.question)
            self._keep_pasts(note, {})
            return
        outcome.unchanged += 1
        outcome.cards += len(entry)
        numbers = anki_numbers(ours.gaps, theirs.gaps) if ours.gaps else {}
        templates = [numbers[number] - 1 for number, _ in ours.gaps or ()]
        self._keep_pasts(note, dict(zip(templates or range(len(entry)), entry, strict=True)))
        is_edited_here = sent and (sent.question, sent.answer) != (ours.question, ours.answer)
        is_bundled = ours.deck in self._bundled
        if sent and (is_edited_here or is_bundled) and _is_worded_alike(sent, theirs):
            return
        if not entry[0].card.kind.is_problem:
            fields = fields_of(entry, lambda media: "", numbers)[:3]
            if fields != note.fields[:3] and _words(*fields) != _words(*note.fields[:3]):
                if is_bundled and not sent:
                    self._outdated[ours.deck] += 1
                else:
                    outcome.reworded.append(theirs.question)

    def _keep_pasts(self, note: OwnNote, items: dict[int, Item]) -> None:
        for template, past in note.pasts.items():
            if item := items.get(template):
                self.pasts.append((item, self._no_lower(item, past)))
            else:
                name = from_html(note.fields[0])
                self._report.left_out[_NO_CARD].append(name)

    def _no_lower(self, item: Item, past: Past) -> Past:
        """Anki may have taken a known card for new. Right answers there must not demote it."""
        standing, reviews = item.standing, list(past.reviews)
        if not standing.box or not reviews or any(grade == Grade.MISSED for _, grade, _ in reviews):
            return past
        settings = self._library.settings
        last = datetime.fromtimestamp(min(reviews[-1][0], LATEST) / 1000)
        days = settings.schedule.days(standing.box)
        # An answer given here since is replayed after those from Anki, and is in the box already.
        if (
            standing.moved_day > study_day(last, settings.day_starts_at)
            or (past.interval or 0) >= days
        ):
            return past
        return past._replace(interval=days, due=max(past.due, standing.due))


def _places(unknown: list[Version], present: list[Version], taken: set[int]) -> dict[int, int]:
    """By key, where in `present` the notes are that were sent with no record."""
    by_key = {version.key: place for place, version in enumerate(present) if place not in taken}
    places = {old.key: by_key[old.key] for old in unknown if old.key in by_key}
    # One that has been edited since is looked for only in the deck of its name.
    for deck in {old.deck for old in unknown if old.key not in places}:
        left = [p for key, p in by_key.items() if key not in places and present[p].deck == deck]
        edited = [old for old in unknown if old.key not in places and old.deck == deck]
        pairs = pair_up(edited, [present[place] for place in left])
        places |= {old.key: left[index] for index, old in pairs.items()}
    return places


def _version(key: int, deck: str, note: OwnNote) -> Version:
    question = from_html(note.fields[0])
    if note.is_cloze:
        with suppress(LeitlabError):
            return cloze_version(key, deck, cards_of({"cloze": question}, 0))
    return Version(key, deck, note.guid, question, from_html("".join(note.fields[1:2])), None)


def _is_alike(theirs: Version, ours: Version) -> bool:
    return (
        theirs.question == ours.question
        or _words(theirs.question) == _words(ours.question)
        or _words(theirs.answer) == _words(ours.answer) != ""
        or is_correction(wording(theirs), wording(ours))
    )


def _is_worded_alike(a: Version, b: Version) -> bool:
    return _words(a.question, a.answer) == _words(b.question, b.answer)


def _words(*texts: str) -> str:
    """Without the markup and the names of media, which change on the way through Anki."""
    text = normalize("NFC", unescape(_NOT_WORDS.sub("", " ".join(texts))))
    return "".join(text.split())
