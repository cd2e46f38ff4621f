"""The note types of our packages. Anki updates a note only if its type is still the same, so
their ids, fields and templates must never change, and one type serves every kind of card.
"""

import re
from collections.abc import Iterable
from typing import Any

CARD, CLOZE = 1_760_000_000_001, 1_760_000_000_002

_STYLE = """\
.card { font: 20px/1.5 system-ui, sans-serif; max-width: 40em; margin: 1em auto; padding: 0 .8em;
  text-align: left; }
.cloze { font-weight: bold; color: #1d63d8; }
.nightMode .cloze { color: #8ab8ff; }
.extra { font-size: .85em; margin-top: 1.2em; }
small { opacity: .7; }
pre { overflow-x: auto; padding: .6em; border-radius: 6px; background: #8882; font-size: .85em; }
table { border-collapse: collapse; margin: .6em 0; }
th, td { border: 1px solid #8886; padding: .2em .6em; }
blockquote { margin-left: 0; padding-left: .8em; border-left: 3px solid #8886; }
"""
FIELDS = ("Front", "Back", "Extra", "Choices", "Typed", "Reverse")  # of one entry

_EXTRA = '{{#Extra}}<div class="extra">{{Extra}}</div>{{/Extra}}'
_FRONT = "{{Front}}{{Choices}}{{#Typed}}<br>{{type:Typed}}{{/Typed}}"
_THEN = "{{FrontSide}}<hr id=answer>"
_SIDES = {
    "Card": (_FRONT, _THEN + "{{Back}}" + _EXTRA),
    "Reverse": ("{{#Reverse}}{{Back}}{{/Reverse}}", _THEN + "{{Front}}" + _EXTRA),
}
_FIELD = re.compile(rf"({'|'.join(FIELDS)})(?=\}})")


def card_type(entries: int) -> int:
    """The id of the type whose notes hold this many entries."""
    return CARD if entries == 1 else CLOZE + entries


def note_types(sizes: Iterable[int]) -> dict[int, dict[str, Any]]:
    """With a type for each of these numbers of entries in a note."""
    gaps = {"Cloze": ("{{cloze:Text}}", "{{cloze:Text}}" + _EXTRA)}
    types = [
        *map(_card_type, {1, *sizes}),
        _note_type(CLOZE, "leitlab cloze", ["Text", "Extra"], gaps),
    ]
    return {each["id"]: each for each in types}


def _card_type(entries: int) -> dict[str, Any]:
    """The fields come entry by entry. The templates are each entry's card, then their reverses."""
    endings = ["", *(f" {number}" for number in range(2, entries + 1))]
    templates = {
        title + ending: (_FIELD.sub(rf"\1{ending}", front), _FIELD.sub(rf"\1{ending}", back))
        for title, (front, back) in _SIDES.items()
        for ending in endings
    }
    name = "leitlab card" if entries == 1 else f"leitlab {entries} cards"
    fields = [field + ending for ending in endings for field in FIELDS]
    return _note_type(card_type(entries), name, fields, templates)


def _note_type(
    type_id: int, name: str, fields: list[str], templates: dict[str, tuple[str, str]]
) -> dict[str, Any]:
    editing = {"sticky": False, "rtl": False, "font": "Arial", "size": 20}
    return {
        "id": type_id,
        "name": name,
        "type": int(type_id == CLOZE),
        "mod": 0,  # so that a style changed in Anki is the newer one, and stays
        "usn": -1,
        "sortf": 0,
        "did": None,
        "css": _STYLE,
        "flds": [{"name": field, "ord": n, **editing} for n, field in enumerate(fields)],
        "tmpls": [
            {"name": title, "ord": n, "qfmt": front, "afmt": back}
            for n, (title, (front, back)) in enumerate(templates.items())
        ],
    }
