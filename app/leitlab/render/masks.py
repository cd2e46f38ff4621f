"""Drawing a picture's masks on it."""

import re
from io import BytesIO
from math import degrees
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from leitlab.cards.masks import FARTHEST, Shape, read_shapes
from leitlab.cards.media import Media, media_file
from leitlab.errors import LeitlabError
from leitlab.render.picture import read_picture

_ASKED, _OTHER, _EDGE, _UNCOVERED = "#ff8e8e", "#ffeba2", "#212121", "#e0202a"


def masked(folder: Path, media: Media) -> Image.Image:
    """The picture as its card shows it, with its masks if it has any."""
    picture = read_picture(media_file(folder, media), media.path)
    pen = ImageDraw.Draw(picture)
    for shape in read_shapes(media.masks, media.path) if media.masks else ():
        if shape.kind == "text":
            _write(picture, shape, media.path)
            continue
        points = shape.outline(*picture.size)
        if shape.role == "show":
            width = max(2, picture.width // 300)
            pen.line([*points, *points[:2]], _UNCOVERED, width, joint="curve")
        else:
            pen.polygon(points, _ASKED if shape.role == "ask" else _fill(shape), _EDGE)
    return picture


def masked_webp(folder: Path, media: Media) -> bytes:
    """For other programs, which know nothing of masks."""
    file = BytesIO()
    masked(folder, media).save(file, "WEBP", quality=75, method=0)
    return file.getvalue()


def _fill(shape: Shape) -> str:
    colour = shape.properties.get("fill", "")
    return colour if re.fullmatch("#[0-9a-fA-F]{6}", colour) else _OTHER


def _write(picture: Image.Image, shape: Shape, name: str) -> None:
    """Black on white, over whatever is there."""
    from matplotlib import get_data_path  # Pillow's own font has few letters

    size = (shape.number("fs") * picture.height or 40) * shape.number("scale", 1, most=100)
    size = min(max(size, 6), picture.height / 2 + 1)
    font = ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), size)
    corner = shape.number("x") * picture.width, shape.number("y") * picture.height
    layer = Image.new("RGBA", picture.size) if shape.angle else picture
    pen = ImageDraw.Draw(layer)
    *_, right, bottom = pen.multiline_textbbox(corner, shape.text, font)
    if (right - corner[0]) * (bottom - corner[1]) > FARTHEST * picture.width * picture.height:
        raise LeitlabError(f"The text on the picture '{name}' is far larger than the picture.")
    pen.rectangle((*corner, max(right, corner[0]) + 5, max(bottom, corner[1]) + 5), "white")
    pen.multiline_text(corner, shape.text, "black", font)
    if shape.angle:
        layer = layer.rotate(-degrees(shape.angle), Image.Resampling.BICUBIC, center=corner)
        picture.paste(layer, mask=layer)
