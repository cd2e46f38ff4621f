from leitlab.engine.metrics import FALSE_POSITIVE_RATE, RECALL
from leitlab.examples.knobs import Knobs
from leitlab.scene import Scene, Stack, Steps
from leitlab.subjects.metric_panels import own_roc, roc_chart, roc_point, scored_cases
from leitlab.subjects.scores import choose_scores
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
    chart = roc_chart(f"AUC {auc}", curve, roc_point(threshold, counts))
    steps = Steps(
        "The point, and the area",
        [
            f"↑ TPR = {formula(RECALL)}",
            f"      = {equation(RECALL, counts)}",
            f"→ FPR = {formula(FALSE_POSITIVE_RATE)}",
            f"      = {equation(FALSE_POSITIVE_RATE, counts)}",
            f"Pairs won: {won:.12g} / {pairs} = {auc} = AUC",
        ],
    )
    return Scene(
        TITLE,
        [[chart, Stack([scored_cases(data, threshold), steps])]],
        f"Flagging scores of {threshold:g} and up finds {percent(RECALL.of(counts))} of the "
        f"{story.positives}, at the price of wrongly flagging "
        f"{percent(FALSE_POSITIVE_RATE.of(counts))} of the {story.negatives}.",
        "Slide the threshold from end to end. The point moves; does the AUC?",
    )
