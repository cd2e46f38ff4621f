import numpy as np

from leitlab.engine.curves import Ranking
from leitlab.engine.metrics import ACCURACY
from leitlab.examples.knobs import Knobs
from leitlab.scene import Scene, Stack, Steps
from leitlab.subjects.gallery.auc.interval import interval_view
from leitlab.subjects.gallery.auc.pairs import pairs_view
from leitlab.subjects.gallery.auc.rivals import compare_view, crossing_view
from leitlab.subjects.metric_panels import (
    count_values,
    is_plain,
    ranked_cases,
    roc_chart,
    roc_point,
    roc_series,
)
from leitlab.subjects.scores import Story
from leitlab.subjects.story_panels import meters
from leitlab.subjects.training_table import note_made_up
from leitlab.subjects.wording import decimal, percent

TITLE = "Area under the ROC curve"
SUMMARY = "AUC as pairs ranked rightly; two models side by side, and curves that cross."
SUBJECT = "Classification metrics"
ORDER = 6

_FOCUSES = ("pairs", "compare", "crossing", "perfect", "chance", "interval")
_MADE_UP = Story("positive", "negative", "made-up cases", "positives", "negatives")


def build(knobs: Knobs) -> Scene:
    first = "compare" if knobs.setting("rival") else "pairs"
    resets = ("case", "rival", "fpr", "threshold", "rows")
    focus = knobs.choice("focus", _FOCUSES, first, resets)
    on_data = {"pairs": pairs_view, "compare": compare_view, "interval": interval_view}
    if focus in on_data:
        return on_data[focus](TITLE, knobs)
    # The other views are made up. The data is kept for when the focus comes back to it.
    for key in ("data", "target", "predicted", "score", "positive", "ignore"):
        knobs.setting(key)
    note_made_up(knobs)
    if focus == "crossing":
        return crossing_view(TITLE, knobs)
    return _extreme(knobs, perfect=focus == "perfect")


def _extreme(knobs: Knobs, perfect: bool) -> Scene:
    threshold = knobs.slider("threshold", [step / 20 for step in range(21)], default=0.5)
    if perfect:
        ranking = Ranking(np.arange(1, 5).repeat(2) / 20, np.arange(6, 10).repeat(2) / 20)
        order = "Every positive outscores every negative"
        try_this = "Find a threshold that gets every case right. Is 0.5 one?"
        goal, answer = "accuracy = 1", ""
    else:
        ranking = Ranking(np.arange(2, 19, 2) / 20, np.arange(2, 19, 2) / 20)
        order = "Both classes get the very same scores"
        try_this = "Move the threshold. Can you get the point off the diagonal?"
        goal, answer = "", "No. Every threshold flags the same share of both classes."
    counts = ranking.counts_at(threshold)
    won, pairs = ranking.pairs_won()
    auc = decimal(ranking.auc())
    chart = roc_chart(f"AUC {auc}", roc_series("ROC", ranking), roc_point(threshold, counts))
    steps = Steps("Pairs ranked rightly", [f"AUC = {won:g} / {pairs} = {auc}"], name="working")
    cases = ranked_cases(_MADE_UP, ranking, threshold, plain=is_plain(knobs))
    return Scene(
        TITLE,
        [[chart, Stack([cases, steps])], meters(knobs, _MADE_UP, counts)],
        f"{order}, so the AUC is {ranking.auc():g}. It judges only the order: "
        f"at a threshold of {threshold:g}, the accuracy is {percent(ACCURACY.of(counts))}.",
        try_this,
        {**count_values(counts), "auc": ranking.auc()},
        goal,
        answer,
    )
