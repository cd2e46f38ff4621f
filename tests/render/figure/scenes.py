"""Scenes that are hard to lay out."""

import math
from typing import get_args

import numpy as np

from leitlab import scene as s

UNIT = s.Axis("share", 0, 1)
ODD = "$5 and $10 \\frac{ x_1^ 精确率 🙂 <b>&\x1b"
LONG = "a very long name that somebody typed into a spreadsheet " * 3 + "x" * 70


def alone(*panels):
    return s.Scene("Title", [list(panels)], "A sentence.")


def binary_tree(count, lit=()):
    nodes = [s.Node(None, "", "x ≤ 0", lit=0 in lit)]
    for at in range(1, count):
        edge, tone = ("no", "yes")[at % 2], at % 3 if 2 * at + 1 >= count else "plain"
        nodes.append(s.Node((at - 1) // 2, edge, f"x ≤ {at}", "12 rows", tone, at in lit))
    return s.Tree("Tree", nodes)


def crowd(count):
    x, y = np.random.default_rng(0).random((2, count))
    series = [s.Series(style, x, y, style, n) for n, style in enumerate(["points", "points"])]
    series.append(s.Series("area", np.sort(x), np.sort(y), "area", 2))
    lanes = [s.Lane("all", np.sort(x), ("good", "bad"))]
    return alone(s.Chart("Crowd", UNIT, UNIT, series), s.Cases("", UNIT, lanes, s.Guide("", 0.5)))


def worded(text):
    """Every kind of panel, with `text` in every place that takes words."""
    axis, guide = s.Axis(text, -2e6, 3e6), s.Guide(text, 0)
    styles = get_args(s.SeriesStyle)
    series = [s.Series(text, [0, 1e6, math.nan], [0, 2e6, 1], k, n) for n, k in enumerate(styles)]
    regions = [s.Region((-math.inf, 0), (0, math.inf), 3, lit=True)]
    guides = [guide, s.Guide(text, math.inf), s.Guide(text, 0, "y")]
    shadings = [s.Shading(text, np.tri(9, dtype=bool), 1), s.Shading("", np.zeros((9, 9), bool))]
    chart = s.Chart(text, axis, axis, series, guides, "", regions, shadings)
    lanes = [s.Lane(text, values, ("good", "bad"), (text, text)) for values in ([0, 1, 9e9], [])]
    parts = [s.Part(text, 2, 0), s.Part(text, math.nan, 1), s.Part("", 1, 1)]
    cells = [s.Cell(text), s.Cell(text, lit=True), s.Cell(text, heat=1)]
    nodes = [s.Node(None, "", text, text), *[s.Node(0, text, text, text, "muted")] * 40]
    stack = s.Stack([s.Steps(text, [text, text]), s.Bars(text, [s.Bar(text, parts, text, True)])])
    rows = [
        [chart, stack, s.Table(text, [text] * 3, [cells, cells[:1]])],
        [s.Cases(text, axis, lanes, guide), s.Tree(text, nodes)],
        [s.Piles(text, [[s.Pile(text, cells, lit=True), s.Pile(text, [])]])],
    ]
    return s.Scene(text, rows, text)


def empty():
    flat = s.Axis("", 3, 3)
    charts = [s.Chart("", flat, s.Axis("", math.nan, 1), []), s.Cases("", flat, [], s.Guide("", 3))]
    rest = [s.Bars("", []), s.Table("", [], []), s.Steps("", []), s.Tree("", []), s.Stack([])]
    rest.append(s.Piles("", []))
    return s.Scene("", [charts, rest, []], "")
