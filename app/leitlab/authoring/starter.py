"""Making a new deck."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from leitlab.authoring import naming
from leitlab.authoring.schema import schema_file
from leitlab.cards.writer import pair_text
from leitlab.errors import LeitlabError
from leitlab.files import locked, new_file, write_whole
from leitlab.library import DeckInfo, Library
from leitlab.library.sources import source_at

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
    wanted = naming.new_path(library, name)
    schema = schema_file(library.settings)
    top = f"# yaml-language-server: $schema={schema.absolute().as_uri()}\n"
    with new_file(wanted) as path:
        write_whole(path, f"{top}{pair_text('name', naming.title(name), '')}\n{cards}".encode())
    library.refresh()
    return library.decks[source_at(path, library.settings.decks_folder).default_id]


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
