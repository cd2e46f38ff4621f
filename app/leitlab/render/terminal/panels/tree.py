"""A tree, as the diagram or the outline that its scene asks for, and folded where it does not fit.

So a tree keeps its look while a control grows it. A diagram gives way to an outline only when what
must be shown is too wide for any diagram.
"""

from bisect import bisect_right
from collections.abc import Callable

from leitlab.render.terminal.lines import Line, paragraph
from leitlab.render.terminal.palette import NONE, Palette
from leitlab.render.terminal.panels import Drawing, Need
from leitlab.render.terminal.tree_drawing import GAPS, Plan, diagram, outline, plan
from leitlab.render.tree_layout import Hierarchy, Visible
from leitlab.scene import Tree

_LEAST_ROWS, _MOST_ROWS = 5, 40
_OUTLINE_WIDTH, _DIAGRAM_WIDTH = 31, 42  # the most that each insists on
_MOST_DRAWN = 63  # no terminal holds a diagram of more nodes


def across(tree: Tree) -> Need:
    if tree.outline or not tree.nodes:
        return Need(_OUTLINE_WIDTH, 60, stretches=True)
    hierarchy = Hierarchy(tree.nodes)
    return Need(min(_planned(hierarchy, _MOST_DRAWN).width, _DIAGRAM_WIDTH), 80, stretches=True)


def down(tree: Tree, width: int, unfolded: bool = False) -> Need:
    if not tree.nodes:
        return Need(0, 0)
    hierarchy, count = Hierarchy(tree.nodes), len(tree.nodes)

    def height(shown: int, drawn: bool) -> int:
        visible = hierarchy.show(shown, with_siblings=drawn)
        note = len(_folded_note(hierarchy, visible, width, NONE))
        if drawn:
            return plan(hierarchy, visible).height + note
        return len(outline(hierarchy, visible, width, NONE)) + note

    drawn = _is_drawn(tree, hierarchy, width)
    whole_drawn = drawn and count <= _MOST_DRAWN and _planned(hierarchy, count).width <= width
    if unfolded:
        least = wanted = height(count, whole_drawn)
    else:
        wanted = min(height(min(count, _MOST_DRAWN), drawn), _MOST_ROWS)
        least = max(height(hierarchy.n_required, drawn), min(wanted, _LEAST_ROWS))
    return Need(least, max(least, wanted), stretches=True)


def draw(tree: Tree, width: int, height: int, palette: Palette, unfolded: bool = False) -> Drawing:
    if not tree.nodes:
        return Drawing([])
    hierarchy, count = Hierarchy(tree.nodes), len(tree.nodes)

    def room(visible: Visible) -> int:
        return height - len(_folded_note(hierarchy, visible, width, NONE))

    def drawing_fits(shown: int) -> bool:
        each = _planned(hierarchy, shown)
        return each.width <= width and each.height <= room(each.visible)

    def list_fits(shown: int) -> bool:
        visible = hierarchy.show(shown)
        return len(outline(hierarchy, visible, width, NONE)) <= room(visible)

    drawn = _most(hierarchy, _MOST_DRAWN, drawing_fits) if _is_drawn(tree, hierarchy, width) else 0
    if drawn >= (count if unfolded else hierarchy.n_required):
        visible = hierarchy.show(drawn, with_siblings=True)
        plans = [plan(hierarchy, visible, gap) for gap in GAPS]
        chosen = next(it for it in plans if it.width <= width and it.height <= plans[-1].height)
        lines = diagram(chosen, width, palette)
    else:
        visible = hierarchy.show(max(_most(hierarchy, height, list_fits), hierarchy.n_required))
        lines = outline(hierarchy, visible, width, palette)
    note = _folded_note(hierarchy, visible, width, palette)
    return Drawing(lines + note, folded=len(visible.children) < count)


def _planned(hierarchy: Hierarchy, count: int) -> Plan:
    return plan(hierarchy, hierarchy.show(count, with_siblings=True))


def _is_drawn(tree: Tree, hierarchy: Hierarchy, width: int) -> bool:
    """Whether a diagram is asked for, and can hold the root's children and every lit node."""
    if tree.outline or hierarchy.n_required > _MOST_DRAWN:
        return False
    return _planned(hierarchy, max(hierarchy.n_required, 2)).width <= width


def _most(hierarchy: Hierarchy, limit: int, fits: Callable[[int], bool]) -> int:
    """The most nodes that fit, or one fewer than must be shown."""
    counts = range(hierarchy.n_required, min(limit, len(hierarchy.nodes)) + 1)
    if counts and fits(counts[-1]):
        return counts[-1]
    return hierarchy.n_required - 1 + bisect_right(counts, False, key=lambda count: not fits(count))


def _folded_note(
    hierarchy: Hierarchy, visible: Visible, width: int, palette: Palette
) -> list[Line]:
    """Says what the marks on folded nodes mean, if there are any."""
    folded = sum(visible.folded.values())
    note = f"⊕ {folded:,} of {hierarchy.total:,} nodes folded" if folded else ""
    return paragraph(note, width, palette.style("muted"))
