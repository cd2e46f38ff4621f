"""A whole scene as lines: its title, its panels, its sentence and the thing to try."""

from dataclasses import dataclass, replace

from rich.segment import Segment

from leitlab.render.terminal.lines import Line, beside, hanging, paragraph
from leitlab.render.terminal.palette import Palette
from leitlab.render.terminal.panels import Drawing, Need, Ruler, greatest
from leitlab.render.terminal.sizing import GUTTER, share_height, share_widths, shelves
from leitlab.render.terminal.slots import LEAST_WIDTH, Slot, SlotStack
from leitlab.scene import Scene, stacked

Shelf = list[tuple[SlotStack, int]]  # panels that stand side by side, each with its width


@dataclass(frozen=True)
class Zone:
    """Where the mouse moves a control."""

    columns: range
    rows: range
    ruler: Ruler


@dataclass(frozen=True)
class Frame:
    lines: list[Line]  # more than the height asked for, if the scene cannot fit in it
    zones: list[Zone]
    folded: bool = False  # whether some tree is not shown whole

    def ruler_at(self, column: int, row: int) -> Ruler | None:
        under = (zone for zone in self.zones if column in zone.columns and row in zone.rows)
        return next((zone.ruler for zone in under), None)


class Renderer:
    """Draws scene after scene at one size. A panel that has not changed is not drawn again."""

    def __init__(self, width: int, height: int, palette: Palette, unfolded: bool = False) -> None:
        """With `unfolded`, trees are shown whole, however tall that makes the scene."""
        self._width, self._height, self._palette = max(width, LEAST_WIDTH), height, palette
        self._unfolded = unfolded
        self._shape: list[list[list[type]]] = []
        self._columns: list[list[SlotStack]] = []
        self._footer_height = 0

    def render(self, scene: Scene) -> Frame:
        slots = self._fill_slots(scene)
        lines = paragraph(scene.title, self._width, self._palette.style("accent", bold=True))
        footer = self._footer(scene)
        self._footer_height = max(self._footer_height, len(footer))
        rows, needs = self._pack_shelves()
        if len(lines) + sum(need.least for need in needs) + self._footer_height > self._height:
            # A steady layout is not worth having to scroll.
            for slot in slots:
                slot.shrink()
            self._footer_height = len(footer)
            rows, needs = self._pack_shelves()
        room = self._height - len(lines) - self._footer_height
        spare = room - sum(need.least for need in needs)
        spaced = _spaced(len(rows), spare, bool(lines), bool(self._footer_height))
        zones: list[Zone] = []
        folded = False
        heights = share_height(needs, room - len(spaced))
        for number, (shelf, height) in enumerate(zip(rows, heights, strict=True)):
            lines += [[]] * (number in spaced)
            drawn = [(column.draw(width, height), width) for column, width in shelf]
            zones += _zones(drawn, len(lines))
            folded |= any(each.folded for drawings, _ in drawn for each in drawings)
            block = beside([([x for d in ds for x in d.lines], w) for ds, w in drawn], GUTTER)
            lines += block + [[]] * (height - len(block))
        footer += [[]] * (self._footer_height - len(footer))
        return Frame(lines + [[]] * (len(rows) in spaced) + footer, zones, folded)

    def _fill_slots(self, scene: Scene) -> list[Slot]:
        """Puts each panel in its slot."""
        rows = [[s for s in map(stacked, row) if s] for row in scene.rows]
        shape: list[list[list[type]]] = [[list(map(type, stack)) for stack in row] for row in rows]
        if shape != self._shape:
            self._shape = shape
            self._columns = [
                [
                    SlotStack([Slot(p, self._palette, self._unfolded) for p in stack])
                    for stack in row
                ]
                for row in rows
            ]
        slots = [slot for row in self._columns for column in row for slot in column.slots]
        panels = (panel for row in rows for stack in row for panel in stack)
        for slot, panel in zip(slots, panels, strict=True):
            slot.update(panel)
        return slots

    def _pack_shelves(self) -> tuple[list[Shelf], list[Need]]:
        """The shelves, and the height that each needs."""
        shelved = [
            [row[index] for index in indexes]
            for row in self._columns
            for indexes in shelves([column.across for column in row], self._width)
        ]
        widths = share_widths([[c.across for c in shelf] for shelf in shelved], self._width)
        rows = [list(zip(*pair, strict=True)) for pair in zip(shelved, widths, strict=True)]
        return rows, [greatest(column.down(width) for column, width in shelf) for shelf in rows]

    def _footer(self, scene: Scene) -> list[Line]:
        accent = self._palette.style("accent")
        return [
            *hanging(Segment("▌ ", accent), scene.sentence, self._width),
            *hanging(Segment("Try: ", accent), scene.try_this, self._width),
        ]


def _spaced(count: int, spare: int, has_title: bool, has_footer: bool) -> list[int]:
    """The shelves with a blank line over them; `count` stands for the sentence."""
    by_priority = [*[count] * has_footer, *range(1, count), *[0] * has_title] if count else [0]
    # A scene that scrolls anyway can afford them all; one that just fits needs them for pictures.
    return by_priority if spare < 0 else by_priority[: (spare + 1) // 3]


def _zones(shelf: list[tuple[list[Drawing], int]], shelf_top: int) -> list[Zone]:
    zones, left = [], 0
    for drawings, width in shelf:
        top = shelf_top
        for lines, ruler, _ in drawings:
            if ruler and ruler.control:
                ruler = replace(ruler, first=ruler.first + left, last=ruler.last + left)
                zones.append(Zone(range(left, left + width), range(top, top + len(lines)), ruler))
            top += len(lines)
        left += width + GUTTER
    return zones
