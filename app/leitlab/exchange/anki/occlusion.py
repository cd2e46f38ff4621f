"""An image occlusion note as plain cards, whose masks are drawn into their pictures.

Whatever shows, opens or exports a picture then needs to know nothing of masks.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import blake2b
from html import escape
from io import BytesIO
from typing import Any, NamedTuple

from PIL.Image import Image

from leitlab.errors import LeitlabError
from leitlab.exchange.anki import templates
from leitlab.exchange.anki.collection import NoteType
from leitlab.exchange.anki.layouts import label
from leitlab.exchange.anki.markdown import Findings, from_html
from leitlab.exchange.anki.masks import Shape, masked, shapes_in
from leitlab.exchange.model import Media
from leitlab.render.picture import decode

MOST_SHAPES = 500  # in a note
_CONTAINER = "image-occlusion-container"
_NOT_IN_THE_FONT = re.compile("[\u0530-\u1dff\u2e80-\U0010ffff]")

ReadMedia = Callable[[str], bytes | None]


class Unusable(Exception):
    """The message is the reason, for the report."""


class Occlusion(NamedTuple):
    picture: Image
    shapes: list[Shape]
    source: bytes  # a digest of the picture's file and the shapes
    front: str  # HTML, of the header
    back: str
    details: str

    def card(self, number: int, findings: Findings) -> tuple[dict[str, Any], list[Media]]:
        if not any(number in shape.numbers and shape.kind != "text" for shape in self.shapes):
            raise Unusable("image occlusion with no mask for the card")
        names = [f"occlusion-{self.source.hex()}-{number}-{side}.webp" for side in "qa"]
        try:
            sides = list(map(_webp, masked(self.picture, self.shapes, number)))
        except ValueError as error:
            raise Unusable("image occlusion with a damaged mask") from error
        texts = [
            f'{self.front}<p><img src="{names[0]}" alt="mask {number}">',
            f'<img src="{names[1]}"><p>{self.back}',
            self.details,
        ]
        pairs = zip(("question", "answer", "details"), texts, strict=True)
        fields = {key: text for key, html in pairs if (text := from_html(html, findings))}
        files = zip(names, sides, strict=True)
        return fields, [Media(name, partial(BytesIO, data), is_drawn=True) for name, data in files]


def read_occlusion(kind: NoteType, fields: str, read_media: ReadMedia) -> Occlusion:
    """The template says which field is which, since their names and order can be changed."""
    values = dict(zip(kind.fields, fields.split("\x1f"), strict=False))
    gaps = "".join(html for html in values.values() if "::image-occlusion:" in html)
    values = {
        name: html
        for name, html in values.items()
        if templates.is_filled(html) and "::image-occlusion:" not in html
    }
    _, question, answer = kind.templates[0]
    front, back = (list(_fields_in(side, values)) for side in (question, answer))
    holders = [*_fields_in(question.partition(_CONTAINER)[2], values), *values]
    holder = next((name for name in holders if "<img" in values[name]), "")
    findings = Findings()
    from_html(values.pop(holder, ""), findings)
    data = read_media(findings.media[0]) if findings.media else None
    if data is None:
        raise Unusable("image occlusion whose picture the file does not hold")
    try:
        picture = decode(BytesIO(data), "")
    except LeitlabError as error:
        raise Unusable("image occlusion on a picture that cannot be shown") from error
    shapes = shapes_in(gaps)
    if len(shapes) > MOST_SHAPES:
        raise Unusable(f"image occlusion with over {MOST_SHAPES} shapes")
    header = [values[name] for name in values if name in front]
    header += [escape(shape.text) for shape in shapes if _NOT_IN_THE_FONT.search(shape.text)]
    return Occlusion(
        picture,
        shapes,
        blake2b(data + gaps.encode(), digest_size=6).digest(),
        "<p>".join(header),
        "<p>".join(values[name] for name in values if name in back and name not in front),
        "".join(label(name) + values[name] for name in values if name not in front + back),
    )


def _fields_in(template: str, values: dict[str, str]) -> Iterator[str]:
    parts = templates.resolve(template, values)
    return (part.field for part in parts if isinstance(part, templates.Slot))


def _webp(image: Image) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=85, method=0)
    return file.getvalue()
