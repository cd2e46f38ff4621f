"""What the two ways of writing cards in Markdown have in common."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from leitlab.cards.spans import special_spans
from leitlab.exchange.model import Names, Past

HIDDEN = "\x01"
_FENCE = re.compile(r"(?:[QACTD]:)? *(`{3,}(?!.*`)|~{3,})")


class Written(NamedTuple):
    """A card as its file has it, with its links not yet followed."""

    line: int
    fields: dict[str, Any]
    fault: str = ""  # why it makes no card
    deck: Names = ()
    pasts: Sequence[Past | None] = ()  # of its cards, in order
    has_wikilinks: bool = True  # or else [[1, 2]] is text


def split_front_matter(text: str) -> tuple[str, list[str]]:
    """What stands between two lines of `---` at the top, and all lines, with those left empty."""
    lines = re.split(r"\r\n?|\n", text)
    start = next((at for at, line in enumerate(lines) if line.strip()), 0)
    rules = (at for at in range(start + 1, len(lines)) if lines[at].strip() == "---")
    if lines[start].strip() == "---" and (end := next(rules, 0)):
        front = "\n".join(lines[start + 1 : end])
        # Rules also separate cards, and one may come first.
        if not re.search(r"(?m)^[QCT]:|::|^\?", front):
            return front, [""] * (end + 1) + lines[end + 1 :]
    return "", lines


def fenced(lines: list[str]) -> set[int]:
    """The places of the lines of code blocks. A fence that is never closed starts none."""
    found: set[int] = set()
    start, bar = 0, ""
    for at, line in enumerate(lines):
        if not (fence := _FENCE.match(line)):
            continue
        if not bar:
            start, bar = at, fence[1]
        elif fence[1].startswith(bar):
            found.update(range(start + (lines[start][1] == ":"), at + 1))
            bar = ""
    return found


def masked(text: str) -> str:
    """Of the same length, with code and maths hidden, since a mark means nothing there."""
    if not ("`" in text or "$" in text or "~~~" in text):
        return text
    letters = list(text)
    for span, _ in special_spans(text):
        letters[span.start : span.stop] = HIDDEN * len(span)
    return "".join(letters)


def gap(numbers: str, hidden: str, hint: str = "") -> str:
    hidden = re.sub(":(?=:)", lambda _: ":\\", hidden) if "::" in masked(hidden) else hidden
    return f"{{{{c{numbers}::{hidden}{'::' * bool(hint)}{hint}}}}}"
