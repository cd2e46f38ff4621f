"""Writing notes into a deck: a new file, or one that the user may have edited since.

A question, or an id such as 1, names a note only in its own file. Another file's replace nothing.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from leitlab.cards import limits
from leitlab.cards.deck_file import DeckFile
from leitlab.cards.entries import cards_of
from leitlab.cards.model import Card, Deck, canonical
from leitlab.cards.reader import parse_deck, told_apart
from leitlab.cards.writer import deck_text, entry_text
from leitlab.errors import FaultyFile, LeitlabError
from leitlab.exchange.file_changes import FileChanges
from leitlab.exchange.ledger import Record, fingerprint, origin_of
from leitlab.exchange.model import Advance, Note
from leitlab.exchange.report import DeckReport, Report, brief

_INDENT = 2

_TEXTS = frozenset(["id", "question", "answer", "cloze", "details", "formula", "code"])


_LINE = Card._fields.index("line")
_STEP = 2000  # notes between reports of progress


_THE_REST = ""  # in `Record.origins`
_SHORTEST_GUID = 6  # Anki's have ten characters, with few exceptions
_MOST_REWRITTEN = 4  # past this many, a file that rewrites most of its notes is another file
_COMMON_ANSWER = re.compile(r"(?i)yes|no|true|false|.|[\d\W]*")


@dataclass(slots=True)
class Draft:
    note: Note
    fields: dict[str, Any]
    cards: list[Card]

    @property
    def name(self) -> str:
        return self.cards[0].question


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
        record.notes[draft.cards[0].entry] = fingerprint(draft.cards)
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
    file = DeckFile(report.path)
    deck = file.deck
    if deck.faults:  # a card with a fault would pass for a deleted one
        raise FaultyFile(deck.faults)
    present = defaultdict(list)
    for card in deck.cards:
        present[card.entry].append(card)
    marks = {entry: fingerprint(cards) for entry, cards in present.items()}
    _check_same_notes(drafts, present, record, source)
    others = _only_asking_the_same(drafts, present, record, source)
    # A note without an id changes its entry when another that asks the same comes or goes.
    known = {mark: entry for entry, mark in [*record.notes.items(), *marks.items()]}
    # The first release read every cell of a table as Markdown, and so wrote no backslashes.
    left = record.notes.keys() - others - {draft.cards[0].entry for draft in drafts}
    unescaped = {e.replace("\\", ""): e for e in sorted(left) if e.startswith("text:")}
    added = []
    for draft in drafts:
        entry, theirs = draft.cards[0].entry, fingerprint(draft.cards)
        if entry not in marks:
            entry = known.get(theirs) or unescaped.pop(entry.replace("\\", ""), entry)
        elif entry in others and _is_answered_otherwise(draft.cards[0], present[entry][0]):
            # The deck will tell the two apart by their answers, so neither keeps this entry.
            del record.notes[entry]
            added.append(draft.fields)
            report.cards += len(draft.cards)
            continue
        ours, base = marks.get(entry), record.notes.get(entry)
        if ours is None and base is not None:
            report.deleted.append(draft.name)
            continue
        report.cards += len(draft.cards)
        if ours is None:
            added.append(draft.fields)
        elif theirs in (ours, base):
            report.unchanged += 1
        elif ours == base:
            file.replace(present[entry][0].line, draft.fields)
            report.updated += 1
            del record.notes[entry]
            entry = draft.cards[0].entry
        else:
            report.conflicts.append(draft.name)
            continue
        record.notes[entry] = theirs
    report.added = len(added)
    file.append(added)
    if added or report.updated:
        with files.changing(report.path):
            file.save()


def record_origins(drafts: list[Draft], record: Record, source: Path) -> None:
    origin, origins = origin_of(source), record.origins
    if len(drafts) == len(record.notes) or record.names == (source.stem,):
        origins.setdefault(_THE_REST, origin)
    if origins != {_THE_REST: origin}:
        local = (draft for draft in drafts if len(draft.note.id) < _SHORTEST_GUID)
        origins.update({draft.cards[0].entry: origin for draft in local})


def _only_asking_the_same(
    drafts: list[Draft], present: Mapping[str, list[Card]], record: Record, source: Path
) -> set[str]:
    """The entries without an id that another file brought, unless this is a new version of it."""
    shared = sum(draft.cards[0].entry in record.notes for draft in drafts)
    if 2 * shared > min(len(drafts), len(record.notes)):
        return set()
    entries = [entry for entry in record.notes if entry in present and not present[entry][0].id]
    return _foreign(entries, record, source)


def _is_answered_otherwise(a: Card, b: Card) -> bool:
    return not (a.cloze or b.cloze) and canonical(a.answer) != canonical(b.answer)


def _check_same_notes(
    drafts: list[Draft], present: Mapping[str, list[Card]], record: Record, source: Path
) -> None:
    """Refuses a file if most of the notes that it would replace are nowhere in it.

    The file that a note came from may reword it freely, since that is what an id is for.
    """
    shared = {e: d for e, d in _with_own_ids(drafts).items() if e in present and e in record.notes}
    changed = [entry for entry, d in shared.items() if fingerprint(d.cards) != record.notes[entry]]
    if not changed:
        return
    brought = {sign for draft in drafts for sign in _signs(draft.cards[0])}
    lost = [entry for entry in changed if brought.isdisjoint(_signs(present[entry][0]))]
    foreign = _foreign(shared, record, source)
    lost_foreign = [entry for entry in lost if entry in foreign]
    if 2 * len(lost_foreign) > len(foreign) or len(lost) > max(len(shared) / 2, _MOST_REWRITTEN):
        entry = (lost_foreign or lost)[0]
        ours = present[entry][0]
        raise LeitlabError(
            f"{source} has other cards under ids that {record.deck_id} already uses: "
            f"{brief(ours.id)} is '{brief(ours.question)}' there, and "
            f"'{brief(shared[entry].name)}' in the file. Nothing was imported. To keep both, give "
            "another --deck, or change the file's ids. To replace the cards, delete the deck's "
            "file and import again."
        )


def _foreign(entries: Iterable[str], record: Record, source: Path) -> set[str]:
    origin = origin_of(source)
    # The first release kept no origins, but it named a deck after its file.
    usual = record.origins.get(_THE_REST, origin if record.names == (source.stem,) else "")
    return {entry for entry in entries if record.origins.get(entry, usual) != origin}


def _with_own_ids(drafts: list[Draft]) -> dict[str, Draft]:
    return {
        draft.cards[0].entry: draft
        for draft in drafts
        if "id" in draft.fields and len(draft.note.id) < _SHORTEST_GUID
    }


def _signs(card: Card) -> list[tuple[str, str]]:
    """What shows that a note is still the same after an edit: one side that stayed."""
    signs = [("question", canonical(card.question).casefold())]
    if not _COMMON_ANSWER.fullmatch(card.answer):
        signs.append(("answer", canonical(card.answer).casefold()))
    return signs
