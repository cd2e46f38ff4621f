"""Finds every fault in some decks, or in the whole library."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from leitlab.authoring.deck_examples import deck_with_examples
from leitlab.authoring.inspector import Inspector, duplicate_questions
from leitlab.cards.deck_text import Inspect, quoted
from leitlab.cards.model import Deck, Topic
from leitlab.cards.reader import inspect_within, parse_deck, read_deck
from leitlab.cards.topics import circle_message, circles, no_such_topic
from leitlab.errors import Fault, FaultyFile, suggestion
from leitlab.library import TopicId, remembered_paths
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
from leitlab.text import printable

_NO_CARDS = "This deck has no cards. Write '- question: ...' and 'answer: ...' below it, and save."


class Report(NamedTuple):
    decks: int
    cards: int
    faults: list[Fault]
    notes: list[Fault]


class _Checked(NamedTuple):
    """What is kept of a deck, so that only one deck's cards are in memory at a time."""

    source: Source
    id: str
    cards: int
    faults: list[Fault]
    topics: Sequence[Topic]
    notes: Sequence[Fault]


def deck_faults(path: Path, faultless: set[str] | None = None) -> Deck:
    """The deck in one file, with everything that `leitlab check` finds in it as its faults.

    Given the same `faultless` again, it plays only challenges that have changed or had a fault.
    """
    inspector = Inspector(path.parent, faultless)
    return _with_duplicates(read_deck(path, kind_names(), inspector.findings), path)


def cards_studied(deck: Deck, path: Path) -> int:
    """Of what `deck_faults` gave. It leaves out cards with faults that studying passes over."""
    return len((read_deck(path) if deck.faults else deck).cards)


def text_faults(text: str, path: Path, deck_file: Path | None = None) -> Deck:
    """As `deck_faults`, for text yet to be saved at `path`. `deck_file` has the deck as it is."""
    inspect: Inspect = Inspector(path.parent).findings
    if "example" in text and (saved := deck_with_examples(deck_file or path)):  # it may open one
        inspect = partial(inspect_within, saved, inspect)
    deck = parse_deck(text, str(path), kind_names(), inspect)
    return _with_duplicates(deck, path)


def _with_duplicates(deck: Deck, path: Path) -> Deck:
    return deck._replace(faults=sorted(deck.faults + duplicate_questions(deck.cards, str(path))))


def check_library() -> Report:
    sources, faults = _library()
    # The bundled decks' challenges take seconds to play, and are not the user's to fix.
    decks = [_check(source, not source.bundled) for source in sources]
    holders, clashes = resolve_ids([(deck.source, deck.id) for deck in decks])
    in_use = [deck for deck in decks if not deck.source.bundled or holders[deck.id] == deck.source]
    held = [deck for deck in decks if holders[deck.id] == deck.source]
    return _report(in_use, [*faults, *clashes, *_needs_between(held, [])])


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
            library = library or _held_decks(names)
            found = [
                deck if deck.source.default_id in names else _check(deck.source)
                for deck in library
                if deck.id == name
            ]
            if not found:
                hint = suggestion(name, [deck.id for deck in library]) if library else ""
                faults.append(Fault(name, 1, f"There is no such file or deck. {hint}".strip()))
        decks |= {os.path.realpath(deck.source.path): deck for deck in found}
    checked = list(decks.values())
    if any("/" in need for deck in checked for topic in deck.topics for need in topic.needs):
        faults += _needs_between(checked, library or _held_decks(()))
    return _report(checked, faults)


def _held_decks(wanted: Sequence[str]) -> list[_Checked]:
    """The library's decks. Only files of the `wanted` names are tried out, which takes time."""
    decks = [_check(source, source.default_id in wanted) for source in _library()[0]]
    holders, _ = resolve_ids([(deck.source, deck.id) for deck in decks])
    return [deck for deck in decks if holders[deck.id] == deck.source]


def _needs_between(checked: list[_Checked], others: list[_Checked]) -> Iterator[Fault]:
    """The faults of the `checked` decks' needs that no one file shows."""
    decks = {deck.id: deck for deck in [*others, *checked]}
    needs = {
        TopicId(deck.id, topic.id): [TopicId.named(need, deck.id) for need in topic.needs]
        for deck in decks.values()
        for topic in deck.topics
    }
    places = {
        TopicId(deck.id, topic.id): (str(deck.source.path), topic.needs_line)
        for deck in checked
        for topic in deck.topics
    }
    for key, place in places.items():
        for need in needs.get(key, ()):
            if need.deck not in decks:
                hint = suggestion(need.deck[:100], decks)
                yield Fault(*place, printable(f"There is no deck {quoted(need.deck)}. {hint}"))
            elif need not in needs:
                known = [topic.id for topic in decks[need.deck].topics]
                message = no_such_topic(need.id, known, f"The deck {quoted(need.deck)}")
                yield Fault(*place, printable(message))
    for circle in circles(needs):
        if (start := next((at for at, key in enumerate(circle) if key in places), None)) is None:
            continue
        names = [key.full_name for key in [*circle[start:-1], *circle[: start + 1]]]
        yield Fault(*places[circle[start]], printable(circle_message(names)))


def _library() -> tuple[list[Source], list[Fault]]:
    """The library's files and the faults of its settings, which do not stop the check."""
    try:
        settings = load_settings()
        faults = missing_folders(settings)
    except FaultyFile as error:
        settings, faults = default_settings(), error.faults
    return find_sources(settings, remembered_paths(settings)), faults


def _check(source: Source, is_thorough: bool = True) -> _Checked:
    deck = deck_faults(source.path) if is_thorough else read_deck(source.path)
    faults = deck.faults
    if not (deck.cards or deck.topics or faults):
        faults = [Fault(str(source.path), 1, _NO_CARDS)]
    deck_id = deck.id or source.default_id
    cards = cards_studied(deck, source.path) if is_thorough else len(deck.cards)
    return _Checked(source, deck_id, cards, faults, deck.topics, deck.notes)


def _report(decks: list[_Checked], faults: list[Fault]) -> Report:
    faults = faults + [fault for deck in decks for fault in deck.faults]
    notes = sorted({note for deck in decks for note in deck.notes})
    return Report(len(decks), sum(deck.cards for deck in decks), sorted(set(faults)), notes)
