"""Live examples and masked pictures as still ones, for files that are read away from leitlab."""

import gc
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from leitlab.cards.media import Media
from leitlab.cards.model import Card, CardKind
from leitlab.errors import LeitlabError
from leitlab.marking.problem import Problem
from leitlab.status import OnStatus
from leitlab.subjects import opener

_UNDRAWN = ("try", "reveal", "goal", "controls")  # of an example's keys
_DPI = 144  # two pixels to a point, which is sharp on a screen. A page has SVG instead


class Figure(NamedTuple):
    """Which picture is wanted. Examples that look alike give equal figures."""

    folder: Path
    settings: frozenset[tuple[str, str]]

    @staticmethod
    def of(example: Mapping[str, str], folder: Path) -> "Figure":
        return Figure(folder, frozenset(p for p in example.items() if p[0] not in _UNDRAWN))


class Drawing(NamedTuple):
    data: bytes
    description: str  # for someone who cannot see it


def example_of(card: Card, problem: Problem) -> Mapping[str, str] | None:
    """Set to the problem's numbers. An author's bare formula would only repeat the working."""
    if card.kind is CardKind.OWN_PROBLEM and not card.example:
        return None
    return problem.example or card.example


def drawings(
    figures: Iterable[Figure], kind: str, on_status: OnStatus, remarks: list[str]
) -> Iterator[tuple[Figure, Drawing]]:
    """Each distinct figure once, as "png" or "svg". One that cannot be opened gets a remark."""
    distinct = dict.fromkeys(figures)
    for done, figure in enumerate(distinct):
        on_status("Drawing the examples", done, len(distinct))
        example = dict(figure.settings)
        try:
            scene = opener(figure.folder)(example).scene
        except LeitlabError as error:
            remarks.append(f"Left out a picture of the example '{example['name']}': {error}")
            continue
        from leitlab.render.figure.layout import picture  # matplotlib takes half a second

        words = filter(
            None, [scene.title, *(each.title for each in scene.panels()), scene.sentence]
        )
        yield figure, Drawing(picture(scene, kind, _DPI), ". ".join(words))
        gc.collect(0)  # an export pauses the collector, and a figure's pixels are held in a cycle


def with_masks(folder: Path, media: Media) -> bytes:
    """As WebP."""
    from leitlab.render.masks import masked_webp  # most exports need no Pillow

    return masked_webp(folder, media)
