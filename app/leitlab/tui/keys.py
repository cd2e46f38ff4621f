"""The keys in force: bindings are made from them here, and so is every label that names one."""

import re
from dataclasses import replace

from textual.binding import Binding, BindingsMap
from textual.dom import DOMNode

from leitlab.settings.bindings import BINDINGS, Keymap, is_typing, key_name, keys_in

_remapped: dict[str, tuple[str, ...]] = {}


def use_keys(keymap: Keymap) -> None:
    """For every widget that is made from now on."""
    _remapped.clear()
    _remapped.update(keymap)


def bind(id: str, action: str, *, show: bool = True, priority: bool = False) -> Binding:
    """With the usual keys. A widget that has such bindings calls `remap` on itself."""
    keys = ",".join(keys_in({}, id))
    return Binding(keys, action, BINDINGS[id].description, show=show, priority=priority, id=id)


def remap(node: DOMNode) -> None:
    """Gives the node the user's keys. A field gives up the Ctrl keys that the user has taken.

    Textual's own keymap would drop a binding that shares its key with a remapped one, and would
    let a letter with priority be taken from a field.
    """
    if not _remapped:
        return
    usual = [binding for _, binding in node._bindings]
    moved = [
        replace(binding, key=key, priority=binding.priority and not is_typing(key))
        for id, binding in {each.id: each for each in usual}.items()
        for key in _remapped.get(id or "", ())
    ]
    taken = {key for keys in _remapped.values() for key in keys if key.startswith("ctrl+")}
    kept = [b for b in usual if (b.id not in _remapped if b.id else b.key not in taken)]
    node._bindings = BindingsMap([*moved, *kept])


def keys_of(id: str) -> tuple[str, ...]:
    """As key events name them."""
    spelt = (Binding(key, "") for key in keys_in(_remapped, id))
    return tuple(binding.key for binding in Binding.make_bindings(spelt))


def name_of(id: str, key: str) -> str:
    """The name of one of `keys_of(id)`."""
    return key_name(keys_in(_remapped, id)[keys_of(id).index(key)])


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
