"""The keys in force: what each one runs, and every label that names one.

A screen or a widget lists what its keys do in `KEYS`, by id. Textual's BINDINGS and keymap would
drop an action that shares its key with a remapped one, take a remapped letter from a field, and
leave the field a Ctrl key that the user has taken. Here one rule holds, remapped or not: a field
keeps the keys that type or move in its text, and any other goes to the outermost owner that can
act on it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from textual.binding import Binding as TextualBinding
from textual.dom import DOMNode
from textual.screen import Screen

from leitlab.settings.bindings import BINDINGS, Keymap, is_typing, key_name, keys_in

_remapped: dict[str, tuple[str, ...]] = {}


class Binding(NamedTuple):
    id: str
    action: str
    in_palette: bool = True
    priority: bool = False  # it acts before the focused widget sees the key


class Shortcut(NamedTuple):
    """A binding as people read it, for help and the palette."""

    keys: str  # such as "Esc, q"
    description: str
    binding: Binding
    owner: DOMNode
    enabled: bool


def use_keys(keymap: Keymap) -> None:
    _remapped.clear()
    _remapped.update(keymap)


def bind(id: str, action: str, *, in_palette: bool = True, priority: bool = False) -> Binding:
    assert id in BINDINGS, f"{id} is not a row of settings/bindings.py"
    return Binding(id, action, in_palette, priority)


def owners(screen: Screen[Any]) -> list[DOMNode]:
    """From the app, through the screen, down to the focused widget."""
    return (screen.focused or screen).ancestors_with_self[::-1]


def can_run(owner: DOMNode, action: str) -> bool | None:
    """Of an action with any arguments, such as "move(1)". None if it cannot just now."""
    return owner.check_action(action.partition("(")[0], ())


def offered(owner: DOMNode, keys: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Those of a key bar's (key, label, action) that `owner` can run."""
    return [key for key in keys if can_run(owner, key[2])]


def bindings_for(screen: Screen[Any], key: str, *, priority: bool) -> list[tuple[DOMNode, str]]:
    """The owners and actions to try in turn for the key of an event."""
    return [
        (owner, binding.action)
        for owner, binding, keys in _live_bindings(screen)
        for each in keys
        if _event_name(each) == key and priority == (binding.priority and not is_typing(each))
    ]


def shortcuts(screen: Screen[Any]) -> list[Shortcut]:
    """The focused widget's come first, and those that every page has come last."""
    found: list[Shortcut] = []
    taken: set[str] = set()
    for owner, binding, keys in _live_bindings(screen):
        state = can_run(owner, binding.action)
        free = [key for key in keys if key not in taken or binding.priority]
        if state is not False and free:
            taken.update(free if state else ())
            names, description = ", ".join(map(key_name, free)), BINDINGS[binding.id].description
            found.append(Shortcut(names, description, binding, owner, bool(state)))
    return sorted(found, key=lambda s: (-len(s.owner.ancestors), s.binding.id.startswith("page.")))


def _live_bindings(screen: Screen[Any]) -> Iterator[tuple[DOMNode, Binding, list[str]]]:
    typing = screen.focused is not None and screen.focused.check_consume_key("a", "a")
    for owner in owners(screen):
        for binding in _bindings_of(owner.__class__):
            keys = keys_in(_remapped, binding.id)
            yield owner, binding, [key for key in keys if not (typing and is_typing(key))]


@cache
def _bindings_of(kind: type) -> list[Binding]:
    return [binding for base in kind.__mro__ for binding in vars(base).get("KEYS", ())]


@cache
def _event_name(key: str) -> str:
    """Such as "question_mark" for "?"."""
    return next(iter(TextualBinding.make_bindings([TextualBinding(key, "")]))).key


def key_for(id: str, typing: bool = False) -> str:
    """The name of the binding's first key; if `typing`, of the first that works then, or ""."""
    keys = (key for key in keys_in(_remapped, id) if not (typing and is_typing(key)))
    return key_name(next(keys, ""))


def pair_for(first: str, second: str, typing: bool = False) -> str:
    """Two opposite keys as one label: "↑↓", "Shift+←→" or "J K"."""
    one, other = key_for(first, typing), key_for(second, typing)
    if one[:-1] == other[:-1] and {one[-1:], other[-1:]} <= set("↑↓←→"):
        return one + other[-1]
    return f"{one} {other}".strip()


def with_keys(text: str) -> str:
    """Our own `text`, with a key for each `<an.id>`: one that works in a field, if it has any."""
    return re.sub(r"<(\w+\.[\w-]+)>", lambda id: key_for(id[1], True) or key_for(id[1]), text)
