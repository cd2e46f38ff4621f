from leitlab.engine.counts import Counts
from leitlab.engine.metrics import NPV, PRECISION, RECALL, SPECIFICITY
from leitlab.examples.knobs import Knobs
from leitlab.scene import Column, Crowd, Scene, Steps
from leitlab.subjects.metric_panels import PARTS, PREVALENCES, SHARES, outcomes
from leitlab.subjects.scores import STORIES, Story, choose_scored, choose_threshold
from leitlab.subjects.story_panels import meters
from leitlab.subjects.wording import percent, undefined

TITLE = "Base rates"
SUMMARY = "A good test for a rare thing: most of what it flags can still be false alarms."
SUBJECT = "Classification metrics"
ORDER = 11


def build(knobs: Knobs) -> Scene:
    story, prevalence, recall, specificity = _choose_rates(knobs)
    size = knobs.whole("crowd", (100, 1000, 10_000), default=1000)
    positives = round(size * PARTS * prevalence)
    exact = outcomes(positives, size * PARTS - positives, recall, specificity)
    whole = round(size * prevalence)
    counts = outcomes(whole, size - whole, recall, specificity)
    tn, fp, fn, tp = map(_cases, exact)
    lines = [
        f"TP = {size:,} × {prevalence:.3g} × {recall:.3g} = {tp}    FN = {fn}",
        f"FP = {size:,} × {1 - prevalence:.3g} × {1 - specificity:.3g} = {fp}    TN = {tn}",
        f"precision = {tp} / ({tp} + {fp}) = {percent(PRECISION.of(exact))}",
        f"NPV = {tn} / ({tn} + {fn}) = {percent(NPV.of(exact))}",
    ]
    return Scene(
        TITLE,
        [
            *([crowd] for crowd in _crowds(knobs, story, counts, exact)),
            meters(knobs, story, exact, ("precision", "npv"), _about),
            [Steps("Working", lines, name="working")] * knobs.shows("working"),
        ],
        _sentence(story, size, exact),
        "Lower the prevalence until under a tenth of the flags are right.",
        {
            **counts._asdict(),
            "flagged": counts.tp + counts.fp,
            "recall": recall,
            "specificity": specificity,
            "precision": PRECISION.of(exact),
            "npv": NPV.of(exact),
        },
        try_goal="precision < 0.1",
    )


def _choose_rates(knobs: Knobs) -> tuple[Story, float, float, float]:
    """The toys' robot is as good as its sliders say. A real model's rates are measured."""
    resets = ("prevalence", "recall", "specificity", "threshold")
    data = choose_scored(knobs, ("toys", "hypothyroid", "breast_cancer"), resets, "predicted")
    made_up = data.story is STORIES["toys"]
    start = 0.1 if made_up else len(data.ranking.positives) / sum(map(len, data.ranking))
    shown = float(f"{start:.3g}")
    prevalence = knobs.slider("prevalence", sorted({*PREVALENCES, shown}), default=shown)
    if prevalence == shown:  # unrounded, so that the precision is the one that was measured
        prevalence = start
    if made_up:
        rates = [knobs.slider(name, SHARES, default=0.9) for name in ("recall", "specificity")]
        return data.story, prevalence, rates[0], rates[1]
    threshold = data.middle if data.is_predictions else choose_threshold(knobs, data)
    counts = data.ranking.counts_at(threshold)
    if not counts.fp and counts.tp:
        knobs.notes.append(
            f"Only {counts.tn:,} negatives were tested: more may bring false alarms."
        )
    return data.story, prevalence, RECALL.of(counts), SPECIFICITY.of(counts)


def _cases(parts: int) -> str:
    """An expected number of cases, which need not be whole."""
    cases = parts / PARTS
    return f"{cases:.3g}" if cases < 10 else f"{cases:,.1f}".removesuffix(".0")


def _about(parts: int) -> str:
    """The same for a sentence, in whole cases unless there are few."""
    if parts % PARTS and parts >= 10 * PARTS:
        return f"about {round(parts / PARTS):,}"
    return _cases(parts)


def _crowds(knobs: Knobs, story: Story, counts: Counts, exact: Counts) -> list[Crowd]:
    """A mark is a whole case, so `counts` rounds what is expected."""
    tn, fp, fn, tp = counts
    truth = [Column(story.positives, tp + fn, "good"), Column(story.negatives, tn + fp, "muted")]
    flagged = [Column("found", tp, "good"), Column("false alarms", fp, "bad")]
    everyone = [Column("missed", fn, "accent"), *flagged, Column("left alone", tn, "muted")]
    title = f"{sum(counts):,} {story.cases}"
    about = "about " * ((tp + fp) * PARTS != exact.tp + exact.fp)
    basket = f"{'In the basket' if story.cases == 'toys' else 'Flagged'}: {about}{tp + fp:,}"
    return [
        *[Crowd(title, truth, name="crowd")] * knobs.shows("crowd"),
        Crowd(f"{title}, with {tp + fn:,} {story.positives}", everyone, name="flagged"),
        *[Crowd(basket, flagged, name="basket")] * knobs.shows("basket"),
    ]


def _sentence(story: Story, size: int, exact: Counts) -> str:
    if not exact.tp + exact.fp:
        return undefined(PRECISION)
    return (
        f"Finding {percent(RECALL.of(exact))} of the {story.positives} and wrongly flagging "
        f"{percent(1 - SPECIFICITY.of(exact))} of the {story.negatives} makes "
        f"{percent(PRECISION.of(exact))} of the flags right, when "
        f"{_about(exact.tp + exact.fn)} in {size:,} are {story.positives}."
    )
