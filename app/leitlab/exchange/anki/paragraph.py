"""Runs of styled text, gathered from HTML and written as a paragraph of Markdown."""

import re
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from leitlab.cards.cloze import OPENING
from leitlab.cards.spans import maths_in
from leitlab.exchange.anki.escapes import MARK, escaped, without_blocks

_ITEM = re.compile(r"(?:[-*•]|(\d{1,3})[.)]) (?=\S)")
_STOPS = " .,:;!?：。，、！？"
_GAP_START = re.compile(OPENING)


class Run(NamedTuple):
    text: str
    style: str = ""  # the marks that open it, such as `**`
    markup: str = ""  # finished Markdown, for which `text` is a `MARK`
    is_pictured: bool = False  # a formula that flows with the text, as a picture does


BREAK = Run("\n")
_IS_PICTURED = attrgetter("is_pictured")


def finished(markup: str, style: str = "") -> Run:
    return Run(MARK, style, markup)


def paragraphs(runs: list[Run]) -> list[list[str]]:
    """The lines of each paragraph. Two breaks in a row start a new one."""
    marks: list[str] = []
    text = _joined(_with_displays(runs) if any(map(_IS_PICTURED, runs)) else runs, marks)
    if "  " in text:
        text = re.sub("  +", " ", text)
    text = escaped(text, "".join(marks))
    if marks:
        parts = text.split(MARK)
        text = parts[0] + "".join(map(_spaced, parts, marks, parts[1:]))
    if "\n" not in text:
        return [[line]] if (line := text.strip()) else []
    lines = (line.rstrip().lstrip(" ") for line in text.split("\n"))
    return [list(group) for is_text, group in groupby(lines, bool) if is_text]


def block(lines: list[str]) -> str:
    """A paragraph with its line breaks. Lines that were typed as a list become one."""
    if len(lines) == 1:
        return without_blocks(lines[0])
    start = len(lines)
    while start and _ITEM.match(lines[start - 1]):
        start -= 1
    items = _as_list(lines[start:])
    prose = [without_blocks(line) for line in (lines[:start] if items else lines)]
    text = "".join(prose[:1])
    for before, line in pairwise(prose):
        # A displayed formula has a line to itself anyway.
        text += ("\n" if before.endswith("$$") or line.startswith("$$") else "\\\n") + line
    return f"{text}\n\n{items}" if text and items else text or items


def _with_displays(runs: list[Run]) -> list[Run]:
    """Pictured formulas are displayed where their line holds nothing else."""
    result: list[Run] = []
    for _, group in groupby(runs, lambda run: run is BREAK):
        line = list(group)
        if all(run.is_pictured or not run.text.strip() for run in line):
            line = [finished(f"${run.markup}$") if run.is_pictured else run for run in line]
        result += line
    return result


def _as_list(lines: list[str]) -> str:
    items = []
    for number, line in enumerate(lines, 1):
        sign, text = line.split(" ", 1)
        is_bullet = not lines[0][0].isdigit()
        if sign != (lines[0][0] if is_bullet else f"{number}."):
            return ""
        items.append(f"{'-' if is_bullet else sign} {without_blocks(text)}")
    return "\n".join(items) if len(items) > 1 else ""


def _spaced(before: str, markup: str, after: str) -> str:
    """A space follows a formula whose dollars would otherwise be taken for money."""
    joins = markup[-1] == "$" and after[:1].isalnum()
    if joins and not maths_in(before[-1:].strip("\\$`") + markup + after[:3]):
        return f"{markup} {after}"
    return markup + after


def _joined(runs: list[Run], marks: list[str]) -> str:
    """The text of `runs`, with a `MARK` for each piece of markup that is added to `marks`."""
    groups = [(style, list(group)) for style, group in groupby(runs, lambda run: run.style)]
    texts = ["".join([run.text for run in group]) for _, group in groups]
    before = " "
    for index, (style, group) in enumerate(groups):
        text = texts[index]
        inner = [run.markup for run in group if run.markup]
        if style and (core := text.strip()):
            lead, _, trail = text.partition(core)
            after = trail or "".join(texts[index + 1 : index + 2]) or " "
            if after[0].isalnum() and (word := core.rstrip(_STOPS)) not in ("", core):
                after = trail = core[len(word) :]  # `**Note:**this` would show its stars
                core = word
            if _can_emphasise(lead or before, core, after, style):
                texts[index] = text = f"{lead}{MARK}{core}{MARK}{trail}"
                inner = [style, *inner, style[::-1]]
        marks += inner
        before = text[-2:-1] + marks[-1][-1] if text.endswith(MARK) else text[-2:] or before
    return "".join(texts)


def _can_emphasise(before: str, text: str, after: str, style: str) -> bool:
    """Where Markdown would show the stars, it is better to go without the style."""
    if before[-1] in "*~" or not _holds_whole_gaps(text):
        return False
    if re.match(r"[A-Za-z0-9(\[{\0]", after) and re.search("[_~]", text):
        return False
    is_simple = "~" not in style or style == "~~"
    if after[0].isalnum() and not (text[-1].isalnum() and is_simple):
        return False
    if before[-1].isalnum() and not (text[0].isalnum() and is_simple):
        return False
    if re.match(r"[A-Za-z0-9)\]]", before[-1]) and re.match(r"[A-Za-z0-9(\[{\0]", text):
        # As in 2*3*4, stars inside a word are shown, but for bold among letters.
        return (
            style == "**" and bool(re.fullmatch("[A-Za-z]{3,}", before + text)) and len(before) > 1
        )
    return True


def _holds_whole_gaps(text: str) -> bool:
    if "{{" not in text and "}}" not in text:
        return True
    starts = len(_GAP_START.findall(text))
    return starts == text.count("}}") and text.find("{{") < text.find("}}")
