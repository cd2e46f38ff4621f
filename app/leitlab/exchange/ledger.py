"""What earlier imports wrote, by which the user's edits are told from the source's."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from leitlab.cards.model import Card
from leitlab.errors import LeitlabError
from leitlab.exchange.file_names import digest

T = TypeVar("T")

# It lies among the decks, so that it goes wherever they are copied.
FILE_NAME = ".imported.json"
THE_REST = ""  # in `Record.origins`, stands for every entry that is not named there

_HAND_WRITTEN = re.compile(r"[A-Za-z]?[a-z]{0,30}\d{0,6}(?:[-_. ](?:[a-z]{1,30}|\d{1,6}))*")

# Ledgers hold hashes of exactly these values in this order, so the list must never change.
_FIRST_FIELDS = (
    *("question", "answer", "tags", "id", "filled", "details", "formula", "code"),
    *("example", "choices", "accept", "problem", "cloze"),
)
_first_values = attrgetter(*_FIRST_FIELDS)
# Any other field counts only where it is set, so adding one to `Card` changes no old fingerprint.
_LATER_FIELDS = sorted(Card._field_defaults.keys() - _FIRST_FIELDS)
_LATER_DEFAULTS = tuple(Card._field_defaults[name] for name in _LATER_FIELDS)
_later_values = attrgetter(*_LATER_FIELDS)


@dataclass(frozen=True)
class Edition:
    """What is known of a deck that came in a pack, beside its cards."""

    id: str  # in the pack. This and the next four are as its author gave them
    declares_id: bool
    name: str
    author: str
    version: str
    folder: str  # the pack's own, in the decks folder
    seen: list[str] = field(default_factory=list)  # a digest of each edition, the latest last
    comments: list[str] = field(default_factory=list)  # a digest of each of the author's
    parts: dict[str, str] = field(default_factory=dict)  # as `Record.notes`, for all but the cards
    files: dict[str, str] = field(default_factory=dict)  # and for its pictures and data
    made: float = 0  # this and the next are as in the manifest of the latest edition
    withheld: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """One imported deck."""

    names: tuple[str, ...]  # of the deck and its sub-decks, in the source
    deck_id: str
    notes: dict[str, str]  # by `Card.entry`, the fingerprint of what was last imported
    # By `Card.entry`, the `origin_of` the file that last brought it.
    origins: dict[str, str] = field(default_factory=dict)
    edition: Edition | None = None


def fingerprints(cards: list[Card]) -> dict[str, str]:
    """By entry."""
    entries = defaultdict(list)
    for card in cards:
        entries[card.entry].append(card)
    return {entry: fingerprint(its_cards) for entry, its_cards in entries.items()}


def fingerprint(cards: list[Card]) -> str:
    """Of what an entry says, however it is laid out and wherever it stands."""
    content = list(map(_first_values, cards))
    if unusual := [card for card in cards if _later_values(card) != _LATER_DEFAULTS]:
        content += [
            (card.variant, name, value)
            for name, default in zip(_LATER_FIELDS, _LATER_DEFAULTS, strict=True)
            for card in unusual
            if (value := getattr(card, name)) != default
        ]
    return digest(repr(content), 6)


def is_hand_written(card_id: str) -> bool:
    """Whether it is from someone's spreadsheet, so that others may have it. A guid looks random."""
    return bool(_HAND_WRITTEN.fullmatch(card_id))


def origin_of(path: Path) -> str:
    return digest(str(path.resolve()), 4)


def read_record(path: Path, parse: Callable[[Any], list[T]], of: str, if_deleted: str) -> list[T]:
    """One of the JSON files that imports and exports keep among the decks."""
    try:
        return parse(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return []
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise LeitlabError(
            f"{path}, the record of {of}, cannot be read ({error}). Restore it, or delete it: "
            f"{if_deleted}."
        ) from error


def read_ledger(path: Path) -> list[Record]:
    return read_record(path, _records, "earlier imports", "no deck is overwritten without it")


def _records(saved: Any) -> list[Record]:
    return [
        Record(
            tuple(each["names"]),
            each["deck_id"],
            dict(each["notes"]),
            dict(each.get("origins", {})),
            Edition(**each["edition"]) if each.get("edition") else None,
        )
        for each in saved
    ]


def ledger_bytes(records: list[Record]) -> bytes:
    return json.dumps(records, default=vars).encode()
