import math

from leitlab.engine.counts import Counts
from leitlab.engine.metrics import ACCURACY, F1, PRECISION, RECALL
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Bar, Bars, Chart, Part, Scene, Series, Stack, Steps, Tone
from leitlab.subjects.metric_panels import MOST_CASES, count_values
from leitlab.subjects.wording import decimal, equation, formula, harmonic_mean, undefined

TITLE = "F1 score"
SUMMARY = "The harmonic mean of precision and recall stays near the lower of the two."
SUBJECT = "Classification metrics"
ORDER = 3

_COUNTS = (*range(10), 10, 12, 15, 20, 25, 30, 40, 50, 60, 81, 100, 200, 500, 1000)
_DEFAULTS = {"tp": 9, "fp": 81, "fn": 1, "tn": 100}


def build(knobs: Knobs) -> Scene:
    counts = Counts(
        **{
            cell: knobs.whole(cell, _COUNTS, default, label=cell.upper(), most=MOST_CASES)
            for cell, default in _DEFAULTS.items()
        }
    )
    precision, recall, f1 = (metric.of(counts) for metric in (PRECISION, RECALL, F1))
    mean = _plain_mean(counts)
    shown: dict[str, tuple[float, Tone]] = {
        "precision": (precision, "plain"),
        "recall": (recall, "plain"),
        "plain mean": (mean, 1),
        "F1": (f1, 0),
        "accuracy": (ACCURACY.of(counts), "plain"),
    }
    bars = [
        Bar(name, [Part("", value, tone)], decimal(value), lit=name == "F1")
        for name, (value, tone) in shown.items()
    ]
    lines = [f"P  = {equation(PRECISION, counts)}", f"R  = {equation(RECALL, counts)}"]
    if counts.tp:
        lines += [
            f"F1 = {harmonic_mean()}",
            "   = " + harmonic_mean(f"{precision:.3g}", f"{recall:.3g}"),
        ]
    lines += [f"{'  ' if counts.tp else 'F1'} = {formula(F1)}", f"   = {equation(F1, counts)}"]
    panels = Stack(
        [Bars("From 0 to 1", bars, high=1, name="bars"), Steps("Working", lines, name="working")]
    )
    return Scene(
        TITLE,
        [[_chart(counts), panels]],
        _sentence(counts),
        "Lower FP until the two means meet. Then move TN: which bar follows?",
        {**count_values(counts), "mean": mean},
        try_answer="They meet when FP equals FN. Only accuracy follows TN.",
    )


def _plain_mean(counts: Counts) -> float:
    return (PRECISION.of(counts) + RECALL.of(counts)) / 2


def _chart(counts: Counts) -> Chart:
    """Both means as FP alone changes, which moves precision and leaves recall where it is."""
    series = []
    if counts.tp:
        # Scaling every cell changes no metric, and lets FP move in fine steps.
        tp, fn = 1000 * counts.tp, 1000 * counts.fn
        cases = [Counts(tp=tp, fn=fn, fp=round(tp * (200 / step - 1))) for step in range(1, 201)]
        x = [PRECISION.of(case) for case in cases]
        series += [
            Series("plain mean", x, [_plain_mean(case) for case in cases], "dashed", 1),
            Series("F1", x, [F1.of(case) for case in cases], "line", 0),
        ]
    if not math.isnan(mean := _plain_mean(counts)):
        now = [PRECISION.of(counts)] * 2
        series.append(Series("now", now, [mean, F1.of(counts)], "marker", "accent"))
    title = f"With recall held at {decimal(RECALL.of(counts))}"
    return Chart(
        title, Axis("precision", 0, 1), Axis("mean of the two", 0, 1), series, name="means"
    )


def _sentence(counts: Counts) -> str:
    precision, recall, f1 = (metric.of(counts) for metric in (PRECISION, RECALL, F1))
    if math.isnan(f1):
        return undefined(F1)
    if not counts.tp:
        gaps = [undefined(m) for m in (PRECISION, RECALL) if math.isnan(m.of(counts))]
        return " ".join(["With no true positive, F1 is 0.", *gaps])
    if precision == recall:
        return f"Precision and recall are equal, so F1 and the plain mean are both {f1:.3f}."
    if decimal(f1) == decimal(_plain_mean(counts)):
        return (
            f"Precision and recall are so close that F1 and the plain mean both round to {f1:.3f}."
        )
    weaker = "precision" if precision < recall else "recall"
    return (
        f"The plain mean is {_plain_mean(counts):.3f}, but F1 is {f1:.3f}: it is pulled towards "
        f"the weaker of the two, the {weaker} of {min(precision, recall):.3f}."
    )
