"""The two ways to draw a tree: a top-down diagram, and an indented outline that fits any width."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from leitlab.render.terminal.lines import Line, clean, gap, line_width, paragraph, text_width
from leitlab.render.terminal.palette import NONE, Palette, glyph
from leitlab.render.tree_layout import Hierarchy, Visible, place_nodes
from leitlab.scene import CLASS_MARKS, Node

GAPS = (8, 5, 2)  # between two nodes: the widest that fits is taken
_LEAST_NODE = 6  # wide, so that "yes" and "no" always fit on the lines to two children
_COUNT = re.compile(rf"([{CLASS_MARKS[:-1]}][\d,.]+)")
_Piece = tuple[int, Segment]  # with the column where it starts


def _label_of(node: Node, palette: Palette) -> Segment:
    """A class has its glyph; without colour, lit is in [brackets] and pruned away in (these)."""
    text = clean(node.label)
    if isinstance(node.tone, int) and not text.startswith(glyph(node.tone)):
        text = f"{glyph(node.tone)} {text}"
    if node.tone == "muted":
        text = f"({text})"
    if node.lit:
        return Segment(f" {text} " if palette.paper else f"[{text}]", palette.lit(node.tone))
    return Segment(text, palette.style(node.tone, bold=node.tone != "muted"))


def _note_of(text: str, palette: Palette) -> list[Segment]:
    """A count such as ●8 has its class's colour."""
    return [
        Segment(part, palette.style(CLASS_MARKS.index(part[0]) if is_count % 2 else "muted"))
        for is_count, part in enumerate(_COUNT.split(text))
        if part
    ]


def _line_style(node: Node, palette: Palette) -> Style:
    """Of the lines and the edge label that lead to a node."""
    return palette.style("accent", bold=True) if node.lit else palette.style("muted")


def _folded_mark(count: int) -> str:
    return f"⊕{count:,}"


class Plan(NamedTuple):
    """The middle column and the width of each node in view, and the size of the whole."""

    hierarchy: Hierarchy
    visible: Visible
    columns: dict[int, int]
    widths: dict[int, int]
    levels: list[list[int]]
    width: int

    @property
    def height(self) -> int:
        return sum(
            1 + self.has_notes(level) + bool(depth) + self.has_edge_row(level)
            for depth, level in enumerate(self.levels)
        )

    def note(self, at: int) -> str:
        return _node_note(self.hierarchy, self.visible, at)

    def has_notes(self, level: list[int]) -> bool:
        return any(map(self.note, level))

    def has_edge_row(self, level: list[int]) -> bool:
        """Whether some edge label is too long for the line from its parent."""
        return any(self.edge_label_start(at) is None for at in level if at)

    def edge_label_start(self, at: int) -> int | None:
        """Where an edge label starts on the line from its parent, if there is room for it there."""
        node, column = self.hierarchy.nodes[at], self.columns[at]
        parent, length = node.parent or 0, text_width(node.edge)
        joints = [self.columns[other] for other in (parent, *self.visible.children[parent])]
        start = column + 1 if column < joints[0] else column - length
        blocked = any(start <= joint < start + length for joint in joints)
        return None if length and (blocked or column == joints[0]) else start


def _node_note(hierarchy: Hierarchy, visible: Visible, at: int) -> str:
    mark = _folded_mark(visible.folded[at]) if visible.folded[at] else ""
    return f"{clean(hierarchy.nodes[at].note)} {mark}".strip()


def plan(hierarchy: Hierarchy, visible: Visible, between: int = GAPS[-1]) -> Plan:
    widths = {}
    for at in visible.children:
        node = hierarchy.nodes[at]
        words = _label_of(node, NONE).text, _node_note(hierarchy, visible, at), node.edge
        widths[at] = max(_LEAST_NODE, *map(text_width, words))
    columns, levels, width = place_nodes(visible.children, widths, between)
    return Plan(hierarchy, visible, columns, widths, levels, width)


def diagram(plan: Plan, width: int, palette: Palette) -> list[Line]:
    rows: list[Iterable[_Piece]] = []
    for depth, level in enumerate(plan.levels):
        if depth:
            inline = not plan.has_edge_row(level)
            rows.append(
                [p for at in plan.levels[depth - 1] for p in _fork(plan, at, inline, palette)]
            )
        blocks = [_block(plan, at, plan.has_notes(level), palette) for at in level]
        if plan.has_edge_row(level):
            for at, block in zip(level, blocks, strict=True):
                node = plan.hierarchy.nodes[at]
                edge_label = Segment(clean(node.edge) or "│", _line_style(node, palette))
                block.insert(0, [_centred(edge_label, plan.columns[at])])
        rows += [[piece for row in across for piece in row] for across in zip(*blocks, strict=True)]
    return [_line(row, (width - plan.width) // 2) for row in rows]


def _centred(segment: Segment, column: int) -> _Piece:
    return column - segment.cell_length // 2, segment


def _block(plan: Plan, at: int, noted: bool, palette: Palette) -> list[list[_Piece]]:
    """A node's rows: its label, and its note."""
    column, note = plan.columns[at], plan.note(at)
    pieces, start = [], column - text_width(note) // 2
    for segment in _note_of(note, palette):
        pieces.append((start, segment))
        start += segment.cell_length
    return [[_centred(_label_of(plan.hierarchy.nodes[at], palette), column)], pieces][: 1 + noted]


def _fork(plan: Plan, at: int, with_edge_labels: bool, palette: Palette) -> list[_Piece]:
    """The line from a parent to each of its children."""
    children, stem = plan.visible.children[at], plan.columns[at]
    if not children:
        return []
    first, last = plan.columns[children[0]], plan.columns[children[-1]]
    cells = {column: ("─", palette.style("muted")) for column in range(first, last + 1)}
    for child in children:
        node, column = plan.hierarchy.nodes[child], plan.columns[child]
        if node.lit or node.tone == "muted":
            way = range(min(column, stem), max(column, stem) + 1)
            cells |= dict.fromkeys(way, ("━" if node.lit else "┄", _line_style(node, palette)))
    for column in (stem, *(plan.columns[child] for child in children)):
        joint = "╭" if column == first else "╮" if column == last else "┬"
        if column == stem:
            on_a_child = any(plan.columns[child] == stem for child in children)
            joint = "│" if first == last else "┼" if on_a_child else "┴"
        cells[column] = joint, cells[column][1]
    for child in children if with_edge_labels else ():
        node, start = plan.hierarchy.nodes[child], plan.edge_label_start(child) or 0
        for step in range(text_width(node.edge)):
            cells[start + step] = "" if step else clean(node.edge), _line_style(node, palette)
    runs = [list(run) for _, run in groupby(cells.items(), key=lambda cell: id(cell[1][1]))]
    return [(run[0][0], Segment("".join(c[1][0] for c in run), run[0][1][1])) for run in runs]


def _line(pieces: Iterable[_Piece], indent: int) -> Line:
    line: Line = []
    end = -indent
    for start, segment in pieces:
        line += [gap(start - end), segment] if start > end else [segment]
        end = start + segment.cell_length
    return line


def outline(hierarchy: Hierarchy, visible: Visible, width: int, palette: Palette) -> list[Line]:
    lines: list[Line] = []
    waiting = [(0, "", "")]  # a node, the lines before it, and those before what is under it
    while waiting:
        at, before, under = waiting.pop()
        if len(under) > width // 2:
            before, under = ("…" + stem[-(width // 2) :] for stem in (before, under))
        children = visible.children[at]
        lines += _entry(hierarchy.nodes[at], visible.folded[at], before, under, width, palette)
        for child in reversed(children):
            corner, onward = ("╰", "  ") if child == children[-1] else ("├", "│ ")
            node = hierarchy.nodes[child]
            stroke = "━" if node.lit else "┄" if node.tone == "muted" else "─"
            waiting.append((child, under + corner + stroke, under + onward))
    return lines


def _entry(
    node: Node, folded: int, before: str, under: str, width: int, palette: Palette
) -> list[Line]:
    muted, label = palette.style("muted"), _label_of(node, palette)
    parts = [
        Segment(node.edge and f"{clean(node.edge)}: ", _line_style(node, palette)),
        label,
        *_note_of(node.note and f"  {clean(node.note)}", palette),
        Segment(f"  {_folded_mark(folded)}" if folded else "", palette.style("accent")),
    ]
    if len(before) + line_width(parts) <= width:
        return [[Segment(before, muted), *parts]]
    text = "".join(part.text for part in parts)
    first, *more = paragraph(text, width - len(under) - 2, label.style)
    return [[Segment(before, muted), *first], *([Segment(f"{under}  ", muted), *m] for m in more)]
