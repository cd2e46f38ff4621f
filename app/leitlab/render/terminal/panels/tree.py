"""A tree: a diagram where that fits, else an outline, and folded where neither does."""

from bisect import bisect_right
from collections.abc import Callable

from leitlab.render.terminal.lines import Line, paragraph
from leitlab.render.terminal.palette import NONE, Palette
from leitlab.render.terminal.panels import Drawing, Need
from leitlab.render.terminal.tree_drawing import Plan, diagram, outline, plan
from leitlab.render.tree_layout import Hierarchy, Visible
from leitlab.scene import Tree

_LEAST_ROWS, _MOST_ROWS = 5, 40
_MOST_DRAWN = 63  # no terminal holds a diagram of more nodes


def across(tree: Tree) -> Need:
    return Need(34, 80, stretches=True)


def down(tree: Tree, width: int, unfolded: bool = False) -> Need:
    if not tree.nodes:
        return Need(0, 0)
    hierarchy, count = Hierarchy(tree.nodes), len(tree.nodes)
    plans = _whole_plans(hierarchy, width)
    visible = hierarchy.show(count if unfolded else hierarchy.n_required)
    listed = len(outline(hierarchy, visible, width, NONE)) + len(
        _folded_note(hierarchy, visible, width, NONE)
    )
    noted = len(_folded_note(hierarchy, hierarchy.show(count), width, NONE))
    heights = [each.height + noted for each in plans]
    least = min([max(listed, min(count, _LEAST_ROWS)), *heights])
    wanted = max(heights, default=min(count * 2, _MOST_ROWS) + noted)
    return Need(least, max(least, wanted), stretches=True)


def draw(tree: Tree, width: int, height: int, palette: Palette) -> Drawing:
    if not tree.nodes:
        return Drawing([])
    hierarchy, count = Hierarchy(tree.nodes), len(tree.nodes)
    everything = hierarchy.show(count)
    note = _folded_note(
        hierarchy, everything, width, palette
    )  # a huge tree comes with parts left out
    room = height - len(note)
    for whole in _whole_plans(hierarchy, width):
        if whole.height <= room:
            return Drawing(diagram(whole, width, palette) + note)
    if count <= room and len(lines := outline(hierarchy, everything, width, palette)) <= room:
        return Drawing(lines + note)
    lines, visible = _folded(hierarchy, width, height - 1, palette)
    return Drawing(
        lines + _folded_note(hierarchy, visible, width, palette),
        folded=len(visible.children) < count,
    )


def _whole_plans(hierarchy: Hierarchy, width: int) -> list[Plan]:
    """The diagrams of the whole tree that are narrow enough, the best first."""
    if len(hierarchy.nodes) > _MOST_DRAWN:
        return []
    visible = hierarchy.show(len(hierarchy.nodes))
    plans = (plan(hierarchy, visible, boxed) for boxed in (True, False))
    return [each for each in plans if each.width <= width]


def _folded(
    hierarchy: Hierarchy, width: int, height: int, palette: Palette
) -> tuple[list[Line], Visible]:
    def planned(count: int) -> Plan:
        return plan(hierarchy, hierarchy.show(count, with_siblings=True), boxed=False)

    def drawing_fits(count: int) -> bool:
        return (each := planned(count)).width <= width and each.height <= height

    def list_fits(count: int) -> bool:
        return len(outline(hierarchy, hierarchy.show(count), width, NONE)) <= height

    listed = max(_most(hierarchy, height, list_fits), hierarchy.n_required)
    drawn = _most(hierarchy, min(_MOST_DRAWN, height * 2), drawing_fits)
    # A diagram is so much clearer that it is worth a few nodes.
    if drawn >= max(hierarchy.n_required, listed * 2 / 3):
        chosen = planned(drawn)
        return diagram(chosen, width, palette), chosen.visible
    visible = hierarchy.show(listed)
    return outline(hierarchy, visible, width, palette), visible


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
