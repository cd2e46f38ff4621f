import math
import random
from collections import Counter

import numpy as np
import pytest
from rich.cells import cell_len

from leitlab.render.terminal.layout import Renderer
from leitlab.render.terminal.palette import DARK, NONE
from leitlab.render.terminal.panels import chart as chart_kind
from leitlab.scene import (
    Axis,
    Bar,
    Bars,
    Cases,
    Cell,
    Chart,
    Guide,
    Lane,
    Node,
    Part,
    Pile,
    Piles,
    Scene,
    Series,
    Stack,
    Steps,
    Table,
    Tree,
)
from leitlab.subjects import open_example
from tests.render.terminal.drawn import drawn, text_of

WORDS = [
    "x[i] and [/b]",
    "\x1b[31mred",
    "花瓣的长度" * 3,
    "🦕🦕",
    "tab\tand\nline",
    "w" * 70,
    "",
    "a",
]
PARENTS = None, 0, 0, 0, 2, 4


def odd_scene(rng):
    """A scene of awkward text and numbers, and how many labels it has. Each label has one §."""
    labels = []

    def word():
        labels.append(rng.choice(WORDS) + "§")
        return labels[-1]

    def axis():
        return Axis(word(), *rng.choice([(0, 1), (5, 5), (-3e9, 7e9), (0, 5e-8)]))

    def numbers():
        return [rng.choice([0, 0.5, 1, -9, math.nan, math.inf]) for _ in range(4)]

    styles = ("line", "dashed", "area", "points", "marker")
    series = [Series(word(), numbers(), numbers(), style, n) for n, style in enumerate(styles)]
    lanes = [Lane(word(), [0.5] * count, (0, 1), (word(), word())) for count in (0, 50)]
    panels = [
        Chart(word(), axis(), axis(), series, [Guide(word(), 0.5), Guide(word(), math.inf)]),
        Cases(word(), axis(), lanes, Guide(word(), rng.choice([-1, 0.5, 9, math.nan]))),
        Bars(word(), [Bar(word(), [Part("", n, 0) for n in numbers()], word(), True)]),
        Table(word(), ["", word(), word()], [[Cell(word(), lit=True) for _ in range(3)]]),
        Piles(word(), [[Pile(word(), [Cell(word()), Cell(word())], True), Pile(word(), [])]]),
        Stack([Steps(word(), [word(), word()]), Steps(word(), [word()])]),
        Tree(word(), [Node(up, "" if up is None else word(), word(), word(), 1) for up in PARENTS]),
    ]
    rng.shuffle(panels)
    return Scene(word(), [panels[:3], panels[3:]], word(), word()), len(labels)


def test_any_text_at_any_size_is_shown_whole_and_stays_text():
    rng = random.Random(4)
    for _ in range(120):
        scene, labels = odd_scene(rng)
        width, height = rng.choice([0, 20, 27, 41, 78, 134, 300]), rng.randint(0, 60)
        lines = text_of(Renderer(width, height, DARK, unfolded=True).render(scene))
        seen = Counter("".join(lines))
        assert max(map(cell_len, lines)) <= max(width, 20)
        assert seen["§"] == labels
        assert not seen.keys() & set("\x1b\t\n")


def test_panels_stand_side_by_side_until_they_cannot():
    panels = Steps("One", ["a" * 25]), Steps("Two", ["b" * 25])
    assert any("a  " in line and "b" in line for line in drawn(*panels, width=60))
    assert {"a" * 25, "b" * 25} <= set(drawn(*panels, width=40))


@pytest.mark.parametrize("name", ["confusion-matrix", "roc", "gini-split", "tree", "pruning"])
def test_the_layout_holds_still_while_a_slider_moves(name):
    slider = next(c for c in open_example(name, {}).controls if hasattr(c, "stops"))
    scenes = [open_example(name, {slider.key: repr(stop)}).scene for stop in slider.stops]
    renderer = Renderer(134, 36, NONE)
    for scene in scenes:
        renderer.render(scene)
    frames = [renderer.render(scene) for scene in scenes]
    assert len({(len(f.lines), *((z.rows, z.columns) for z in f.zones)) for f in frames}) == 1
    assert len({tuple(text_of(frame)) for frame in frames}) > 1


def test_only_a_panel_that_changed_is_drawn_again(monkeypatch):
    draws, draw = [], chart_kind.draw
    monkeypatch.setattr(chart_kind, "draw", lambda *given: draws.append(1) or draw(*given))
    renderer, unit = Renderer(78, 20, NONE), Axis("", 0, 1)
    counts = []
    for top, step in [(1, "one"), (1, "two"), (0.5, "two")]:
        chart = Chart("", unit, unit, [Series("", np.array([0, 1]), np.array([0, top]))])
        frame = renderer.render(Scene("", [[chart, Steps("", [step])]], ""))
        assert step in "".join(text_of(frame))
        counts.append(len(draws))
    assert counts == [1, 1, 2]


def test_a_scene_stops_scrolling_once_its_panels_shrink():
    renderer = Renderer(78, 12, NONE)
    heights = [
        len(renderer.render(Scene("", [[Steps("", ["step"] * count)]], "word " * count)).lines)
        for count in (90, 3)
    ]
    assert heights[0] > 12 >= heights[1]


def test_the_mouse_finds_a_chart_that_is_low_in_a_stack():
    unit = Axis("", 0, 1)
    stack = Stack([Steps("", ["over"]), Chart("", unit, unit, [], [Guide("", 0.5)], "cut")])
    frame = Renderer(78, 20, NONE).render(Scene("", [[Steps("", ["beside"]), stack]], ""))
    for row, line in enumerate(text_of(frame)):
        if "┃" in line:
            column = line.index("┃")
            assert frame.ruler_at(column, row).value_at(column) == pytest.approx(0.5, abs=0.02)
    top = next(row for row, line in enumerate(text_of(frame)) if "over" in line)
    assert frame.ruler_at(column, top) is None
