"""A tree: a diagram where that fits, else an outline, and folded where neither does."""

from bisect import bisect_right
from collections.abc import Callable

from leitlab.render.terminal.lines import Line, paragraph
from leitlab.render.terminal.palette import NONE, Palette
from leitlab.render.terminal.panels import Drawing, Need
from leitlab.render.terminal.tree_drawing import Plan, diagram, outline, plan
from leitlab.render.tree_layout import Shape, Shown
from leitlab.scene import Tree

_LEAST_ROWS, _MOST_ROWS = 5, 40
_MOST_DRAWN = 63  # no terminal holds a diagram of more nodes


def across(tree: Tree) -> Need:
    return Need(34, 80, stretches=True)


def down(tree: Tree, width: int, unfolded: bool = False) -> Need:
    if not tree.nodes:
        return Need(0, 0)
    shape, count = Shape(tree.nodes), len(tree.nodes)
    plans = _whole_plans(shape, width)
    shown = shape.show(count if unfolded else shape.always)
    listed = len(outline(shape, shown, width, NONE)) + len(_folded_note(shape, shown, width, NONE))
    noted = len(_folded_note(shape, shape.show(count), width, NONE))
    heights = [each.height + noted for each in plans]
    least = min([max(listed, min(count, _LEAST_ROWS)), *heights])
    wanted = max(heights, default=min(count * 2, _MOST_ROWS) + noted)
    return Need(least, max(least, wanted), stretches=True)


def draw(tree: Tree, width: int, height: int, palette: Palette) -> Drawing:
    if not tree.nodes:
        return Drawing([])
    shape, count = Shape(tree.nodes), len(tree.nodes)
    everything = shape.show(count)
    note = _folded_note(shape, everything, width, palette)  # a huge tree comes with parts left out
    room = height - len(note)
    for whole in _whole_plans(shape, width):
        if whole.height <= room:
            return Drawing(diagram(whole, width, palette) + note)
    if count <= room and len(lines := outline(shape, everything, width, palette)) <= room:
        return Drawing(lines + note)
    lines, shown = _folded(shape, width, height - 1, palette)
    return Drawing(
        lines + _folded_note(shape, shown, width, palette), folded=len(shown.children) < count
    )


def _whole_plans(shape: Shape, width: int) -> list[Plan]:
    """The diagrams of the whole tree that are narrow enough, the best first."""
    if len(shape.nodes) > _MOST_DRAWN:
        return []
    shown = shape.show(len(shape.nodes))
    plans = (plan(shape, shown, boxed) for boxed in (True, False))
    return [each for each in plans if each.width <= width]


def _folded(shape: Shape, width: int, height: int, palette: Palette) -> tuple[list[Line], Shown]:
    def planned(count: int) -> Plan:
        return plan(shape, shape.show(count, whole_families=True), boxed=False)

    def drawing_fits(count: int) -> bool:
        return (each := planned(count)).width <= width and each.height <= height

    def list_fits(count: int) -> bool:
        return len(outline(shape, shape.show(count), width, NONE)) <= height

    listed = max(_most(shape, height, list_fits), shape.always)
    drawn = _most(shape, min(_MOST_DRAWN, height * 2), drawing_fits)
    # A diagram is so much clearer that it is worth a few nodes.
    if drawn >= max(shape.always, listed * 2 / 3):
        chosen = planned(drawn)
        return diagram(chosen, width, palette), chosen.shown
    shown = shape.show(listed)
    return outline(shape, shown, width, palette), shown


def _most(shape: Shape, limit: int, fits: Callable[[int], bool]) -> int:
    """The most nodes that fit, or one fewer than must be shown."""
    counts = range(shape.always, min(limit, len(shape.nodes)) + 1)
    if counts and fits(counts[-1]):
        return counts[-1]
    return shape.always - 1 + bisect_right(counts, False, key=lambda count: not fits(count))


def _folded_note(shape: Shape, shown: Shown, width: int, palette: Palette) -> list[Line]:
    """Says what the marks on folded nodes mean, if there are any."""
    folded = sum(shown.folded.values())
    note = f"⊕ {folded:,} of {shape.total:,} nodes folded" if folded else ""
    return paragraph(note, width, palette.style("muted"))
