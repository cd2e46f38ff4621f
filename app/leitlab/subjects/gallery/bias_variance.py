"""Trees grown on many samples: how far their average is off, and how far they scatter round it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import Tree, grow_forest, grow_tree
from leitlab.examples.knobs import Knobs, Progress
from leitlab.scene import Axis, Bar, Bars, Chart, Panel, Part, Scene, Series, Stack, Tone
from leitlab.subjects.made_up import BOXES, GRAMS_NOISE, HEIGHTS, made_up, true_grams
from leitlab.subjects.samples import Points, choose_sample
from leitlab.subjects.training_table import choose_table, note_gaps, numeric_feature
from leitlab.subjects.tree_panels import curves_chart, padded_axis
from leitlab.text import number

SUBJECT = "Forests and boosting"
ORDER = 1
TITLE = "Bias and variance"
SUMMARY = "Over many samples, a stump is steadily wrong and a deep tree unsteadily right."

_DEEPEST, _MOST_BAGGED = 10, 20
_MOST_ROWS, _MOST_HELD = 200, 1000  # of a table: in each sample, and to judge the trees on
_PLACES = 160  # along x, at which the trees are drawn
_MOST_POINTS = 60


@dataclass(frozen=True, eq=False)  # hashed by identity, so that work on it can be cached
class _World:
    samples: list[Points]
    judged: Points  # the true curve, or else held-out rows
    noise: float | None  # None where the true curve is unknown, so bias cannot be told from it
    x: Axis
    y: Axis

    @property
    def places(self) -> Floats:
        return np.linspace(self.x.low, self.x.high, _PLACES)


def build(knobs: Knobs) -> Scene:
    seed = choose_sample(knobs)
    data = choose_table(knobs, ("toy_boxes", "abalone"), "numbers", ("feature",), seed=seed)
    depth = knobs.whole("depth", range(_DEEPEST + 1), 1)
    drawn = knobs.whole("samples", range(1, BOXES + 1), 12)
    bagged = knobs.whole("bagged", range(1, _MOST_BAGGED + 1), 1)
    if data is made_up("toy_boxes", seed):
        world = _boxes(data)
    else:
        world = _resampled(data, numeric_feature(knobs, data), seed)
        note_gaps(knobs, data, world.x.label)
    guesses = _guesses(world, bagged > 1, knobs.on_status)[bagged - 2 if bagged > 1 else 0]
    curves, judged = guesses[:, :, :_PLACES], guesses[:, :, -len(world.judged.x) :]
    bias2 = ((judged.mean(axis=1) - world.judged.y) ** 2).mean(axis=1)
    variance = judged.var(axis=1).mean(axis=1)
    error = bias2 + variance + (world.noise or 0)
    best = int(error.argmin())
    knobs.action("b", "Best depth", depth=best)

    charts: list[Panel | Stack] = []
    if knobs.shows("one"):
        charts.append(_one_sample(world, curves[depth], drawn))
    if knobs.shows("trees"):
        charts.append(_many_samples(world, curves[depth], drawn, bagged, with_average=False))
    charts.append(_many_samples(world, curves[depth], drawn, bagged, with_average=True))
    bias_name = "bias²" if world.noise else "bias² + noise"
    parts: list[tuple[str, Floats, Tone]] = [(bias_name, bias2, 0), ("variance", variance, 1)]
    values = {
        "bias2": bias2[depth],
        "variance": variance[depth],
        "noise": world.noise or np.nan,
        "error": error[depth],
        "least_error": error[best],
        "best_depth": best,
    }
    side = Stack([_bars(world, parts, error, depth), _against_depth(parts, error, depth)])
    return Scene(
        TITLE,
        [[*charts, side]],
        _sentence(world, bias2, variance, depth, best),
        "Go from a stump to a deep tree. Stop at the depth with the least error.",
        values,
        try_goal="error = least_error",
    )


@lru_cache(maxsize=2)
def _boxes(data: Dataset) -> _World:
    samples = list(map(Points, data.X.reshape(BOXES, -1), data.y.reshape(BOXES, -1)))
    heights = np.linspace(*HEIGHTS, _PLACES)
    axes = Axis(data.feature_names[0], *HEIGHTS), Axis(data.target, 0, 150)
    return _World(samples, Points(heights, true_grams(heights)), GRAMS_NOISE**2, *axes)


@lru_cache(maxsize=2)
def _resampled(data: Dataset, feature: str, seed: int) -> _World:
    """Samples are drawn from half of the rows, with replacement, and judged on the other half."""
    random, x = np.random.default_rng(seed), data.numeric_features[feature]
    pool, held = np.array_split(random.permutation(np.flatnonzero(~np.isnan(x))), 2)
    draws, held = random.choice(pool, (BOXES, min(len(pool), _MOST_ROWS))), held[:_MOST_HELD]
    used = np.append(draws, held)
    axes = padded_axis(feature, x[used], []), padded_axis(data.target, data.y[used], [])
    samples = [Points(x[rows], data.y[rows]) for rows in draws]
    return _World(samples, Points(x[held], data.y[held]), None, *axes)


@lru_cache(maxsize=4)
def _guesses(world: _World, bagged: bool, on_status: Progress) -> Floats:
    """By model, depth, sample and x. The one model is a tree; bagged ones average 2, 3, ... trees.

    The x are the places for drawing, and then any held-out rows.
    """
    at = world.places if world.noise else np.append(world.places, world.judged.x)
    models = []
    for done, (x, y) in enumerate(world.samples):
        on_status("Growing trees on each sample", done, BOXES)
        if bagged:
            forest = grow_forest(
                x, y, _MOST_BAGGED, criterion="squared_error", max_depth=_DEEPEST, random_state=done
            )
            totals = np.cumsum([_at_each_depth(tree, at) for tree in forest.trees], axis=0)
            models.append(totals[1:] / np.arange(2, _MOST_BAGGED + 1)[:, None, None])
        else:
            tree = grow_tree(x, y, criterion="squared_error", max_depth=_DEEPEST)
            models.append(_at_each_depth(tree, at)[None])
    return np.stack(models, axis=2)


def _at_each_depth(tree: Tree, x: Floats) -> Floats:
    """What the tree would guess, had it been stopped at each depth from 0."""
    nodes = [np.zeros(len(x), dtype=np.intp)]
    for _ in range(_DEEPEST):
        nodes.append(tree.shape.step(nodes[-1], x, gaps=False))
    guesses: Floats = tree.table[:, 1].take(nodes)
    return guesses


def _truth(world: _World) -> Series:
    x, y = world.judged
    if world.noise:
        return Series("truth", x, y, "line", "good")
    return Series("held out", x[:_MOST_POINTS], y[:_MOST_POINTS], "points", 0)


def _one_sample(world: _World, curves: Floats, which: int) -> Chart:
    x, y = (values[:_MOST_POINTS] for values in world.samples[which - 1])
    series = [
        *([_truth(world)] if world.noise else []),
        Series("tree", world.places, curves[which - 1], "line", "accent"),
        Series("toys" if world.noise else "rows", x, y, "points", "muted"),
    ]
    title = f"{'Box' if world.noise else 'Sample'} {which}"
    return Chart(title, world.x, world.y, series, name="one")


def _many_samples(
    world: _World, curves: Floats, drawn: int, bagged: int, with_average: bool
) -> Chart:
    # A gap after each tree keeps it from being joined to the next.
    x = np.tile(np.append(world.places, np.nan), drawn)
    y = np.column_stack([curves[:drawn], np.full(drawn, np.nan)]).ravel()
    model = "tree" if bagged == 1 else "bagged model"
    series = [Series(f"{model}s", x, y, "dashed", "muted"), _truth(world)]
    title = f"A {model} for each of {drawn} {'boxes' if world.noise else 'samples'}"
    title = title if drawn > 1 else f"The first {model}"
    if with_average:
        series.append(
            Series(f"mean of all {BOXES}", world.places, curves.mean(axis=0), "line", "accent")
        )
    return Chart(title, world.x, world.y, series, name="average" if with_average else "trees")


def _bars(world: _World, parts: list[tuple[str, Floats, Tone]], error: Floats, depth: int) -> Bars:
    sizes = [Part(name, values[depth], tone) for name, values, tone in parts]
    if world.noise:
        sizes.append(Part("noise", world.noise, "muted"))
    bars = [Bar(it.label, [Part("", it.value, it.tone)], number(it.value)) for it in sizes]
    # One scale for every depth but 0, whose bias would dwarf the rest.
    high = max(*(values[min(depth, 1) :].max() for _, values, _ in parts), world.noise or 0)
    return Bars(f"Squared error: {number(error[depth])}", bars, high, name="parts")


def _against_depth(parts: list[tuple[str, Floats, Tone]], error: Floats, depth: int) -> Chart:
    depths = np.arange(_DEEPEST + 1.0)
    series = [Series(name, depths, values, "dashed", tone) for name, values, tone in parts]
    series.append(Series("error", depths, error, "line", "accent"))
    y = Axis("", 0, 1.1 * error[min(depth, 1) :].max() or 1)
    return curves_chart("", "depth", depth, y, series)


def _sentence(world: _World, bias2: Floats, variance: Floats, depth: int, best: int) -> str:
    if not world.noise:
        verdict = "no depth does better" if depth == best else f"depth {best} does better"
        return (
            f"At depth {depth} the trees' variance is {number(variance[depth])}, and {verdict}. "
            "The true curve is unknown, so bias cannot be told from noise."
        )
    if bias2[depth] > 2 * variance[depth]:
        return "Steadily wrong: the trees agree, but even their mean misses the truth."
    if variance[depth] > 2 * bias2[depth]:
        return "Unsteadily right: their mean is near the truth, but each tree strays."
    return "The mean's miss (bias) and the trees' scatter (variance) both count."
