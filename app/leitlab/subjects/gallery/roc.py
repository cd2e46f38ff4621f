from dataclasses import replace

from leitlab.engine.metrics import FALSE_POSITIVE_RATE, RECALL
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Chart, Scene, Series, Stack, Steps
from leitlab.subjects.metric_panels import (
    count_values,
    is_plain,
    own_roc,
    roc_chart,
    roc_point,
    scored_cases,
    thinned,
)
from leitlab.subjects.scores import Scored, choose_scores
from leitlab.subjects.story_panels import meters, queue
from leitlab.subjects.wording import decimal, equation, formula, percent

TITLE = "ROC curve"
SUMMARY = "Each threshold is one point on the curve; the area under it is the AUC."
SUBJECT = "Classification metrics"
ORDER = 5


def build(knobs: Knobs) -> Scene:
    data, threshold = choose_scores(knobs)
    story, ranking = data.story, data.ranking
    counts = ranking.counts_at(threshold)
    curve, area, (won, pairs) = own_roc(data)
    auc = decimal(area)
    # A card that picks the panels may come before the area is taught.
    shaded = knobs.shows("area")
    with_area = shaded or knobs.listed("show") is None
    curve = replace(curve, label="area", style="area") if shaded else curve
    chart = roc_chart(f"AUC {auc}" * with_area, curve, roc_point(threshold, counts))
    chart = replace(chart, name="area") if shaded else chart
    steps = Steps(
        "The point" + ", and the area" * with_area,
        [
            f"↑ TPR = {formula(RECALL)}",
            f"      = {equation(RECALL, counts)}",
            f"→ FPR = {formula(FALSE_POSITIVE_RATE)}",
            f"      = {equation(FALSE_POSITIVE_RATE, counts)}",
            *[f"Pairs won: {won:.12g} / {pairs} = {auc} = AUC"] * with_area,
        ],
        name="working",
    )
    path = [_path(data, threshold)] if knobs.shows("path") else []
    cases = scored_cases(data, threshold, is_plain(knobs))
    return Scene(
        TITLE,
        [
            [*path, chart, Stack([*queue(knobs, data, threshold), cases, steps])],
            meters(knobs, story, counts),
        ],
        f"Flagging scores of {threshold:g} and up finds {percent(RECALL.of(counts))} of the "
        f"{story.positives}, at the price of wrongly flagging "
        f"{percent(FALSE_POSITIVE_RATE.of(counts))} of the {story.negatives}.",
        "Slide the threshold from end to end. The point moves; does the AUC?",
        {**count_values(counts), "tpr": RECALL.of(counts), "auc": area},
        try_answer="No. The curve is every threshold at once; yours only picks a point on it.",
    )


def _path(data: Scored, threshold: float) -> Chart:
    """The curve in counts, drawn only as far as the threshold has come."""
    story, (negatives, positives) = data.story, map(len, data.ranking)
    fpr, tpr, thresholds = data.ranking.roc()
    walked = thresholds >= threshold
    x, y = thinned(fpr[walked] * negatives, tpr[walked] * positives)
    return Chart(
        "",
        Axis(f"{story.negatives} flagged", 0, negatives, whole=True),
        Axis(f"{story.positives} found", 0, positives, whole=True),
        [Series("", x, y, "line", "accent"), Series("", x[-1:], y[-1:], "marker", "good")],
        name="path",
    )
