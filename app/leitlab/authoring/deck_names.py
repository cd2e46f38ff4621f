"""From the name that a user gives a deck to its file, or to the deck that already has it."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

from leitlab import bundled
from leitlab.errors import LeitlabError
from leitlab.files import file_name
from leitlab.library import DeckInfo, Library
from leitlab.library.sources import SUFFIXES, sources_under
from leitlab.text import shortened

FIRST_DECK = "My cards"  # for a card that is added before there is any deck


def title(name: str) -> str:
    return " ".join(re.sub(r"(?i)\.ya?ml$", "", name.strip()).split())


def file_stem(name: str) -> str:
    return file_name(title(name), also="_+#")  # C, C++ and C# are three decks


def _parent_and_rest(library: Library, name: str) -> tuple[str, str]:
    """COURSE/NAME is a sub-deck if there is a deck COURSE. Elsewhere, as in TCP/IP, / is a sign."""
    parent, _, rest = name.rpartition("/")
    is_folder = all(part and part == file_stem(part) for part in parent.split("/"))
    return (parent, rest) if is_folder and parent in library.decks else ("", name)


def new_title(library: Library, name: str) -> str:
    parent, rest = _parent_and_rest(library, name)
    return f"{library.decks[parent].name} / {title(rest)}" if parent else title(name)


def new_path(library: Library, name: str) -> Path:
    """Where a new deck of this name goes. No deck or file is there yet."""
    parent, rest = _parent_and_rest(library, name)
    if not (stem := file_stem(rest)):
        raise LeitlabError(f"'{shortened(name)}' cannot name a deck. Give it a letter or a digit.")
    if deck := _namesake(library, name):
        raise LeitlabError(
            f"There is already a deck '{deck.id}', in {deck.path}. Choose another name, or open "
            "that deck with 'leitlab edit'."
        )
    path = library.settings.decks_folder / parent / f"{stem}.yaml"
    if os.path.lexists(path):
        raise LeitlabError(f"{path} is already there, and was left as it is. Choose another name.")
    return path


def existing_deck(library: Library, name: str) -> str | None:
    """The id of the deck that `name` means, or None if it is clearly the name of a new one."""
    try:
        return library.find_deck(name)
    except LeitlabError:
        if os.path.isfile(name) or (os.path.dirname(name) and name.lower().endswith(SUFFIXES)):
            raise
        if deck := _namesake(library, name):
            return deck.id
    known = {file_stem(n): deck.id for deck in library.decks.values() for n in deck[:2]}
    if parent := _parent_and_rest(library, name)[0]:  # which its own name is bound to be close to
        known = {stem: deck_id for stem, deck_id in known.items() if deck_id != parent}
    if close := get_close_matches(file_stem(name), known, n=1, cutoff=0.8):
        raise LeitlabError(
            f"There is no deck '{name}'. Did you mean '{known[close[0]]}'? If it is a new deck, "
            "start it with 'leitlab new'."
        )
    return None


def _namesake(library: Library, name: str) -> DeckInfo | None:
    parent, rest = _parent_and_rest(library, name)
    stem = f"{parent}/{file_stem(rest)}".lstrip("/")
    alike = [
        deck
        for deck in library.decks.values()
        if stem == deck.id.lower() or title(name).casefold() == deck.name.casefold()
    ]
    if len(alike) > 1:
        ids = ", ".join(deck.id for deck in alike)
        raise LeitlabError(f"Several decks are called '{name}': {ids}. Give one of these ids.")
    return alike[0] if alike else None


def is_bundled(deck: DeckInfo) -> bool:
    return Path(deck.path).is_relative_to(bundled.DECKS)


def only_own_deck(library: Library) -> str | None:
    """The deck that is meant when none is named; None if the user has no deck yet."""
    shipped = {source.default_id for source in sources_under(bundled.DECKS)}  # or copied from one
    own = [deck_id for deck_id in library.decks if deck_id not in shipped]
    if len(own) > 1:
        more = ", ..." if len(own) > 12 else "."
        raise LeitlabError(f"Name the deck that you mean: {', '.join(own[:12])}{more}")
    return own[0] if own else None
