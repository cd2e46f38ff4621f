"""The view `interval`: how sure the figure is."""

import itertools
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.bootstrap import Interval, bootstrap_interval
from leitlab.engine.curves import roc_auc_score
from leitlab.examples.knobs import Knobs, Progress
from leitlab.scene import Axis, Chart, Guide, Scene, Series
from leitlab.subjects.scores import Scored, choose_scored
from leitlab.subjects.wording import decimal

_ROWS = (20, 50, 100, 200, 500, 1000, 2000, 5000)
_DRAWS, _BARS = 500, 30


def interval_view(title: str, knobs: Knobs) -> Scene:
    """Adds the control `rows`: how many of the test rows the AUC is measured on."""
    data = choose_scored(knobs, ("breast_cancer", "hypothyroid", "toys", "fawcett"), ("rows",))
    total = sum(map(len, data.ranking))
    stops = [*(rows for rows in _ROWS if rows < total), total]
    # One's own model is first judged on all of its table.
    rows = knobs.whole("rows", stops, total if data.request else stops[0], label="Test rows")
    (low, high, auc, scores), positives = _bootstrap(data, rows, knobs.on_status)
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


@lru_cache(maxsize=32)
def _bootstrap(data: Scored, rows: int, on_status: Progress) -> tuple[Interval, int]:
    """On so many of the rows, with the classes in their shares; and how many are positive."""
    done = itertools.count()

    def auc(y: Array, scores: Floats) -> float:
        on_status("Drawing the rows again", next(done), _DRAWS + 1)
        return roc_auc_score(y, scores)

    negatives, positives = map(np.random.default_rng(0).permutation, data.ranking)
    wanted = round(rows * len(positives) / (len(negatives) + len(positives)))
    wanted = min(max(wanted, 1), rows - 1)
    scores = np.concatenate([positives[:wanted], negatives[: rows - wanted]])
    y = np.arange(rows) < wanted
    return bootstrap_interval(auc, y, scores, n_resamples=_DRAWS, random_state=0), wanted
