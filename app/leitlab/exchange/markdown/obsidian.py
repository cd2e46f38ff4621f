"""The cards of Obsidian's Spaced Repetition plug-in, which stand among a note's other text."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from leitlab.cards.cloze import OPENING
from leitlab.errors import LeitlabError
from leitlab.exchange.markdown.syntax import HIDDEN, Written, fenced, gap, masked
from leitlab.exchange.model import Names, Past

_SETTINGS = ".obsidian/plugins/obsidian-spaced-repetition/data.json"
_SWITCHES = {
    "convertHighlightsToClozes": ("==", "=="),
    "convertBoldTextToClozes": ("**", "**"),
    "convertCurlyBracketsToClozes": ("{{", "}}"),
}
_PATTERN = re.compile(r"(.+?)(?:\[123;;\])?answer(?:\[;;hint\])?(.+?)(?:\[\^.*)?")
_SCHEDULE = re.compile(r"<!--SR:([^<>]*+)>")
_DUE = re.compile(r"(?:fsrs,)?(\d{4}-\d\d-\d\d)[^,]*,(\d{1,5})\b")
_NEVER_ASKED = date(2000, 1, 1)  # what the plug-in writes for a card whose sibling was asked
_TAG = re.compile(r"(?<!\S)#([\w/-]+)")
_LEADING_TAGS = re.compile(r"\s*(?:#[\w/-]+(?:\s+|$))+")
_NOT_SHOWN = re.compile(r"^> \[!sr\|.*|(?<!\S)\^[A-Za-z0-9-]{4,}$")  # a callout, a block's id
_ITEM = re.compile(r"^\s*(?:[-*+]|\d+\.) (?:\[.\] )?")
_OWN_LINE = re.compile(r"\s*(?:[-*+] |\d+[.)] |[|>]|#+ |```|~~~|\$\$|$)")
_ANKIS_GAP = re.compile(OPENING + "::")


class Style(NamedTuple):
    """The plug-in's settings. The defaults are its own, but for gaps in {{braces}}."""

    tags: tuple[str, ...] = ("flashcards",)
    by_folder: bool = False
    inline: tuple[str, str] = ("::", ":::")  # one way, and both ways
    between: tuple[str, str] = ("?", "??")
    end: str = ""  # of a card that may hold empty lines
    gaps: tuple[tuple[str, str], ...] = (("==", "=="), ("{{", "}}"))


def read_style(vault: Path) -> Style:
    path, usual = vault / _SETTINGS, Style()
    if not path.is_file():
        return usual
    try:
        saved = json.loads(path.read_bytes())["settings"]

        def pair(kind: str, marks: tuple[str, str]) -> tuple[str, str]:
            one, both = (saved.get(f"{kind}{way}CardSeparator") for way in ("", "Reversed"))
            return (one or marks[0]).strip(), (both or marks[1]).strip()

        gaps = [marks for key, marks in _SWITCHES.items() if saved.get(key, marks[0] == "==")]
        patterns = map(_PATTERN.fullmatch, saved.get("clozePatterns", ()))
        return Style(
            tuple(tag.lstrip("#").lower() for tag in saved.get("flashcardTags", usual.tags)),
            bool(saved.get("convertFoldersToDecks")),
            pair("singleLine", usual.inline),
            pair("multiline", usual.between),
            saved.get("multilineCardEndMarker", "").strip(),
            tuple(dict.fromkeys([*gaps, *((found[1], found[2]) for found in patterns if found)])),
        )
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise LeitlabError(f"{path}, the plug-in's settings, cannot be read. Restore it.") from None


def _deck_of(tags: list[str], style: Style) -> Names | None:
    """What the first of the plug-in's tags names. `#flashcards` alone names nothing."""
    for tag in tags:
        if any(f"{tag.lower()}/".startswith(f"{own}/") for own in style.tags):
            names = tuple(filter(None, tag.split("/")))
            return names[names[0].lower() == "flashcards" :]
    return None


def first_deck(front_matter: str, lines: list[str], style: Style) -> Names | None:
    """None if the note has none of the plug-in's tags."""
    listed = re.search(r"(?mi)^tags?:(.*(?:\n *- .*)*)", front_matter)
    tags = re.findall(r"[\w/][\w/-]*", listed[1]) if listed else []
    code = fenced(lines)
    for at, line in enumerate(lines):
        tags += _TAG.findall(masked(line)) if "#" in line and at not in code else ()
    return _deck_of(tags, style)


def cards_in(lines: list[str], style: Style, deck: Names) -> Iterator[Written]:
    reader = _Reader(style, deck)
    code, closing = fenced(lines), ""
    for at, line in enumerate(lines):
        if closing:
            closing = "" if closing in line else closing
        elif at in code:
            reader.add(at + 1, line)
        elif line.startswith(("<!--", "%%")) and not line.startswith("<!--SR:"):
            closing = "%%" if line[0] == "%" else "-->"
            closing *= closing not in line[2:]
        else:
            reader.read(at + 1, line.rstrip())
    reader.finish()
    return iter(reader.cards)


class _Reader:
    def __init__(self, style: Style, deck: Names) -> None:
        self.cards: list[Written] = []
        self._style, self._deck = style, deck
        self._own_deck: Names | None = None  # of a tag at the start of this card
        self._lines: list[str] = []
        self._start = 0
        self._divider: int | None = None  # where in `_lines` the answer starts
        self._is_reversed = False
        self._follows_card = False
        self._gap, self._any_gap = _gap_pattern(style.gaps), _gap_pattern((*_SWITCHES.values(),))

    def add(self, number: int, line: str) -> None:
        if not self._lines:
            self._start, self._follows_card = number, False
        self._lines.append(line)

    def read(self, number: int, line: str) -> None:
        schedule = _SCHEDULE.search(line)
        text = _NOT_SHOWN.sub("", _SCHEDULE.sub("", line).rstrip()).rstrip()
        if not line.strip() and self._style.end and self._divider is not None:
            self.add(number, "")
        elif line.strip() in ("", self._style.end):
            self.finish()
        elif text.strip("> "):
            self._read_text(number, text)
        if schedule:
            self.finish(is_card=True)
            if self._follows_card:
                pasts = list(map(_past, schedule[1].strip("!-").split("!")))
                self.cards[-1] = self.cards[-1]._replace(pasts=pasts)

    def _read_text(self, number: int, text: str) -> None:
        style = self._style
        if (tags := _LEADING_TAGS.match(text)) and (
            deck := _deck_of(_TAG.findall(tags[0]), style)
        ) is not None:
            self.finish()
            if not (text := text[tags.end() :]):
                self._deck = deck
                return
            self._own_deck = deck
        if self._divider is not None:
            self.add(number, text)
        elif text.strip() in style.between:
            self._start = self._start if self._lines else number
            self._divider, self._is_reversed = len(self._lines), text.strip() == style.between[1]
        elif sides := self._inline(text):
            own = self._own_deck
            self.finish()
            self._start, self._own_deck = number, own
            self._keep(sides)
        elif self._lines or not re.match("#+ ", text) or self._gap.search(text):
            self.add(number, text)

    def _inline(self, text: str) -> dict[str, Any] | None:
        one_way, both_ways = self._style.inline
        if (one_way not in text and both_ways not in text) or _ANKIS_GAP.search(text):
            return None
        text = _ITEM.sub("", text)
        plain = masked(text)
        for mark in sorted(self._style.inline, key=len, reverse=True):
            if (at := plain.find(mark)) >= 0:
                return _sides(text[:at], text[at + len(mark) :], mark == both_ways)
        return None

    def finish(self, is_card: bool = False) -> None:
        """Ends a paragraph. One that has a schedule is a card, whatever marks its gaps."""
        lines, at = self._lines, self._divider
        if at is not None:
            self._keep(_sides(_joined(lines[:at]), _joined(lines[at:]), self._is_reversed))
        elif lines:
            text = _joined(lines)
            cloze = text if _ANKIS_GAP.search(masked(text)) else _with_gaps(text, self._gap)
            if cloze := cloze or (_with_gaps(text, self._any_gap) if is_card else ""):
                self._keep({"cloze": cloze})
        self._lines, self._divider, self._own_deck = [], None, None

    def _keep(self, fields: dict[str, Any]) -> None:
        deck = self._deck if self._own_deck is None else self._own_deck
        fault = "" if all(fields.values()) else "a missing side"
        self.cards.append(Written(self._start, fields, fault, deck))
        self._follows_card, self._own_deck = True, None


def _sides(question: str, answer: str, is_reversed: bool) -> dict[str, Any]:
    fields = {"question": question.strip(), "answer": answer.strip()}
    return fields | {"reverse": True} if is_reversed else fields


def _joined(lines: list[str]) -> str:
    """Obsidian shows each line break, where other Markdown needs a backslash."""
    text = "\n".join(lines).strip()
    lines, plain, end = text.split("\n"), masked(text), -1
    for at, (line, below) in enumerate(pairwise(text.split("\n"))):
        end += len(line) + 1
        is_prose = not _OWN_LINE.match(line) and not _OWN_LINE.match(below)
        if is_prose and plain[end] != HIDDEN and not line.endswith("\\"):
            lines[at] += "\\"
    return "\n".join(lines)


def _gap_pattern(marks: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    pairs = [map(re.escape, pair) for pair in marks]
    kinds = [rf"{a}(?![\s=])((?:(?!{a}|{b}).)++)(?<!\s){b}" for a, b in pairs] or ["(?!)"]
    return re.compile(
        rf"(?:{'|'.join(kinds)})(?:\^\[(?P<hint>[^][]*)\])?(?:\[\^(?P<n>\d+)\](?!:))?"
    )


def _with_gaps(text: str, pattern: re.Pattern[str]) -> str:
    """Gaps that bear the same number are asked together. Each of the others is a card."""
    gaps = []
    for found in pattern.finditer(masked(text)):
        group = next(at for at, inside in enumerate(found.groups(), 1) if inside)
        parts = text[slice(*found.span(group))].split(";;")
        number = parts.pop(0) if len(parts) > 1 and parts[0].isdecimal() else found["n"]
        hint = ";;".join(parts[1:]) or (text[slice(*found.span("hint"))] if found["hint"] else "")
        gaps.append((found.span(), number, parts[0], hint))
    taken = {number for _, number, _, _ in gaps}
    free = (number for number in map(str, count(1)) if number not in taken)
    pieces: list[str] = []
    done = 0
    for (start, end), number, hidden, hint in gaps:
        pieces += text[done:start], gap(number or next(free), hidden, hint)
        done = end
    return "".join([*pieces, text[done:]]) if gaps else ""


def _past(schedule: str) -> Past | None:
    """From a due date and an interval. The card was last asked that long before."""
    if not (found := _DUE.match(schedule)):
        return None
    try:
        due, interval = date.fromisoformat(found[1]), int(found[2])
    except ValueError:
        return None
    asked = datetime.combine(due, time(), UTC).timestamp() - interval * 86_400
    if due <= _NEVER_ASKED or asked <= 0:
        return None
    return Past((), interval, due.toordinal(), False, int(asked * 1000))
