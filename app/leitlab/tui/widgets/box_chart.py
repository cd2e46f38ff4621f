"""Pictures of how many cards are in each box. Box 0 holds the new cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from leitlab.tui.widgets.sheet import QUIET

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def _colour(box: int, boxes: Sequence[int]) -> str:
    if box == 0:
        return "blue"
    return ("yellow", "green", "cyan")[3 * (box - 1) // (len(boxes) - 1)]


def _heights(boxes: Sequence[int], tallest: int) -> list[int]:
    """In eighths of a line, rounded up so that a single card still shows."""
    most = max(*boxes, 1)
    return [-(-count * tallest // most) for count in boxes]


def known_bar(known: int, seen: int, cards: int, width: int) -> Text:
    """One card is enough to show, and it takes all of them to fill the bar."""
    full, begun = (max(count > 0, count * width // max(1, cards)) for count in (known, seen))
    return Text.assemble(
        ("■" * full, "green"), ("□" * (begun - full), "yellow"), ("·" * (width - begun), QUIET)
    )


def box_strip(boxes: Sequence[int], width: int) -> Text:
    """A one-line picture, `width` cells wide."""
    each = max(1, width // len(boxes))
    strip = Text()
    # Short of a full line, so that the strips of two decks do not touch.
    for box, height in enumerate(_heights(boxes, 6)):
        if height:
            strip.append(_EIGHTHS[height] * each, _colour(box, boxes))
        else:
            strip.append("·".ljust(each), QUIET)
    strip.truncate(width, overflow="crop", pad=True)
    return strip


@dataclass(frozen=True)
class BoxChart:
    """Bars with their counts on top, above a line of labels. It is `lines` tall in all."""

    boxes: Sequence[int]
    lines: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        each = max(2, options.max_width // len(self.boxes))
        heights = _heights(self.boxes, 8 * max(1, self.lines - 2))
        for level in reversed(range(self.lines - 1)):
            line = Text(no_wrap=True, overflow="crop")
            for box, height in enumerate(heights):
                cell, style = self._cell(box, height - 8 * level, each - 1)
                line.append(f"{cell:^{each - 1}} ", style)
            yield line
        word = "box " if each > len("box 10") else ""
        labels = ["new", *(f"{word}{box}" for box in range(1, len(self.boxes)))]
        line = Text("".join(f"{label:^{each - 1}} " for label in labels), QUIET)
        line.truncate(options.max_width, overflow="crop")
        yield line

    def _cell(self, box: int, eighths: int, width: int) -> tuple[str, str]:
        count = self.boxes[box]
        if eighths > 0:
            return _EIGHTHS[min(8, eighths)] * width, _colour(box, self.boxes)
        if eighths > -8:
            return (str(count), "") if count else ("·", QUIET)
        return "", ""
