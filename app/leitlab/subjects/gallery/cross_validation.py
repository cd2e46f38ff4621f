import math
from functools import lru_cache

import numpy as np

from leitlab.engine.counts import ClassCounts, Counts, count_classes
from leitlab.engine.datasets import Dataset, load_dataset
from leitlab.engine.metrics import ACCURACY, F1, PRECISION, RECALL, Metric
from leitlab.engine.sampling import stratified_folds
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    Axis,
    Bar,
    Bars,
    Cell,
    Chart,
    Panel,
    Part,
    Pile,
    Piles,
    Scene,
    Series,
    Stack,
    Steps,
    Tone,
)
from leitlab.subjects.samples import class_sizes, tree_predictions
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.wording import decimal, equation, formula, percent

TITLE = "Cross-validation"
SUMMARY = "Each fold takes a turn as the test: several scores, their mean and their spread."
SUBJECT = "Classification metrics"
ORDER = 10

_SCORINGS = {"precision": PRECISION, "recall": RECALL, "f1": F1, "accuracy": ACCURACY}
_MOST_FOLDS = 10
_DEPTH = 2


def build(knobs: Knobs) -> Scene:
    bundled = ("breast_cancer", "penguins", "wine", "hypothyroid", "toys")
    data = choose_table(knobs, bundled, resets=("positive", "folds", "fold"), says_trained=False)
    sizes = class_sizes(data)
    most = min(_MOST_FOLDS, len(data.y))
    folds = knobs.whole("folds", range(2, most + 1), default=min(5, most), resets=("fold",))
    fold = knobs.whole("fold", range(1, folds + 1), default=1)
    metric = _SCORINGS[knobs.choice("scoring", _SCORINGS, default="recall")]
    rarest = min(sizes, key=sizes.__getitem__)
    positive = knobs.choice("positive", sizes, default=rarest, of_data=True)
    counts = []
    for number in range(folds):
        knobs.on_status("Growing a tree for each fold", number, folds)
        counts.append(_cells(_tested(data, folds, number), list(sizes).index(positive), metric))
    values = [metric.of(each) for each in counts]
    # Skipping an undefined fold would reward a tree that never predicts the class.
    scores = np.nan_to_num(values).tolist()
    mean = float(np.mean(scores))
    steps = _working(metric, counts[fold - 1], fold, scores, mean)
    name = metric.name if metric is ACCURACY else f"{metric.name} for {positive}"
    bags: list[Panel] = [_bags(data, folds, fold, scores)] if knobs.shows("bags") else []
    return Scene(
        TITLE,
        [
            bags,
            [Stack([_turns(counts, scores, fold), steps]), _chart(name, scores, mean, fold)],
        ],
        _sentence(metric, scores, sum(map(math.isnan, values)), mean),
        "Add folds, so that each test is smaller. Do the scores spread out?",
        {
            "score": scores[fold - 1],
            "mean": mean,
            "lowest": min(scores),
            "highest": max(scores),
            "spread": max(scores) - min(scores),
            "test_rows": sum(counts[fold - 1]),
        },
        try_answer="Mostly, yes: one row counts for more in a small test. The mean moves far less.",
    )


def _bags(data: Dataset, folds: int, fold: int, scores: list[float]) -> Piles:
    """The folds, with the toys by name. Those under test show whether they were guessed right."""
    names, piles = data.columns["toy"] if data is load_dataset("toys") else None, []
    for number, (training, test) in enumerate(stratified_folds(data.y, folds), 1):
        tones: list[Tone] = ["muted"] * len(test)
        if number == fold:
            right = tree_predictions(data, training, test, _DEPTH) == data.y[test]
            tones = ["good" if each else "bad" for each in right]
        things = [] if names is None else list(map(Cell, names[test].tolist(), tones))
        label = f"Test: {percent(scores[fold - 1])}" if number == fold else "Training"
        piles.append(Pile(label, things, number == fold))
    return Piles(f"Turn {fold} of {folds}: ● a right guess, × a wrong one", [piles], name="bags")


@lru_cache(maxsize=256)
def _tested(data: Dataset, folds: int, number: int) -> ClassCounts:
    training, test = list(stratified_folds(data.y, folds))[number]
    predicted = tree_predictions(data, training, test, _DEPTH)
    return count_classes(data.y[test], predicted, list(class_sizes(data)))


def _cells(counts: ClassCounts, positive: int, metric: Metric) -> Counts:
    """One class against the rest; for accuracy, the rows of any class that are right and wrong."""
    if metric is ACCURACY:
        pooled = counts.pooled()
        return Counts(tp=pooled.tp, fn=pooled.fn)
    return Counts(*counts.cells[positive].tolist())


def _working(metric: Metric, own: Counts, fold: int, scores: list[float], mean: float) -> Steps:
    if metric is ACCURACY:
        rule, filled_in = "right / all", f"{own.tp} / {sum(own)} = {decimal(metric.of(own))}"
    else:
        rule, filled_in = formula(metric), equation(metric, own)
    lines = [f"fold {fold}: {filled_in}", f"mean = {sum(scores):.3f} / {len(scores)} = {mean:.3f}"]
    return Steps(f"{metric.name.capitalize()} = {rule}", lines, name="working")


def _turns(counts: list[Counts], scores: list[float], fold: int) -> Bars:
    sizes = [sum(each) for each in counts]
    bars = []
    for turn, score in enumerate(scores):
        parts = [
            Part("train", sum(sizes[:turn]), "muted"),
            Part("test", sizes[turn], "accent"),
            Part("train", sum(sizes[turn + 1 :]), "muted"),
        ]
        bars.append(Bar(f"fold {turn + 1}", parts, decimal(score), lit=turn + 1 == fold))
    return Bars(f"{sum(sizes):,} rows, {sizes[fold - 1]:,} in this test", bars, name="turns")


def _chart(name: str, scores: list[float], mean: float, fold: int) -> Chart:
    ends = (0.0, len(scores) + 1.0)
    series = [
        Series("a fold", list(range(1, len(scores) + 1)), scores, "points", 0),
        Series("mean", ends, [mean, mean], "dashed", "good"),
        Series("", [fold], [scores[fold - 1]], "marker", "accent"),
    ]
    low = min(math.floor(10 * min(scores)) / 10, 0.8)
    return Chart(
        "The scores",
        Axis("fold", *ends, whole=True),
        Axis(name, low, 1),
        series,
        (),
        "fold",
        name="scores",
    )


def _sentence(metric: Metric, scores: list[float], undefined: int, mean: float) -> str:
    said = (
        f"Each row is tested once, by a tree that leitlab trained without it. One test alone gives "
        f"{min(scores):.3f} to {max(scores):.3f}; the mean {metric.name} is {mean:.3f}."
    )
    if undefined:
        said += (
            f" In {undefined} of the folds it counts as 0: undefined, as {metric.undefined_when}."
        )
    return said
