"""Rectangles of text, and the ways to put them together into a drawing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

# A tall bracket's top, filling, bottom and middle.
_TALL = {
    "(": "⎛⎜⎝⎜",
    ")": "⎞⎟⎠⎟",
    "[": "⎡⎢⎣⎢",
    "]": "⎤⎥⎦⎥",
    "{": "⎧⎪⎩⎨",
    "}": "⎫⎪⎭⎬",
    "⌊": "⎢⎢⎣⎢",
    "⌋": "⎥⎥⎦⎥",
    "⌈": "⎡⎢⎢⎢",
    "⌉": "⎤⎥⎥⎥",
    "|": "││││",
    "‖": "║║║║",
}


class Box(NamedTuple):
    rows: tuple[str, ...]  # each `width` cells wide
    width: int
    baseline: int = 0  # the row that lines up with the text beside it

    @property
    def height(self) -> int:
        return len(self.rows)


def text(line: str) -> Box:
    return Box((line,), cell_len(line))


def beside(*boxes: Box) -> Box:
    above = max((box.baseline for box in boxes), default=0)
    below = max((box.height - box.baseline for box in boxes), default=1)
    columns = []
    for rows, width, baseline in boxes:
        blank = (" " * width,)
        columns.append(blank * (above - baseline) + rows + blank * (below - len(rows) + baseline))
    rows = tuple(map("".join, zip(*columns, strict=True))) or ("",)
    return Box(rows, sum(box.width for box in boxes), above)


def padded(box: Box, width: int, align: str = "c") -> Box:
    """`align` is l, c or r, as in an array."""
    spare = width - box.width
    left = {"l": 0, "c": spare // 2, "r": spare}[align]
    rows = tuple(" " * left + row + " " * (spare - left) for row in box.rows)
    return Box(rows, width, box.baseline)


def stack(above: Box | None, middle: Box, below: Box | None, align: str = "c") -> Box:
    boxes = [box for box in (above, middle, below) if box]
    width = max(box.width for box in boxes)
    rows = tuple(row for box in boxes for row in padded(box, width, align).rows)
    return Box(rows, width, middle.baseline + (above.height if above else 0))


def fraction(above: Box, below: Box) -> Box:
    return stack(above, text(f"╶{'─' * max(above.width, below.width)}╴"), below)


def scripts(base: Box, below: Box | None, above: Box | None) -> Box:
    """Beside a tall base they take its corners. Beside a flat one they need rows of their own."""
    over = max(base.baseline - bool(above), 0)
    under = max(base.height - 1 - base.baseline - bool(below), 0)
    gap = Box(("",) * (over + 1 + under), 0, over)
    return beside(base, stack(above, gap, below, "l"))


def root(inside: Box, sign: str, degree: str) -> Box:
    if inside.height == 1 and not degree:
        return beside(text(sign), stack(text("_" * inside.width), inside, None))
    stem = Box(("┌", *"│" * inside.height), 1, inside.baseline + 1)
    foot = stack(text(degree), text("╲"), None, "r")
    foot = foot._replace(baseline=inside.baseline + 2 - inside.height)
    return beside(foot, stem, stack(text("─" * inside.width), inside, None))


def bracket(sign: str, around: Box) -> Box:
    """`sign`, as tall as `around` if it can be built of parts."""
    if around.height == 1 or sign not in _TALL:
        return text(sign)
    top, filling, bottom, middle = tuple(_TALL[sign])
    rows = [top, *filling * (around.height - 2), bottom]
    if around.height > 2:
        rows[(around.height - 1) // 2] = middle
    return Box(tuple(rows), 1, around.baseline)


def brace(width: int, parts: str) -> Box:
    """A brace on its side, from its left end, tip and right end."""
    return text(parts[0] + parts[1].center(width - 2, "─") + parts[2])


def framed(inside: Box) -> Box:
    wall, rule = Box(("│",) * inside.height, 1, inside.baseline), "─" * (inside.width + 2)
    middle = beside(wall, padded(inside, inside.width + 2), wall)
    return stack(text(f"┌{rule}┐"), middle, text(f"└{rule}┘"))


def grid(
    cells: Sequence[Sequence[Box]],
    aligns: str,
    gaps: Sequence[str],
    rules: set[int],
    *,
    is_airy: bool,
) -> Box:
    """`gaps` stand before, between and after the columns, and `rules` above the rows numbered."""
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    blank = "".join(gap + " " * width for gap, width in zip(gaps, [*widths, 0], strict=True))
    is_airy |= any(cell.height > 1 for row in cells for cell in row)
    rows: list[str] = []
    for number, row in enumerate([*cells, ()]):
        if number in rules:
            rows.append(_ruled(blank, "┌┬┐" if not number else "├┼┤" if row else "└┴┘"))
        elif row and number and is_airy:
            rows.append(blank)
        if row:
            line = beside(*row)
            walls = [Box((gap,) * line.height, len(gap), line.baseline) for gap in gaps]
            filled = map(padded, row, widths, aligns)
            parts = [box for pair in zip(walls, filled, strict=False) for box in pair]
            line = beside(*parts, walls[-1])
            baseline = len(rows) + line.baseline
            rows += line.rows
    return Box(tuple(rows), len(blank), baseline if len(cells) == 1 else (len(rows) - 1) // 2)


def _ruled(blank: str, joints: str) -> str:
    """A rule across an empty row. `joints` meet the left wall, the inner ones and the right."""
    left, inner, right = tuple(joints)
    rule = re.sub("│$", right, re.sub("^│", left, blank))
    return rule.replace("│", inner).replace(" ", "─")
