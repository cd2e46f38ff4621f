"""Changing the library's decks: making one, adding a card, opening one to edit, forgetting one."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from leitlab import bundled
from leitlab.authoring import deck_names
from leitlab.authoring.check import text_faults
from leitlab.authoring.copies import note_original
from leitlab.authoring.editor import editor_command
from leitlab.authoring.inspector import duplicate_questions
from leitlab.authoring.schema import schema_file
from leitlab.cards.deck_file import DeckFile
from leitlab.cards.model import Card, Topic, canonical, topics_named
from leitlab.cards.writer import Fields, deck_around, deck_text, given, pair_text
from leitlab.collector import collector_paused
from leitlab.errors import LeitlabError
from leitlab.files import locked, new_file, write_whole
from leitlab.library import DeckInfo, Library, Notify
from leitlab.library.sources import file_identity, is_slow, source_at

_PATIENCE = 60  # seconds
_STARTER = """\

# Change these three cards, or copy one. Line the keys up with spaces, as they are here.
# Text that holds ": " or " #", or starts with a symbol, goes in 'single quotes'.
cards:
  - question: What is the capital of Australia?
    answer: Canberra
    tags: [geography]

  # Each numbered gap makes a card.
  - cloze: Water freezes at {{c1::0}} °C and boils at {{c2::100}} °C.

  # A live example: press x on this card. `leitlab example` lists the others.
  - question: How does a circle's area change when its radius doubles?
    # After a |, indented text needs no quotes and may run over many lines.
    answer: |
      It becomes **four** times as large, since $A = \\pi r^2$.
    example:
      name: formula
      given: {r: {from: 1, to: 10}}
      answer: pi * r ** 2
"""


def new_deck(library: Library, name: str) -> DeckInfo:
    """Writes a starter deck."""
    with taking_turns(library):
        return create_deck(library, name, _STARTER)


def create_deck(library: Library, name: str, cards: str) -> DeckInfo:
    """Writes a deck whose text ends with `cards`. Call it in `taking_turns`."""
    with new_file(deck_names.new_path(library, name)) as path:
        write_whole(path, (deck_top(library, name) + cards).encode())
    library.refresh()
    return library.decks[source_at(path, library.settings.decks_folder).default_id]


def deck_top(library: Library, name: str) -> str:
    schema = schema_file(library.settings).absolute().as_uri()
    title = pair_text("name", deck_names.new_title(library, name), "")
    return f"# yaml-language-server: $schema={schema}\n{title}\n"


@contextmanager
def taking_turns(library: Library) -> Iterator[None]:
    """Waits until no other leitlab is changing a deck, and brings the library up to date.

    The lock is on a file of its own, so that answers can be recorded meanwhile.
    """
    path = library.settings.data_folder / ".editing.lock"
    try:
        with locked(path, _PATIENCE):
            library.refresh()
            yield
    except sqlite3.OperationalError as error:
        raise LeitlabError(
            f"Your decks cannot be changed now ({path}: {error}). If another leitlab is changing "
            "one, try again when it has finished."
        ) from error


class Added(NamedTuple):
    deck_id: str
    path: Path
    line: int
    cards: int  # that the entry makes
    is_new_file: bool  # a new deck, or the user's own copy of a bundled one


@collector_paused()
def add_card(
    library: Library,
    deck: str,
    fields: Fields,
    *,
    is_new: bool = False,
    say: Notify = lambda message: None,
) -> Added:
    """Adds an entry to the deck with this id, name or path, or else to a new deck of this name.

    A faulty or repeated card raises LeitlabError, and changes nothing. The library is refreshed.
    With `is_new`, a name that is close to another deck's is not taken for a slip.
    """
    with taking_turns(library):
        deck_id = None if is_new else deck_names.existing_deck(library, deck)
        if deck_id is None:
            cards = _checked(fields, library.settings.decks_folder)
            made = create_deck(library, deck, deck_text({}, [fields]))
            path = Path(made.path)
            return Added(made.id, path, DeckFile(path).deck.cards[0].line, len(cards), True)
        if is_slow(path := Path(library.decks[deck_id].path)):
            say(f"Adding to {path.name} ...")
        file = DeckFile(path)
        is_bundled = deck_names.is_bundled(library.decks[deck_id])
        folder = library.settings.decks_folder if is_bundled else file.path.parent
        if named := fields.get("topic"):
            fields = {**fields, "topic": _topic_id(named, deck_id, file.deck.topics)}
        cards = _checked(fields, folder, file.deck.topics, file.path)
        _refuse_repeat(cards, file)
        if is_bundled:
            file = DeckFile(_copy(library, deck_id))
        file.append([fields])
        library.refresh()  # so that the index has just the text that `save` finds unchanged
        earlier = file.deck
        file.save()
        library.refresh(say, {file.path: file.deck}, {file.path: earlier})
        return Added(deck_id, file.path, file.deck.cards[-1].line, len(cards), is_bundled)


def _checked(
    fields: Fields, folder: Path, topics: Sequence[Topic] = (), deck_file: Path | None = None
) -> list[Card]:
    if not given(fields):
        raise LeitlabError("The card is empty. Give it a question and an answer, or a cloze.")
    deck = text_faults(deck_around([fields], topics), folder / "new.yaml", deck_file)
    if deck.faults:
        faults = (re.sub(r"(?<=') on line \d+", "", fault.message) for fault in deck.faults)
        raise LeitlabError("The card was not added. " + "\n".join(faults))  # it has no lines yet
    return deck.cards


def _topic_id(named: str, deck_id: str, topics: Sequence[Topic]) -> str:
    """A topic may be named by its title, or with its deck. Any other name is left as it is."""
    found = topics_named(named, {(deck_id, topic.id): topic.title for topic in topics})
    return found[0][1] if found else named


def _refuse_repeat(cards: list[Card], file: DeckFile) -> None:
    new, unplaced = cards[0], [card._replace(line=0) for card in cards]
    questions = {canonical(card.question) for card in cards}
    for card in file.deck.cards:
        if new.id and canonical(card.id) == canonical(new.id):
            cause = f"a card with the id '{new.id}'. Choose another id"
        elif card.entry == new.entry or (
            canonical(card.question) in questions and duplicate_questions([card, *unplaced], "")
        ):
            cause = "a card that asks this. Edit that card, or reword this one"
        else:
            continue
        raise LeitlabError(f"The card was not added. {file.path}:{card.line} already has {cause}.")


def own_copy(library: Library, deck_id: str) -> tuple[Path, bytes]:
    """Where the user's copy of a bundled deck would go, and what it would hold."""
    original, folder = Path(library.decks[deck_id].path), library.settings.decks_folder
    content = original.read_bytes()
    note_original(library, deck_id, content)
    with new_file(folder / original.relative_to(bundled.DECKS)) as path:
        path.unlink()
    if source_at(path, folder).default_id != deck_id:  # the file name was taken
        content += f"\n---\n{pair_text('id', deck_id, '')}\n".encode()
    return path, content


def _copy(library: Library, deck_id: str) -> Path:
    wanted, content = own_copy(library, deck_id)
    with new_file(wanted) as path:
        write_whole(path, content)
    library.refresh()
    return path


def edit_deck(library: Library, deck_id: str, line: int, run: Callable[[list[str]], None]) -> Path:
    """Has `run` open a deck in the editor at a line, and gives the deck's file afterwards.

    A bundled deck is opened as the user's own copy, which stays only if it was changed.
    """
    original = Path(library.decks[deck_id].path)
    command = editor_command(original, line)  # with no editor, make no copy
    if not deck_names.is_bundled(library.decks[deck_id]):
        run(command)
        return original
    with taking_turns(library):
        is_ours = deck_names.is_bundled(
            library.decks[deck_id]
        )  # another leitlab may have been quicker
        copy = _copy(library, deck_id) if is_ours else Path(library.decks[deck_id].path)
        before = copy.read_bytes()
    try:
        run(editor_command(copy, line))
    finally:
        with taking_turns(library):
            if is_ours and copy.exists() and copy.read_bytes() == before:
                copy.unlink()
                library.refresh()
    return copy if copy.exists() else original


def forget_deck(library: Library, name: str) -> Path:
    """Drops the remembered path of the deck with this id, name or path, even if it is broken."""
    remembered = library.remembered_paths()
    by_file = {file_identity(path): path for path in remembered}
    file = name
    if name in library.decks or not (os.path.isfile(name) or file_identity(name) in by_file):
        file = library.decks[library.find_deck(name)].path
    if not (path := by_file.get(file_identity(file))):
        raise LeitlabError(
            f"{file} was not added by its path, so there is nothing to forget. To stop studying a "
            "deck, pause it on the home screen, or use 'leitlab decks --remove'."
        )
    library.remember_paths(other for other in remembered if other != path)
    library.refresh()
    return path
