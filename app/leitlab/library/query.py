"""The search language: words, "phrases" and filters such as tag:, each negated by a minus."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from leitlab.errors import LeitlabError, suggestion

MOST_TERMS = 100
STATES = ("due", "new", "suspended", "aside")

_TERM = re.compile(
    r'(?=\S)(-?)(?:((?ai:tag|topic|deck|box|is)):)?(?:["“]([^"”]*)["”]?|(\S*))',
)


class Term(NamedTuple):
    field: str  # empty for text
    text: str
    negated: bool


def terms(query: str, typing: bool = False) -> list[Term]:
    """While `typing`, a term that has only been begun is left out."""
    found = []
    for minus, field, phrase, word in _TERM.findall(query):
        if text := phrase or word:
            found.append(Term(field.lower(), text, bool(minus)))
        elif field and not typing:
            raise LeitlabError(f"'{field}:' needs a value, with no space before it.")
        elif not typing:
            raise LeitlabError('A term is empty. To look for a minus sign, quote it: "-".')
    if len(found) > MOST_TERMS:
        raise LeitlabError(f"A search takes at most {MOST_TERMS} terms.")
    return found


def folded(text: str) -> str:
    """`text` without what a search ignores: letter case, line breaks, how a letter is encoded."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return text.replace("i\N{COMBINING DOT ABOVE}", "i").replace("\n", " ")


def box_number(text: str, boxes: int) -> int:
    if text not in map(str, range(boxes + 1)):
        raise LeitlabError(f"'box:' takes a number from 0 (new) to {boxes}, not '{text}'.")
    return int(text)


def state_name(text: str, typing: bool) -> str:
    for state in STATES:
        if state == text.lower() or (typing and state.startswith(text.lower())):
            return state
    raise LeitlabError(f"'is:{text}' is not a filter. {suggestion(text, STATES)}")


def decks_begun(text: str, decks: Collection[tuple[str, str]]) -> list[str]:
    """The ids of the decks, given as (id, name), that are called `text`, or else begin so."""
    begun = folded(text)
    names = [(deck[0], folded(name)) for deck in decks for name in deck]
    whole = [deck_id for deck_id, name in names if name == begun]
    return whole or [deck_id for deck_id, name in names if name.startswith(begun)]
