"""Masks over a picture, which stand in the title of its link, so that one file serves many cards.

    ![](heart.png "masks: ask rect x=.1 y=.2 w=.3 h=.1; hide ellipse ...")

Lengths are parts of the picture's width or height. `x` and `y` place the top left corner.
"""

from collections.abc import Iterable, Mapping
from math import cos, isfinite, sin, tau
from typing import NamedTuple
from urllib.parse import quote_plus, unquote_plus

from leitlab.errors import LeitlabError

MOST_SHAPES = 500  # on a picture
FARTHEST = 10.0  # pictures' widths, beyond which a number makes no sense
_LEAD = "masks:"
_ROLES = ("ask", "hide", "show")
_ANGLE_STEPS = 10_000  # in a whole turn
_LONGEST_TEXT = 500

Point = tuple[float, float]


class Shape(NamedTuple):
    role: str  # "ask" and "hide" cover the picture, and "show" draws only an outline, or text
    kind: str
    properties: Mapping[str, str]

    @property
    def text(self) -> str:
        return self.properties.get("text", "")[:_LONGEST_TEXT] if self.kind == "text" else ""

    def number(self, name: str, default: float = 0, most: float = FARTHEST) -> float:
        return _number(self.properties.get(name, default), most)

    @property
    def angle(self) -> float:
        """Clockwise, about the top left corner."""
        return tau * self.number("angle", most=_ANGLE_STEPS) / _ANGLE_STEPS

    def outline(self, width: int, height: int) -> list[Point]:
        """On a picture of that size. ValueError if the shape makes no sense."""
        across, down = self.number("w"), self.number("h")
        if self.kind == "rect":
            points = [(0.0, 0.0), (across, 0.0), (across, down), (0.0, down)]
        elif self.kind == "ellipse":
            rx, ry = self.number("rx", across / 2), self.number("ry", down / 2)
            points = [(rx + rx * cos(tau * n / 90), ry + ry * sin(tau * n / 90)) for n in range(90)]
        else:
            pairs = (pair.split(",") for pair in self.properties.get("points", "").split())
            points = [(_number(x, FARTHEST), _number(y, FARTHEST)) for x, y in pairs]
            # A polygon that was moved keeps its points, and only its corner says where it is.
            least_x, least_y = map(min, zip(*points, strict=True))
            points = [(x - least_x, y - least_y) for x, y in points]
        if len(set(points)) < 3:
            raise ValueError("it covers nothing")
        left, top, angle = self.number("x") * width, self.number("y") * height, self.angle
        return [
            (left + x * cos(angle) - y * sin(angle), top + x * sin(angle) + y * cos(angle))
            for x, y in ((x * width, y * height) for x, y in points)
        ]

    def is_sound(self) -> bool:
        try:
            if self.kind == "text":
                self.number("x"), self.number("y"), self.number("fs"), self.angle
                self.number("scale", most=100)
            else:
                self.outline(1, 1)
        except ValueError:
            return False
        return True


def masks_in(title: object) -> str:
    """What a link's title says of masks. An ordinary title says nothing."""
    words = " ".join(str(title or "").split())
    return words if words.startswith(_LEAD) else ""


def written(shapes: Iterable[Shape]) -> str:
    """As a title, with nothing in it that Markdown, maths or a cloze would read."""
    words = (
        [role, kind, *(f"{name}={quote_plus(text, ',#')}" for name, text in properties.items())]
        for role, kind, properties in shapes
    )
    return f"{_LEAD} {'; '.join(map(' '.join, words))}"


def read_shapes(masks: str, name: str) -> list[Shape]:
    """All of them or an error, since a picture that lacks a mask may give its answer away."""
    texts = masks.removeprefix(_LEAD).rstrip("; ").split(";")
    if len(texts) > MOST_SHAPES:
        raise LeitlabError(f"The picture '{name}' has over {MOST_SHAPES} masks.")
    shapes = []
    for place, text in enumerate(texts, 1):
        role, kind, *settings = *text.split(), "", ""
        pairs = (setting.partition("=") for setting in settings if setting)
        shapes.append(Shape(role, kind, {key: unquote_plus(value) for key, _, value in pairs}))
        if role not in _ROLES or not shapes[-1].is_sound():
            raise LeitlabError(
                f"Mask {place} of the picture '{name}' makes no sense. "
                "Write it as 'ask rect x=.1 y=.2 w=.3 h=.1'."
            )
    return shapes


def _number(text: str | float, most: float) -> float:
    number = float(text)
    if not isfinite(number) or abs(number) > most:
        raise ValueError(text)
    return number
