"""The scene: centred when it is short, scrolling when it is tall, and alive to the mouse."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from leitlab.render.terminal.lines import Line, clean, padded
from leitlab.render.terminal.palette import DARK, LIGHT, NONE, Palette
from leitlab.scene import Scene
from leitlab.status import Report
from leitlab.tui.widgets.sheet import MARGIN

if TYPE_CHECKING:
    from leitlab.render.terminal.layout import Frame, Renderer
    from leitlab.render.terminal.panels import Ruler

_WHEEL_LINES = 3
_NEAR_WORDS = 6  # lines


class Surface(Widget):
    """A widget of ready-made lines, which repaints only those that change."""

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self.is_bare = False  # it stands under words, and lines up with them
        self._lines: list[Line] = []

    @property
    def palette(self) -> Palette:
        if self.app.no_color:
            return NONE
        return DARK if self.app.current_theme.dark else LIGHT

    @property
    def margin(self) -> int:
        """The blank columns at each side."""
        return MARGIN if self.is_bare else 1 if self.size.width < 100 else 3

    @property
    def line_width(self) -> int:
        return self.size.width - 2 * self.margin

    def paint(self, lines: list[Line]) -> None:
        old, self._lines = self._lines, lines
        rows = range(max(len(old), len(lines)))
        width = self.size.width
        changed = [Region(0, y, width, 1) for y in rows if old[y : y + 1] != lines[y : y + 1]]
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        # These are too slow to look up for every line.
        self._ground = self.size.width, Segment(" " * self.margin), self.rich_style
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        width, margin, background = self._ground
        line = self._lines[y] if y < len(self._lines) else []
        fitted = Segment.adjust_line_length([margin, *filter(None, line)], width)
        return Strip(Segment.simplify(Segment.apply_style(fitted, background)), width)

    def on_mouse_up(self, _: events.MouseUp) -> None:
        self.release_mouse()


class SceneView(Surface):
    """Calls `point(control, x)` as the mouse drags on a chart, and `nudge` as its wheel turns."""

    DEFAULT_CSS = "SceneView { height: 1fr; }"

    def __init__(
        self, point: Callable[[str, float], None], nudge: Callable[[str, int], None]
    ) -> None:
        super().__init__()
        self._point, self._nudge = point, nudge
        self.scene = Scene("", [], "")
        self.unfolded = False
        self._report: Report | None = None
        self._renderer: Renderer | None = None
        self._drawn_for: object = None
        self._frame: Frame | None = None
        self._scene_lines: list[Line] = []
        self._top = 0  # the first line in view; below zero, blank lines come first
        self._dragged: Ruler | None = None

    @property
    def hidden_lines(self) -> int:
        return max(len(self._scene_lines) - self.size.height, 0)

    @property
    def folded(self) -> bool:
        return self._frame is not None and self._frame.folded

    def show(self, subject: object, report: Report | None) -> None:
        """Draws `scene`. The layout holds still for as long as `subject` stays the same."""
        self._report = report
        if self._frame or self.scene.rows or self.scene.sentence:
            self._draw(subject)
        self.move(0)

    def _draw(self, subject: object) -> None:
        from leitlab.render.terminal.layout import Renderer  # NumPy is loaded with the first scene

        setting = self.line_width, self.size.height, self.palette, self.unfolded
        if self._renderer is None or self._drawn_for != (setting, subject):
            self._renderer, self._drawn_for = Renderer(*setting), (setting, subject)
        self._frame = self._renderer.render(self.scene)
        self._scene_lines = self._frame.lines

    def move(self, lines: int) -> None:
        height = self.size.height
        if self.hidden_lines:
            self._top = min(max(self._top + lines, 0), self.hidden_lines)
            seen = self._with_scroll_bar(self._scene_lines[self._top : self._top + height])
        else:
            spare = height - len(self._scene_lines)
            # Under words it keeps near them, and moves down only in a window with much to spare.
            self._top = -((max(spare - _NEAR_WORDS, 0) if self.is_bare else spare) // 2)
            seen = [[]] * -self._top + self._scene_lines
        if self._report:
            row = height - 1 if self.scene.rows else height // 2
            seen = [*(seen + [[]] * height)[:row], self._progress(self._report)]
        self.paint(seen)

    def _progress(self, report: Report) -> Line:
        return [Segment(clean(str(report)), self.palette.style("accent", bold=True))]

    def _with_scroll_bar(self, lines: list[Line]) -> list[Line]:
        length = max(len(lines) ** 2 // len(self._scene_lines), 1)
        start = round(self._top / self.hidden_lines * (len(lines) - length))
        style, width = self.palette.style("muted"), self.line_width + self.margin - 1
        return [
            [*padded(line, width), Segment("█" if start <= y < start + length else "│", style)]
            for y, line in enumerate(lines)
        ]

    def _ruler_under(self, event: events.MouseEvent) -> "Ruler | None":
        frame = self._frame
        return frame.ruler_at(event.x - self.margin, event.y + self._top) if frame else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragged = self._ruler_under(event)
        if self._dragged:
            self.capture_mouse()
            self._drag(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._drag(event)

    def _drag(self, event: events.MouseEvent) -> None:
        if ruler := self._dragged:
            self._point(ruler.control, ruler.value_at(event.x - self.margin))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, up: int) -> None:
        if self.hidden_lines:
            self.move(-up * _WHEEL_LINES)
        else:
            ruler = self._ruler_under(event)
            self._nudge(ruler.control if ruler else "", up)
