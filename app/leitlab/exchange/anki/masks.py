"""The shapes of Anki's image occlusion, and drawing them on its picture.

A shape is a gap such as `{{c2::image-occlusion:rect:left=.1:top=.2:width=.3:height=.1:oi=1}}`.
Lengths are parts of the picture's width or height, and gaps with the same number are one group.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import unescape
from math import cos, isfinite, sin, tau
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

_SHAPE = re.compile(r"\{\{c([\d,]{1,40})::image-occlusion:(\w+)((?:(?!\}\}|\{\{c).)*+)\}\}", re.S)
_PROPERTY = re.compile(r":(\w+)=((?:\\.|[^:\\])*+)", re.S)
_ASKED, _OTHER, _EDGE, _UNCOVERED = "#ff8e8e", "#ffeba2", "#212121", "#e0202a"
_ANGLE_STEPS = 10_000  # in a whole turn
_FARTHEST = 10.0  # pictures' widths, beyond which a number makes no sense
_LONGEST_TEXT = 500

_Point = tuple[float, float]


class Shape(NamedTuple):
    numbers: frozenset[int]  # of the cards that ask it
    kind: str
    properties: dict[str, str]

    @property
    def text(self) -> str:
        return self.properties.get("text", "")[:_LONGEST_TEXT] if self.kind == "text" else ""

    def length(self, name: str, default: float = 0) -> float:
        return _number(self.properties.get(name, default), _FARTHEST)


def shapes_in(html: str) -> list[Shape]:
    return [
        Shape(
            frozenset(map(int, filter(None, numbers.split(",")))),
            kind,
            {
                name: unescape(re.sub(r"\\([:\\])", r"\1", value))
                for name, value in _PROPERTY.findall(properties)
            },
        )
        for numbers, kind, properties in _SHAPE.findall(html)
    ]


def masked(picture: Image.Image, shapes: Sequence[Shape], number: int) -> Iterator[Image.Image]:
    """The front and the back of card `number`. ValueError if a shape makes no sense."""
    shared = picture.copy()
    pen = ImageDraw.Draw(shared)
    asked = []
    for shape in shapes:
        if shape.kind == "text":
            _write(shared, shape)
        elif number in shape.numbers:
            asked.append(_outline(shape, *picture.size))
        elif shape.properties.get("oi") == "1":  # "hide all, guess one"
            pen.polygon(_outline(shape, *picture.size), _fill(shape), _EDGE)
    for fill, edge, width in (_ASKED, _EDGE, 1), (None, _UNCOVERED, max(2, picture.width // 300)):
        side = shared.copy()
        pen = ImageDraw.Draw(side)
        for points in asked:
            if fill:
                pen.polygon(points, fill)
            pen.line([*points, *points[:2]], edge, width, joint="curve")
        yield side


def _number(text: str | float, most: float) -> float:
    number = float(text)
    if not isfinite(number) or abs(number) > most:
        raise ValueError(text)
    return number


def _angle(shape: Shape) -> float:
    """Clockwise, about the shape's top left corner."""
    return tau * _number(shape.properties.get("angle", 0), _ANGLE_STEPS) / _ANGLE_STEPS


def _fill(shape: Shape) -> str | tuple[int, ...]:
    with suppress(ValueError):
        return ImageColor.getrgb(shape.properties.get("fill", ""))[:3]
    return _OTHER


def _outline(shape: Shape, width: int, height: int) -> list[_Point]:
    across, down = shape.length("width"), shape.length("height")
    if shape.kind == "rect":
        points = [(0.0, 0.0), (across, 0.0), (across, down), (0.0, down)]
    elif shape.kind == "ellipse":
        rx, ry = shape.length("rx", across / 2), shape.length("ry", down / 2)
        points = [(rx + rx * cos(tau * n / 90), ry + ry * sin(tau * n / 90)) for n in range(90)]
    else:
        pairs = (pair.split(",") for pair in shape.properties.get("points", "").split())
        points = [(_number(x, _FARTHEST), _number(y, _FARTHEST)) for x, y in pairs]
        # A polygon that was moved keeps its points, and only its corner says where it is.
        least_x, least_y = map(min, zip(*points, strict=True))
        points = [(x - least_x, y - least_y) for x, y in points]
    if len(set(points)) < 3:
        raise ValueError("it covers nothing")
    left, top, angle = shape.length("left") * width, shape.length("top") * height, _angle(shape)
    return [
        (left + x * cos(angle) - y * sin(angle), top + x * sin(angle) + y * cos(angle))
        for x, y in ((x * width, y * height) for x, y in points)
    ]


def _write(picture: Image.Image, shape: Shape) -> None:
    """Black on white, over whatever is there."""
    from matplotlib import get_data_path  # Pillow's own font has few letters

    size = (shape.length("fs") * picture.height or 40) * _number(
        shape.properties.get("scale", 1), 100
    )
    size = min(max(size, 6), picture.height / 2 + 1)
    font = ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), size)
    corner = shape.length("left") * picture.width, shape.length("top") * picture.height
    layer = Image.new("RGBA", picture.size)
    pen = ImageDraw.Draw(layer)
    *_, right, bottom = pen.multiline_textbbox(corner, shape.text, font)
    if (right - corner[0]) * (bottom - corner[1]) > _FARTHEST * picture.width * picture.height:
        raise ValueError("its text is far larger than the picture")
    pen.rectangle((*corner, max(right, corner[0]) + 5, max(bottom, corner[1]) + 5), "white")
    pen.multiline_text(corner, shape.text, "black", font)
    layer = layer.rotate(-360 * _angle(shape) / tau, Image.Resampling.BICUBIC, center=corner)
    picture.paste(layer, mask=layer)
