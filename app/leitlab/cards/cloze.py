"""Clozes in Anki's notation: `{{c1::hidden}}`, `{{c1::hidden::hint}}`, `{{c1,2::...}}`, nested."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from leitlab.cards import limits
from leitlab.cards.spans import special_spans
from leitlab.errors import LeitlabError

OPENING = r"\{\{[cC](\d{1,9}(?:, ?\d{1,9})*)"  # of a gap, up to its colons
_TOKEN = re.compile(OPENING + r"(::|\b)|\\[\\{}]|::|\\(?<=:\\)(?=:)|[{}]")
_BRACE = re.compile(r"\\.|[{}]")
_JOINS_STARS = re.compile(r"[\w*\\]")
_FORM = "{{c1::hidden text}}"


@dataclass(slots=True)
class _Gap:
    numbers: set[int]
    opened: int  # a place in the source
    start: int  # this and `end` are places in the plain text
    end: int = 0
    hint: str = ""
    braces: int = 0  # open so far inside the gap
    # Where in the source a `::` could start the hint. The first one does.
    colons: list[int] = field(default_factory=list)


class _Literal:
    """The code and maths in a cloze's source."""

    def __init__(self, source: str) -> None:
        self.spans = _spans(source)
        self._ending_gaps = set()
        for span, _ in self.spans:
            braces = _BRACE.findall(source, span.start, span.stop)
            if -2 in accumulate((brace == "{") - (brace == "}") for brace in braces):
                self._ending_gaps.add(span)

    def holds(self, place: int, gap: _Gap) -> bool:
        """Whether `place` is in code or maths that begins and ends inside `gap`."""
        span, _ = _span_at(self.spans, place)
        return span.start > gap.opened and span not in self._ending_gaps


class Side(NamedTuple):
    """The card for one cloze number."""

    number: int
    question: str
    answer: str
    filled: str


def read_cloze(source: str) -> tuple[str, list[Side]]:
    """The text without its marks and hints, and a card for each number."""
    plain, gaps = _parse(source)
    numbers = sorted({number for gap in gaps for number in gap.numbers})
    if not numbers:
        raise LeitlabError(f"This cloze hides nothing. Mark a gap as {_FORM}.")
    if numbers[0] == 0:
        raise LeitlabError("Cloze numbers start at c1. Give c0 another number.")
    if len(numbers) > limits.CLOZE_NUMBERS:
        raise LeitlabError(f"A cloze can make at most {limits.CLOZE_NUMBERS} cards. Split it.")
    spans = _spans(plain)
    return plain, [_side(plain, list(_outermost(gaps, n)), spans, n) for n in numbers]


def gap_count(source: str, number: int) -> int:
    """How many gaps the card of this number has."""
    return len(list(_outermost(_parse(source)[1], number)))


def gap_numbers(source: str) -> set[int]:
    """The numbers of the gaps that are begun, even in a text that is still being typed."""
    openings = (token[1] for token in _TOKEN.finditer(source) if token[1])
    return {int(number) for numbers in openings for number in numbers.split(",")}


def without_hints(source: str) -> str:
    """The text with each `::` that would start a hint written so that it is shown instead."""
    spans = _spans(source)
    letters = list(source)
    for gap in _parse(source, has_hints=False)[1]:
        for place in gap.colons:
            between = "{}" if _span_at(spans, place)[1] == "maths" else "\\"
            letters[place] += between
            letters[place + 1] += between * source.startswith(":", place + 2)
    return "".join(letters)


def all_filled(source: str) -> str:
    """The text with every gap filled in and marked."""
    plain, gaps = _parse(source)
    for gap in gaps:
        gap.numbers = {1}
    return _side(plain, list(_outermost(gaps, 1)), _spans(plain), 1).filled


def with_gaps_as(source: str, marks: Callable[[list[int], str], tuple[str, str]]) -> str:
    """The text in another notation. From a gap's numbers and hint, `marks` gives its two ends."""
    plain, gaps = _parse(source)
    ends = []
    for order, gap in enumerate(gaps, 1):
        opening, closing = marks(sorted(gap.numbers), gap.hint)
        ends += [(gap.start, order, opening), (gap.end, -order, closing)]
    text, copied = "", 0
    for place, _, mark in sorted(ends):
        text += plain[copied:place] + mark
        copied = place
    return text + plain[copied:]


def _spans(plain: str) -> list[tuple[range, str]]:
    return special_spans(plain) if "$" in plain or "`" in plain or "~~~" in plain else []


def _span_at(spans: list[tuple[range, str]], place: int) -> tuple[range, str]:
    nearest = bisect_right(spans, place, key=lambda span: span[0].start)
    if nearest and place in spans[nearest - 1][0]:
        return spans[nearest - 1]
    return range(0), "prose"


def _parse(source: str, has_hints: bool = True) -> tuple[str, list[_Gap]]:
    plain, gaps, unclosed = _scan(source, has_hints, [])
    if unclosed:  # Code would show the backslash of an escape, so there a brace may stand alone.
        code = [span for span in _spans(source) if span[1] == "code"]
        plain, gaps, unclosed = _scan(source, has_hints, code)
    if unclosed:
        raise LeitlabError(
            f"The gap c{min(unclosed[-1].numbers)} never closes. End it with }}}}, and pair up the "
            "braces inside it (write a lone one as \\{)."
        )
    return plain, gaps


def _scan(
    source: str, has_hints: bool, unpaired: list[tuple[range, str]]
) -> tuple[str, list[_Gap], list[_Gap]]:
    """The plain text, its gaps, and those left open. Braces in `unpaired` need no partners."""
    plain = ""
    gaps: list[_Gap] = []
    inside: list[_Gap] = []
    copied = 0
    literal: _Literal | None = None  # few clozes need it
    for token in _TOKEN.finditer(source):
        start, mark = token.start(), token[0]
        gap = inside[-1] if inside else None
        if start < copied:
            continue
        if token[1] and not (has_hints and gap and gap.colons):
            plain += source[copied:start]
            copied = token.end()
            inside.append(_open(token, len(plain), len(inside)))
            gaps.append(inside[-1])
        elif gap is None:
            continue
        elif mark[0] == "{":
            gap.braces += 0 if _span_at(unpaired, start)[0] else mark.count("{")
        elif mark == "\\":  # in `:\:`, where Markdown would show it
            literal = literal or _Literal(source)
            if not gap.colons and _span_at(literal.spans, start)[1] == "code":
                plain += source[copied:start]
                copied = token.end()
        elif gap.braces:
            gap.braces -= mark == "}"
        elif mark == "::":
            literal = literal or _Literal(source)
            gap.colons += [] if literal.holds(start, gap) else [start]
        elif source.startswith("}}", start):
            end = gap.colons[0] if gap.colons and has_hints else start
            plain += source[copied:end]
            _close(inside.pop(), plain, source[end + 2 : start])
            copied = start + 2
    return plain + source[copied:], gaps, inside


def _open(token: re.Match[str], start: int, depth: int) -> _Gap:
    if not token[2]:
        raise LeitlabError(f"Two colons must follow {token[0]}, as in {_FORM}.")
    if depth >= limits.NESTING:
        raise LeitlabError(f"Gaps can be nested at most {limits.NESTING} deep. Split this cloze.")
    return _Gap(set(map(int, token[1].split(","))), token.end(), start)


def _close(gap: _Gap, plain: str, hint: str) -> None:
    hidden = plain[gap.start :]
    if not hidden.strip():
        raise LeitlabError(f"The gap c{min(gap.numbers)} is empty. Write it as {_FORM}.")
    gap.start = len(plain) - len(hidden.lstrip())
    gap.end = gap.start + len(hidden.strip())
    gap.hint = hint.strip()


def _outermost(gaps: list[_Gap], number: int) -> Iterator[_Gap]:
    end = 0
    for gap in gaps:
        if number in gap.numbers and gap.start >= end:
            end = gap.end
            yield gap


def _side(plain: str, gaps: list[_Gap], spans: list[tuple[range, str]], number: int) -> Side:
    question = filled = ""
    answers = []
    copied = 0
    for gap in gaps:
        kind = "prose"
        if spans and gap.end - 1 in (found := _span_at(spans, gap.start))[0]:
            kind = found[1]
        around = plain[gap.start - 1 : gap.start] + plain[gap.end : gap.end + 1]
        blank, marked, alone = _FORMS[kind](plain[gap.start : gap.end], gap.hint, around)
        before = plain[copied : gap.start]
        question += before + blank
        filled += before + marked
        answers.append(alone)
        copied = gap.end
    rest = plain[copied:]
    return Side(number, question + rest, ", ".join(answers), filled + rest)


def _in_prose(hidden: str, hint: str, around: str) -> tuple[str, str, str]:
    if "\n" in hidden:
        marked = hidden
    elif "*" in hidden or hidden[-1] == "\\" or _JOINS_STARS.search(around):
        marked = f"[{hidden}]"  # where Markdown would show the stars of bold
    else:
        marked = f"**{hidden}**"
    return f"[{hint or '...'}]", marked, hidden


def _in_maths(hidden: str, hint: str, around: str) -> tuple[str, str, str]:
    return f"{{\\text{{[{hint.replace('$', '') or '...'}]}}}}", f"{{{hidden}}}", f"${hidden}$"


def _in_code(hidden: str, hint: str, around: str) -> tuple[str, str, str]:
    alone = f"\n```\n{hidden}\n```\n" if "\n" in hidden else f"`{hidden}`"
    return f"[{hint or '...'}]", hidden, alone


# A gap as it is hidden, as it is filled in, and as it stands alone.
_FORMS: dict[str, Callable[[str, str, str], tuple[str, str, str]]] = {
    "prose": _in_prose,
    "maths": _in_maths,
    "code": _in_code,
}
