"""Writing notes into a deck: a new file, or one that the user may have edited since.

A question, or an id such as 1, names a note only in its own file. Another file's replace nothing.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter
from pathlib import Path
from typing import Any

from leitlab.cards import limits
from leitlab.cards.entries import cards_of
from leitlab.cards.model import Card, Deck, canonical
from leitlab.cards.reader import parse_deck, told_apart
from leitlab.cards.writer import deck_text, entry_text
from leitlab.errors import FaultyFile, LeitlabError
from leitlab.exchange.file_changes import FileChanges
from leitlab.exchange.ledger import THE_REST, Record, fingerprint, is_hand_written, origin_of
from leitlab.exchange.model import Advance, Note
from leitlab.exchange.report import DeckReport, Report, brief
from leitlab.library import Wording
from leitlab.library.edits import corrections

_INDENT = 2
_TEXTS = frozenset(["id", "question", "answer", "cloze", "details", "formula", "code"])
_LINE = Card._fields.index("line")
_STEP = 2000  # notes between reports of progress
_SHORTEST_GUID = 6  # Anki's have ten characters, with few exceptions
_COMMON_ANSWER = re.compile(r"(?i)yes|no|true|false|.|[\d\W]*")

Present = Mapping[str, list[Card]]  # a deck's cards, by `Card.entry`


class Verdict(Enum):
    ADDED = auto()
    UNCHANGED = auto()  # in the source. The user may have edited it
    UPDATED = auto()
    CONFLICT = auto()
    DELETED = auto()  # by the user


def verdict(ours: str | None, base: str | None, theirs: str) -> Verdict:
    """From the marks of something in the deck, as it was last imported, and in the source."""
    if ours is None:
        return Verdict.ADDED if base is None else Verdict.DELETED
    if theirs in (ours, base):
        return Verdict.UNCHANGED
    return Verdict.UPDATED if ours == base else Verdict.CONFLICT


def count(found: Verdict, report: DeckReport) -> None:
    report.added += found is Verdict.ADDED
    report.unchanged += found is Verdict.UNCHANGED
    report.updated += found is Verdict.UPDATED


@dataclass(slots=True)
class Draft:
    note: Note
    fields: dict[str, Any]
    cards: list[Card]
    edited: list[Card] | None = None  # the deck's cards, where the user's version is kept

    @property
    def entry(self) -> str:
        return self.cards[0].entry

    @property
    def has_guid(self) -> bool:
        """Any other id, such as 1 or card001, may name another note in another file."""
        return len(self.note.id) >= _SHORTEST_GUID and not is_hand_written(self.note.id)

    @property
    def name(self) -> str:
        return self.cards[0].question

    def in_deck(self) -> dict[str, Card]:
        """By its variant in the file, the deck's card for each. The text counts for more than the
        variant, since the user may have renumbered the gaps or swapped the sides."""
        if self.edited is None:
            return {card.variant: card for card in self.cards}
        found: dict[str, Card] = {}
        left = list(self.edited)
        for shared in map(attrgetter, ("question", "answer", "variant")):
            for card in self.cards:
                alike = [other for other in left if shared(other) == shared(card)]
                if len(alike) == 1 and card.variant not in found:
                    found[card.variant] = alike[0]
                    left.remove(alike[0])
        return found


def drafts_of(notes: list[Note], report: Report) -> list[Draft]:
    """The notes of one deck that make sound entries. The others go in the report."""
    drafts = []
    for note in notes:
        fields = {**note.fields, "id": note.id} if note.id else note.fields
        try:
            drafts.append(Draft(note, fields, _plain_cards(fields) or _read_cards(fields)))
        except LeitlabError as error:
            side = fields.get("question") or fields.get("cloze") or fields.get("answer")
            report.left_out[str(error)].append(side or note.id)
    sound = []
    for draft, cards in zip(drafts, told_apart([draft.cards for draft in drafts]), strict=True):
        if cards:
            draft.cards = cards
            sound.append(draft)
        else:
            report.left_out["the same as an earlier one, or with its id"].append(draft.name)
    return sound


def _read_cards(fields: dict[str, Any]) -> list[Card]:
    deck = parse_deck(entry_text(fields), "")
    if deck.faults or not deck.cards:
        raise LeitlabError(deck.faults[0].message if deck.faults else "empty")
    return deck.cards


def _plain_cards(fields: dict[str, Any]) -> list[Card] | None:
    """What `_read_cards` gives, without YAML, for the usual entry that can have no fault."""
    if "choices" in fields:
        return None
    for key, value in fields.items():
        if key in _TEXTS:
            if not _is_plain(value):
                return None
        elif key == "tags":
            if not all(map(_is_plain, value)) or len(set(value)) < len(value):
                return None
        elif key != "reverse" or value is not True:
            return None
    if "cloze" in fields:
        if not fields.keys().isdisjoint(("question", "answer", "reverse")):
            return None
    elif "question" not in fields or "answer" not in fields:
        return None
    return cards_of({**fields, "tags": tuple(fields["tags"])} if "tags" in fields else fields, 0)


def _is_plain(text: str) -> bool:
    return (
        0 < len(text) <= limits.TEXT_CHARACTERS
        and (text.isprintable() or text.replace("\n", "").isprintable())
        and text.strip() == text
    )


def new_deck(
    drafts: list[Draft], record: Record, report: DeckReport, advance: Advance
) -> tuple[bytes, Deck]:
    """The file's content, and the deck as it would be read, which saves reading it."""
    name = " / ".join(" ".join(part.split()) for part in record.names)
    top = deck_text({"id": record.deck_id, "name": name}, [])
    texts, cards, line = [], [], top.count("\n") + 1
    for number, draft in enumerate(drafts):
        if not number % _STEP:
            advance(number, len(drafts))
        texts.append(text := entry_text(draft.fields, _INDENT).encode())
        record.notes[draft.entry] = fingerprint(draft.cards)
        for at, card in enumerate(draft.cards):
            values = list(card)  # faster than `_replace`
            values[_LINE] = line
            draft.cards[at] = Card._make(values)
        cards += draft.cards
        line += text.count(b"\n") + 1
    texts[0] = top.encode() + texts[0]
    report.added, report.cards = len(drafts), len(cards)
    return b"\n".join(texts), Deck(record.deck_id, name, cards, [])


def update(
    drafts: list[Draft], record: Record, report: DeckReport, files: FileChanges, source: Path
) -> None:
    """Changes only the entries that still are as they were last imported."""
    from leitlab.cards.deck_file import DeckFile  # a first import edits no deck

    file = DeckFile(report.path)
    deck = file.deck
    if deck.faults:  # a card with a fault would pass for a deleted one
        raise FaultyFile(deck.faults)
    present = defaultdict(list)
    for card in deck.cards:
        present[card.entry].append(card)
    marks = {entry: fingerprint(cards) for entry, cards in present.items()}
    _refuse_other_cards(drafts, present, record, source)
    brought = {draft.entry for draft in drafts}
    own = _own_entries(brought, record, source)
    # A note without an id changes its entry when another that asks the same comes or goes.
    by_mark = {mark: entry for entry, mark in [*record.notes.items(), *marks.items()]}
    new = [d for d in drafts if d.entry not in marks and d.entry not in record.notes]
    moved = {d.entry: by_mark[mark] for d in new if (mark := fingerprint(d.cards)) in by_mark}
    missing = own - brought - {*moved.values()}
    left = [cards[0] for entry, cards in present.items() if entry in missing and not cards[0].id]
    came = [d.cards[0] for d in new if d.entry not in moved and "id" not in d.fields]
    earlier = _corrected(left, came, is_new_version=2 * len(came) <= len(drafts))
    added = []
    for draft in drafts:
        entry, theirs = earlier.get(draft.entry, draft.entry), fingerprint(draft.cards)
        if entry not in marks:
            entry = by_mark.get(theirs, entry)
        elif entry in record.notes and entry not in own and _is_twin(draft, present[entry][0]):
            # The deck will tell the two apart by their answers, so neither keeps this entry.
            del record.notes[entry]
            added.append(draft.fields)
            report.cards += len(draft.cards)
            continue
        ours, base = marks.get(entry), record.notes.get(entry)
        found = verdict(ours, base, theirs)
        count(found, report)
        if found is Verdict.DELETED:
            report.deleted.append(draft.name)
            continue
        report.cards += len(draft.cards)
        draft.edited = None if ours in (None, theirs, base) else present[entry]
        if found is Verdict.ADDED:
            added.append(draft.fields)
        elif found is Verdict.UPDATED:
            file.replace(present[entry][0].line, draft.fields)
            del record.notes[entry]
            entry = draft.entry
        elif found is Verdict.CONFLICT:
            report.conflicts.append(draft.name)
            continue
        record.notes[entry] = theirs
    report.added = len(added)
    if added:  # one of which may be meant to replace such a note
        replaced = set(earlier.values())
        report.kept = [card.question for card in left if card.entry not in replaced]
    file.append(added)
    if added or report.updated:
        with files.changing(report.path):
            file.save()


def record_origins(drafts: list[Draft], record: Record, source: Path) -> None:
    origin, origins = origin_of(source), record.origins
    if len(drafts) == len(record.notes) or record.names == (source.stem,):
        origins.setdefault(THE_REST, origin)
    if origins != {THE_REST: origin}:
        origins.update({draft.entry: origin for draft in drafts if not draft.has_guid})


def _by_origin(record: Record, source: Path) -> dict[str, set[str]]:
    """The entries that each file brought."""
    # The first release kept no origins, but it named a deck after its file.
    usual = record.origins.get(THE_REST, origin_of(source) * (record.names == (source.stem,)))
    entries = defaultdict(set)
    for entry in record.notes:
        entries[record.origins.get(entry, usual)].add(entry)
    return entries


def _own_entries(brought: set[str], record: Record, source: Path) -> set[str]:
    """Those that came from this file, or from one that was mostly the same."""
    own: set[str] = set()
    for origin, entries in _by_origin(record, source).items():
        is_alike = 2 * len(entries & brought) > max(len(entries), len(brought))
        if is_alike or origin == origin_of(source):
            own |= entries
    return own


def _is_twin(draft: Draft, card: Card) -> bool:
    """Whether they only ask the same."""
    new = draft.cards[0]
    return not (card.id or card.cloze or new.cloze) and (
        canonical(card.answer) != canonical(new.answer)
    )


def _corrected(left: list[Card], came: list[Card], is_new_version: bool) -> dict[str, str]:
    """For each entry that came, the one that left the file, if only its spelling differs."""
    # The first release read every cell of a table as Markdown, and so wrote no backslashes.
    plain = {card.entry.replace("\\", ""): card.entry for card in left}
    found = {c.entry: old for c in came if (old := plain.pop(c.entry.replace("\\", ""), None))}
    if is_new_version:
        paired = {*found, *found.values()}
        before, after = (
            [Wording("", c.entry, "", c.question, c.answer) for c in cards if c.entry not in paired]
            for cards in (left, came)
        )
        found |= {new.id: old.id for old, new in corrections(before, after)}
    return found


def _refuse_other_cards(
    drafts: list[Draft], present: Present, record: Record, source: Path
) -> None:
    """Raises if most of the notes that its ids would replace, from any file, are nowhere in it."""
    shared = {d.entry: d for d in drafts if "id" in d.fields and d.entry in record.notes}
    changed = [
        entry
        for entry, draft in shared.items()
        if entry in present
        and not draft.has_guid
        and fingerprint(draft.cards) != record.notes[entry]
    ]
    if not changed:
        return
    sides = {side for draft in drafts for side in _telling_sides(draft.cards[0])}
    lost = [entry for entry in changed if sides.isdisjoint(_telling_sides(present[entry][0]))]
    for entries in _by_origin(record, source).values():
        its_lost = [entry for entry in lost if entry in entries]
        if 2 * len(its_lost) > len(entries & shared.keys()):
            ours, theirs = present[its_lost[0]][0], shared[its_lost[0]]
            raise LeitlabError(
                f"{source} has other cards under ids that {record.deck_id} already uses: "
                f"{brief(ours.id)} is '{brief(ours.question)}' there, and '{brief(theirs.name)}' "
                "in the file. Nothing was imported. To keep both, give another --deck, or change "
                "the file's ids. To replace the cards, delete the deck's file and import again."
            )


def _telling_sides(card: Card) -> list[tuple[str, str]]:
    """A note is still the same after an edit if one of these stayed."""
    sides = [("question", canonical(card.question).casefold())]
    if not _COMMON_ANSWER.fullmatch(card.answer):
        sides.append(("answer", canonical(card.answer).casefold()))
    return sides
