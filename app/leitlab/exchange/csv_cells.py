"""An entry as a row of a table whose header holds our key names, in both directions."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from leitlab.cards.cloze import OPENING
from leitlab.cards.entries import CARD_KEYS, TEACHING_KEYS
from leitlab.cards.model import split_tags

# The sides come first, for people and for programs that take the first two columns.
_KEYS = [key for key in CARD_KEYS if key not in ("id", "topic")]  # a table holds no topics
COLUMNS = tuple(dict.fromkeys(["question", "answer", "cloze", *_KEYS, "id"]))

GAP = re.compile(f"{OPENING}::")  # by which a question is a cloze

_LISTS = ("choices", "accept", "tags", "points")
_TEXTS = frozenset(("question", "answer", "cloze", "details", "id"))
_MAPPINGS = ("example", "problem", "why", "predict", "given", "let")
# A spreadsheet would run these as a formula, or a reader of tables would trim their indentation.
_NEEDS_GUARD = re.compile(r"'*(?:\s*[=+\-@]|\s\s|\t)")

# Any table may have these. Only one that was made for leitlab has another key of a card.
_COMMON_COLUMNS = frozenset(("question", "answer", "tags", "id", "deck"))


def row_of(fields: Mapping[str, Any], columns: Sequence[str]) -> list[str]:
    return [guarded(_cell(key, fields[key])) if key in fields else "" for key in columns]


def fields_of(columns: Sequence[str], row: Sequence[str]) -> dict[str, Any]:
    """The inverse of `row_of`, for `unguarded` cells. Empty and unknown ones are left out."""
    fields = {
        key: _value(key, cell) if key not in _TEXTS else cell
        for key, cell in zip(columns, row, strict=False)
        if cell and key in COLUMNS
    }
    answer = fields.get("answer", "")
    is_listed = answer[:1] == "[" and answer not in fields.get("choices", [answer])
    if is_listed and "question" in fields and not GAP.search(fields["question"]):
        fields["answer"] = _value("choices", answer)  # several right choices
    return fields


def guarded(text: str) -> str:
    """`text` as a cell that stays text in a spreadsheet."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _NEEDS_GUARD.match(cell) else cell


def _cell(key: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if key in _LISTS and value:
        plain = (" " if key == "tags" else "\n").join(value)
        if _value(key, plain.strip()) == list(value):
            return plain
    return json.dumps(value, ensure_ascii=False)


def _value(key: str, cell: str) -> Any:
    if key in _LISTS:
        listed = _json(cell) if cell[:1] == "[" else None
        if isinstance(listed, list) and all(isinstance(item, str) for item in listed):
            return listed
        if key == "tags":
            return split_tags(cell)
        return list(filter(None, map(str.strip, cell.split("\n"))))
    if key in _MAPPINGS and cell[:1] == "{":
        return _json(cell) or cell
    if key in ("reverse", "ignore_accents"):
        return {"true": True, "false": False}.get(cell.lower(), cell)
    return cell


def _json(cell: str) -> Any:
    """Numbers stay as typed. What is not JSON is None, and so stays text for the deck's reader."""
    try:
        return json.loads(cell, parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        return None


def is_exports_header(header: Sequence[str]) -> bool:
    """People's own tables have columns such as `points` too, so an export adds `details`."""
    is_in_order = list(header) == [key for key in (*COLUMNS, "deck") if key in header]
    return is_in_order and ("details" in header or TEACHING_KEYS.isdisjoint(header))


def is_all_markdown(columns: Iterable[str]) -> bool:
    """Whether a header of our own keys shows that the table was made for leitlab."""
    return not _COMMON_COLUMNS.issuperset(columns)
