"""Entries as YAML that is pleasant to edit, and that any YAML reader reads as the same text."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from leitlab.cards.model import Topic, as_typed

# An entry's keys, in the order to write them, with text, flags, numbers, lists or mappings.
Fields = Mapping[str, Any]

_LONGEST_INLINE = 80  # a longer list or mapping takes a line for each item
_INDICATORS = frozenset("-?:,[]{}#&*!|>'\"%@` ")
_WORDS = frozenset(["y", "n", "yes", "no", "on", "off", "true", "false", "null", "~", "=", "<<"])
_NUMBER_STARTS = frozenset("0123456789+.")
# Wider than the numbers, dates and times of YAML 1.1 and 1.2 together.
_NUMBER = re.compile(r"[-+.:_ 0-9a-fA-FxoTtZ]+|\+?\.(?i:inf|nan)")
_SPECIAL_INLINE = re.compile(r"[,:?\[\]{}]")
_CONTROLS = "\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff"
# The reader takes a no-break space after a word and a colon for a slip in typing a key.
_NEEDS_ESCAPES = re.compile(f"[{_CONTROLS}]|:\xa0")
_ESCAPED = re.compile(f'[{_CONTROLS}\t\xa0"\\\\]|\n(?=([a-zA-Z])?)')
_SURROGATE = re.compile("[\ud800-\udfff]")


def entry_text(fields: Fields, indent: int = 0) -> str:
    """One item of a list of cards, with its `-` after `indent` spaces, and a final newline.

    Keys that hold nothing are left out, unless that says something, as `accept: []` does. Text is
    written as `kept` gives it.
    """
    margin = " " * (indent + 2)
    pairs = [
        # Most values are plain text, and a large import writes a great many.
        f"{key}: {value}"
        if type(value) is str and _is_plain(value)
        else pair_text(key, value, margin)
        for key, value in given(fields).items()
    ]
    return f"{margin[2:]}- " + f"\n{margin}".join(pairs) + "\n"


def deck_around(entries: Iterable[Fields], topics: Iterable[Topic]) -> str:
    """The least deck in which `entries` read as they would in one with these topics."""
    return deck_text({"topics": [{"id": topic.id} for topic in topics]}, entries)


def deck_text(header: Fields, entries: Iterable[Fields]) -> str:
    """A whole deck. `header` holds its `id` and `name`."""
    top = "".join(f"{pair_text(key, value, '')}\n" for key, value in given(header).items())
    return f"{top}cards:\n" + "\n".join([entry_text(fields, 2) for fields in entries])


def given(fields: Fields) -> dict[str, Any]:
    return {
        key: value
        for key, value in fields.items()
        if value or (key in ("accept", "ignore_accents", "new_per_day") and value is not None)
    }


def kept(text: str) -> str:
    """What a deck keeps of `text`: no empty lines before it, no space after it, one line end."""
    if not text.isprintable():
        text = _SURROGATE.sub("\ufffd", text.replace("\r\n", "\n")).lstrip("\n")
    return text.rstrip()


def pair_text(key: str, value: Any, margin: str) -> str:
    """`key: value`, for a key that stands after `margin`."""
    if key == "example" and isinstance(value, Mapping):
        value = as_typed(value)
        value = value["name"] if list(value) == ["name"] else value
    return f"{key}:{_value(value, margin)}"


def inline_text(value: Any) -> str:
    """`value` on one line, as it may stand inside [ ] or { }."""
    if isinstance(value, str):
        text = kept(value)
        return text if _is_plain(text) and not _SPECIAL_INLINE.search(text) else _quoted(text)
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline_text, value)) + "]"
    if isinstance(value, Mapping):
        pairs = (f"{inline_text(key)}: {inline_text(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    return str(value).lower()


def _value(value: Any, margin: str) -> str:
    """What follows a `:` or a `-`."""
    if isinstance(value, str):
        text = kept(value)
        if _is_plain(text):
            return f" {text}"
        if "\n" not in text or _NEEDS_ESCAPES.search(text):
            return f" {_quoted(text)}"
        lines = "\n".join([line and f"{margin}  {line}" for line in text.split("\n")])
        depth = "2" if text[0].isspace() else ""  # else YAML takes it from the first line
        return f" |{depth}-\n{lines}"
    inline = inline_text(value)
    if len(inline) <= _LONGEST_INLINE and '"' not in inline:
        return f" {inline}"
    margin += "  "
    if isinstance(value, Mapping):
        return "".join(f"\n{margin}{inline_text(k)}:{_value(v, margin)}" for k, v in value.items())
    return "".join(f"\n{margin}-{_value(item, margin)}" for item in value)


def _is_plain(text: str) -> bool:
    return not (
        not text
        or text[0] in _INDICATORS
        or text[-1] in ": "
        or ": " in text
        or " #" in text
        or not text.isprintable()
        or (len(text) < 6 and text.lower() in _WORDS)
        or (text[0] in _NUMBER_STARTS and _NUMBER.fullmatch(text))
    )


def _quoted(text: str) -> str:
    if "\n" in text or _NEEDS_ESCAPES.search(text):
        return f'"{_ESCAPED.sub(_escape, text)}"'
    return "'" + text.replace("'", "''") + "'"


def _escape(found: re.Match[str]) -> str:
    character, next_letter = found[0], found[1]
    if character in '"\\':
        return f"\\{character}"
    # Before a letter, the reader would take \n or \t for a LaTeX command such as \nu.
    return "\\n" if character == "\n" and not next_letter else f"\\u{ord(character):04X}"
