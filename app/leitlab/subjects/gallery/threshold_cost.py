import math
from functools import lru_cache

import numpy as np

from leitlab.engine.counts import Counts
from leitlab.engine.curves import CostCurve
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Bar, Bars, Chart, Guide, Part, Scene, Series, Stack, Steps
from leitlab.subjects.metric_panels import count_values, is_plain, scored_cases, thinned
from leitlab.subjects.scores import Scored, choose_scores
from leitlab.subjects.story_panels import NOTE_WIDTH
from leitlab.subjects.wording import cost_sum

TITLE = "Threshold and cost"
SUMMARY = "Set the price of each kind of error, and find the cheapest threshold."
SUBJECT = "Classification metrics"
ORDER = 4

_PRICES = (0, 0.5, 1, 2, 3, 5, 10, 20, 50, 100, 1000)


def build(knobs: Knobs) -> Scene:
    data, threshold = choose_scores(knobs)
    plain = is_plain(knobs)
    labels = ("False alarm", "Miss") if plain else ("FP", "FN")
    fp_cost = knobs.slider("fp_cost", _PRICES, default=1, label=f"{labels[0]} costs")
    fn_cost = knobs.slider("fn_cost", _PRICES, default=5, label=f"{labels[1]} costs")
    curve = _costs(data, fp_cost, fn_cost)
    best = _reachable(data, curve)
    knobs.action("b", "best", threshold=best)
    counts = data.ranking.counts_at(threshold)
    cost = float(curve.costs[np.count_nonzero(curve.thresholds >= threshold) - 1])
    cheapest = _written(data, curve.threshold)
    least = cost_sum(curve.fp[curve.best], fp_cost, curve.fn[curve.best], fn_cost)
    steps = Steps(
        f"Cost = {cost_sum('FP', fp_cost, 'FN', fn_cost)}",
        [
            f"at {_written(data, threshold)}:",
            f"  {cost_sum(counts.fp, fp_cost, counts.fn, fn_cost)} = {cost:,.10g}",
            f"at best, {cheapest}:",
            f"  {least} = {curve.cost:,.10g}",
        ],
        name="working",
    )
    bill = (
        [_bill(counts, fp_cost, fn_cost, float(curve.costs.max()))] if knobs.shows("bill") else []
    )
    verdict = (
        "no threshold is cheaper"
        if math.isclose(cost, curve.cost)
        else f"the best choice, {cheapest}, costs {curve.cost:,.10g}"
    )
    return Scene(
        TITLE,
        [
            [
                _chart(data, curve, threshold, best),
                Stack([scored_cases(data, threshold, plain), steps]),
            ],
            bill,
        ],
        f"If a false alarm costs {fp_cost:g} and a miss {fn_cost:g}, flagging from "
        f"{_written(data, threshold)} costs {cost:,.10g} in all; {verdict}.",
        "Press b. Then make FP the dear error: which way does the best move?",
        {**count_values(counts), "cost": cost, "least_cost": curve.cost, "best_threshold": best},
        try_answer="Up, if it moves: the dearer a false alarm, the surer the model must be.",
    )


def _bill(counts: Counts, fp_cost: float, fn_cost: float, most: float) -> Bars:
    errors = {"false alarms": (counts.fp, fp_cost), "misses": (counts.fn, fn_cost)}
    parts = [Part("", count * price, "bad") for count, price in errors.values()]
    sums = " + ".join(f"{name} {count:,} × {price:g}" for name, (count, price) in errors.items())
    total = sum(part.value for part in parts)
    rest = Part("", most - total, "muted")
    note = f"{total:,.10g} = {sums}".ljust(NOTE_WIDTH + 7)
    return Bars("", [Bar("cost", [*parts, rest], note)], name="bill")


def _written(data: Scored, threshold: float) -> str:
    """In as few digits as flag the same cases, so that typing it in gives the same cost."""
    if math.isinf(threshold):
        return "flagging nothing"
    counts = data.ranking.counts_at(threshold)
    for digits in range(4, 17):
        text = f"{threshold:.{digits}g}"
        if data.ranking.counts_at(float(text)) == counts:
            return text
    return repr(float(threshold))


@lru_cache(maxsize=4)
def _costs(data: Scored, fp_cost: float, fn_cost: float) -> CostCurve:
    return data.ranking.costs(fp_cost, fn_cost)


def _reachable(data: Scored, curve: CostCurve) -> float:
    """The best threshold, as the slider can show it: its top stop stands for infinity."""
    return min(curve.threshold, data.stops[-1])


def _chart(data: Scored, curve: CostCurve, threshold: float, best: float) -> Chart:
    low, high = data.stops[0], data.stops[-1]
    tops, costs = thinned(curve.thresholds.clip(low, high), curve.costs)
    # Each cost holds from its own threshold down to the next score.
    x = np.append(tops.repeat(2)[1:], low)
    return Chart(
        "The cost of every threshold",
        Axis("threshold", low, high),
        Axis("total cost", 0, float(curve.costs.max()) or 1, whole=not (curve.costs % 1).any()),
        [
            Series("cost", x, costs.repeat(2), "line", "bad"),
            Series("best", [best], [curve.cost], "marker", "good"),
        ],
        [Guide(_written(data, threshold), threshold)],
        control="threshold",
        name="costs",
    )
