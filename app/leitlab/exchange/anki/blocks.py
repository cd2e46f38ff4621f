"""The layout of HTML as Markdown: styled runs of text, paragraphs, lists, quotes and tables."""

import re
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from leitlab.cards.cloze import OPENING
from leitlab.cards.spans import maths_in
from leitlab.exchange.anki.html_tokens import attributes
from leitlab.exchange.escaping import MARK, escaped, without_blocks

_ITEM = re.compile(r"(?:[-*•]|(\d{1,3})[.)]) (?=\S)")
_STOPS = " .,:;!?：。，、！？"
_GAP_START = re.compile(OPENING)

_LINES = [
    *("div", "center", "dt", "dd", "section", "article", "header", "footer"),
    *("figure", "figcaption", "details", "summary"),
]
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_BOXES = ["ul", "ol", "li", "blockquote", "table", "tr", "td", "th"]
BLOCK_TAGS = frozenset(
    slash + tag
    for tag in [*_LINES, *_HEADINGS, *_BOXES, "p", "hr", "dl", "caption"]
    for slash in ("", "/")
)
# The boxes that a tag ends if their own end tags were left out, and those that shield them.
_ENDS = {"li": ("li", "ul ol"), "td": ("td", "tr table"), "tr": ("tr", "table")}
_DEEPEST = 16  # boxes inside this many others are laid out as plain lines
_RULE = "---"
_LIST_START = re.compile(r"(?:-|1\.) ")


class Run(NamedTuple):
    text: str
    style: str = ""  # the marks that open it, such as `**`
    markup: str = ""  # finished Markdown, for which `text` is a `MARK`
    is_pictured: bool = False  # a formula that flows with the text, as a picture does


BREAK = Run("\n")
_IS_PICTURED = attrgetter("is_pictured")


def finished(markup: str, style: str = "") -> Run:
    return Run(MARK, style, markup)


def _paragraphs(runs: list[Run]) -> list[list[str]]:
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


def _paragraph(lines: list[str]) -> str:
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


@dataclass(slots=True)
class _Box:
    tag: str
    start: int = 1  # a list's first number
    blocks: list[str] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=list)  # of a row: the blocks of each
    rows: list[list[list[str]]] = field(default_factory=list)


class Blocks:
    def __init__(self) -> None:
        self.runs: list[Run] = []  # of the paragraph being gathered
        self._boxes = [_Box("")]
        self._heading = ""
        self._lone_line = ""

    def markdown(self) -> str:
        self._close_to(1)
        blocks = self._boxes[0].blocks
        while blocks and blocks[-1] == _RULE:
            blocks.pop()
        # One line alone is never a heading or a list, so it needs no guard against being one.
        if len(blocks) == 1 and "\n" not in blocks[0] and self._lone_line:
            is_item = blocks[0].endswith(self._lone_line) and _LIST_START.match(blocks[0])
            return blocks[0] if is_item else self._lone_line
        return "\n\n".join(blocks)

    def add(self, markdown: str) -> None:
        self._flush()
        self._boxes[-1].blocks.append(markdown)

    def take(self, kind: str, source: str) -> None:
        tag, is_end = kind.lstrip("/"), kind[0] == "/"
        if tag in _BOXES and (is_end or len(self._boxes) < _DEEPEST):
            tag = "td" if tag == "th" else tag
            self._close(tag, "") if is_end else self._open(tag, source)
        elif tag in _LINES or tag in _BOXES:
            self._end_line()
        else:
            self._flush()
            self._heading = "#" * int(tag[1]) if kind in _HEADINGS else ""
            if kind == "hr" and self._boxes[-1].blocks[-1:] not in ([], [_RULE]):
                self.add(_RULE)

    def _end_line(self) -> None:
        while self.runs and not self.runs[-1].text.strip(" "):
            self.runs.pop()
        if self.runs and self.runs[-1] is not BREAK:
            self.runs.append(BREAK)

    def _flush(self) -> None:
        if not self.runs:
            return
        for lines in _paragraphs(self.runs):
            self._lone_line = lines[0]
            text = f"{self._heading} {' '.join(lines)}" if self._heading else _paragraph(lines)
            self._boxes[-1].blocks.append(text)
        self.runs.clear()

    def _open(self, tag: str, source: str) -> None:
        self._flush()
        if tag in _ENDS:
            self._close(*_ENDS[tag])
        start = attributes(source).get("start", "") if tag == "ol" else ""
        self._boxes.append(_Box(tag, int(start) if re.fullmatch("[0-9]{1,6}", start) else 1))

    def _close(self, tag: str, shields: str) -> None:
        for depth in reversed(range(1, len(self._boxes))):
            if self._boxes[depth].tag == tag:
                self._close_to(depth)
            elif self._boxes[depth].tag not in shields.split():
                continue
            return

    def _close_to(self, depth: int) -> None:
        self._flush()
        while len(self._boxes) > depth:
            _put(self._boxes.pop(), self._boxes[-1])


def _put(box: _Box, parent: _Box) -> None:
    if box.tag == "td" and parent.tag == "tr":
        parent.cells.append(box.blocks)
    elif box.tag == "tr" and parent.tag == "table":
        parent.blocks += box.blocks
        parent.rows += [box.cells] if any(box.cells) else []
    elif box.tag in ("table", "tr", "td"):
        parent.blocks += box.blocks + _table(box.rows or [box.cells])
    elif not box.blocks:
        return
    elif box.tag == "li":
        marker = f"{parent.start}. " if parent.tag == "ol" else "- "
        parent.start += 1
        text = box.blocks[0]
        for more in box.blocks[1:]:
            text += ("\n" if _LIST_START.match(more) else "\n\n") + more
        parent.blocks.append(marker + _indented(text, " " * len(marker)))
    elif box.tag == "blockquote":
        parent.blocks.append(
            "> " + "\n\n".join(box.blocks).replace("\n", "\n> ").replace("> \n", ">\n")
        )
    elif parent.tag in ("ul", "ol") and parent.blocks:  # Anki's editor nests lists without an <li>
        indent = " " * (parent.blocks[-1].find(" ") + 1)
        parent.blocks[-1] += _indented("\n" + "\n".join(box.blocks), indent)
    else:
        parent.blocks.append("\n".join(box.blocks))


def _indented(text: str, indent: str) -> str:
    return re.sub(r"\n(?=.)", f"\n{indent}", text)


def _table(rows: list[list[list[str]]]) -> list[str]:
    """A table of one column, or with code in it, only places things: it becomes its blocks."""
    blocks = [text for row in rows for cell in row for text in cell]
    if max(map(len, rows)) < 2 or any(text.startswith(("```", "| ")) for text in blocks):
        return blocks
    # A row of one cell, at the top or the bottom, is a title or a footnote.
    wide = [index for index, row in enumerate(rows) if len(row) > 1]
    above, below = (
        [text for row in part for text in row[0]]
        for part in (rows[: wide[0]], rows[wide[-1] + 1 :])
    )
    cells = rows[wide[0] : wide[-1] + 1]
    lines = [[re.sub(r"\\?\n", " ", " ".join(cell)) for cell in row] for row in cells]
    return [*above, _pipe_table(lines), *below] if blocks else []


def _pipe_table(rows: list[list[str]]) -> str:
    """The first row is the heading, since Markdown has no table without one."""
    head, *body = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    head += [""] * (max(map(len, rows)) - len(head))
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])
