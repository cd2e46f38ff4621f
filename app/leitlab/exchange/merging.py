"""Writing notes into a deck: a new file, or one that the user may have edited since."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from leitlab.cards.edits import DeckFile
from leitlab.cards.model import Card, Deck
from leitlab.cards.writer import deck_text, entry_text
from leitlab.errors import FaultyFile
from leitlab.exchange import ids
from leitlab.exchange.drafts import INDENT, Draft
from leitlab.exchange.ledger import Record, fingerprint
from leitlab.exchange.report import DeckReport
from leitlab.exchange.undoing import FileChanges

_LINE = Card._fields.index("line")
_STEP = 2000  # notes between reports of progress


def new_deck(
    drafts: list[Draft], record: Record, report: DeckReport, advance: Callable[[int, int], None]
) -> tuple[bytes, Deck]:
    """The file's content, and the deck as it would be read, which saves reading it."""
    name = " / ".join(" ".join(part.split()) for part in record.names)
    top = deck_text({"id": record.deck_id, "name": name}, [])
    texts, cards, line = [], [], top.count("\n") + 1
    for number, draft in enumerate(drafts):
        if not number % _STEP:
            advance(number, len(drafts))
        texts.append(text := entry_text(draft.fields, INDENT).encode())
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
    ids.check_same_notes(drafts, present, record, source)
    others = ids.only_asking_the_same(drafts, present, record, source)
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
        elif entry in others and ids.is_answered_otherwise(draft.cards[0], present[entry][0]):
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
