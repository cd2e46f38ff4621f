"""An image occlusion note as plain cards, which show one picture under different masks.

A shape is a gap such as `{{c2::image-occlusion:rect:left=.1:top=.2:width=.3:height=.1:oi=1}}`.
Gaps with the same number are one group.
"""

import re
from collections.abc import Iterator
from html import escape, unescape
from typing import Any, NamedTuple

from leitlab.cards.masks import MOST_SHAPES, Shape, written
from leitlab.exchange.anki import templates
from leitlab.exchange.anki.collection import NoteType
from leitlab.exchange.anki.layouts import label
from leitlab.exchange.anki.markdown import Findings, from_html
from leitlab.exchange.file_names import media_link

_GAP = re.compile(r"\{\{c([\d,]{1,40})::image-occlusion:(\w+)((?:(?!\}\}|\{\{c).)*+)\}\}", re.S)
_PROPERTY = re.compile(r":(\w+)=((?:\\.|[^:\\])*+)", re.S)
# Or a search for "left" would find every card.
_SHORT = {"left": "x", "top": "y", "width": "w", "height": "h"}
_CONTAINER = "image-occlusion-container"
_NOT_IN_THE_FONT = re.compile("[\u0530-\u1dff\u2e80-\U0010ffff]")


class Unusable(Exception):
    """The message is the reason, for the report."""


class _Gap(NamedTuple):
    numbers: frozenset[int]  # of the cards that ask it
    shape: Shape  # as the other cards have it. With no role, they leave it out
    is_sound: bool


class Occlusion(NamedTuple):
    link: str  # to the picture
    gaps: list[_Gap]
    front: str  # Markdown
    back: str
    details: str
    findings: Findings

    def fields(self, number: int) -> dict[str, Any]:
        asked = [gap for gap in self.gaps if number in gap.numbers]
        others = [gap for gap in self.gaps if number not in gap.numbers and gap.shape.role]
        if not asked:
            raise Unusable("image occlusion with no mask for the card")
        if not all(gap.is_sound for gap in [*asked, *others]):
            raise Unusable("image occlusion with a damaged mask")

        def picture(words: str, role: str) -> str:
            shapes = [gap.shape for gap in others] + [g.shape._replace(role=role) for g in asked]
            return f'![{words}]({self.link} "{written(shapes)}")'

        fields = {
            "question": f"{self.front}\n\n{picture(f'mask {number}', 'ask')}".lstrip("\n"),
            "answer": f"{picture('picture', 'show')}\n\n{self.back}".rstrip("\n"),
        }
        return fields | ({"details": self.details} if self.details else {})


def read_occlusion(kind: NoteType, fields: str) -> Occlusion:
    """The template says which field is which, since their names and order can be changed."""
    values = dict(zip(kind.fields, fields.split("\x1f"), strict=False))
    found = _GAP.findall("".join(values.values()))
    if len(found) > MOST_SHAPES:
        raise Unusable(f"image occlusion with over {MOST_SHAPES} shapes")
    gaps = [_gap(*each) for each in found]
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
    if not findings.media:
        raise Unusable("image occlusion with no picture")
    header = [values[name] for name in values if name in front]
    header += [escape(gap.shape.text) for gap in gaps if _NOT_IN_THE_FONT.search(gap.shape.text)]
    texts = (
        "<p>".join(header),
        "<p>".join(values[name] for name in values if name in back and name not in front),
        "".join(label(name) + values[name] for name in values if name not in front + back),
    )
    before, after, details = (from_html(html, findings) for html in texts)
    return Occlusion(media_link(findings.media[0]), gaps, before, after, details, findings)


def _gap(numbers: str, kind: str, settings: str) -> _Gap:
    properties = {
        _SHORT.get(name, name): unescape(re.sub(r"\\([:\\])", r"\1", value))
        for name, value in _PROPERTY.findall(settings)
    }
    hides = properties.pop("oi", "") == "1"  # "hide all, guess one"
    shape = Shape("show" if kind == "text" else "hide" * hides, kind, properties)
    askers = () if kind == "text" else filter(None, numbers.split(","))
    return _Gap(frozenset(map(int, askers)), shape, shape.is_sound())


def _fields_in(template: str, values: dict[str, str]) -> Iterator[str]:
    parts = templates.resolve(template, values)
    return (part.field for part in parts if isinstance(part, templates.Slot))
