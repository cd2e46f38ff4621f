"""Every example in a real terminal: opening it from a card, and key to repaint for each control.

The goal is for a key's first frame: its scene, or else its control with a sign that the scene is on
the way. The slowest scene is timed in this process, from its values to its lines.
"""

import json
import tempfile
from bisect import bisect_left
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import numpy as np

from leitlab.cards.model import DECLARATION
from leitlab.cards.reader import parse_deck
from leitlab.examples.controls import Action, Choice, Slider
from leitlab.render.terminal.layout import Renderer
from leitlab.render.terminal.palette import DARK
from leitlab.scene import Axis, Cases, Chart, Guide, Lane, Scene, Series
from leitlab.subjects import example_names, open_example
from tests.benchmarks.harness import Row, milliseconds, percentile
from tests.benchmarks.terminal import LEITLAB, SIZES, STARTED, running

SIZE = SIZES[-1]  # the slower to draw
POINTS = 100_000
STEPS = 6  # each way, for each control
SETTLED = 0.4  # seconds of silence: longer than any gap between two reports of progress
_SLIDERS = {"cut": {"from": -3, "to": 3, "step": 0.1}, "n": {"from": 2, "to": 30}}


def _declared(let, *draw):
    chart = {"x": {"from": -4, "to": 4}, "draw": [*draw, {"guide": "x = cut"}]}
    return {"given": _SLIDERS, "let": let, "charts": [chart], "say": "{tail} lie above {cut}."}


# An author's own, held to the limits of the built-in ones.
DECLARED = {
    "own-tail": _declared(
        {"tail": "1 - tcdf(cut, n)"},
        {"curve": "normpdf(x)"},
        {"area": "tpdf(x, n)", "where": "x >= cut"},
    ),
    "own-10000-draws": _declared(
        {"z": "normal(0, n / 16, 10000)", "tail": "mean(z > cut)"}, {"histogram": "z"}
    ),
    "own-10000-samples": _declared(
        {"m": "[mean(normal(0, 4, n)) for i in 1..10000]", "tail": "mean(m > cut)"},
        {"histogram": "m"},
    ),
    "own-10000-points": _declared(
        {"a": "normal(0, 1, 10000)", "b": "normal(0, 1, 10000)", "tail": "mean(a > cut)"},
        {"points": ["a", "b"]},
        {"region": "y > cut + x * n / 16"},
    ),
}


# Views whose controls the example does not open with.
VIEWS = {"forest": ("bag", "features"), "regression-tree": ("scores", "beyond")}


def view_of(name, values):
    own = {DECLARATION: _read_declared()[name]} if name in DECLARED else {}
    return open_example(name, values | own)


@cache
def _read_declared():
    return parse_deck(json.dumps({"examples": DECLARED}), "").examples


@contextmanager
def opened(example, home):
    """Yields the milliseconds from x on a card to its example, and a function to press keys."""
    deck = Path(home, "deck.yaml")
    cards = [{"question": "Q", "answer": "A", "example": example}]
    deck.write_text(json.dumps({"examples": DECLARED, "cards": cards}))
    with running(home, LEITLAB, "study", deck, size=SIZE) as terminal:
        terminal.until_silent(STARTED)
        yield terminal.press(b"x", SETTLED), partial(terminal.first_frame, silence=SETTLED / 2)


def route(control):
    """The key that has the most room, the key back, and the values on the way out."""
    if not isinstance(control, Slider):
        at = control.options.index(control.value)
        return b"l", b"h", [*control.options[at + 1 :], *control.options[:at]][:STEPS]
    below = list(control.stops[: bisect_left(control.stops, control.value)])[::-1]
    above = [stop for stop in control.stops if stop > control.value]
    return (b"l", b"h", above[:STEPS]) if len(above) >= len(below) else (b"h", b"l", below[:STEPS])


def scene_times(name, start, controls):
    render = Renderer(*SIZE, DARK).render
    for control in controls:
        for value in route(control)[2]:
            values = start | {control.key: str(value)}
            time = milliseconds(lambda values=values: render(view_of(name, values).scene))
            yield time, control.key


def one_example(name, **start):
    view, label = view_of(name, start), " ".join([name, *start.values()])
    controls = list(view.controls)
    named = [at for at, c in enumerate(controls) if getattr(c, "key", "") == view.start != ""]
    sliders = [at for at, c in enumerate(controls) if isinstance(c, Slider)]
    first = [*named, *sliders, 0][0]  # the control that the screen starts on
    times, example = {Slider: [], Choice: []}, {"name": name, **start}
    with tempfile.TemporaryDirectory() as home, opened(example, home) as (took, press):
        for control in controls[first:] + controls[:first]:
            if not isinstance(control, Action):
                out, back, values = route(control)
                times[type(control)] += map(press, [out] * len(values) + [back] * len(values))
            if len(controls) > 1:
                press(b"j")
    yield Row("Open an example", label, took, limit=150)
    for kind, samples in times.items():
        for percent, limit in ((50, 8), (99, 16)) if samples else ():
            work, case = f"Key to repaint an example, p{percent}", f"{label}, {kind.__name__}"
            yield Row(work, case, percentile(samples, percent), limit=limit)
    moving = [c for c in controls if not isinstance(c, Action)]
    slowest, key = max(scene_times(name, start, moving))
    yield Row("An example's slowest scene", f"{label}, {key}", slowest)


def large_table(name):
    rng = np.random.default_rng(0)
    sick = rng.random(POINTS) < 0.1
    scores = 1 / (1 + np.exp(1 - 2 * sick - rng.normal(size=POINTS)))
    rows = "".join(f"{score:.6f},{int(label)}\n" for score, label in zip(scores, sick, strict=True))
    example = {"name": name, "data": "large.csv", "target": "sick", "score": "risk"}
    with tempfile.TemporaryDirectory() as home:
        Path(home, "large.csv").write_text(f"risk,sick\n{rows}")
        with opened(example, home) as (took, press):
            times = [press(key) for key in ([b"l"] * 25 + [b"h"] * 25) * 2]
    yield Row(f"Open an example on {POINTS:,} rows", name, took)
    yield Row(f"Move a threshold on {POINTS:,} rows, p99", name, percentile(times, 99), limit=16)


def large_panels():
    rng, unit = np.random.default_rng(0), Axis("x", 0, 1)
    ordered, noise = np.sort(rng.random(POINTS)), rng.random(POINTS)

    def chart(series):
        return lambda at: Chart("", unit, unit, [series], [Guide("cut", at)])

    return {
        "a curve": chart(Series("", ordered, ordered**0.3)),
        "a noisy line": chart(Series("", ordered, noise)),
        "a scatter": chart(Series("", ordered, noise, "points")),
        "cases": lambda at: Cases("", unit, [Lane("", ordered, (0, 1))], Guide("cut", at)),
    }


def run():
    for name in (*example_names(), *DECLARED):
        yield from one_example(name)
        for view in VIEWS.get(name, ()):
            yield from one_example(name, view=view)
    for name in ("confusion-matrix", "roc", "threshold-cost"):
        yield from large_table(name)
    for name, panel in large_panels().items():
        render = Renderer(*SIZE, DARK).render
        scenes = [Scene("", [[panel(step / 50)]], "") for step in range(50)]
        times = [milliseconds(lambda scene=scene, draw=render: draw(scene)) for scene in scenes]
        yield Row(f"Draw {POINTS:,} points, p50", name, percentile(times, 50), limit=8)
