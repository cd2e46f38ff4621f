"""Finds every fault in some decks, or in the whole library."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from leitlab.authoring.inspector import Inspector, duplicate_questions
from leitlab.cards.model import Deck
from leitlab.cards.reader import parse_deck, read_deck
from leitlab.errors import Fault, FaultyFile, suggestion
from leitlab.library import remembered_paths
from leitlab.library.sources import (
    Source,
    find_sources,
    missing_folders,
    resolve_ids,
    source_at,
    sources_under,
)
from leitlab.settings import default_settings, load_settings
from leitlab.subjects import kind_names

_NO_CARDS = "This deck has no cards. Write '- question: ...' and 'answer: ...' below it, and save."


class Report(NamedTuple):
    decks: int
    cards: int
    faults: list[Fault]


class _Checked(NamedTuple):
    """What is kept of a deck, so that only one deck's cards are in memory at a time."""

    source: Source
    id: str
    cards: int
    faults: list[Fault]


def deck_faults(path: Path) -> Deck:
    """The deck in one file, with everything that `leitlab check` finds in it as its faults."""
    return _with_duplicates(read_deck(path, kind_names(), Inspector(path.parent).findings), path)


def text_faults(text: str, path: Path) -> Deck:
    """As `deck_faults`, for text that is yet to be saved at `path`."""
    deck = parse_deck(text, str(path), kind_names(), Inspector(path.parent).findings)
    return _with_duplicates(deck, path)


def _with_duplicates(deck: Deck, path: Path) -> Deck:
    return deck._replace(faults=sorted(deck.faults + duplicate_questions(deck.cards, str(path))))


def check_library() -> Report:
    sources, faults = _library()
    decks = list(map(_check, sources))
    holders, clashes = resolve_ids([(deck.source, deck.id) for deck in decks])
    in_use = [deck for deck in decks if not deck.source.bundled or holders[deck.id] == deck.source]
    return _report(in_use, faults + clashes)


def check_named(names: Sequence[str]) -> Report:
    """Checks each name: a file, a folder, or the id of a deck in the library."""
    decks: dict[str, _Checked] = {}
    faults: list[Fault] = []
    library: list[_Checked] = []
    for name in names:
        path = Path(name)
        if os.path.isdir(path):
            found = list(map(_check, sources_under(path)))
            faults += resolve_ids([(deck.source, deck.id) for deck in found])[1]
            if not found:
                faults.append(Fault(name, 1, "This folder holds no .yaml or .yml files."))
        elif os.path.lexists(path):
            found = [_check(source_at(path, path.parent))]
        else:
            library = library or list(map(_check, _library()[0]))
            holders, _ = resolve_ids([(deck.source, deck.id) for deck in library])
            found = [deck for deck in library if deck.source == holders.get(name)]
            if not found:
                hint = suggestion(name, holders) if holders else ""
                faults.append(Fault(name, 1, f"There is no such file or deck. {hint}".strip()))
        decks |= {os.path.realpath(deck.source.path): deck for deck in found}
    return _report(list(decks.values()), faults)


def _library() -> tuple[list[Source], list[Fault]]:
    """The library's files and the faults of its settings, which do not stop the check."""
    try:
        settings = load_settings()
        faults = missing_folders(settings)
    except FaultyFile as error:
        settings, faults = default_settings(), error.faults
    return find_sources(settings, remembered_paths(settings)), faults


def _check(source: Source) -> _Checked:
    deck = deck_faults(source.path)
    faults = deck.faults
    if not (deck.cards or faults):
        faults = [Fault(str(source.path), 1, _NO_CARDS)]
    return _Checked(source, deck.id or source.default_id, len(deck.cards), faults)


def _report(decks: list[_Checked], faults: list[Fault]) -> Report:
    faults = faults + [fault for deck in decks for fault in deck.faults]
    return Report(len(decks), sum(deck.cards for deck in decks), sorted(set(faults)))
