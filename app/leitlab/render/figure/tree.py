"""A tree from the top down, folded until it fits at a size that can be read."""

import math
from bisect import bisect_left
from typing import NamedTuple

from leitlab.render.figure.sheet import Box, Need, Sheet
from leitlab.render.figure.style import ACCENT, FAINT, INK, Pen, look, tint
from leitlab.render.tree_layout import Hierarchy, Placement, Visible, place_nodes
from leitlab.scene import Node, Tree

_SMALL = Pen(8, colour=FAINT)
_PAD, _BETWEEN, _WIDEST_TEXT, _MOST_LINES = 6, 8, 135, 4
_MOST_NODES = 127
_WIDEST_FOLDED, _WIDEST_WHOLE = 860, 1400  # a whole tree is worth a wider page


class _Plan(NamedTuple):
    visible: Visible
    words: dict[int, list[tuple[str, Pen]]]
    widths: dict[int, int]  # of the boxes
    rooms: dict[int, int]  # of each box or the edge label over it, whichever is wider
    places: Placement


def _plan(hierarchy: Hierarchy, count: int, with_siblings: bool = True) -> _Plan:
    visible = hierarchy.show(count, with_siblings)
    words = {at: _words(hierarchy.nodes[at], visible.folded[at]) for at in visible.children}
    widths = {at: max([14, *(_width(*w) for w in words[at])]) + 2 * _PAD for at in words}
    rooms = {at: max(widths[at], _width(*_edge_label(hierarchy.nodes[at])) + 4) for at in words}
    return _Plan(visible, words, widths, rooms, place_nodes(visible.children, rooms, _BETWEEN))


def _words(node: Node, folded: int) -> list[tuple[str, Pen]]:
    ink = INK if node.tone == "plain" else look(node.tone).ink
    words = [
        (node.label, Pen(9, node.lit or isinstance(node.tone, int), ink)),
        (node.note, _SMALL),
        (f"+{folded:,} more" if folded else "", Pen(8, colour=ACCENT)),
    ]
    return [(text, pen) for text, pen in words if text]


def _edge_label(node: Node) -> tuple[str, Pen]:
    return node.edge, Pen(8, True, ACCENT) if node.lit else _SMALL


def _width(text: str, pen: Pen) -> int:
    return math.ceil(min(pen.width(text), _WIDEST_TEXT))


def _fitted(hierarchy: Hierarchy, width: float) -> _Plan:
    """The most nodes that fit, and never fewer than the lit ones."""
    counts = range(
        hierarchy.n_required, max(min(len(hierarchy.nodes), _MOST_NODES), hierarchy.n_required) + 1
    )
    with_siblings = max(map(len, hierarchy.children)) <= 6
    with_siblings = with_siblings and _plan(hierarchy, hierarchy.n_required).places.width <= max(
        width, _WIDEST_FOLDED
    )
    if (whole := _plan(hierarchy, counts[-1], with_siblings)).places.width <= width:
        return whole
    over = bisect_left(
        counts, True, key=lambda n: _plan(hierarchy, n, with_siblings).places.width > width
    )
    return _plan(hierarchy, counts[max(over - 1, 0)], with_siblings)


def need(tree: Tree) -> Need:
    if not tree.nodes:
        return Need(0, 0)
    hierarchy = Hierarchy(tree.nodes)
    plan = _fitted(hierarchy, _WIDEST_WHOLE)
    if len(plan.words) < len(tree.nodes):
        plan = _fitted(hierarchy, _WIDEST_FOLDED)
    width = plan.places.width + 1
    return Need(max(width, 150), max(width, 260))


def draw(sheet: Sheet, tree: Tree, box: Box) -> float:
    if not tree.nodes:
        return 0
    hierarchy = Hierarchy(tree.nodes)
    plan = _fitted(hierarchy, box.width)
    left = box.left + (box.width - plan.places.width) / 2
    boxes: dict[int, Box] = {}
    top = fork = box.top + 2
    for level in plan.places.levels:
        if boxes:
            edge_labels = ((_edge_label(tree.nodes[at]), plan.rooms[at]) for at in level)
            fork = top + 8
            top = (
                fork + 13 + max(pen.height(t, room, _MOST_LINES) for (t, pen), room in edge_labels)
            )
        for at in level:
            node, width, middle = tree.nodes[at], plan.widths[at], left + plan.places.middles[at]
            boxes[at] = _draw_node(sheet, node, plan.words[at], Box(middle - width / 2, top, width))
            if node.parent is not None:
                room = Box(middle - plan.rooms[at] / 2, fork, plan.rooms[at], top - fork)
                _draw_branch(sheet, node, boxes[node.parent], room)
        top = max(boxes[at].bottom for at in level)
    if folded := sum(plan.visible.folded.values()):
        note = f"{folded:,} of {hierarchy.total:,} nodes are folded away"
        top += 6 + sheet.write(note, Box(box.left, top + 6, box.width), _SMALL, "right")
    return top - box.top


def _dashes(node: Node) -> str:
    return "--" if node.tone == "muted" else "-"


def _draw_node(sheet: Sheet, node: Node, words: list[tuple[str, Pen]], box: Box) -> Box:
    inside, height = box.inset(_PAD, _PAD), 3.0
    for text, pen in words:
        height += sheet.write(text, inside.below(height), pen, "center", _MOST_LINES)
    box, colour = box._replace(height=max(height + 3, 14)), look(node.tone).colour
    sheet.patch(
        box,
        4,
        facecolor=tint(colour, 0.04 if node.tone in ("plain", "muted") else 0.16),
        edgecolor=ACCENT if node.lit else colour,
        linewidth=2 if node.lit else 0.9,
        linestyle=_dashes(node),
        zorder=4,
    )
    return box


def _draw_branch(sheet: Sheet, node: Node, parent: Box, room: Box) -> None:
    """Down from the parent, across, and down to the node by way of its edge label."""
    stem, middle = parent.left + parent.width / 2, room.left + room.width / 2
    sheet.line(
        [stem, stem, middle, middle],
        [parent.bottom, room.top, room.top, room.bottom],
        color=ACCENT if node.lit else look("muted").colour,
        linewidth=2 if node.lit else 0.9,
        linestyle=_dashes(node),
        zorder=2.5 if node.lit else 2,
    )
    text, pen = _edge_label(node)
    if height := sheet.write(text, room, pen, "center", _MOST_LINES):
        gap = Box(middle - 2, room.top + (room.height - height) / 2, 4, height)
        sheet.patch(gap, facecolor="white", linewidth=0, zorder=3)
