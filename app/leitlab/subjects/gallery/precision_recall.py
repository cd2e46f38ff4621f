from dataclasses import replace
from functools import lru_cache

from leitlab.engine.counts import Counts
from leitlab.engine.metrics import FALSE_POSITIVE_RATE, PRECISION, RECALL
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Chart, Scene, Series, Steps
from leitlab.subjects.metric_panels import (
    PARTS,
    PREVALENCES,
    own_roc,
    roc_chart,
    roc_point,
    thinned,
)
from leitlab.subjects.scores import Scored, choose_scored, choose_threshold
from leitlab.subjects.story_panels import queue
from leitlab.subjects.wording import decimal, percent, undefined

TITLE = "Precision-recall curve"
SUMMARY = "Make positives rarer: the ROC curve stands still while precision falls away."
SUBJECT = "Classification metrics"
ORDER = 7

_CROWD = 100_000


def build(knobs: Knobs) -> Scene:
    data = choose_scored(knobs, ("breast_cancer", "hypothyroid", "toys", "fawcett"))
    # One's own model is first judged on its table as it is.
    start = len(data.ranking.positives) / sum(map(len, data.ranking)) if data.request else 0.05
    prevalence = knobs.slider("prevalence", sorted({*PREVALENCES, start}), default=start)
    threshold = choose_threshold(knobs, data)
    story, counts = data.story, data.ranking.counts_at(threshold)
    recall, fpr = RECALL.of(counts), FALSE_POSITIVE_RATE.of(counts)
    # The same model at work on a crowd with this share of positives.
    positives = round(_CROWD * prevalence)
    negatives = _CROWD - positives
    tp, fp = positives * recall, negatives * fpr
    crowd = Counts(tp=round(tp * PARTS), fp=round(fp * PARTS))
    precision = PRECISION.of(crowd)
    curve, area = _curve(data, prevalence)
    points = [Series(f"at {threshold:g}", [recall], [precision], "marker", "good")]
    shaded = knobs.shows("area")
    chart = Chart(
        f"Average precision {decimal(area)}",
        Axis("recall", 0, 1),
        Axis("precision", 0, 1),
        [
            Series("chance", [0, 1], [prevalence] * 2, "dashed", "muted"),
            replace(curve, style="area") if shaded else curve,
            *(points if any(crowd) else []),
        ],
        name="area" if shaded else "pr",
    )
    roc, auc, _ = own_roc(data)
    beside = roc_chart(f"ROC: AUC {decimal(auc)}", roc, roc_point(threshold, counts))
    steps = Steps(
        f"Among {_CROWD:,} {story.cases}, of which {positives:,} are positive",
        [
            f"TP = {positives:,} × {recall:.3g} ≈ {tp:,.1f}    "
            f"FP = {negatives:,} × {fpr:.3g} ≈ {fp:,.1f}",
            f"precision = {tp:,.1f} / ({tp:,.1f} + {fp:,.1f}) = {decimal(precision)}",
        ],
        name="working",
    )
    if not any(crowd):
        verdict = undefined(PRECISION)
    elif not counts.fp:
        verdict = (
            f"But only {counts.tn:,} negatives were tested, so among {negatives:,} there may well "
            "be false alarms, and a precision under 100%."
        )
    else:
        verdict = (
            f"With {percent(prevalence)} positives, {percent(precision)} of its flags are right."
        )
    return Scene(
        TITLE,
        [[beside, chart, *queue(knobs, data, threshold)], [steps]],
        f"At any prevalence the model finds {percent(recall)} of the positives and flags "
        f"{percent(fpr)} of the rest. {verdict}",
        "Slide the prevalence from 0.5 down to 0.001. Which curve notices?",
        {
            "precision": precision,
            "recall": recall,
            "fpr": fpr,
            "auc": auc,
            "average_precision": area,
            "chance": prevalence,
        },
        try_answer="Only the precision-recall curve. Each rate of ROC is within one class.",
    )


@lru_cache(maxsize=32)
def _curve(data: Scored, prevalence: float) -> tuple[Series, float]:
    """The curve and its area, with the negatives weighted so as to give this prevalence."""
    ranking = data.ranking
    weight = len(ranking.positives) / len(ranking.negatives) * (1 - prevalence) / prevalence
    precision, recall, _ = ranking.precision_recall(weight)
    y, x = thinned(precision, recall)
    # In steps, as average precision adds it up: each precision holds over the recall that it adds.
    curve = Series("PR", x.repeat(2)[1:-1], y[1:].repeat(2), "line", "accent")
    return curve, ranking.average_precision(weight)
