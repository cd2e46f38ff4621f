"""The two ways to draw a tree: a top-down diagram, and an indented outline that fits any width."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from leitlab.render.terminal.lines import Line, clean, gap, line_width, paragraph, text_width
from leitlab.render.terminal.palette import NONE, Palette, glyph
from leitlab.render.tree_layout import Shape, Shown, spread
from leitlab.scene import Node

_BETWEEN = 2
_Piece = tuple[int, Segment]  # with the column where it starts


def label_of(node: Node, palette: Palette) -> Segment:
    """A class has its glyph; without colour, lit is in [brackets] and pruned away in (these)."""
    text = clean(node.label)
    if isinstance(node.tone, int) and not text.startswith(glyph(node.tone)):
        text = f"{glyph(node.tone)} {text}"
    if node.tone == "muted":
        text = f"({text})"
    if node.lit:
        return Segment(f" {text} " if palette.paper else f"[{text}]", palette.lit(node.tone))
    return Segment(text, palette.style(node.tone, bold=node.tone != "muted"))


def line_style(node: Node, palette: Palette) -> Style:
    """Of the lines and the answer that lead to a node."""
    return palette.style("accent", bold=True) if node.lit else palette.style("muted")


def folded_mark(count: int) -> str:
    return f"⊕{count:,}"


class Plan(NamedTuple):
    """The middle column and the width of each node in view, and the size of the whole."""

    shape: Shape
    shown: Shown
    boxed: bool
    columns: dict[int, int]
    widths: dict[int, int]
    levels: list[list[int]]
    width: int

    @property
    def height(self) -> int:
        return sum(
            1 + self.has_notes(level) + 2 * self.boxed + bool(depth) + self.has_answer_row(level)
            for depth, level in enumerate(self.levels)
        )

    def note(self, at: int) -> str:
        return _node_note(self.shape, self.shown, at)

    def has_notes(self, level: list[int]) -> bool:
        return any(map(self.note, level))

    def has_answer_row(self, level: list[int]) -> bool:
        """Whether some answer is too long for the line from its parent."""
        return not self.boxed and any(self.answer_start(at) is None for at in level if at)

    def answer_start(self, at: int) -> int | None:
        """Where an answer starts on the line from its parent, if there is room for it there."""
        node, column = self.shape.nodes[at], self.columns[at]
        parent, length = node.parent or 0, text_width(node.edge)
        joints = [self.columns[other] for other in (parent, *self.shown.children[parent])]
        start = column + 1 if column < joints[0] else column - length
        blocked = any(start <= joint < start + length for joint in joints)
        return None if length and (blocked or column == joints[0]) else start


def _node_note(shape: Shape, shown: Shown, at: int) -> str:
    mark = folded_mark(shown.folded[at]) if shown.folded[at] else ""
    return f"{clean(shape.nodes[at].note)} {mark}".strip()


def plan(shape: Shape, shown: Shown, boxed: bool) -> Plan:
    widths = {}
    for at in shown.children:
        node = shape.nodes[at]
        words = label_of(node, NONE).text, _node_note(shape, shown, at), node.edge
        widths[at] = max(1, *map(text_width, words)) + 4 * boxed
    columns, levels, width = spread(shown.children, widths, _BETWEEN)
    return Plan(shape, shown, boxed, columns, widths, levels, width)


def diagram(plan: Plan, width: int, palette: Palette) -> list[Line]:
    rows: list[Iterable[_Piece]] = []
    for depth, level in enumerate(plan.levels):
        if depth:
            inline = not (plan.boxed or plan.has_answer_row(level))
            rows.append(
                [p for at in plan.levels[depth - 1] for p in _fork(plan, at, inline, palette)]
            )
        blocks = [_block(plan, at, plan.has_notes(level), palette) for at in level]
        if plan.has_answer_row(level):
            for at, block in zip(level, blocks, strict=True):
                node = plan.shape.nodes[at]
                answer = Segment(clean(node.edge) or "│", line_style(node, palette))
                block.insert(0, [_centred(answer, plan.columns[at])])
        rows += [[piece for row in across for piece in row] for across in zip(*blocks, strict=True)]
    return [_line(row, (width - plan.width) // 2) for row in rows]


def _centred(segment: Segment, column: int) -> _Piece:
    return column - segment.cell_length // 2, segment


def _block(plan: Plan, at: int, noted: bool, palette: Palette) -> list[list[_Piece]]:
    """A node's rows: its label and its note, in a box that has its answer set into the lid."""
    node, column, inside = plan.shape.nodes[at], plan.columns[at], plan.widths[at] - 2
    words = [label_of(node, palette), Segment(plan.note(at), palette.style("muted"))]
    rows = [[_centred(text, column)] for text in words[: 1 + noted]]
    if not plan.boxed:
        return rows
    strokes = "┏┓┗┛━┃┷┯" if node.lit else "╭╮╰╯┄┆┴┬" if node.tone == "muted" else "╭╮╰╯─│┴┬"
    lid_left, lid_right, foot_left, foot_right, flat, upright, up, down = tuple(strokes)
    left = column - plan.widths[at] // 2
    style = palette.style(node.tone) if isinstance(node.tone, int) else line_style(node, palette)

    def rim(first: str, middle: str, last: str) -> list[_Piece]:
        before = column - text_width(middle) // 2 - left - 1
        after = inside - before - text_width(middle)
        return [(left, Segment(first + flat * before + middle + flat * after + last, style))]

    answer = f" {clean(node.edge)} " if node.edge else up if at else ""
    side = Segment(upright, style)
    return [
        rim(lid_left, answer, lid_right),
        *([(left, side), *row, (left + inside + 1, side)] for row in rows),
        rim(foot_left, down if plan.shown.children[at] else "", foot_right),
    ]


def _fork(plan: Plan, at: int, with_answers: bool, palette: Palette) -> list[_Piece]:
    """The line from a parent to each of its children."""
    children, stem = plan.shown.children[at], plan.columns[at]
    if not children:
        return []
    first, last = plan.columns[children[0]], plan.columns[children[-1]]
    cells = {column: ("─", palette.style("muted")) for column in range(first, last + 1)}
    for child in children:
        node, column = plan.shape.nodes[child], plan.columns[child]
        if node.lit or node.tone == "muted":
            way = range(min(column, stem), max(column, stem) + 1)
            cells |= dict.fromkeys(way, ("━" if node.lit else "┄", line_style(node, palette)))
    for column in (stem, *(plan.columns[child] for child in children)):
        joint = "╭" if column == first else "╮" if column == last else "┬"
        if column == stem:
            on_a_child = any(plan.columns[child] == stem for child in children)
            joint = "│" if first == last else "┼" if on_a_child else "┴"
        cells[column] = joint, cells[column][1]
    for child in children if with_answers else ():
        node, start = plan.shape.nodes[child], plan.answer_start(child) or 0
        for step in range(text_width(node.edge)):
            cells[start + step] = "" if step else clean(node.edge), line_style(node, palette)
    runs = [list(run) for _, run in groupby(cells.items(), key=lambda cell: id(cell[1][1]))]
    return [(run[0][0], Segment("".join(c[1][0] for c in run), run[0][1][1])) for run in runs]


def _line(pieces: Iterable[_Piece], indent: int) -> Line:
    line: Line = []
    end = -indent
    for start, segment in pieces:
        line += [gap(start - end), segment] if start > end else [segment]
        end = start + segment.cell_length
    return line


def outline(shape: Shape, shown: Shown, width: int, palette: Palette) -> list[Line]:
    lines: list[Line] = []
    waiting = [(0, "", "")]  # a node, the lines before it, and those before what is under it
    while waiting:
        at, before, under = waiting.pop()
        if len(under) > width // 2:
            before, under = ("…" + stem[-(width // 2) :] for stem in (before, under))
        children = shown.children[at]
        lines += _entry(shape.nodes[at], shown.folded[at], before, under, width, palette)
        for child in reversed(children):
            corner, onward = ("╰", "  ") if child == children[-1] else ("├", "│ ")
            node = shape.nodes[child]
            stroke = "━" if node.lit else "┄" if node.tone == "muted" else "─"
            waiting.append((child, under + corner + stroke, under + onward))
    return lines


def _entry(
    node: Node, folded: int, before: str, under: str, width: int, palette: Palette
) -> list[Line]:
    muted, label = palette.style("muted"), label_of(node, palette)
    parts = [
        Segment(node.edge and f"{clean(node.edge)}: ", line_style(node, palette)),
        label,
        Segment(node.note and f"  {clean(node.note)}", muted),
        Segment(f"  {folded_mark(folded)}" if folded else "", palette.style("accent")),
    ]
    if len(before) + line_width(parts) <= width:
        return [[Segment(before, muted), *parts]]
    text = "".join(part.text for part in parts)
    first, *more = paragraph(text, width - len(under) - 2, label.style)
    return [[Segment(before, muted), *first], *([Segment(f"{under}  ", muted), *m] for m in more)]
