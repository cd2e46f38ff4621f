"""Panels on a classifier: its cases by score, its confusion matrix and its ROC curve."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.counts import Counts
from leitlab.engine.curves import Ranking
from leitlab.engine.metrics import (
    ACCURACY,
    F1,
    FALSE_POSITIVE_RATE,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
    Metric,
    balanced_accuracy,
    correlation,
    f_beta,
)
from leitlab.examples.knobs import Knobs, folded
from leitlab.scene import Axis, Cases, Cell, Chart, Guide, Lane, Series, Steps, Table, Tone
from leitlab.subjects.scores import Scored, Story
from leitlab.subjects.wording import decimal, formula

MOST_CASES = 10**9  # in a count that is typed
PARTS = 10**9  # of an expected case: a count must be whole, and a common scale changes no metric
PREVALENCES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
SHARES = (*(step / 20 for step in range(20)), 0.98, 0.99, 0.999, 1.0)  # for a rate's slider
PLAIN_CELLS = {"tn": "left alone", "fp": "false alarms", "fn": "missed", "tp": "found"}
CELL_TONES: dict[str, Tone] = {"tn": "good", "fp": "bad", "fn": "bad", "tp": "good"}
# The cells of each actual class: predicted negative, then predicted positive.
ROWS = (("tn", "fp"), ("fn", "tp"))
RATES = {
    "accuracy": ACCURACY,
    "precision": PRECISION,
    "recall": RECALL,
    "specificity": SPECIFICITY,
    "fpr": FALSE_POSITIVE_RATE,
    "f1": F1,
    "f2": f_beta(2),
    "npv": NPV,
}
# Scores that are not one sum of cells over another.
SUMMARIES = {"balanced": ("balanced accuracy", balanced_accuracy), "mcc": ("MCC", correlation)}
_MOST_POINTS = 1000  # of a curve: more than a screen or a page can tell apart


def thinned(*arrays: Floats) -> list[Floats]:
    """Evenly spaced points of a long curve, with both its ends."""
    size = len(arrays[0])
    kept = np.linspace(0, size - 1, min(size, _MOST_POINTS)).round().astype(np.intp)
    return [array[kept] for array in arrays]


def roc_series(label: str, ranking: Ranking, tone: Tone = "accent") -> Series:
    x, y = thinned(*ranking.roc()[:2])
    return Series(label, x, y, "line", tone)


@lru_cache(maxsize=8)
def own_roc(data: Scored) -> tuple[Series, float, tuple[float, int]]:
    """The curve, its area, and the pairs won and played: none of them moves with a threshold."""
    return roc_series("ROC", data.ranking), data.ranking.auc(), data.ranking.pairs_won()


def roc_point(threshold: float, counts: Counts) -> Series:
    fpr, tpr = FALSE_POSITIVE_RATE.of(counts), RECALL.of(counts)
    return Series(f"at {threshold:g}", [fpr], [tpr], "marker", "good")


def roc_chart(title: str, *series: Series, guide: Guide | None = None) -> Chart:
    """Curves and points over the diagonal of chance. A guide is moved by the control `fpr`."""
    chance = Series("chance", [0, 1], [0, 1], "dashed", "muted")
    x, y = Axis("false positive rate", 0, 1), Axis("true positive rate", 0, 1)
    guides, control = ([guide], "fpr") if guide else ([], "")
    return Chart(title, x, y, [chance, *series], guides, control, name="curve")


def outcomes(positives: int, negatives: int, recall: float, specificity: float) -> Counts:
    """The four cells that a model with these rates gives, to the nearest case."""
    tp, tn = round(positives * recall), round(negatives * specificity)
    return Counts(tn=tn, fp=negatives - tn, fn=positives - tp, tp=tp)


def count_values(counts: Counts) -> dict[str, float]:
    """The four cells and what is made of them, as a scene's values."""
    tn, fp, fn, tp = counts.tn, counts.fp, counts.fn, counts.tp
    return {
        **counts._asdict(),
        **{name.replace(" ", "_"): getattr(counts, cell) for cell, name in PLAIN_CELLS.items()},
        "right": tp + tn,
        "wrong": fp + fn,
        "flagged": tp + fp,
        **{name: metric.of(counts) for name, metric in RATES.items()},
        **{name: of(counts.both_ways()) for name, (_, of) in SUMMARIES.items()},
    }


def is_plain(knobs: Knobs) -> bool:
    """Reads the key `words`: whether the four cells go by plain names, and not by TP and the rest.

    They do by default where `show` picks neither the matrix nor the working.
    """
    shown = knobs.listed("show")
    default = "terms" if shown is None or {"matrix", "working"} & {*shown} else "plain"
    words = folded(knobs.setting("words", default))
    if words not in ("plain", "terms"):
        raise knobs.refusal("words", "Give plain or terms.")
    return words == "plain"


def cell_name(cell: str, counts: Counts, plain: bool) -> str:
    return f"{PLAIN_CELLS[cell] if plain else cell.upper()} {getattr(counts, cell):,}"


def ranked_cases(
    story: Story,
    ranking: Ranking,
    threshold: float,
    span: tuple[float, float] = (0, 1),
    control: str = "threshold",
    plain: bool = False,
    names: tuple[Sequence[str], Sequence[str]] = ((), ()),
) -> Cases:
    """Every case at its score, a lane for each actual class, in the confusion table's order."""
    counts = ranking.counts_at(threshold)
    labels = (story.negative, story.positive)
    lanes = [
        Lane(
            label,
            scores,
            (CELL_TONES[below], CELL_TONES[above]),
            (cell_name(below, counts, plain), cell_name(above, counts, plain)),
            own_names,
        )
        for label, scores, (below, above), own_names in zip(
            labels, ranking, ROWS, names, strict=True
        )
    ]
    title = f"{sum(counts):,} {'held-out ' if story.features else ''}{story.cases}"
    call = f"“{story.positive.capitalize()}!”" if plain else "flag"
    guide = Guide(f"{call} from {threshold:g}", threshold)
    return Cases(f"{title}, by score", Axis("score", *span), lanes, guide, control, name="cases")


def scored_cases(data: Scored, threshold: float, plain: bool = False) -> Cases:
    span = data.stops[0], data.stops[-1]
    return ranked_cases(data.story, data.ranking, threshold, span, plain=plain, names=data.names)


def confusion_table(
    story: Story, counts: Counts, lit: Counts, positive_first: bool = False, plain: bool = False
) -> Table:
    """The matrix, in scikit-learn's order by default. Cells that are not zero in `lit` are lit."""
    order = slice(None, None, -1 if positive_first else 1)
    labels = (story.negative, story.positive)[order]
    rows = [
        [Cell(label)]
        + [
            Cell(cell_name(c, counts, plain), CELL_TONES[c], bool(getattr(lit, c)))
            for c in cells[order]
        ]
        for label, cells in zip(labels, ROWS[order], strict=True)
    ]
    return Table("Actual ↓  predicted →", ["", *labels], rows, name="matrix")


def working(metric: Metric, counts: Counts) -> Steps:
    top, bottom = metric.fraction(counts)
    lines = [
        f"= {formula(metric)}",
        f"= {formula(metric, counts)}",
        f"= {top} / {bottom} = {decimal(metric.of(counts))}",
    ]
    return Steps(metric.name[0].upper() + metric.name[1:], lines, name="working")
