from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats
from leitlab.engine.curves import rank
from leitlab.engine.probabilities import Reliability, brier_score_loss, log_loss, reliability
from leitlab.engine.trees import grow_tree
from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    Axis,
    Bar,
    Bars,
    Cell,
    Chart,
    Panel,
    Part,
    Scene,
    Series,
    Stack,
    Table,
    Tone,
)
from leitlab.subjects.scores import HELD_OUT, TRAINING, Scored, Story, choose_scored
from leitlab.subjects.wording import decimal, percent
from leitlab.text import plural

TITLE = "Calibration"
SUMMARY = "Bend a model's probabilities: log loss and the Brier score move, and AUC does not."
SUBJECT = "Classification metrics"
ORDER = 12

_BENDS = (0.1, 0.2, 0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4, 5, 10)
_TOYS = "toy_piles"


@dataclass(frozen=True, eq=False)  # hashed by identity, so that work on it can be cached
class Forecasts:
    y: Array  # True where a case is positive
    said: Floats
    auc: float  # a bend keeps the cases in their order, and so keeps this


class Losses(NamedTuple):
    log_loss: float
    brier: float


def build(knobs: Knobs) -> Scene:
    bend = knobs.slider("bend", _BENDS, default=1)
    data = choose_scored(knobs, (_TOYS, "breast_cancer", "hypothyroid"), ("model", "bins"))
    story, is_tree = data.story, False
    if story.features and (is_tree := knobs.choice("model", ("logistic", "tree")) == "tree"):
        knobs.on_status("Growing a tree")
        knobs.notes[0] = knobs.notes[0].replace("a logistic regression", "an unlimited tree")
    forecasts = _forecasts(data, is_tree)
    if story.cases == "toys":  # equally full bins are the piles themselves, however they are bent
        bins = _bins(forecasts, bend, len(set(forecasts.said)), "quantile")
    else:
        bins = _bins(forecasts, bend, knobs.whole("bins", range(2, 21), default=5), "uniform")
    curve = []
    for done, each in enumerate(_BENDS):
        knobs.on_status("Bending", done, len(_BENDS))
        curve.append(_losses(forecasts, each).log_loss)
    losses = _losses(forecasts, bend)
    # Of bends that are equally good, the mildest.
    best = min(zip(curve, np.abs(np.log(_BENDS)), _BENDS, strict=True))[2]
    gap = float(np.average(np.abs(bins.observed - bins.predicted), weights=bins.sizes))
    piles: list[Panel] = [_piles(story, bins)] if knobs.shows("piles") else []
    meters = _meters(knobs, losses, forecasts.auc)
    return Scene(
        TITLE,
        [[*piles, _diagram(story, bins), Stack([*meters, _chart(curve, bend, losses.log_loss)])]],
        _sentence(story, forecasts, bins, bend, best),
        "Bend it both ways: under 1 is timid, and over 1 boastful. Which score never moves?",
        {**losses._asdict(), "auc": forecasts.auc, "gap": gap, "best_bend": best},
        try_answer="AUC. A bend keeps the cases in their order, and that is all that AUC sees.",
    )


@lru_cache(maxsize=4)
def _forecasts(data: Scored, is_tree: bool) -> Forecasts:
    ranking = data.ranking
    if is_tree:  # on the same halves as the logistic regression
        tree = grow_tree(data.X[TRAINING], data.y[TRAINING])
        ranking = rank(data.y[HELD_OUT], tree.predict_proba(data.X[HELD_OUT])[:, 1])
    said = np.concatenate(ranking)
    if said.min() < 0 or said.max() > 1:
        raise LeitlabError(
            f"The scores run from {said.min():g} to {said.max():g}, so they are not probabilities. "
            "Give a column from 0 to 1 with score=COLUMN, or score=none to have a model trained."
        )
    return Forecasts(np.arange(len(said)) >= len(ranking.negatives), said, ranking.auc())


@lru_cache(maxsize=2)
def _bent(forecasts: Forecasts, bend: float) -> Floats:
    """The odds are raised to the power `bend`: above 1, that pushes them away from evens."""
    yes, no = forecasts.said**bend, (1 - forecasts.said) ** bend
    return yes / (yes + no)


@lru_cache(maxsize=64)
def _losses(forecasts: Forecasts, bend: float) -> Losses:
    bent = _bent(forecasts, bend)
    return Losses(log_loss(forecasts.y, bent), brier_score_loss(forecasts.y, bent))


@lru_cache(maxsize=64)
def _bins(forecasts: Forecasts, bend: float, count: int, strategy: str) -> Reliability:
    return reliability(forecasts.y, _bent(forecasts, bend), count, strategy)


def _diagram(story: Story, bins: Reliability) -> Chart:
    said, really = 100 * bins.predicted, 100 * bins.observed
    return Chart(
        "Reliability diagram",
        Axis("it says, %", 0, 100),
        Axis(f"really {story.positive}, %", 0, 100),
        [
            Series("honest", [0, 100], [0, 100], "dashed", "muted"),
            Series("", said, really, "line", "good"),
            Series("piles" if story.cases == "toys" else "bins", said, really, "points", "good"),
        ],
        name="diagram",
    )


def _piles(story: Story, bins: Reliability) -> Table:
    rows = [
        [Cell(_chance(said)), Cell(f"{really * size:,.0f} of {size:,}"), Cell(percent(really))]
        for really, said, size in zip(*bins, strict=True)
    ]
    return Table("Said against really", ["it says", story.positives, "really"], rows, name="piles")


def _chance(said: float) -> str:
    """A hard bend would otherwise run to a dozen nines."""
    if 0 < min(said, 1 - said) < 0.001:
        return "under 0.1%" if said < 0.5 else "over 99.9%"
    return percent(said)


def _meters(knobs: Knobs, losses: Losses, auc: float) -> list[Panel]:
    scores: dict[str, tuple[str, float, Tone]] = {
        "log_loss": ("log loss", losses.log_loss, "bad"),
        "brier": ("Brier", losses.brier, "bad"),
        "auc": ("AUC", auc, "good"),
    }
    shown = [name for name in scores if knobs.shows(name) or knobs.listed("show") is None]
    bars = [
        Bar(label, [Part("", value, tone)], f"{decimal(value)} (best {int(tone == 'good')})")
        for label, value, tone in map(scores.__getitem__, shown)
    ]
    return [Bars("", bars, max(1, losses.log_loss), name=shown[0])] if shown else []


def _chart(curve: list[float], bend: float, loss: float) -> Chart:
    """Doubling and halving are equal steps, so that timid and boastful get the same room."""
    return Chart(
        "",
        Axis("bend: halvings and doublings", -3.5, 3.5),
        Axis("log loss", 0, 1.05 * max(*curve, 0.1)),
        [
            Series("", np.log2(_BENDS), curve, "line", "bad"),
            Series("", [float(np.log2(bend))], [loss], "marker", "accent"),
        ],
        name="losses",
    )


@lru_cache(maxsize=4)
def _sure_mistakes(forecasts: Forecasts) -> int:
    return int(np.count_nonzero(forecasts.said == ~forecasts.y))


def _sentence(
    story: Story, forecasts: Forecasts, bins: Reliability, bend: float, best: float
) -> str:
    really, said, size = (column[-1] for column in bins)
    if sure := _sure_mistakes(forecasts):
        verdict = f"It is sure and wrong {plural(sure, 'time')}, which no bend can mend."
    elif _losses(forecasts, bend).log_loss <= _losses(forecasts, best).log_loss:
        verdict = "No other bend here has a lower log loss."
    else:
        fault = "boastful" if bend > best else "timid"
        verdict = f"Overall it is too {fault}: the log loss is lowest at a bend of {best:g}."
    return (
        f"Where the model says the most, {_chance(said)}, the {story.positives} are "
        f"{really * size:,.0f} of {size:,}. {verdict}"
    )
