"""Which decks lie under another: `a/b` under the id `a`, and "A / B" under the name "A"."""

import re
from collections.abc import Iterable

from leitlab.library.model import DeckInfo

_LEVEL = re.compile(r"::|\s/\s")  # a bare slash, as in "TCP/IP", is part of a name


def levels(name: str) -> list[str]:
    """Anki's `A::B` is the same as "A / B"."""
    return [" ".join(part.split()) for part in _LEVEL.split(name)]


def alike(decks: Iterable[DeckInfo], name: str) -> list[str]:
    """The ids of the decks that have `name` as their id or their name."""
    name = name.casefold()
    return [
        deck.id
        for deck in decks
        if name == deck.id.casefold() or levels(name) == levels(deck.name.casefold())
    ]


def under(decks: Iterable[tuple[str, str]], parent_id: str, parent_name: str) -> list[str]:
    """The ids of the sub-decks, at any depth, among `decks`, given as (id, name)."""
    start, top = f"{parent_id.casefold().rstrip('/')}/", levels(parent_name.casefold())
    return [
        deck_id
        for deck_id, name in decks
        if deck_id.casefold().startswith(start) or levels(name.casefold())[:-1][: len(top)] == top
    ]


def in_short(names: Iterable[str]) -> str:
    """A title for some decks: the parent that they share, or else all of their names."""
    names = list(dict.fromkeys(names))
    shared = []
    for parts in zip(*map(levels, names), strict=False):
        if len(set(parts)) > 1:
            break
        shared.append(parts[0])
    return " / ".join(shared) if shared and len(names) > 1 else ", ".join(names)
