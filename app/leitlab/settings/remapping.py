"""Reading the `keys:` of config.yaml."""

import json
import re
from collections.abc import Iterator

import yaml

from leitlab.errors import Fault, suggestion
from leitlab.settings.bindings import (
    BINDINGS,
    EVERYWHERE,
    EXAMPLE_BUTTONS,
    SCREENS,
    WHILE_TYPING,
    Keymap,
    is_typing,
    key_name,
    keys_in,
    read_key,
)

_LISTED = "'leitlab keys' lists the ids."
_UNQUOTED = re.compile(r"""( +\w+\.[\w-]+: +)([^\s'"#][^'"#]*)(#.*)?|( +- +)([^\w\s#])\s*""")


def quote_keys(text: str) -> str:
    """YAML takes a bare `?`, `*` or `-` for its own syntax, but after an id it is a key."""

    def quoted(line: str) -> str:
        if not (match := _UNQUOTED.fullmatch(line)):
            return line
        keys = (match[2] or match[5]).strip()
        if len(keys) > 2 and keys[0] + keys[-1] == "[]":
            keys = keys[1:-1]
        elif len(keys) > 1 and keys[0] == "[":  # a list that goes on in the next line
            return line
        return (match[1] or match[4]) + json.dumps(keys, ensure_ascii=False)

    return "\n".join(map(quoted, re.split(r"\r\n?|\n", text)))


def read_keys(node: yaml.Node, file: str) -> tuple[Keymap, list[Fault]]:
    pairs = node.value or []
    if pairs and not (
        isinstance(node, yaml.MappingNode)
        and all(isinstance(name, yaml.ScalarNode) for name, _ in pairs)
    ):
        raise ValueError(f"takes indented lines like 'study.undo: z'. {_LISTED}")
    keymap: dict[str, tuple[str, ...]] = {}
    lines: dict[str, int] = {}
    faults = []
    for name, value in pairs:
        id, line = re.sub("[_ ]", "-", name.value.lower()), name.start_mark.line + 1
        try:
            if id not in BINDINGS:
                near = [known for known in BINDINGS if id in known.split(".")] or BINDINGS
                raise ValueError(f"is not the id of a key. {suggestion(id, near, 4)} {_LISTED}")
            if id in lines:
                raise ValueError(f"is also set on line {lines[id]}. Keep one of them.")
            lines[id] = line
            keymap[id] = _keys(id, value)
        except ValueError as error:
            faults.append(Fault(file, line, f"'{name.value}' {error}"))
    chosen, keymap = list(keymap), keymap | _usual_keys_left(keymap)
    faults += [Fault(file, lines[id], f"'{id}' {clash}") for id, clash in _clashes(keymap, chosen)]
    return keymap, sorted(faults)


def _keys(id: str, node: yaml.Node) -> tuple[str, ...]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if not all(isinstance(item, yaml.ScalarNode) for item in items):
        raise ValueError("takes a key or a list of keys. Put a sign in quotes, like '?'.")
    texts = [{",": "comma", " ": "space"}.get(item.value, item.value) for item in items]
    written = filter(None, map(str.strip, ",".join(texts).split(",")))
    keys = tuple(dict.fromkeys(map(read_key, written)))
    if not keys:
        raise ValueError("needs a key, like Ctrl+E. Put '#' in quotes.")
    if _is_out_of_reach(id, keys):
        usual = next(key for key in keys_in({}, id) if not is_typing(key))
        raise ValueError(
            f"is needed while typing, when {key_name(keys[0])} belongs to the text. "
            f"Add another key, like [{key_name(keys[0])}, {key_name(usual)}]."
        )
    return keys


def _is_out_of_reach(id: str, keys: tuple[str, ...]) -> bool:
    """Whether these keys would leave someone stuck in a field."""
    return id.startswith(WHILE_TYPING) and all(map(is_typing, keys))


def _usual_keys_left(keymap: Keymap) -> dict[str, tuple[str, ...]]:
    """The user's keys win over usual ones, so that a new usual key breaks no one's settings."""
    left: dict[str, tuple[str, ...]] = {}
    for id, taken in keymap.items():
        for rival in _rivals(id):
            keys = keys_in(left, rival)
            rest = tuple(key for key in keys if key not in taken)
            if rival not in keymap and rest != keys and not _is_out_of_reach(rival, rest):
                left[rival] = rest
    return left


def _clashes(keymap: Keymap, chosen: list[str]) -> Iterator[tuple[str, str]]:
    """Each clash once, under the later of the ids that the user has `chosen` keys for."""
    for place, id in enumerate(chosen):
        taken = {key: other for other in _rivals(id) for key in keys_in(keymap, other)}
        for key in keymap[id]:
            start = f"cannot be {key_name(key)}: on the same screen, that is"
            if key in EXAMPLE_BUTTONS and id.startswith(("example.", "add.keep", *EVERYWHERE)):
                yield id, f"{start} a button of some examples. Choose another key."
            elif key in taken and taken[key] not in chosen[place:]:
                free = (f"F{number}" for number in range(4, 13) if f"f{number}" not in taken)
                fix = f"Remap that too, or take a free key such as {next(free, 'Insert')}."
                yield id, f"{start} '{taken[key]}'. {fix}"


def _rivals(id: str) -> list[str]:
    """Two ids that usually share a key take turns on their screen, and so may share any."""
    screens = [(*screen, *EVERYWHERE) for screen in SCREENS]
    beside = tuple(start for screen in screens if id.startswith(screen) for start in screen)
    usual = set(keys_in({}, id))
    return [o for o in BINDINGS if o.startswith(beside) and usual.isdisjoint(keys_in({}, o))]
