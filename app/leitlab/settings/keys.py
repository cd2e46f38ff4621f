"""Keys as people write and read them. Inside, a key is such as "ctrl+e", "space", "?" or "T"."""

import re
from collections.abc import Mapping

from leitlab.errors import suggestion
from leitlab.settings.bindings import BINDINGS

Keymap = Mapping[str, tuple[str, ...]]

_MODIFIERS = {"alt": "alt", "option": "alt", "ctrl": "ctrl", "control": "ctrl", "shift": "shift"}
_NAMES = {
    **{key: key.title() for key in ("space", "enter", "tab", "backspace", "comma")},
    **{key: key.title() for key in ("home", "end", "insert", "delete")},
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
}
_SPELLINGS = {
    **{key: key for key in _NAMES},
    **{name.lower(): key for key, name in _NAMES.items()},
    "return": "enter",
    "del": "delete",
    "spacebar": "space",
    ",": "comma",
    "slash": "/",
}
_SENT_AS = {"ctrl+i": "Tab", "ctrl+m": "Enter", "ctrl+h": "Backspace"}
_EDITING = {"space", "comma", "backspace", "delete", "left", "right", "home", "end"}


def keys_in(keymap: Keymap, id: str) -> tuple[str, ...]:
    return keymap.get(id, tuple(BINDINGS[id].keys.split()))


def read_key(written: str) -> str:
    """Raises ValueError with the end of a sentence that begins with the binding's id."""
    rest, held = re.sub(r"^\^(?=.)", "ctrl+", written), set()
    while match := re.fullmatch(r"(\w+) *[-+ ] *(.+)", rest):
        if match[1].lower() not in _MODIFIERS:
            break
        held.add(_MODIFIERS[match[1].lower()])
        rest = match[2]
    last = _SPELLINGS.get(re.sub("[-_ ]|arrow", "", rest.lower()), rest)
    if last not in _NAMES:
        if len(last) != 1 or not last.isprintable():
            raise ValueError(f"cannot be '{written}', which is not a key. {_mend(rest)}")
        if held and not (last.isascii() and last.isalpha()):
            raise ValueError(f"cannot be '{written}'. Write the character that it types.")
        if held == {"shift"}:
            return last.upper()
        last = last.lower() if held else last
    key = "+".join([*sorted(held), last])
    if key in _SENT_AS:
        raise ValueError(f"cannot be '{written}': terminals send that as {_SENT_AS[key]}.")
    return key


def _mend(word: str) -> str:
    first, plus, _ = word.partition("+")
    if plus:
        return suggestion(first, ["Ctrl", "Alt", "Shift"])
    return suggestion(word, [key.title() for key in _NAMES])


def key_name(key: str) -> str:
    *held, last = key.split("+") if len(key) > 1 else [key]
    return "+".join([*map(str.title, held), _NAMES.get(last, last.upper() if held else last)])


def is_typing(key: str) -> bool:
    """Whether a field takes the key for itself, as text or to move in its text."""
    last = key.removeprefix("alt+").removeprefix("shift+")
    return len(last) == 1 or last in _EDITING
