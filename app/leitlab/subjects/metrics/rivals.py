"""Two models' ROC curves on one chart, compared by area and at one rate of false alarms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.curves import Ranking
from leitlab.examples.knobs import Knobs
from leitlab.scene import Cell, Guide, Scene, Series, Stack, Steps, Table, Tone
from leitlab.subjects.panels import decimal, percent, roc_chart, roc_series

_RATES = (0, 0.01, 0.02, *(step / 20 for step in range(1, 21)))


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


def rivals_scene(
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
    table = Table("Which is better?", ["", *names], rows)
    lines = [f"{m.curve.label}: {m.won:,.12g} / {m.pairs:,} = {decimal(m.auc)}" for m in models]
    steps = Steps("AUC = pairs ranked rightly / pairs", lines)
    return Scene(
        title,
        [[chart, Stack([table, steps])]],
        _sentence(names, areas, found, fpr),
        "Allow more false alarms. Does the same model stay ahead all the way?",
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
