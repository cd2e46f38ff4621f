"""Which deck the form adds to."""

from collections.abc import Callable

from leitlab.authoring.deck_names import FIRST_DECK, is_bundled
from leitlab.library import DeckInfo, Library
from leitlab.tui.adding.picker import Option, Picker


def about(deck: DeckInfo | None) -> str:
    if deck is None:
        return "a new deck"
    return "bundled: you get your own copy" if is_bundled(deck) else ""


def usual_deck(library: Library, last: str) -> str:
    """The one last added to, or else one of the user's own, or else a new one."""
    own = (deck.id for deck in library.decks.values() if not is_bundled(deck))
    return last if last in library.decks else next(own, FIRST_DECK)


class DeckPicker(Picker):
    """Hands `chosen` a deck's id, or the name of a deck that is yet to be made."""

    def __init__(self, library: Library, present: str, chosen: Callable[[str], None]) -> None:
        decks = sorted(library.decks.values(), key=is_bundled)
        options = [Option(deck.id, deck.name, about(deck)) for deck in decks]
        if present not in library.decks:
            options.insert(0, Option(present, present, about(None)))
        super().__init__("Which deck?", "Type to search, or to name a new deck", options, present)
        self._chosen = chosen

    def matching(self, typed: str) -> list[Option]:
        found = super().matching(typed)
        exact = [o for o in found if typed.casefold() in (o.value.casefold(), o.title.casefold())]
        new = [Option(typed, typed, about(None))] if typed and not exact else []
        return list(dict.fromkeys([*exact, *found, *new]))

    def take(self, option: Option) -> None:
        self._chosen(option.value)
        self.dismiss()
