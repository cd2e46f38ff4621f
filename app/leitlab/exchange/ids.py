"""A question, or an id such as 1, names a note only in its own file. Another's replace nothing."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from leitlab.cards.model import Card, canonical
from leitlab.errors import LeitlabError
from leitlab.exchange.drafts import Draft
from leitlab.exchange.ledger import Record, fingerprint, origin_of
from leitlab.exchange.report import brief

_THE_REST = ""  # in `Record.origins`
_SHORTEST_GUID = 6  # Anki's have ten characters, with few exceptions
_MOST_REWRITTEN = 4  # past this many, a file that rewrites most of its notes is another file
_COMMON_ANSWER = re.compile(r"(?i)yes|no|true|false|.|[\d\W]*")


def record_origins(drafts: list[Draft], record: Record, source: Path) -> None:
    origin, origins = origin_of(source), record.origins
    if len(drafts) == len(record.notes) or record.names == (source.stem,):
        origins.setdefault(_THE_REST, origin)
    if origins != {_THE_REST: origin}:
        local = (draft for draft in drafts if len(draft.note.id) < _SHORTEST_GUID)
        origins.update({draft.cards[0].entry: origin for draft in local})


def only_asking_the_same(
    drafts: list[Draft], present: Mapping[str, list[Card]], record: Record, source: Path
) -> set[str]:
    """The entries without an id that another file brought, unless this is a new version of it."""
    shared = sum(draft.cards[0].entry in record.notes for draft in drafts)
    if 2 * shared > min(len(drafts), len(record.notes)):
        return set()
    entries = [entry for entry in record.notes if entry in present and not present[entry][0].id]
    return _foreign(entries, record, source)


def is_answered_otherwise(a: Card, b: Card) -> bool:
    return not (a.cloze or b.cloze) and canonical(a.answer) != canonical(b.answer)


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
