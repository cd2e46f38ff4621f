"""The views `compare` and `crossing`: two models' curves on the same cases."""

from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.curves import Ranking, rank
from leitlab.examples.knobs import Knobs
from leitlab.examples.sources import read_table
from leitlab.scene import (
    Cell,
    Guide,
    Scene,
    Series,
    Stack,
    Steps,
    Table,
    Tone,
)
from leitlab.subjects.metric_panels import (
    roc_chart,
    roc_series,
)
from leitlab.subjects.model_columns import Output, outputs
from leitlab.subjects.scores import (
    Request,
    Scored,
    choose_scored,
    held_out_ranking,
    scored_rows,
)
from leitlab.subjects.wording import decimal, percent
from leitlab.text import plural

_RATES = (0, 0.01, 0.02, *(step / 20 for step in range(1, 21)))
_COIN = "a coin"


class Rival(NamedTuple):
    curve: Series
    fpr: Floats
    tpr: Floats
    auc: float
    won: float
    pairs: int

    def found_at(self, fpr: float) -> float:
        """The curve's height: at the top of a step, and straight across a run of tied scores."""
        last = int(self.fpr.searchsorted(fpr, side="right")) - 1
        return float(np.interp(fpr, self.fpr[last : last + 2], self.tpr[last : last + 2]))


def rival(name: str, ranking: Ranking, tone: Tone) -> Rival:
    fpr, tpr, _ = ranking.roc()
    return Rival(roc_series(name, ranking, tone), fpr, tpr, ranking.auc(), *ranking.pairs_won())


def _rivals(
    title: str, knobs: Knobs, models: tuple[Rival, Rival], names: Sequence[str] = ("A", "B")
) -> Scene:
    """Adds the control `fpr`."""
    fpr = knobs.slider("fpr", _RATES, default=0.05, label="FPR allowed")
    areas, found = [model.auc for model in models], [model.found_at(fpr) for model in models]
    points = Series("", [fpr, fpr], found, "marker", "accent")
    chart = roc_chart(
        "Two models on the same cases",
        *(model.curve for model in models),
        points,
        guide=Guide(f"{fpr:g}", fpr),
    )
    rows = [
        [Cell(name), *(Cell(decimal(value), lit=value > min(values)) for value in values)]
        for name, values in (("AUC", areas), (f"TPR at FPR {fpr:g}", found))
    ]
    table = Table("Which is better?", ["", *names], rows, name="table")
    lines = [f"{m.curve.label}: {m.won:,.12g} / {m.pairs:,} = {decimal(m.auc)}" for m in models]
    steps = Steps("AUC = pairs ranked rightly / pairs", lines, name="working")
    return Scene(
        title,
        [[chart, Stack([table, steps])]],
        _sentence(names, areas, found, fpr),
        "Allow more false alarms. Does the same model stay ahead all the way?",
        {"auc_a": areas[0], "auc_b": areas[1], "tpr_a": found[0], "tpr_b": found[1]},
        try_answer="Only if the curves never cross. Where they do, the lead changes hands.",
    )


def _leader(names: Sequence[str], values: list[float]) -> str:
    first, second = values
    return names[0] if first > second else names[1] if second > first else ""


def _sentence(names: Sequence[str], areas: list[float], found: list[float], fpr: float) -> str:
    overall, here = _leader(names, areas), _leader(names, found)
    link = "and" if overall == here else "but"
    return (
        f"{overall or 'Neither'} has the larger AUC, {link} with {percent(fpr)} of the negatives "
        f"flagged, {here or 'neither'} finds more of the positives: "
        f"{names[0]} {percent(found[0])}, {names[1]} {percent(found[1])}."
    )


def compare_view(title: str, knobs: Knobs) -> Scene:
    typed = knobs.setting("rival").strip()
    data = choose_scored(knobs, ("breast_cancer", "hypothyroid", "toys", "fawcett"), rival=typed)
    request = data.request
    if not (request and request.output):
        feature = knobs.choice("rival", (*data.story.features, _COIN), label="B uses")
        return _rivals(title, knobs, _compared(data, feature))
    own = request.output.column
    possible, evident, _ = outputs(knobs, read_table(request.source), request.target)
    columns = {output.column: output for output in possible}
    alike = (column for column, key in evident if column != own and key == request.output.key)
    name = knobs.choice("rival", (*columns, _COIN), next(alike, _COIN), label="Rival")
    if name not in columns:
        knobs.notes.insert(0, f"A is {own}, and B is {name}.")
        return _rivals(title, knobs, _compared(data, _COIN))
    models, rows = _two_columns(request, request.output, columns[name])
    if lost := len(data.y) - rows:
        knobs.notes.append(f"Left out of both: {plural(lost, 'row')} with no {name}.")
    return _rivals(title, knobs, models, (own, name))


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


def crossing_view(title: str, knobs: Knobs) -> Scene:
    return _rivals(f"{title}: two made-up models", knobs, _crossing())


@cache
def _crossing() -> tuple[Rival, Rival]:
    """A is fairly sure of every positive. B is very sure of half, and lost on the rest."""
    bell = np.array([NormalDist().inv_cdf((step + 0.5) / 200) for step in range(200)])
    steady, erratic = Ranking(bell, 0.55 * bell + 1.15), Ranking(bell, 2.6 * bell + 1.7)
    return rival("A", steady, 0), rival("B", erratic, 1)
