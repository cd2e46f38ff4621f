"""An engine tree as panels: its questions, and the regions that it cuts a plane into."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType

import numpy as np

from leitlab import scene
from leitlab.engine.arrays import Array, Floats
from leitlab.engine.trees import Tree
from leitlab.scene import (
    CLASS_MARKS,
    MOST_TONES,
    Axis,
    Bar,
    Bars,
    Chart,
    Guide,
    Node,
    Part,
    Region,
    Series,
    Tone,
)
from leitlab.subjects.samples import Sample, training_wrong
from leitlab.text import number

MOST_NODES = 63
MOST_POINTS = 600
MOST_REGIONS = 256
MOST_COUNTS = 4  # with more classes, a node shows only how many rows it has
MOST_DRAWN = 8  # leaves; a tree that can grow past them is an outline from the start
_BARE_ANSWERS = {"yes", "no", "true", "false", "0", "1"}
_MOST_BARS = 8
_MOST_NAMED = 5  # categories in a question

_Span = tuple[float, float]


def tree_panel(
    tree: Tree,
    title: str,
    *,
    lit: Collection[int] = (),
    muted: Collection[int] = (),
    notes: Mapping[int, str] = MappingProxyType({}),
    most: int = MOST_NODES,
    grows_to: Tree | None = None,
    name: str = "tree",
) -> scene.Tree:
    """Nodes are given by their numbers in `tree`. A note takes the place of the node's counts.

    `muted` nodes are pruned away, so their parent shows its answer and not its question. Past
    `most` nodes the deepest branches are folded, those with a lit node last. `grows_to` is the
    largest tree that the controls can make of it, which decides how all of them are drawn.
    """
    opened = _opened(tree, lit, most)
    nodes: list[Node] = []
    waiting: list[tuple[int, int | None]] = [(0, None)]
    while waiting:
        node, parent = waiting.pop()
        children = tree.children(node)
        asks = bool(children) and (node in muted or children[0] not in muted)
        label = question(tree, node) if asks else answer(tree, node)
        tone: Tone = "muted" if node in muted else "plain" if asks else _class_tone(tree, node)
        if node in opened:
            waiting.extend((child, len(nodes)) for child in reversed(children))
        left_out = int(tree.shape.descendants[node]) if children and node not in opened else 0
        note = notes[node] if node in notes else counts(tree, node)
        nodes.append(Node(parent, edge(tree, node), label, note, tone, node in lit, left_out))
    return scene.Tree(title, nodes, (grows_to or tree).n_leaves > MOST_DRAWN, name=name)


def _opened(tree: Tree, lit: Collection[int], most: int) -> set[int]:
    """The nodes whose children are shown."""
    opened: set[int] = set()
    shown = 1
    for target in [*sorted(lit)[:most], *range(min(most, tree.n_nodes))]:
        way = tree.lineage(target)
        for node in way[:-1] if target in lit and target >= most else way:
            if node not in opened and tree.children(node) and shown < most:
                opened.add(node)
                shown += len(tree.children(node))
    return opened


def question(tree: Tree, node: int) -> str:
    children = tree.children(node)
    if len(children) == 2:
        return f"{tree.condition(children[0], _MOST_NAMED)}?"
    return f"{tree.data.features[tree.shape.feature[node]].name}?"


def edge(tree: Tree, node: int) -> str:
    """The reply to its parent's question that leads to a node."""
    if not node:
        return ""
    parent = int(tree.shape.parents[node])
    siblings = tree.children(parent)
    if len(siblings) == 2:
        return "yes" if node == siblings[0] else "no"
    name = tree.data.features[tree.shape.feature[parent]].name
    reply = tree.condition(node, _MOST_NAMED).removeprefix(f"{name} ").replace(f"< {name} ≤", "to")
    return reply.removeprefix("= ").removeprefix("in ").removeprefix("is ")


def answer(tree: Tree, node: int) -> str:
    prediction = tree.prediction[node]
    return number(prediction, 4) if tree.data.classes is None else class_name(prediction)


def class_name(label: object) -> str:
    """A class read from a column of numbers is 1, not 1.0."""
    return f"{label:.12g}" if isinstance(label, float) else str(label)


def counts(tree: Tree, node: int) -> str:
    """The rows of each class, in the order of the classes; or else the rows in all."""
    if tree.data.classes is None or len(tree.data.classes) > MOST_COUNTS:
        return f"{round(tree.weight[node], 1):,.12g} row{'' if tree.weight[node] == 1 else 's'}"
    return marked_counts(tree.table[node].tolist())


def marked_counts(rows: Iterable[float]) -> str:
    """`●8 ▲12`."""
    pairs = zip(CLASS_MARKS, rows, strict=False)
    return " ".join(f"{mark}{round(count, 1):,.12g}" for mark, count in pairs)


def class_names(classes: Array, target: str) -> list[str]:
    """For a legend. A bare yes or no says nothing without the column that it answers."""
    names = list(map(class_name, classes.tolist()))
    bare = all(name.casefold() in _BARE_ANSWERS for name in names)
    return [f"{target}: {name}" for name in names] if bare else names


def class_key(tree: Tree, target: str) -> str:
    """A title that says what the marks in the counts stand for."""
    if len(tree.classes_) > MOST_COUNTS:
        return "The tree"
    pairs = zip(CLASS_MARKS, class_names(tree.classes_, target), strict=False)
    return "  ".join(f"{mark} {name}" for mark, name in pairs)


def same_answer(predictions: Array) -> str:
    """A sentence to add if they are all one class, which makes a model useless."""
    answers = np.unique(predictions).tolist()
    return f" It says {class_name(answers[0])} for every row." if len(answers) == 1 else ""


def one_answer(tree: Tree) -> str:
    return same_answer(tree.prediction[tree.shape.n_children == 0])


def tree_values(tree: Tree) -> dict[str, float]:
    return {"leaves": tree.n_leaves, "depth": tree.depth, "wrong": training_wrong(tree)}


@lru_cache(maxsize=4)
def tone_groups(tree: Tree) -> list[tuple[str, Array]]:
    """A label and its classes for each tone, so that a legend never gives one look two names."""
    return class_groups(list(map(class_name, tree.classes_.tolist())), tree.table[0], MOST_TONES)


def _class_tone(tree: Tree, node: int) -> Tone:
    if tree.data.classes is None:
        return "accent"
    return tone_of(tree, int(tree.value[node].argmax()))


def tone_of(tree: Tree, code: int) -> Tone:
    """For the class at that place among the tree's."""
    return next(tone for tone, (_, codes) in enumerate(tone_groups(tree)) if code in codes.tolist())


def error_bars(training: tuple[float, int], validation: tuple[float, int]) -> Bars:
    """Each is a count of wrong rows, and of rows in all."""
    bars = [
        Bar(name, [Part("", wrong / rows, "bad")], f"{wrong:,.0f} of {rows:,}")
        for name, (wrong, rows) in (("training", training), ("validation", validation))
    ]
    return Bars(
        "Wrong answers", bars, max(0.5, *(bar.parts[0].value for bar in bars)), name="errors"
    )


def leaf_count(count: int) -> str:
    return "1 leaf" if count == 1 else f"{count:,} leaves"


def error_axis(highest: float) -> Axis:
    return Axis("% wrong", 0, 10 * max(math.ceil(highest / 10), 1))


def curves_chart(
    title: str, control: str, at: int, y: Axis, series: Sequence[Series], low: int = 0
) -> Chart:
    """Errors at every setting of a control, with a guide `at` the present one that moves it."""
    x = Axis(control, low, max(series[0].x[-1], low + 1), whole=True)
    return Chart(title, x, y, series, [Guide(str(at), at)], control, name="curves")


def staircase(edges: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """The corners of a line with a flat step between each two edges."""
    return edges.repeat(2)[1:-1], heights.repeat(2)


def picture(tree: Tree, *, lit: Collection[int] = (), extra: Sequence[Series] = ()) -> Chart | Bars:
    """How a tree sorts its classes: on the plane if it has one, or else a bar for each leaf."""
    if has_plane(tree):
        return plane_chart(tree, "Each box is a leaf", lit=lit, extra=extra)
    leaves = np.flatnonzero(tree.shape.n_children == 0)
    largest = leaves[np.argsort(-tree.size[leaves], kind="stable")[:_MOST_BARS]].tolist()
    bars = [
        Bar(
            answer(tree, leaf),
            [
                Part(name, rows, tone)
                for tone, (name, own) in enumerate(tone_groups(tree))
                if (rows := tree.table[leaf, own].sum())
            ],
            counts(tree, leaf),
            any(node in lit for node in tree.lineage(leaf)),
        )
        for leaf in largest
    ]
    return Bars(f"Rows in the {'largest ' * (len(largest) < len(leaves))}leaves", bars, name="map")


def has_plane(tree: Tree) -> bool:
    """Whether it sorts classes by exactly two numbers, so that a picture can show all of it."""
    data = tree.data
    return len(data.features) == 2 and data.classes is not None and not data.is_categorical.any()


def plane_chart(
    tree: Tree,
    title: str,
    *,
    lit: Collection[int] = (),
    extra: Sequence[Series] = (),
    most_points: int = MOST_POINTS,
) -> Chart:
    """The training rows over the leaves' regions, for a tree that `has_plane`.

    A leaf is lit if it, or a node above it, is in `lit`.
    """
    data = tree.data
    x, y = (
        padded_axis(feature.name, values, [getattr(series, side) for series in extra])
        for feature, values, side in zip(data.features, data.X.T, "xy", strict=True)
    )
    every = math.ceil(len(data.X) / most_points)
    series = class_points(tree, data.X[::every], data.y[::every])
    regions = list(_regions(tree, (x.low, x.high), (y.low, y.high), lit))
    return Chart(title, x, y, [*series, *extra], regions=regions, name="map")


def class_points(tree: Tree, points: Floats, codes: Array) -> list[Series]:
    """A series for each of the tree's tones. `points` has two columns, which may have gaps."""
    known = ~np.isnan(points).any(axis=1)
    series = []
    for tone, (name, own) in enumerate(tone_groups(tree)):
        shown = points[known & np.isin(codes, own)]
        series.append(Series(name, shown[:, 0], shown[:, 1], "points", tone))
    return series


def held_out_chart(tree: Tree, title: str, held: Sample) -> Chart:
    """Rows that the tree never saw, over its leaves' regions, with a cross for each miss."""
    x, y = (values[:MOST_POINTS] for values in held.X.values())
    actual = held.y[:MOST_POINTS]
    right = tree.predict(held.X)[:MOST_POINTS] == actual
    kinds = [right & np.isin(actual, tree.classes_[own]) for _, own in tone_groups(tree)]
    series = [Series("", x[own], y[own], "points", tone) for tone, own in enumerate(kinds)]
    series.append(Series("wrong", x[~right], y[~right], "points", "bad"))
    return replace(plane_chart(tree, title, extra=series), series=series, name="new")


def padded_axis(name: str, values: Floats, more: Sequence[scene.Numbers]) -> Axis:
    values = np.concatenate([values, *more])
    known = values[~np.isnan(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    margin = (high - low) / 30 or abs(low) / 2 or 1.0
    return Axis(name, low - margin, high + margin)


def _regions(tree: Tree, x: _Span, y: _Span, lit: Collection[int]) -> Iterator[Region]:
    """Past `MOST_REGIONS`, a deep branch is drawn as one region, with its commonest class."""
    boxes = [(0, [x, y], False)]
    for node, spans, shines in boxes:  # the list grows, a level at a time
        shines = shines or node in lit
        split = tree.split(node)
        if split is None or len(boxes) >= 2 * MOST_REGIONS:
            yield Region(spans[0], spans[1], _class_tone(tree, node), shines)
            continue
        low, high = spans[split.feature]
        cuts = [low, *split.thresholds, high]
        # A branch that only gaps take comes last, and has no room in the plane.
        for child, start, end in zip(tree.children(node), cuts, cuts[1:], strict=False):
            part = [*spans]
            part[split.feature] = (start, end)
            boxes.append((child, part, shines))


def class_groups(
    names: Sequence[str], totals: Array, most: int = MOST_COUNTS
) -> list[tuple[str, Array]]:
    """A label and the classes under it. When there are too many, the rarer ones go together."""
    places = np.arange(len(names))
    if len(names) <= most:
        return [(name, places[at : at + 1]) for at, name in enumerate(names)]
    common = np.sort(np.argsort(-totals, kind="stable")[: most - 1])
    rare = np.delete(places, common)
    return [*((names[at], places[at : at + 1]) for at in common), (f"{len(rare)} others", rare)]


def class_bar(label: str, groups: list[tuple[str, Array]], counts: Array) -> Bar:
    parts = [Part(name, int(counts[own].sum()), tone) for tone, (name, own) in enumerate(groups)]
    return Bar(label, parts, marked_counts(part.value for part in parts))
