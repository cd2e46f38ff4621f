"""Anki's template language: conditions, fields and filters."""

import re
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from leitlab.exchange.anki.collection import Damaged
from leitlab.exchange.anki.html_tokens import SOUND, without_tags

MOST_TEMPLATE_NESTING = 100
_TAG = re.compile(r"\{\{+([^{}]*)\}\}")
_OTHER_BRACES = "{{=<% %>=}}"  # at a template's start, this makes <%Field%> its notation
_OTHER_TAG = re.compile(r"<%((?:(?!<%|%>).)*+)%>", re.DOTALL)
_BLANK = re.compile(r"(?i)(?:\s|</?(?:br|div) ?/?>)*+")
_READING = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^\[\]]++)\]")
SOUNDS = "#sounds"  # a filter of our own, which leaves only the sounds of a field


class Slot(NamedTuple):
    """Where a field is shown."""

    field: str
    filters: tuple[str, ...] = ()  # in the order in which they apply


Parts = tuple[str | Slot, ...]


def is_filled(html: str) -> bool:
    return bool(html) and (html[0].isalnum() or not _BLANK.fullmatch(html))


def conditions(template: str) -> set[str]:
    tags = map(str.strip, _split(template)[1::2])
    return {tag[1:].strip() for tag in tags if tag.startswith(("#", "^"))}


def cloze_fields(template: str) -> set[str]:
    slots = map(_slot, _split(template)[1::2])
    return {slot.field for slot in slots if "cloze" in slot.filters}


def resolve(template: str, filled: Container[str]) -> Parts:
    """The HTML and slots that are left of `template` when just these fields are `filled`."""
    parts: list[str | Slot] = []
    shown = [True]
    for index, piece in enumerate(_split(template)):
        tag = piece.strip()
        if index % 2 == 0:
            parts += [piece] if piece and shown[-1] else []
        elif tag.startswith(("#", "^")):
            shown.append(shown[-1] and (tag[1:].strip() in filled) == (tag[0] == "#"))
            if len(shown) > MOST_TEMPLATE_NESTING + 1:
                raise Damaged(f"a template nests over {MOST_TEMPLATE_NESTING} conditions")
        elif tag.startswith("/"):
            shown = shown[:-1] or shown
        elif shown[-1]:
            slot = _slot(tag)
            parts += [slot] if slot.field in filled else []
    return tuple(parts)


def _split(template: str) -> list[str]:
    """HTML and the insides of tags, by turns."""
    if template.lstrip().startswith(_OTHER_BRACES):
        return _OTHER_TAG.split(template.lstrip().removeprefix(_OTHER_BRACES))
    return _TAG.split(template)


def _slot(tag: str) -> Slot:
    *filters, field = map(str.strip, tag.split(":"))
    return Slot(field, tuple(name.partition(" ")[0] for name in reversed(filters)))


def fill(parts: Parts, values: Mapping[str, str]) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
            continue
        html = values[part.field]
        for name in part.filters:
            if name in _FILTERS:  # Anki too passes over the filters of missing add-ons
                html = _FILTERS[name](html)
        pieces.append(html)
    return "".join(pieces)


def _reading(form: str) -> Callable[[str], str]:
    return lambda html: _READING.sub(form, html.replace("&nbsp;", " "))


_FILTERS: dict[str, Callable[[str], str]] = {
    SOUNDS: lambda html: "".join(sound[0] for sound in re.finditer(SOUND, html)),
    "text": without_tags,
    "furigana": _reading(r"<ruby>\1<rt>\2</rt></ruby>"),
    "kanji": _reading(r"\1"),
    "kana": _reading(r"\2"),
}
