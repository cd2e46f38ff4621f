from functools import cache, lru_cache
from statistics import NormalDist

import numpy as np

from leitlab.engine.curves import Ranking, rank
from leitlab.engine.metrics import ACCURACY
from leitlab.examples.knobs import DATA_KEYS, Knobs
from leitlab.examples.sources import read_table
from leitlab.scene import Scene, Stack, Steps
from leitlab.subjects.inputs.outputs import Output, outputs
from leitlab.subjects.inputs.own_scores import Request, scored_rows
from leitlab.subjects.metrics.pairs import pairs_scene
from leitlab.subjects.metrics.rivals import Rival, rival, rivals_scene
from leitlab.subjects.metrics.scores import Scored, Story, choose_scored, held_out_ranking
from leitlab.subjects.panels import (
    decimal,
    percent,
    ranked_cases,
    roc_chart,
    roc_point,
    roc_series,
)
from leitlab.text import plural

TITLE = "Area under the ROC curve"
SUMMARY = "AUC as pairs ranked rightly; two models side by side, and curves that cross."
SUBJECT = "Classification metrics"
ORDER = 6

_FOCUSES = ("pairs", "compare", "crossing", "perfect", "chance")
_COIN = "a coin"
_MADE_UP = Story("positive", "negative", "made-up cases", "positives", "negatives")


def build(knobs: Knobs) -> Scene:
    first = "compare" if knobs.setting("rival") else "pairs"
    focus = knobs.choice("focus", _FOCUSES, first, resets=("case", "rival", "fpr", "threshold"))
    if focus == "pairs":
        return pairs_scene(TITLE, knobs, choose_scored(knobs, resets=("case",)))
    if focus == "compare":
        return _compare(knobs)
    # The other views are made up. The data is kept for when the focus comes back to it.
    for key in DATA_KEYS:
        knobs.setting(key)
    knobs.own_data_unused()
    if focus == "crossing":
        return rivals_scene(f"{TITLE}: two made-up models", knobs, _crossing())
    return _extreme(knobs, perfect=focus == "perfect")


def _compare(knobs: Knobs) -> Scene:
    typed = knobs.setting("rival").strip()
    data = choose_scored(knobs, ("breast_cancer", "hypothyroid", "toys", "fawcett"), rival=typed)
    request = data.request
    if not (request and request.output):
        feature = knobs.choice("rival", (*data.story.features, _COIN), label="B uses")
        return rivals_scene(TITLE, knobs, _compared(data, feature))
    own = request.output.column
    possible, evident, _ = outputs(knobs, read_table(request.source), request.target)
    columns = {output.column: output for output in possible}
    alike = (column for column, key in evident if column != own and key == request.output.key)
    name = knobs.choice("rival", (*columns, _COIN), next(alike, _COIN), label="Rival")
    if name not in columns:
        knobs.notes.insert(0, f"A is {own}, and B is {name}.")
        return rivals_scene(TITLE, knobs, _compared(data, _COIN))
    models, rows = _two_columns(request, request.output, columns[name])
    if lost := len(data.y) - rows:
        knobs.notes.append(f"Left out of both: {plural(lost, 'row')} with no {name}.")
    return rivals_scene(TITLE, knobs, models, (own, name))


@lru_cache(maxsize=4)
def _two_columns(request: Request, a: Output, b: Output) -> tuple[tuple[Rival, Rival], int]:
    """The models on the rows that both of them score, and how many those are."""
    y, (first, second), _ = scored_rows(request, [a, b])
    return (rival(a.column, rank(y, first), 0), rival(b.column, rank(y, second), 1)), len(y)


@lru_cache(maxsize=16)
def _compared(data: Scored, feature: str) -> tuple[Rival, Rival]:
    """The data's own model, and one that sees a single feature or nothing at all."""
    if feature == _COIN:
        other = Ranking(*map(np.zeros_like, data.ranking))
    else:
        other = held_out_ranking(data.X[:, [data.story.features.index(feature)]], data.y)
    return rival("A", data.ranking, 0), rival("B", other, 1)


@cache
def _crossing() -> tuple[Rival, Rival]:
    """A is fairly sure of every positive. B is very sure of half, and lost on the rest."""
    bell = np.array([NormalDist().inv_cdf((step + 0.5) / 200) for step in range(200)])
    steady, erratic = Ranking(bell, 0.55 * bell + 1.15), Ranking(bell, 2.6 * bell + 1.7)
    return rival("A", steady, 0), rival("B", erratic, 1)


def _extreme(knobs: Knobs, perfect: bool) -> Scene:
    threshold = knobs.slider("threshold", [step / 20 for step in range(21)], default=0.5)
    if perfect:
        ranking = Ranking(np.arange(1, 5).repeat(2) / 20, np.arange(6, 10).repeat(2) / 20)
        order = "Every positive outscores every negative"
        try_this = "Find a threshold that gets every case right. Is 0.5 one?"
    else:
        ranking = Ranking(np.arange(2, 19, 2) / 20, np.arange(2, 19, 2) / 20)
        order = "Both classes get the very same scores"
        try_this = "Move the threshold. Can you get the point off the diagonal?"
    counts = ranking.counts_at(threshold)
    won, pairs = ranking.pairs_won()
    auc = decimal(ranking.auc())
    chart = roc_chart(f"AUC {auc}", roc_series("ROC", ranking), roc_point(threshold, counts))
    steps = Steps("Pairs ranked rightly", [f"AUC = {won:g} / {pairs} = {auc}"])
    return Scene(
        TITLE,
        [[chart, Stack([ranked_cases(_MADE_UP, ranking, threshold), steps])]],
        f"{order}, so the AUC is {ranking.auc():g}. It judges only the order: "
        f"at a threshold of {threshold:g}, the accuracy is {percent(ACCURACY.of(counts))}.",
        try_this,
    )
