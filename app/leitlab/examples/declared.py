"""A deck's own example: its controls, then what it lets names stand for, then its scene."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from leitlab.cards.model import unpacked
from leitlab.errors import LeitlabError, suggestion
from leitlab.examples.knobs import Knobs, among, folded
from leitlab.examples.layers import Declared, chart_of
from leitlab.examples.samples import Floats, SteadyDraws
from leitlab.examples.scope import DeclarationError, Scope, single, within
from leitlab.examples.sources import (
    bundled_source,
    column_of,
    complete_rows,
    read_table,
    user_source,
)
from leitlab.formulas.example_settings import COMMON_KEYS
from leitlab.formulas.formula import NAME
from leitlab.formulas.variables import MOST_VARIABLES, read_number, read_variable, slider_stops
from leitlab.scene import Panel, Scene, Steps

MOST_STEPS = 1_000
_MOST_SEED = 999_999_999
_CARD_KEYS = ("name", "data", "seed", *COMMON_KEYS)
_FUNCTION = re.compile(rf"({NAME})\s*\((.*)\)")

_unpacked = lru_cache(maxsize=8)(unpacked)


def build(declaration: str, knobs: Knobs) -> Scene:
    declared = _unpacked(declaration)
    if "fault" in declared:
        raise DeclarationError((), declared["fault"], knobs.example)
    scope = Scope()
    try:
        _add_controls(declared, knobs, scope)
        _add_definitions(declared, knobs, scope)
        charts = list(_as_shown(declared.get("charts", ()), knobs))
        return scene_of({"title": knobs.example, **declared, "charts": charts}, scope)
    except DeclarationError as error:
        raise DeclarationError(error.keys, error.cause, knobs.example) from None


def _as_shown(charts: Sequence[Declared], knobs: Knobs) -> Iterator[Declared]:
    """Where `show` names a layer, its chart is shown, without the other layers that have names."""
    shown = knobs.listed("show") or []
    for number, chart in enumerate(charts, 1):
        names = [layer["name"] for layer in chart.get("draw", ()) if "name" in layer]
        hidden = [name for name in names if not knobs.shows(folded(name))]
        if len(hidden) == len(names):
            yield chart
        else:
            shown.append(_chart_name(chart, number))
            knobs.values = {**knobs.values, "show": ",".join(shown)}
            yield {**chart, "hidden": hidden}


def _chart_name(chart: Declared, number: int) -> str:
    return chart.get("name") or ("chart" if number == 1 else f"chart-{number}")


def scene_of(declared: Declared, scope: Scope) -> Scene:
    """The panels and the words of an example whose names all have their values."""
    panels: list[Panel] = []
    for number, chart in enumerate(declared.get("charts", ()), 1):
        with within("charts", str(number)):
            panels.append(replace(chart_of(chart, scope), name=_chart_name(chart, number)))
    lines = []
    for number, line in enumerate(declared.get("working", ()), 1):
        with within("working", str(number)):
            lines.append(scope.filled(line))
    if lines:
        panels.append(Steps("Working", lines, is_markdown=True, name="working"))
    words = {}
    for key in ("title", "say", "try", "reveal"):
        with within(key):
            words[key] = " ".join(scope.filled(declared.get(key, "")).split())
    rows = [panels[at : at + 2] for at in range(0, len(panels), 2)]
    goal = declared.get("goal", "")
    return Scene(
        words["title"], rows, words["say"], words["try"], scope.values(), goal, words["reveal"]
    )


def _add_controls(declared: Declared, knobs: Knobs, scope: Scope) -> None:
    given, start = declared.get("given", {}), declared.get("start", {})
    if len(given) > MOST_VARIABLES:
        raise DeclarationError(("given",), f"This is over the limit of {MOST_VARIABLES} controls.")
    for name in start.keys() - given.keys():
        message = f"There is no control '{name}' under 'given'. {suggestion(name, given)}"
        raise DeclarationError(("start", name), message)
    # A card's keys are read in lower case. The control's own spelling is the later word.
    spelt = {name.lower(): name for name in given}
    knobs.values = {spelt.get(key.lower(), key): text for key, text in knobs.values.items()} | {
        key: text for key, text in knobs.values.items() if key in given
    }
    for name, control in given.items():
        with within("given", name):
            if name.lower() in _CARD_KEYS or spelt[name.lower()] != name:
                raise LeitlabError(f"A card would take '{name}' for another key. Rename it.")
        add = _add_choice if control["kind"] == "options" else _add_slider
        add(name, control, start.get(name, ""), knobs, scope)
    for number, chart in enumerate(declared.get("charts", ()), 1):
        sliders = [name for name, control in given.items() if control["kind"] != "options"]
        if (name := chart.get("drag")) and name not in sliders:
            message = f"There is no slider '{name}' under 'given'. {suggestion(name, sliders)}"
            raise DeclarationError(("charts", str(number), "drag"), message)


def _add_slider(name: str, control: Declared, start: str, knobs: Knobs, scope: Scope) -> None:
    with within("given", name):
        for key in sorted(control.keys() & {"from", "to", "step"}):
            with within(key):
                read_number(control[key])
        if control["kind"] == "values":
            values = ", ".join(control["values"])
        else:
            step = f" step {control['step']}" if "step" in control else ""
            values = f"{control['from']}..{control['to']}{step}"
        stops = slider_stops(read_variable(name, values))
        if len(stops) == 1:
            raise LeitlabError("A slider needs two values or more. Put a constant under 'let'.")
    with within("start", name):
        first = float(read_number(start)) if start else stops[len(stops) // 2]
        if not stops[0] <= first <= stops[-1]:
            raise LeitlabError(f"Give a number from {stops[0]:g} to {stops[-1]:g}.")
    value = knobs.slider(name, stops, first, label=control.get("label") or name)
    with within("given", name):
        scope.define(name, value)


def _add_choice(name: str, control: Declared, start: str, knobs: Knobs, scope: Scope) -> None:
    """Its value is the number that the chosen option stands for, or else its place from 1."""
    options = control["options"]
    labels = list(options)
    if len(set(labels)) < max(len(labels), 2):
        raise DeclarationError(("given", name), "A choice needs two options or more, all unlike.")
    if start and not among(start, labels):
        raise DeclarationError(
            ("start", name), f"It has no such option. {suggestion(start, labels)}"
        )
    chosen = scope.words[name] = knobs.choice(
        name, labels, start, label=control.get("label") or name
    )
    with within("given", name):
        if isinstance(options, Mapping):
            scope.define(name, {label: scope.number(options[label]) for label in labels}[chosen])
            return
        scope.define(name, labels.index(chosen) + 1)
        for place, label in enumerate(labels, 1):
            if re.fullmatch(NAME, label) and label not in ("x", "y"):
                scope.define_option(label, place)


def _add_definitions(declared: Declared, knobs: Knobs, scope: Scope) -> None:
    lets = declared.get("let", {})
    sources = {name: it for name, it in lets.items() if isinstance(it, Mapping)}
    columns = _columns(declared, {n: it for n, it in sources.items() if "column" in it}, knobs)
    seed, is_random = _seed(knobs), False
    scope.later = [name for key in lets for name in _names(key)]
    for name, definition in lets.items():
        with within("let", name):
            if isinstance(definition, Mapping):
                if name in columns:
                    scope.define(name, columns[name], "is" in definition)
                else:
                    is_random |= _add_walk(_names(name), definition, seed, scope)
            elif function := _FUNCTION.fullmatch(name):
                scope.define_function(function[1], _names(function[2]), definition)
            else:
                formula = scope.read(definition, None)
                rng = SteadyDraws(seed, name) if formula.is_random else None
                scope.define(name, scope.evaluate(formula, rng), formula.is_condition)
                is_random |= formula.is_random
    if is_random:
        knobs.action("m", "Draw again", seed=seed % _MOST_SEED + 1)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if text.strip()]


def _columns(declared: Declared, wanted: Declared, knobs: Knobs) -> Mapping[str, Floats]:
    if not wanted:
        return {}
    if not declared.get("data"):
        message = "A column needs a table. Add 'data:', with a CSV file in the deck's folder."
        raise DeclarationError(("let", next(iter(wanted))), message)
    is_own = "data" not in knobs.values
    knobs.values = {"data": declared["data"], **knobs.values}
    try:
        typed = knobs.setting("data")
        bundled = bundled_source(knobs, typed)
        table = read_table(bundled or user_source(knobs, typed))
    except LeitlabError as error:
        if is_own:
            cause = str(error).removeprefix(f"In the example {knobs.example}, ")
            raise DeclarationError(("data",), cause) from None
        raise
    found = {}
    for name, column in wanted.items():
        with within("let", name):
            found[name] = column_of(table, column["column"], column.get("is"))
    with within("data"):
        notes = [] if bundled else knobs.notes  # its gaps are no slip for anyone to put right
        return dict(zip(found, complete_rows(list(found.values()), notes), strict=True))


def _seed(knobs: Knobs) -> int:
    typed = knobs.setting("seed", "1")
    if not re.fullmatch("[0-9]{1,9}", typed):
        raise knobs.refusal("seed", f"Give a whole number from 0 to {_MOST_SEED:,}.")
    return int(typed)


def _add_walk(names: Sequence[str], walk: Declared, seed: int, scope: Scope) -> bool:
    """Returns whether it draws at random."""
    formulas = {}
    for key, known in (("start", ()), ("next", tuple(names))):
        with within(key):
            if len(walk[key]) != len(names):
                raise LeitlabError(f"Give one formula for each of: {', '.join(names)}.")
            formulas[key] = [scope.read(text, None, known) for text in walk[key]]
    with within("steps"):
        steps = scope.count(walk["steps"], 0, MOST_STEPS)
    rng, places = SteadyDraws(seed, names[0]), list[list[float]]()
    for key in ["start", *["next"] * steps]:
        here = dict(zip(names, places[-1], strict=True)) if places else {}
        with within(key):
            places.append([single(scope.evaluate(each, rng, here)) for each in formulas[key]])
    for name, visited in zip(names, np.array(places).T, strict=True):
        scope.define(name, visited)
    return any(formula.is_random for formula in formulas["start"] + formulas["next"])
