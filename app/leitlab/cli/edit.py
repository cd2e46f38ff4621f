"""`leitlab edit`, and which line of which deck its words mean."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from leitlab.authoring import deck_names
from leitlab.authoring.check import cards_studied, deck_faults
from leitlab.authoring.editing import edit_deck
from leitlab.authoring.editor import editor_command, run_editor
from leitlab.cli import completion, opening
from leitlab.cli.decks import show_faults
from leitlab.errors import LeitlabError, suggestion
from leitlab.library import Item, Library
from leitlab.library.search import search
from leitlab.render.card_text import as_listed
from leitlab.text import plural, printable, shortened

_MOST_LISTED = 10


@click.command("edit")
@click.argument("words", nargs=-1, metavar="[DECK] [CARD]", shell_complete=completion.decks)
def command(words: tuple[str, ...]) -> None:
    """Open a deck in your editor, and check it afterwards.

    The editor is $VISUAL or $EDITOR.

    CARD is a card's id, or a search as in 'leitlab cards'. With none, the deck opens at its first
    fault, or else at the top. Changing a bundled deck makes your own copy, with its progress.
    """
    library = opening.open_library()
    deck_id, path, line = _find_target(library, words)
    if not deck_id:
        _run(editor_command(path, line))
    elif (own := edit_deck(library, deck_id, line, _run)) != path:
        opening.say(f"Made your own copy of '{deck_id}', with its progress, in {own}")
        path = own
    library.refresh(opening.say)
    deck = deck_faults(path)
    show_faults(deck.faults, plural(cards_studied(deck, path), "card"))
    if deck.faults:
        raise SystemExit(1)


def _run(editor: list[str]) -> None:
    if status := run_editor(editor):
        opening.say(f"The editor ended with exit code {status}.")


class Target(NamedTuple):
    deck_id: str | None  # None for a file too broken to join the library
    path: Path
    line: int


def _find_target(library: Library, words: Sequence[str]) -> Target:
    """`words` are a deck, a card's id or a search, or a deck and then either."""
    if not words:
        if deck_id := deck_names.only_own_deck(library):
            return _top(library, deck_id)
        raise LeitlabError(
            "You have no deck of your own yet. Start one with 'leitlab new NAME', or name one "
            f"of these: {', '.join(library.decks)}"
        )
    try:
        deck_id = library.find_deck(words[0])
    except LeitlabError:
        if os.path.isfile(words[0]):
            return _at_first_fault(library, None, Path(words[0]))
        hint = suggestion(words[0], library.decks)
        missing = f"There is no deck '{words[0]}', and no card matches. {hint}"
        return _card(library, words, list(library.decks), missing)
    if len(words) == 1:
        return _top(library, deck_id)
    missing = f"No card of '{deck_id}' matches. 'leitlab cards --deck {deck_id}' lists them."
    return _card(library, words[1:], [deck_id], missing)


def _top(library: Library, deck_id: str) -> Target:
    return _at_first_fault(library, deck_id, Path(library.decks[deck_id].path))


def _at_first_fault(library: Library, deck_id: str | None, path: Path) -> Target:
    lines = (f.line for f in library.faults() if os.path.abspath(f.file) == os.path.abspath(path))
    return Target(deck_id, path, min(lines, default=1))


def _card(library: Library, words: Sequence[str], deck_ids: list[str], missing: str) -> Target:
    query = printable(" ".join(words))
    items = [item for deck_id in deck_ids for item in library.named(deck_id, query)]
    if not items:
        items = list(search(library, query, deck_ids))
        items = [i for i in items if i.card.question.casefold() == query.casefold()] or items
    entries = list({(item.deck_id, item.card.line): item for item in items}.values())
    if not entries:
        raise LeitlabError(missing)
    if len(entries) > 1:
        listed = "".join(map(_listing, entries[:_MOST_LISTED]))
        more = "\n  ..." if len(entries) > _MOST_LISTED else ""
        raise LeitlabError(
            f"{len(entries):,} cards match. Give an id, or more words:{listed}{more}"
        )
    item = entries[0]
    return Target(item.deck_id, Path(library.decks[item.deck_id].path), item.card.line)


def _listing(item: Item) -> str:
    question = shortened(as_listed(item.card.question))
    return "\n  " + "  ".join(filter(None, (item.deck_id, item.card.id, question)))
