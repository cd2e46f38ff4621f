import numpy as np

from leitlab.engine.counts import Counts
from leitlab.engine.metrics import ACCURACY, RECALL
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Bars, Cell, Chart, Scene, Series, Stack, Steps, Table
from leitlab.subjects.metric_panels import MOST_CASES, SHARES, count_values, outcomes
from leitlab.subjects.story_panels import meter
from leitlab.subjects.wording import formula, percent
from leitlab.text import plural

TITLE = "The accuracy paradox"
SUMMARY = 'Make positives rarer, and watch "always no" beat a useful model.'
SUBJECT = "Classification metrics"
ORDER = 2

_POSITIVES = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 1500, 2000, 3000, 5000, 7000, 10_000)
_NEGATIVES = (0, 10, 90, 100, 500, 900, 990, 2000, 5000, 9000, 9900, 9990, 20_000, 100_000)


def build(knobs: Knobs) -> Scene:
    toys = knobs.shows("robots")
    labels = ("Dinosaurs", "Other toys") if toys else ("", "")
    positives = knobs.whole("positives", _POSITIVES, 10, label=labels[0], most=MOST_CASES)
    negatives = knobs.whole("negatives", _NEGATIVES, 9990, label=labels[1], most=MOST_CASES)
    recall = knobs.slider("recall", SHARES, default=0.8)
    specificity = knobs.slider("specificity", SHARES, default=0.9)
    model = outcomes(positives, negatives, recall, specificity)
    lazy = Counts(tn=negatives, fn=positives)
    rivals = {"model": model, "always no": lazy}
    steps = Steps(
        f"Accuracy = {formula(ACCURACY)}",
        [
            f"{name:9} ({counts.tp:,}+{counts.tn:,}) / {sum(counts):,} "
            f"= {percent(ACCURACY.of(counts))}"
            for name, counts in rivals.items()
        ],
        name="working",
    )
    return Scene(
        TITLE,
        [
            *(_robots(model, lazy) if toys else []),
            [_chart(model, lazy, recall, specificity), Stack([_table(rivals), steps])],
        ],
        _sentence(model, lazy),
        "Raise the positives until the model wins. Did the model get any better?",
        {
            **count_values(model),
            "lazy_accuracy": ACCURACY.of(lazy),
            "prevalence": positives / sum(lazy) if sum(lazy) else np.nan,
        },
        try_answer="No: its recall and specificity never moved. Only the mix of the classes did.",
    )


def _robots(model: Counts, lazy: Counts) -> list[list[Bars]]:
    """The same contest, told of the toy box."""
    robots = {"careful robot": model, "lazy robot": lazy}
    contests = {
        "Accuracy: right guesses": (ACCURACY, "toy"),
        "Recall: dinosaurs found": (RECALL, "dinosaur"),
    }
    panels = []
    for title, (metric, noun) in contests.items():
        bars = []
        for name, counts in robots.items():
            share, (top, bottom) = metric.of(counts), metric.fraction(counts)
            note = (
                f"{percent(share)}: {top:,} of {plural(bottom, noun)}" if bottom else f"no {noun}s"
            )
            bars.append(meter(name, share, note))
        panels.append([Bars(title, bars, high=1, name="robots")])
    return panels


def _chart(model: Counts, lazy: Counts, recall: float, specificity: float) -> Chart:
    share = lazy.fn / (sum(lazy) or 1)
    # The lines cross where the positives found make up for the false alarms. Zoom in on that.
    crossing = (1 - specificity) / ((1 - specificity + recall) or 1)
    right = next((edge for edge in (0.25, 0.5) if edge >= max(share, 1.5 * crossing)), 1)
    x = np.array([0, right])
    ours, theirs = specificity + (recall - specificity) * x, 1 - x
    series = [
        Series("model", 100 * x, 100 * ours, "line", 0),
        Series("always no", 100 * x, 100 * theirs, "dashed", 1),
    ]
    if sum(lazy):
        now = [100 * ACCURACY.of(model), 100 * ACCURACY.of(lazy)]
        series.append(Series("now", [100 * share] * 2, now, "marker", "accent"))
    bottom = min(min(each.y) for each in series) // 10 * 10
    return Chart(
        'Where "always no" wins',
        Axis("positives, % of all cases", 0, 100 * right),
        Axis("accuracy, %", float(bottom), 100),
        series,
        name="chart",
    )


def _table(rivals: dict[str, Counts]) -> Table:
    both = rivals.values()
    rows = [
        [Cell("found (TP)"), *(Cell(f"{counts.tp:,}", "good") for counts in both)],
        [Cell("missed (FN)"), *(Cell(f"{counts.fn:,}", "bad") for counts in both)],
        [Cell("false alarms"), *(Cell(f"{counts.fp:,}", "bad") for counts in both)],
    ]
    for metric in RECALL, ACCURACY:
        values = [metric.of(counts) for counts in both]
        cells = [Cell(percent(value), lit=value > min(values)) for value in values]
        rows.append([Cell(metric.name), *cells])
    return Table("Which would you rather have?", ["", *rivals], rows, name="table")


def _sentence(model: Counts, lazy: Counts) -> str:
    if not sum(lazy):
        return f"Accuracy is undefined, because {ACCURACY.undefined_when}."
    if not lazy.fn:
        return "With no positives there is nothing to find, and always saying no is always right."
    ours, theirs = ACCURACY.of(model), ACCURACY.of(lazy)
    verdict = "beats" if theirs > ours else "loses to" if theirs < ours else "ties with"
    return (
        f"With {percent(lazy.fn / sum(lazy))} positives, always saying no finds nothing and is "
        f"{percent(theirs)} accurate: it {verdict} a model that finds {model.tp:,} of the "
        f"{lazy.fn:,} ({percent(ours)} accurate)."
    )
