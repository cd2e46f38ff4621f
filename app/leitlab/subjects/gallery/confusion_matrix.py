from leitlab.engine import metrics
from leitlab.engine.counts import Counts
from leitlab.examples.knobs import Knobs
from leitlab.scene import Bar, Bars, Part, Scene
from leitlab.subjects.metric_panels import (
    confusion_table,
    count_values,
    is_plain,
    scored_cases,
    working,
)
from leitlab.subjects.scores import Story, choose_scored, choose_threshold
from leitlab.subjects.story_panels import meters, sorted_cases
from leitlab.subjects.wording import undefined

TITLE = "Confusion matrix"
SUMMARY = "Move the threshold, and watch the four cells and a metric follow."
SUBJECT = "Classification metrics"
ORDER = 1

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
    "f1": (
        metrics.F1,
        "The model finds {tp} of the {positives}, misses {fn} "
        "and wrongly flags {fp} of the {negatives}",
    ),
}


def build(knobs: Knobs) -> Scene:
    data = choose_scored(knobs, prefers="score" if knobs.setting("threshold") else "predicted")
    threshold = data.middle if data.is_predictions else choose_threshold(knobs, data)
    metric, meaning = _FOCUSES[knobs.choice("focus", _FOCUSES)]
    textbook = knobs.choice("layout", ("scikit-learn", "textbook")) == "textbook"
    counts = data.ranking.counts_at(threshold)
    top, bottom = metric.fraction(counts)
    if bottom:
        numbers = {"top": top, "bottom": bottom, **counts._asdict()}
        said = meaning.format(**data.story._asdict(), **{k: f"{n:,}" for k, n in numbers.items()})
        sentence = f"{said}, so the {metric.name} is {metric.of(counts):.1%}."
    else:
        sentence = undefined(metric)
    # A denominator of every cell would light the whole table, and so point at nothing.
    lit = metric.top if all(metric.bottom) else metric.bottom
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
            [confusion_table(data.story, counts, lit, textbook, plain), working(metric, counts)],
            meters(knobs, data.story, counts),
        ],
        sentence,
        suggested,
        count_values(counts),
        try_answer=answer,
    )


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
