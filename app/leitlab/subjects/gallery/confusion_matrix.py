from leitlab.engine import metrics
from leitlab.engine.counts import Counts
from leitlab.examples.knobs import Knobs
from leitlab.scene import Bar, Bars, Part, Scene, Steps
from leitlab.subjects.metric_panels import (
    RATES,
    SUMMARIES,
    confusion_table,
    count_values,
    is_plain,
    scored_cases,
    working,
)
from leitlab.subjects.scores import Story, choose_scored, choose_threshold
from leitlab.subjects.story_panels import meters, sorted_cases
from leitlab.subjects.wording import decimal, percent, plain_mean, undefined

TITLE = "Confusion matrix"
SUMMARY = "Move the threshold, and watch the four cells and a metric follow."
SUBJECT = "Classification metrics"
ORDER = 1

_THREE_CELLS = (
    "The model finds {tp} of the {positives}, misses {fn} and wrongly flags {fp} of the {negatives}"
)
_FOCUSES = {
    "accuracy": (metrics.ACCURACY, "The model is right about {top} of the {bottom} {cases}"),
    "errors": (
        metrics.ERROR_RATE,
        "The model wrongly flags {fp} of the {negatives} (type I) "
        "and misses {fn} of the {positives} (type II)",
    ),
    "precision": (
        metrics.PRECISION,
        "The model flags {bottom} of the {cases} and is right about {top} of those",
    ),
    "recall": (metrics.RECALL, "The model finds {top} of the {bottom} {positives}"),
    "specificity": (
        metrics.SPECIFICITY,
        "The model rightly leaves alone {top} of the {bottom} {negatives}",
    ),
    "fpr": (
        metrics.FALSE_POSITIVE_RATE,
        "The model wrongly flags {top} of the {bottom} {negatives}",
    ),
    "f1": (metrics.F1, _THREE_CELLS),
    "f2": (RATES["f2"], f"{_THREE_CELLS}, and a miss counts as four false alarms"),
    "npv": (
        metrics.NPV,
        "The model leaves alone {bottom} of the {cases} and is right about {top} of those",
    ),
}


def build(knobs: Knobs) -> Scene:
    data = choose_scored(knobs, prefers="score" if knobs.setting("threshold") else "predicted")
    threshold = data.middle if data.is_predictions else choose_threshold(knobs, data)
    focus = knobs.choice("focus", (*_FOCUSES, *SUMMARIES))
    textbook = knobs.choice("layout", ("scikit-learn", "textbook")) == "textbook"
    counts = data.ranking.counts_at(threshold)
    steps, sentence, lit = (_summary if focus in SUMMARIES else _rate)(focus, data.story, counts)
    plain = is_plain(knobs)
    # Where a card picks the panels, nothing is lit until it names a focus.
    if knobs.listed("show") is not None and not knobs.setting("focus"):
        lit = Counts()
    cases = (
        _calls(data.story, counts) if data.is_predictions else scored_cases(data, threshold, plain)
    )
    suggested, answer = _suggestion(counts, data.is_predictions)
    return Scene(
        TITLE,
        [
            *sorted_cases(knobs, data, threshold, lit),
            [cases],
            [confusion_table(data.story, counts, lit, textbook, plain), steps],
            meters(knobs, data.story, counts),
        ],
        sentence,
        suggested,
        count_values(counts),
        try_answer=answer,
    )


def _rate(focus: str, story: Story, counts: Counts) -> tuple[Steps, str, Counts]:
    """The working, the sentence, and the cells to light."""
    metric, meaning = _FOCUSES[focus]
    top, bottom = metric.fraction(counts)
    if bottom:
        numbers = {"top": top, "bottom": bottom, **counts._asdict()}
        said = meaning.format(**story._asdict(), **{k: f"{n:,}" for k, n in numbers.items()})
        sentence = f"{said}, so the {metric.name} is {metric.of(counts):.1%}."
    else:
        sentence = undefined(metric)
    # A denominator of every cell would light the whole table, and so point at nothing.
    lit = metric.top if all(metric.bottom) else metric.bottom
    return working(metric, counts), sentence, lit


def _summary(focus: str, story: Story, counts: Counts) -> tuple[Steps, str, Counts]:
    tn, fp, fn, tp = counts
    value = SUMMARIES[focus][1](counts.both_ways())
    if focus == "balanced":
        rates = [metrics.RECALL.of(counts), metrics.SPECIFICITY.of(counts)]
        title, lines = (
            "Balanced accuracy",
            ["= (recall + specificity)/2", f"= {plain_mean([*map(decimal, rates)])}"],
        )
        sentence = (
            f"The model is right about {percent(rates[0])} of the {story.positives} and "
            f"{percent(rates[1])} of the {story.negatives}. With both classes counting alike, "
            f"that is a balanced accuracy of {percent(value)}."
        )
    else:
        totals = "×".join(map(str, (tp + fp, tp + fn, tn + fp, tn + fn)))
        title, lines = (
            "MCC",
            [
                "= (TP×TN − FP×FN) / √(totals)",
                f"= ({tp}×{tn} − {fp}×{fn}) / √({totals})",
            ],
        )
        sentence = (
            f"The calls and the truth have a correlation, MCC, of {decimal(value)}: 1 is perfect, "
            "0 is chance and −1 is always wrong."
            if tp + fp and tn + fn
            else f"The model says the same of all the {story.cases}, so MCC is 0/0, taken as 0."
        )
    return Steps(title, [*lines, f"= {decimal(value)}"], name="working"), sentence, Counts()


def _suggestion(counts: Counts, is_predictions: bool) -> tuple[str, str]:
    if is_predictions:
        return (
            "Change the focus. Which kind of mistake does your model make more?",
            f"Compare FP, the false alarms ({counts.fp:,}), with FN, the misses ({counts.fn:,}).",
        )
    return (
        "Move the threshold. Can you shrink FP without growing FN?",
        "Only while no positive lies in the way. After that, each mistake is traded for the other.",
    )


def _calls(story: Story, counts: Counts) -> Bars:
    """Predictions have no scores to be piled up along."""
    classes = (story.negative, counts.tn, counts.fp), (story.positive, counts.tp, counts.fn)
    bars = [
        Bar(
            name,
            [Part("right", right, "good"), Part("wrong", wrong, "bad")],
            f"{right:,} of {right + wrong:,} right",
        )
        for name, right, wrong in classes
    ]
    return Bars(f"{sum(counts):,} {story.cases}, by their actual class", bars, name="cases")
