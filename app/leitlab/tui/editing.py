"""Handing the terminal to the user's editor, and what to do if the edit leaves a fault."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult, SuspendNotSupported

from leitlab.authoring import editing
from leitlab.authoring.check import deck_faults
from leitlab.authoring.editor import run_editor
from leitlab.errors import Fault, LeitlabError
from leitlab.library import Item, Library
from leitlab.library.sources import is_slow
from leitlab.study.following import new_keys, placed
from leitlab.text import plural
from leitlab.tui.keys import bind, key_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import fault_blocks
from leitlab.tui.widgets.sheet import ScrollingSheet, scroll_key

_Done = Callable[[Mapping[int, int]], None]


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


class _FaultsScreen(Page):
    """Shows the faults that an edit made, and offers to open the editor again."""

    KEYS = (bind("edit.mend", "fix"),)
    wants_fixing = False

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__()
        self._made = faults

    def compose(self) -> ComposeResult:
        heading = Text(f"That edit left {plural(len(self._made), 'fault')}", "bold blue")
        yield ScrollingSheet(heading, "", *fault_blocks(self._made))

    def on_mount(self) -> None:
        self.show_keys([(key_for("edit.mend"), "fix it in the editor", "fix"), scroll_key()])

    def action_fix(self) -> None:
        self.wants_fixing = True
        self.action_back()


def edit_card(page: Page, library: Library, item: Item, done: _Done) -> None:
    """Opens the user's editor at the card. When the library is up to date again, calls `done`
    with the new key of each card that has one."""
    page.presses.once(lambda: page.attempt(_Edit(page, library, item, done).begin))


class _Edit:
    """One edit of a card, which lasts until the deck is sound or the user leaves it as it is."""

    def __init__(self, page: Page, library: Library, item: Item, done: _Done) -> None:
        self._page, self._library, self._item, self._done = page, library, item, done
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
            # Another deck may have been saved meanwhile, and its lines mean nothing in this one.
            deck = self._library.decks.get(self._deck_id)
            line = next((f.line for f in made if deck is None or f.file == deck.path), line)
            screen = _FaultsScreen(made)
            page.app.push_screen(screen, lambda _: self._decided(screen, line))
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

    def _decided(self, screen: _FaultsScreen, line: int) -> None:
        self._page.call_later(partial(self._edit, line) if screen.wants_fixing else self._finish)

    def _finish(self) -> None:
        self._page.faults = self._library.faults()
        self._done(self._moved())
