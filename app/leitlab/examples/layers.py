"""A declared chart: its layers worked out over its axes, which are given or else fit them."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from leitlab.errors import LeitlabError
from leitlab.examples.samples import Floats
from leitlab.examples.scope import Scope, within
from leitlab.scene import MOST_TONES, Axis, Chart, Guide, Series, SeriesStyle, Shading, Tone

Declared = Mapping[str, Any]

MOST_BARS = 1_000
_CURVE_POINTS = 401
_GRID = 120, 160  # rows and columns of a region's cells
_BINS = 20
_MOST_WHOLE_BINS = 50  # up to here, a histogram of whole numbers has a bar for each
_ITEMS = {
    "points": ("xs", "ys"),
    "marker": ("x", "y"),
    "path": ("xs", "ys"),
    "bars": ("xs", "heights"),
    "segments": ("x1", "y1", "x2", "y2"),
}
_TONES: dict[str, Tone] = {"area": "accent", "marker": "accent", "path": "accent"}
_TONES |= {"segments": "muted"}


def chart_of(chart: Declared, scope: Scope) -> Chart:
    """Lists come first, since x may be fitted to them; then what runs along x; then regions."""
    layers = {str(at): layer for at, layer in enumerate(_toned(chart.get("draw", ())), 1)}
    if not layers:
        raise LeitlabError("This chart draws nothing. Add 'draw:', with a list of layers.")
    series: dict[str, Series] = {}
    counted: dict[str, Floats] = {}
    guides, shadings = {}, {}
    for at, layer in layers.items():
        with within("draw", at):
            if layer["kind"] == "histogram":
                counted[at] = scope.numbers(layer["histogram"]).ravel()
            elif layer["kind"] == "guide":
                guides[at] = _guide(layer, scope)
            elif layer["kind"] != "region" and not _is_along_x(layer):
                series[at] = _items(layer, scope)
    with within("x"):
        spans = [*map(_across, series.values()), *map(_binned_span, counted.values())]
        x = _axis(chart.get("x", {}), scope, spans and [*spans, *_places(guides, "x")])
    # On the edge, where it would be drawn, a guide from beyond the axis would mislead.
    guides = {at: it for at, it in guides.items() if it.axis == "y" or x.low <= it.at <= x.high}
    for at, layer in layers.items():
        with within("draw", at):
            if at in counted:
                series[at] = _histogram(layer, counted[at], x, scope)
            elif _is_along_x(layer):
                series[at] = _along_x(layer, x, scope)
    with within("y"):
        y = _axis(chart.get("y", {}), scope, [*map(_up, series.values()), *_places(guides, "y")])
    for at, layer in layers.items():
        if layer["kind"] == "region":
            with within("draw", at):
                shadings[at] = _region(layer, x, y, scope)
    with within("title"):
        title = scope.filled(chart.get("title", ""))
    # Left out only now, so that the axes and the tones hold still as a lesson adds layers.
    shown = [at for at, layer in layers.items() if layer.get("name") not in chart.get("hidden", ())]
    return Chart(
        title,
        x,
        y,
        [series[at] for at in shown if at in series],
        [guides[at] for at in shown if at in guides],
        chart.get("drag", ""),
        shadings=[shadings[at] for at in shown if at in shadings],
    )


def _toned(layers: Sequence[Declared]) -> list[Declared]:
    """Those with no tone of their own, or of their kind, take the numbered ones in turn."""
    taken = {layer.get("tone") for layer in layers}
    free = [tone for tone in range(MOST_TONES) if str(tone + 1) not in taken]
    toned: list[Declared] = []
    for layer in layers:
        tone = layer.get("tone") or _TONES.get(layer["kind"], "")
        if isinstance(tone, str) and tone.isdecimal():
            tone = int(tone) - 1
        elif not tone and layer["kind"] != "guide":
            tone = free.pop(0) if free else "plain"
        toned.append({**layer, "tone": tone})
    return toned


def _is_along_x(layer: Declared) -> bool:
    return layer["kind"] in ("curve", "area") or len(layer.get("bars", ())) == 1


def _series(layer: Declared, scope: Scope, x: Floats, y: Floats, style: SeriesStyle) -> Series:
    with within("label"):
        return Series(scope.filled(layer.get("label", "")), x, y, style, layer["tone"])


def _kept(layer: Declared, scope: Scope, **place: Floats) -> Any:
    """Which of the items at `place` the layer's `where` keeps."""
    if "where" not in layer:
        return np.ones(place["x"].shape, bool)
    with within("where"):
        condition = scope.read(layer["where"], True, tuple(place))
        if _is_along_x(layer):
            return _one_each(scope.evaluate(condition, over=place), place["x"]) == 1
        return _one_each(scope.evaluate(condition, more=place), place["x"]) == 1


def _one_each(found: Any, items: Floats) -> Any:
    if found.ndim > items.ndim:
        raise LeitlabError("This gives a list at each x. Sum it up, as with mean().")
    if found.shape not in ((), items.shape):
        raise LeitlabError(f"This gives {found.size:,} answers, for {items.size:,} items.")
    return np.broadcast_to(found, items.shape)


def _along_x(layer: Declared, axis: Axis, scope: Scope) -> Series:
    kind = layer["kind"]
    if len(layer[kind]) != 1:
        raise LeitlabError(f"Write one formula in x, as in {kind}: x^2. To join dots, use 'path'.")
    x = np.linspace(axis.low, axis.high, _CURVE_POINTS)
    if kind == "bars":
        if axis.high - axis.low > MOST_BARS:
            raise LeitlabError(f"This is over the limit of {MOST_BARS:,} bars. Draw an 'area'.")
        x = np.arange(math.ceil(axis.low), math.floor(axis.high) + 1.0)
    else:
        x = np.round(x, 12 - math.ceil(math.log10(axis.high - axis.low)))  # so that x >= 1 has 1
    y = _one_each(scope.numbers(layer[kind][0], x=x), x)
    y = np.where(_kept(layer, scope, x=x, y=y), y, np.nan)
    if kind != "bars":
        x, y = _broken_at_poles(x, y)
    style: SeriesStyle = "dashed" if layer.get("dashed") else "line" if kind == "curve" else kind
    series = _series(layer, scope, x, y, style)
    return replace(series, width=0.8) if kind == "bars" else series


def _broken_at_poles(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """With a gap wherever the curve steepens from both sides and then leaps the other way."""
    with np.errstate(all="ignore"):
        rises = np.pad(np.diff(y), 2, constant_values=np.nan)
        far_left, left, leap, right, far_right = (rises[at : at + y.size - 1] for at in range(5))
        steepens = (left / far_left > 2) & (right / far_right > 2)
        after = np.flatnonzero(steepens & (leap / left < -1) & (leap / right < -1)) + 1
    return np.insert(x, after, (x[after - 1] + x[after]) / 2), np.insert(y, after, np.nan)


def _items(layer: Declared, scope: Scope) -> Series:
    kind = layer["kind"]
    if len(layer[kind]) != len(_ITEMS[kind]):
        raise LeitlabError(f"Write it as {kind}: [{', '.join(_ITEMS[kind])}].")
    found = [scope.numbers(formula) for formula in layer[kind]]
    if len({each.shape for each in found if each.ndim}) > 1:
        sizes = " and ".join(f"{each.size:,}" for each in found if each.ndim)
        raise LeitlabError(f"These lists hold {sizes} numbers. Give them one length.")
    columns = np.broadcast_arrays(*map(np.atleast_1d, found))
    kept = _kept(layer, scope, x=columns[0], y=columns[1])
    x, y = (np.column_stack([each[kept] for each in columns[at::2]]).ravel() for at in (0, 1))
    series = _series(layer, scope, x, y, kind)
    if kind != "bars":
        return series
    gaps = np.diff(np.unique(_finite(columns[0])))
    return replace(series, width=0.8 * float(gaps.min() if gaps.size else 1))


def _finite(numbers: Any) -> Floats:
    numbers = np.asarray(numbers, np.float64)
    return np.asarray(numbers[np.abs(numbers) < 1e300])  # so that any span between two is finite


def _are_whole(numbers: Floats) -> bool:
    return bool(np.all(numbers == np.floor(numbers)))


def _binned_span(values: Floats) -> Floats:
    values = _finite(values)
    if values.size and _are_whole(values):
        return np.array([values.min() - 0.5, values.max() + 0.5])
    return values


def _histogram(layer: Declared, values: Floats, axis: Axis, scope: Scope) -> Series:
    """Its bins divide the axis, so they hold still when it does."""
    low, span, defined = axis.low, axis.high - axis.low, _finite(values)
    bins, are_whole = _BINS, bool(defined.size) and _are_whole(defined)
    if "bins" in layer:
        with within("bins"):
            bins = scope.count(layer["bins"], 1, MOST_BARS)
    elif are_whole and span <= _MOST_WHOLE_BINS:
        bins = _MOST_WHOLE_BINS
    width = span / bins
    if are_whole:  # or else some bars would span more whole numbers than others
        width, low = max(round(width), 1), math.ceil(low) - 0.5
        bins = (math.floor(axis.high) - math.ceil(low)) // width + 1 or 1
    edges = low + width * np.arange(bins + 1.0)
    # Rounded, so that 0.3 is in the bin that starts at 3 × 0.1.
    places = np.round((_finite(values[_kept(layer, scope, x=values)]) - low) / width, 9)
    places = np.minimum(places[(places >= 0) & (places <= bins)], bins - 1)
    counts = np.bincount(places.astype(np.intp), minlength=bins).astype(np.float64)
    heights = counts / (max(defined.size, 1) * width) if layer.get("density") else counts
    return replace(_series(layer, scope, edges[:-1] + width / 2, heights, "bars"), width=width)


def _guide(layer: Declared, scope: Scope) -> Guide:
    if not (found := re.fullmatch(r"([xy])\s*=\s*(.+)", layer["guide"], re.DOTALL)):
        raise LeitlabError("Say which way it runs, as in guide: x = 3, or guide: y = 0.")
    at = scope.number(found[2])
    with within("label"):
        return Guide(scope.filled(layer.get("label", "")), at, "x" if found[1] == "x" else "y")


def _places(guides: Mapping[str, Guide], axis: str) -> list[Floats]:
    return [np.array([guide.at]) for guide in guides.values() if guide.axis == axis]


def _region(layer: Declared, x: Axis, y: Axis, scope: Scope) -> Shading:
    def centres(axis: Axis, count: int) -> Floats:
        return axis.low + (axis.high - axis.low) * (np.arange(count) + 0.5) / count

    across, up = (each.ravel() for each in np.meshgrid(centres(x, _GRID[1]), centres(y, _GRID[0])))
    holds = scope.evaluate(
        scope.read(layer["region"], True, ("x", "y")), over={"x": across, "y": up}
    )
    inside = _one_each(holds, across).reshape(_GRID) == 1
    with within("label"):
        return Shading(scope.filled(layer.get("label", "")), inside, layer["tone"])


def _across(series: Series) -> Floats:
    x = np.asarray(series.x)
    return np.append(x - series.width, x + series.width) if series.style == "bars" else x


def _up(series: Series) -> Floats:
    return np.append(series.y, [0.0] if series.style in ("bars", "area") else [])


def _axis(axis: Declared, scope: Scope, drawn: Sequence[Floats]) -> Axis:
    ends = {}
    for key in ("from", "to"):
        if key in axis:
            with within(key):
                ends[key] = scope.number(axis[key])
    if len(ends) < 2:
        if not drawn:
            raise LeitlabError("This axis has no list to fit. Give it ends: {from: 0, to: 10}.")
        fitted = _fitted(_finite(np.concatenate([*drawn, list(ends.values())])))
        low, high = ends.get("from", fitted[0]), ends.get("to", fitted[1])
        if low == high:  # all that is drawn lies beyond the end that was given
            reach = fitted[1] - fitted[0]
            low, high = (low, high + reach) if "from" in ends else (low - reach, high)
    else:
        low, high = ends.values()
    if not 1e-200 + 1e-12 * abs(low) < high - low < math.inf:
        raise LeitlabError(f"This axis runs from {low:g} to {high:g}. It must go upwards.")
    with within("label"):
        return Axis(scope.filled(axis.get("label", "")), low, high, bool(axis.get("whole")))


def _fitted(numbers: Floats) -> tuple[float, float]:
    """Round ends, which a small change in the numbers seldom moves."""
    low, high = (float(numbers.min()), float(numbers.max())) if numbers.size else (0, 1)
    if high - low <= max(1e-9 * abs(low), 1e-100):
        low, high = low - max(abs(low) / 10, 1), high + max(abs(high) / 10, 1)
    unit = round_step((high - low) / 10)
    return math.floor(low / unit) * unit, math.ceil(high / unit) * unit


def round_step(size: float) -> float:
    """The largest step of 1, 2 or 5 times a power of ten that is no more than `size`."""
    power = math.floor(math.log10(size))
    return float(f"{next((n for n in (5, 2) if n * 10.0**power <= size), 1)}e{power}")
