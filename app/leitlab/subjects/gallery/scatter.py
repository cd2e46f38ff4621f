from functools import lru_cache

from leitlab.errors import LeitlabError
from leitlab.examples.declared import scene_of
from leitlab.examples.knobs import Knobs
from leitlab.examples.layers import round_step
from leitlab.examples.scope import Scope
from leitlab.scene import Scene
from leitlab.subjects.number_tables import chosen_columns

TITLE = "Scatter plot"
SUMMARY = "Two columns against each other, and a line to fit to them by hand."
SUBJECT = "Your own"
ORDER = 3

_MOST_MISSES_DRAWN = 60  # more would hide the dots
_REACH = 50  # stops on each side of a slider's middle, or a few more
_FIT = {
    "intercept": "level - slope * centre",
    "sse": "sum((ys - intercept - slope * xs)^2)",
    "least_sse": "sum((ys - best_level - best_slope * (xs - centre))^2)",
    "miss": "sqrt(sse / len(xs))",
    "least_miss": "sqrt(least_sse / len(xs))",
}
_MISSES = {"kind": "segments", "segments": ["xs", "ys", "xs", "intercept + slope * xs"]}
_LAYERS = [
    {**_MISSES, "label": "misses"},
    {"kind": "points", "points": ["xs", "ys"]},
    {"kind": "curve", "curve": ["intercept + slope * x"], "tone": "accent", "label": "your line"},
]
_WORDS = {
    "title": "{up} against {across}",
    "say": "The line y = {intercept} + {slope} × x misses by {miss} (root mean square), and the "
    "best line by {least_miss}. The correlation is {r}.",
    "try": "Move the slope and the level until you are within 5% of the best line's miss.",
    "goal": "miss <= 1.05 * least_miss",
}


def build(knobs: Knobs) -> Scene:
    (across, xs), (up, ys) = chosen_columns(knobs, ["x", "y"], ("slope", "level"))
    for heading, numbers in ((across, xs), (up, ys)):
        if numbers.std() <= max(1e-10 * abs(numbers).max(), 1e-100):
            raise LeitlabError(f"'{heading}' is the same in every row. Choose another column.")
    scope = Scope()
    scope.words |= {"across": across, "up": up}
    for name, value in {"xs": xs, "ys": ys, "centre": xs.mean(), "best_level": ys.mean()}.items():
        scope.define(name, value)
    for name, formula in {"best_slope": "slope(xs, ys)", "r": "correlation(xs, ys)"}.items():
        scope.define(name, scope.number(formula))
    # The line turns about the middle of the dots, so that one slider does not undo the other.
    slopes, levels = _stops(0, 1.5 * ys.std() / xs.std()), _stops(ys.mean(), 2 * ys.std())
    scope.define("slope", knobs.slider("slope", slopes, 0))
    scope.define("level", knobs.slider("level", levels, levels[len(levels) // 3]))
    knobs.action("b", "Best line", slope=scope.number("best_slope"), level=float(ys.mean()))
    for name, formula in _FIT.items():
        scope.define(name, scope.number(formula))
    margin = (ys.max() - ys.min()) / 20
    y = {"label": "{up}", "from": f"{ys.min() - margin:.17g}", "to": f"{ys.max() + margin:.17g}"}
    chart = {"x": {"label": "{across}"}, "y": y, "draw": _LAYERS[len(xs) > _MOST_MISSES_DRAWN :]}
    return scene_of({**_WORDS, "charts": [chart]}, scope)


@lru_cache(maxsize=4)
def _stops(middle: float, reach: float) -> list[float]:
    step = round_step(reach / _REACH)
    centre, count = round(middle / step), round(reach / step)
    return [float(f"{at * step:.14g}") for at in range(centre - count, centre + count + 1)]
