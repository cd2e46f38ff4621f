"""A scene is a picture as plain data. Examples make scenes; renderers and `--json` read them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A long series draws quicker from an array than from a list.
Numbers: TypeAlias = "Sequence[float] | NDArray[np.float64]"

# What a colour means. A renderer gives each tone a colour and also a glyph or a dash pattern, so
# that a scene reads without colour. A whole number is the nth of several classes or models.
Tone = Literal["plain", "muted", "accent", "good", "bad"] | int
CLASS_MARKS = "●▲■▼◇+"  # of the numbered tones, so that text such as "●8 ▲12" matches the picture
MOST_TONES = len(CLASS_MARKS)

# In the order of drawing, so that each covers those before it.
SeriesStyle = Literal[
    "bars",  # upright from 0, each centred on its x
    "area",  # between 0 and the line
    "dashed",
    "line",
    "segments",  # the first point is joined to the second, the third to the fourth, and so on
    "path",  # a line with a dot at each point and a ball on the last
    "points",
    "marker",
]


@dataclass(frozen=True)
class Named:
    """What every panel has."""

    name: str = field(default="", kw_only=True)  # by which `show` picks it; several may share one


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    whole: bool = False  # it counts things, so no tick falls between two whole numbers


@dataclass(frozen=True)
class Series:
    """What lies beyond the axes is cut off, and NaN leaves a gap."""

    label: str  # for the legend; empty to stay out of it
    x: Numbers
    y: Numbers
    style: SeriesStyle = "line"
    tone: Tone = "plain"
    width: float = 1  # of each bar, along x


@dataclass(frozen=True)
class Guide:
    """A labelled line across a chart at one value of an axis, such as a threshold or a mean."""

    label: str
    at: float
    axis: Literal["x", "y"] = "x"


@dataclass(frozen=True)
class Region:
    """A tinted rectangle behind a chart's series, such as the part of the plane in one leaf."""

    x: tuple[float, float]
    y: tuple[float, float]
    tone: Tone = "plain"
    lit: bool = False


@dataclass(frozen=True)
class Shading:
    """The part of a chart where a condition holds, of any shape."""

    label: str
    # Equal cells that cover the axes exactly. The first row is the lowest.
    inside: "NDArray[np.bool_]"
    tone: Tone = "plain"


@dataclass(frozen=True)
class Chart(Named):
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    guides: Sequence[Guide] = ()
    control: str = ""  # the slider that takes the x under the mouse
    regions: Sequence[Region] = ()
    shadings: Sequence[Shading] = ()


@dataclass(frozen=True)
class Lane:
    label: str
    values: Numbers  # sorted
    tones: tuple[Tone, Tone]  # of the cases before the guide, and of those at it or past it
    notes: tuple[str, str] = ("", "")  # what to call those two groups, such as "FN 4" and "TP 6"
    names: Sequence[str] = ()  # of the cases, in the order of `values`, where they have any


@dataclass(frozen=True)
class Cases(Named):
    """Cases piled up along one axis, a lane for each class, and a guide that parts them."""

    title: str
    x: Axis
    lanes: Sequence[Lane]
    guide: Guide
    control: str = ""


@dataclass(frozen=True)
class Part:
    label: str
    value: float
    tone: Tone = "plain"

    @property
    def size(self) -> float:
        return self.value if math.isfinite(self.value) and self.value > 0 else 0


@dataclass(frozen=True)
class Bar:
    label: str
    parts: Sequence[Part]
    note: str = ""
    lit: bool = False


@dataclass(frozen=True)
class Bars(Named):
    """Horizontal stacked bars on one scale."""

    title: str
    bars: Sequence[Bar]
    high: float | None = None  # the value of a full-width bar; by default the longest bar's

    @property
    def full(self) -> float:
        totals = (sum(part.size for part in bar.parts) for bar in self.bars)
        return self.high or max(totals, default=0) or 1


@dataclass(frozen=True)
class Column:
    label: str
    count: int
    tone: Tone = "plain"


@dataclass(frozen=True)
class Columns(Named):
    """Upright bars on one scale."""

    title: str
    columns: Sequence[Column]

    @property
    def full(self) -> int:
        return max((column.count for column in self.columns), default=0) or 1


@dataclass(frozen=True)
class Crowd(Named):
    """A mark for each case, group after group."""

    title: str
    groups: Sequence[Column]

    @property
    def size(self) -> int:
        return sum(group.count for group in self.groups)

    def marks(self, each: int) -> list[Tone]:
        """One for `each` cases. Even a tiny group keeps a mark, at the largest's cost."""
        counts = [max(round(group.count / each), group.count > 0) for group in self.groups]
        if counts:
            counts[counts.index(max(counts))] += math.ceil(self.size / each) - sum(counts)
        return [g.tone for g, count in zip(self.groups, counts, strict=True) for _ in range(count)]


@dataclass(frozen=True)
class Calendar(Named):
    """A count for each day, shown by its shade."""

    title: str
    first: int  # a Monday, as a date's ordinal
    counts: Sequence[int]


@dataclass(frozen=True)
class Cell:
    text: str
    tone: Tone = "plain"
    lit: bool = False
    heat: float | None = None  # from 0 to 1, in a heat map


@dataclass(frozen=True)
class Table(Named):
    """The first cell of each row is its heading."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def grid(self) -> list[list[Cell]]:
        """The headings and then the body, all of one length."""
        rows = [[Cell(column, "muted") for column in self.columns], *map(list, self.rows)]
        count = max(map(len, rows))
        return [row + [Cell("")] * (count - len(row)) for row in rows]


@dataclass(frozen=True)
class Pile:
    label: str
    things: Sequence[Cell]
    lit: bool = False


@dataclass(frozen=True)
class Piles(Named):
    """Named things sorted into boxes, which stand in rows."""

    title: str
    rows: Sequence[Sequence[Pile]]


@dataclass(frozen=True)
class Steps(Named):
    """Working, a line at a time, with the numbers filled in."""

    title: str
    lines: Sequence[str]
    is_markdown: bool = False  # an author's own lines, which may hold maths


@dataclass(frozen=True)
class Node:
    parent: int | None  # its place among the tree's nodes; None for the root
    edge: str  # the answer that leads here from the parent, such as "yes" or "sunny"
    label: str  # the question that it asks, or else what it predicts
    note: str = ""  # such as its counts, or the name of its part
    tone: Tone = "plain"  # "muted" for what is pruned away
    lit: bool = False
    left_out: int = 0  # how many nodes under it the scene does not hold, in a huge tree


@dataclass(frozen=True)
class Tree(Named):
    """Parents come before their children. A renderer folds what does not fit, but no lit node."""

    title: str
    nodes: Sequence[Node]
    outline: bool = False  # a line for each node, which suits a tree that may grow large


Panel = Chart | Cases | Bars | Columns | Crowd | Calendar | Table | Piles | Steps | Tree


@dataclass(frozen=True)
class Stack:
    """Panels one above another, in the place of one panel of a row."""

    panels: Sequence[Panel]


@dataclass(frozen=True)
class Scene:
    title: str
    rows: Sequence[Sequence[Panel | Stack]]  # top to bottom; those of a row stand side by side
    sentence: str  # what the present numbers mean, in plain words
    try_this: str = ""
    # Its numbers by name, for goals and predictions. NaN where one is undefined.
    values: Mapping[str, float] = field(default_factory=dict)
    try_goal: str = ""  # a condition on the values, which holds once the suggestion is carried out
    try_answer: str = ""  # or else the answer to the suggestion, to be revealed

    def panels(self) -> list[Panel]:
        return [panel for row in self.rows for place in row for panel in stacked(place)]


def stacked(place: Panel | Stack) -> Sequence[Panel]:
    return place.panels if isinstance(place, Stack) else [place]
