"""Ids such as 1 and 2 mean something only in their own file. Another file's replace nothing."""

import re
from collections.abc import Mapping
from pathlib import Path

from leitlab.cards.entries import canonical
from leitlab.cards.model import Card
from leitlab.errors import LeitlabError
from leitlab.exchange.drafts import Draft
from leitlab.exchange.ledger import Record, fingerprint, origin_of
from leitlab.exchange.report import brief

_SHORTEST_GUID = 6  # Anki's have ten characters, with few exceptions
_MOST_REWRITTEN = 4  # past this many, a file that rewrites most of its notes is another file
_COMMON_ANSWER = re.compile(r"(?i)yes|no|true|false|.|[\d\W]*")


def record_origins(drafts: list[Draft], record: Record, source: Path) -> None:
    record.origins.update(dict.fromkeys(_with_own_ids(drafts), origin_of(source)))


def check_same_notes(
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
    origin = origin_of(source)
    # The first release kept no origins, but it named a deck after its file.
    unrecorded = origin if record.names == (source.stem,) else ""
    foreign = {entry for entry in shared if record.origins.get(entry, unrecorded) != origin}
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
