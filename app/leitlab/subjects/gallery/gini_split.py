import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Integers
from leitlab.engine.criteria import TIE, gini_impurity, weighted_gini
from leitlab.engine.cuts import Cuts, score_cuts
from leitlab.engine.datasets import Dataset
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    Axis,
    Bar,
    Bars,
    Cases,
    Chart,
    Guide,
    Lane,
    Panel,
    Part,
    Scene,
    Series,
    Stack,
    Steps,
)
from leitlab.subjects.piles import has_names, piles_panel, row_name
from leitlab.subjects.samples import choose_handful
from leitlab.subjects.training_table import choose_table, numeric_feature
from leitlab.subjects.tree_panels import class_bar, class_groups, class_names
from leitlab.subjects.wording import decimal, gini_sum, weighted_mean

SUBJECT = "Decision trees"
ORDER = 2
TITLE = "Gini split"
SUMMARY = "Slide a cut along a feature, and see the weighted Gini impurity worked out."

_DATA = ("toys", "weather", "iris", "penguins", "wine", "breast_cancer")
_MOST_STOPS = 600


class _Feature(NamedTuple):
    """All that stays the same while the cut slides."""

    cuts: Cuts
    stops: list[float]  # the least value, the cuts that the slider stops at, and the greatest
    scores: Array  # of those cuts
    best: int  # its place among them
    groups: list[tuple[str, Array]]
    lanes: list[Lane]
    title: str


@lru_cache(maxsize=16)
def _prepare(data: Dataset, feature: str) -> _Feature:
    x = data.numeric_features[feature]
    known = ~np.isnan(x)
    x, y = x[known], data.y[known]
    cuts = score_cuts(x, y)
    best = cuts.best()
    places = np.union1d(np.linspace(0, len(cuts.scores) - 1, _MOST_STOPS).round().astype(int), best)
    stops = [float(x.min()), *(_typed(cuts, place) for place in places), float(x.max())]
    groups = class_groups(class_names(cuts.classes, data.target), cuts.below[-1])
    lanes, in_order = [], np.flatnonzero(known)[x.argsort(kind="stable")]
    for tone, (label, own) in enumerate(groups):
        rows = in_order[np.isin(data.y[in_order], cuts.classes[own])]
        names = [row_name(data, row) for row in rows.tolist()] if has_names(data) else []
        lanes.append(Lane(label, data.numeric_features[feature][rows], (tone, tone), names=names))
    title = f"{len(x):,} {'toys' if has_names(data) else 'cases'}"
    title += "" if known.all() else f" ({(~known).sum()} with gaps left out)"
    best = int(places.searchsorted(best))
    return _Feature(cuts, stops, cuts.scores[places], best, groups, lanes, title)


def _typed(cuts: Cuts, place: int) -> float:
    """A midpoint such as 0.15000000000000002 as the 0.15 that one would type, if it cuts alike."""
    exact = float(cuts.thresholds[place])
    rounded = float(f"{exact:.12g}")
    return rounded if cuts.values[place] < rounded < cuts.values[place + 1] else exact


@lru_cache(maxsize=8)
def _scaled(data: Dataset, times: int) -> Dataset:
    numbers = {name: values * times for name, values in data.numeric_features.items()}
    return replace(data, columns={**data.columns, **numbers})


@lru_cache(maxsize=8)
def _best_of_all(data: Dataset) -> float:
    """The lowest weighted Gini that any cut of any number gives."""
    known = ((x[x == x], data.y[x == x]) for x in data.numeric_features.values())
    return min(float(score_cuts(x, y).scores.min(initial=1)) for x, y in known if len(x))


def build(knobs: Knobs) -> Scene:
    data = choose_table(knobs, _DATA, resets=("feature", "cut"), says_trained=False)
    data = choose_handful(knobs, data)
    feature = shown = numeric_feature(knobs, data, resets=("cut",))
    if knobs.setting("times") and (times := knobs.whole("times", (1, 10, 100), 1, ("cut",))) > 1:
        data, shown = _scaled(data, times), f"{feature} × {times}"
    cuts, stops, scores, best, groups, lanes, title = _prepare(data, feature)
    between = stops[1:-1]
    cut = knobs.slider("cut", stops, default=between[len(between) // 4])
    knobs.action("b", "Best cut", cut=between[best])

    children = cuts.children(cut)
    parent = children.sum(axis=0)
    before, after = float(gini_impurity(parent)), float(weighted_gini(children))
    lowest = float(scores[best])
    axis = Axis(shown, stops[0], stops[-1])
    # A case on a guide counts as past it, but one at the cut goes left.
    guide = Guide(f"≤ {cut:.12g}", math.nextafter(cut, math.inf))
    controls = knobs.listed("controls")
    chart = Chart(
        "Weighted Gini of every cut",
        axis,
        Axis("Gini", math.floor(_best_of_all(data) * 10) / 10, (math.floor(before * 10) + 1) / 10),
        [
            Series("", between, scores, "line", "accent"),
            Series("best", [between[best]], [lowest], "marker", "good"),
        ],
        [guide] if controls is None or "cut" in controls else [],
        control="cut",
        name="curve",
    )
    cases = Cases(title, axis, lanes, guide, control="cut", name="cases")
    sides, working = _sides(groups, children), _working(children)
    rows: list[list[Panel | Stack]] = [[cases, sides], [chart, working]]
    if len(lanes) > 2:  # a small window then has no room for the chart under the lanes
        rows = [[Stack([cases, working]), Stack([sides, chart])]]
    if knobs.shows("piles"):
        x = data.numeric_features[feature]
        piles = {f"≤ {cut:g}": np.flatnonzero(x <= cut), f"> {cut:g}": np.flatnonzero(x > cut)}
        rows.append([piles_panel(data, f"Two piles, by {shown}", piles.items())])
    if knobs.shows("meter"):
        rows[0].append(_meter(children))
    left, right = gini_impurity(children)
    sides_right = cuts.below.max(axis=1) + (parent - cuts.below).max(axis=1)  # at every cut
    return Scene(
        TITLE,
        rows,
        _sentence(f"{shown} ≤ {cut:.12g}", children, before, after, lowest),
        "Move the cut to the lowest point of the curve.",
        {
            "gini": after,
            "parent_gini": before,
            "left_gini": left,
            "right_gini": right,
            "left": children[0].sum(),
            "right": children[1].sum(),
            "wrong": parent.sum() - children.max(axis=1).sum(),
            "fewest_wrong": parent.sum() - sides_right.max(),
            "best": lowest,
            "best_of_all": _best_of_all(data),
        },
        try_goal="gini = best",
    )


def _meter(children: Integers) -> Bars:
    scores = {
        f"{side} {counts.sum():,}": float(gini_impurity(counts))
        for side, counts in zip(("left", "right"), children, strict=True)
    }
    bars = [Bar(name, [Part("", gini, "muted")], decimal(gini)) for name, gini in scores.items()]
    after = float(weighted_gini(children))
    bars.append(Bar("weighted", [Part("", after, "accent")], decimal(after), lit=True))
    return Bars("Gini: lower is tidier", bars, 1 - 1 / children.shape[1], name="meter")


def _sides(groups: list[tuple[str, Array]], children: Integers) -> Bars:
    sides = {"all": children.sum(axis=0), "left": children[0], "right": children[1]}
    bars = [class_bar(name, groups, each) for name, each in sides.items()]
    return Bars("Who goes where", bars, name="sides")


def _working(children: Integers) -> Steps:
    lines, sizes, values = [], [], []
    for name, counts in zip("LR", children, strict=True):
        if size := counts.sum():
            gini = decimal(float(gini_impurity(counts)))
            lines.append(f"{name}: {gini_sum(counts.tolist())} = {gini}")
            sizes.append(size)
            values.append(gini)
        else:
            lines.append(f"{name}: undefined, as it is empty")
    after = decimal(float(weighted_gini(children)))
    lines.append(f"{weighted_mean(sizes, values)} ≈ {after}")
    return Steps("Gini of left, right, and weighted", lines, name="working")


def _sentence(question: str, children: Integers, before: float, after: float, best: float) -> str:
    left, right = children.sum(axis=1)
    change = (
        f"leaves the impurity at {decimal(before)}"
        if decimal(after) == decimal(before)
        else f"lowers the impurity from {decimal(before)} to {decimal(after)}"
    )
    verdict = (
        "no cut of this feature does better"
        if after - best < TIE
        else f"the best cut reaches {decimal(best)}"
    )
    return f"Asking “{question}?” sends {left:,} left and {right:,} right, and {change}; {verdict}."
