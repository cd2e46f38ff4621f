"""Handing the terminal to the user's editor, and what to do if the edit leaves a fault."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import SuspendNotSupported
from textual.binding import BindingType

from leitlab.authoring import editing
from leitlab.authoring.check import deck_faults
from leitlab.authoring.editor import run_editor
from leitlab.errors import Fault, LeitlabError
from leitlab.library import Item, Library
from leitlab.library.sources import is_slow
from leitlab.study.following import new_keys, placed
from leitlab.text import plural
from leitlab.tui.keys import bind, key_for
from leitlab.tui.library_page import LibraryPage
from leitlab.tui.page import Page
from leitlab.tui.reader import Reader, fault_blocks


def hand_over(page: Page, command: list[str]) -> None:
    """Gives the terminal to the editor until it ends."""
    # Closed as if all went well, since Textual does not take the terminal back after an error.
    with closing(ExitStack()) as suspension:
        with suppress(SuspendNotSupported):  # there is no terminal to hand over
            suspension.enter_context(page.app.suspend())
        status = run_editor(command)
    if status:
        page.say(f"The editor ended with exit code {status}.")


def edit_deck(page: Page, library: Library, deck_id: str, line: int) -> Path:
    """Gives the deck's file, which for a bundled deck that was changed is a new copy."""
    before = Path(library.decks[deck_id].path)
    path = editing.edit_deck(library, deck_id, line, partial(hand_over, page))
    if path != before:
        page.say_outcome(lambda: f"You now have your own copy of this deck: {path}")
    return path


class _Broken(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("edit.mend", "mend"),
    ]
    wants_mending = False

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(f"That edit left {plural(len(faults), 'fault')}", fault_blocks(faults))

    def own_keys(self) -> list[tuple[str, str, str]]:
        return [(key_for("edit.mend"), "mend it in the editor", "mend")]

    def action_mend(self) -> None:
        self.wants_mending = True
        self.action_back()


class Editing:
    """One edit of a card, which lasts until the deck is sound or the user leaves it as it is."""

    def __init__(self, page: LibraryPage, item: Item) -> None:
        self._page, self._library, self._item = page, page.library, item
        self._deck_id = item.deck_id
        self._before = placed(self._library, item.deck_id)
        self._known = Counter(fault.message for fault in self._faults())

    def begin(self) -> None:
        self._library.refresh()  # the card's line may have moved since it was read
        key = self._item.key
        self._edit((self._library.item(self._moved().get(key, key)) or self._item).card.line)

    def _faults(self) -> list[Fault]:
        """The library's, and all that `check` finds in the deck unless that would be slow."""
        deck, faults = self._library.decks.get(self._deck_id), self._library.faults()
        if deck is None or is_slow(Path(deck.path)):
            return faults
        return list(dict.fromkeys([*deck_faults(Path(deck.path)).faults, *faults]))

    def _moved(self) -> dict[int, int]:
        return new_keys(self._library, self._deck_id, self._before)

    def _edit(self, line: int) -> None:
        page = self._page
        page.attempt(partial(self._edit_and_index, line))
        faults = self._faults()
        grown = Counter(fault.message for fault in faults) - self._known
        if made := [fault for fault in faults if fault.message in grown]:
            broken = _Broken(made)
            page.app.push_screen(broken, lambda _: self._decided(broken, made[0].line))
        else:
            self._finish()

    def _edit_and_index(self, line: int) -> None:
        library = self._library
        if self._deck_id not in library.decks:
            raise LeitlabError(f"The deck '{self._deck_id}' is no longer in the library.")
        path = str(edit_deck(self._page, library, self._deck_id, line))
        library.refresh()
        same_file = (deck.id for deck in library.decks.values() if deck.path == path)
        self._deck_id = next(same_file, self._deck_id)  # its `id:` may have been edited

    def _decided(self, broken: _Broken, line: int) -> None:
        self._page.call_later(partial(self._edit, line) if broken.wants_mending else self._finish)

    def _finish(self) -> None:
        self._page.faults = self._library.faults()
        self._page.cards_edited(self._moved())
