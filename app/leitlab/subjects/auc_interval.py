"""Two views of the example `auc`: the area strip by strip, and how sure the figure is."""

import itertools
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.bootstrap import Interval, bootstrap_interval
from leitlab.engine.curves import roc_auc_score
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Chart, Guide, Scene, Series, Steps
from leitlab.status import OnStatus
from leitlab.subjects.metric_panels import own_roc, roc_chart, thinned
from leitlab.subjects.scores import Scored, choose_scored
from leitlab.subjects.wording import decimal

_MOST_STOPS, _MOST_LINES = 50, 5
_ROWS = (20, 50, 100, 200, 500, 1000, 2000, 5000)
_DRAWS, _BARS = 500, 30


def trapezoids(title: str, knobs: Knobs) -> Scene:
    """Adds the control `strips`: how many are added up, from the left."""
    data = choose_scored(knobs, resets=("strips",))
    x, y, areas = _strips(data)
    stops = np.unique(np.linspace(0, len(areas), _MOST_STOPS).round().astype(int)).tolist()
    count = knobs.whole("strips", stops, default=stops[len(stops) // 2])
    area, (curve, auc, _) = float(areas[:count].sum()), own_roc(data)
    series = [curve]
    if count:
        across, up = thinned(x[:count].ravel(), y[:count].ravel())
        series.append(Series("added", across, up, "area", "good"))
    lines = [
        f"{x[at, 1] - x[at, 0]:.3g} × ({y[at, 0]:.3g}+{y[at, 1]:.3g})/2 = {areas[at]:.3g}"
        for at in range(max(count - _MOST_LINES, 0), count)
    ]
    lines = [*["…"] * (count > _MOST_LINES), *lines, f"sum = {decimal(area)}"]
    return Scene(
        title,
        [[roc_chart("", *series), Steps("Strip = width × mean height", lines, name="working")]],
        f"Each step to the right adds a strip under the curve. With {count:,} of {len(areas):,} "
        f"added, the area is {decimal(area)}"
        + (": the AUC." if count == len(areas) else " so far."),
        "Add every strip.",
        {"area": area, "auc": auc, "left": len(areas) - count},
        try_goal="left = 0",
    )


@lru_cache(maxsize=4)
def _strips(data: Scored) -> tuple[Floats, Floats, Floats]:
    """The two sides of each trapezoid, their heights, and its area. Tied scores slant the top."""
    fpr, tpr, _ = data.ranking.roc()
    sides = np.add.outer(np.flatnonzero(np.diff(fpr)), np.arange(2))
    x, y = fpr.take(sides), tpr.take(sides)
    return x, y, (x[:, 1] - x[:, 0]) * y.mean(axis=1)


def interval(title: str, knobs: Knobs) -> Scene:
    """Adds the control `rows`: how many of the test rows the AUC is measured on."""
    data = choose_scored(knobs, ("breast_cancer", "hypothyroid", "toys", "fawcett"), ("rows",))
    total = sum(map(len, data.ranking))
    stops = [*(rows for rows in _ROWS if rows < total), total]
    # One's own model is first judged on all of its table.
    rows = knobs.whole("rows", stops, total if data.request else stops[0], label="Test rows")
    (low, high, auc, scores), positives = _bootstrap(_Sample(data, rows, knobs.on_status))
    # One scale for any number of rows, so that the pile is seen to narrow.
    left = min(0.5, float(np.floor(10 * scores.min())) / 10)
    counts, edges = np.histogram(scores, _BARS, (left, 1))
    width = float(edges[1] - edges[0])
    chart = Chart(
        f"{len(scores)} draws of {rows:,} rows, with replacement",
        Axis("AUC", left, 1),
        Axis("draws", 0, int(counts.max()), whole=True),
        [Series("", edges[:-1] + width / 2, counts.astype(float), "bars", "good", width)],
        [Guide(f"{end:.2f}", end) for end in (low, high)],
        name="draws",
    )
    if low == high:
        knobs.notes.insert(0, "Draws cannot show a kind of case that these rows lack.")
    elif min(positives, rows - positives) < 10:
        knobs.notes.insert(0, "So few cases make it rough.")
    return Scene(
        title,
        [[chart]],
        f"On {rows:,} {data.story.cases}, {positives:,} of them positive, the AUC is "
        f"{decimal(auc)}. The middle 95% of the draws, the bootstrap interval, runs from "
        f"{decimal(low)} to {decimal(high)}.",
        "Add test rows. What happens to the interval?",
        {"auc": auc, "low": low, "high": high, "width": high - low},
        try_answer="It tends to narrow: four times the rows make it about half as wide.",
    )


@dataclass(frozen=True)
class _Sample:
    data: Scored
    rows: int
    on_status: OnStatus = field(compare=False)


@lru_cache(maxsize=32)
def _bootstrap(sample: _Sample) -> tuple[Interval, int]:
    """On so many of the rows, with the classes in their shares; and how many are positive."""
    data, rows, done = sample.data, sample.rows, itertools.count()

    def auc(y: Array, scores: Floats) -> float:
        sample.on_status("Drawing the rows again", next(done), _DRAWS + 1)
        return roc_auc_score(y, scores)

    negatives, positives = map(np.random.default_rng(0).permutation, data.ranking)
    wanted = round(rows * len(positives) / (len(negatives) + len(positives)))
    wanted = min(max(wanted, 1), rows - 1)
    scores = np.concatenate([positives[:wanted], negatives[: rows - wanted]])
    y = np.arange(rows) < wanted
    return bootstrap_interval(auc, y, scores, n_resamples=_DRAWS, random_state=0), wanted
