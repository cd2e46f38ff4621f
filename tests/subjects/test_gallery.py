"""Every example, at any setting of its controls and on any table: no crash, and no bare NaN."""

import random
import re
from dataclasses import fields, is_dataclass

import numpy as np
import pytest

from leitlab.errors import LeitlabError
from leitlab.examples.controls import Action, Choice, Slider
from leitlab.render.terminal.layout import Renderer
from leitlab.render.terminal.palette import NONE
from leitlab.scene import Axis
from leitlab.subjects import example_names, open_example

pytestmark = pytest.mark.filterwarnings("error")
MOVES = 40


def parts(value):
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, list | tuple) and value and not isinstance(value[0], float):
        for item in value:
            yield from parts(item)


def show(name, values):
    """The view, checked and drawn."""
    try:
        view = open_example(name, values)
        Renderer(78, 18, NONE).render(view.scene)
        assert view.scene.sentence
        assert view.scene.try_this
        for part in parts(view.scene):
            if isinstance(part, str):
                assert not re.search(r"\bnan\b|\binf\b|np\.|\bNone\b", part), part
            elif isinstance(part, Axis):
                assert np.isfinite([part.low, part.high]).all(), part
        for control in view.controls:
            if isinstance(control, Slider):
                assert list(control.stops) == sorted(set(control.stops)), control.key
                assert control.stops[0] <= control.value <= control.stops[-1], control.key
            elif isinstance(control, Action):
                assert control.hotkey not in "hjklqrsx? "
    except Exception as error:
        error.add_note(f"{name} at { ({key: text[:40] for key, text in values.items()}) }")
        raise
    return view


def moves(values, control, draw):
    """The values after each of some moves of a control, as the screen makes them."""
    if isinstance(control, Action):
        return [{**values, **control.sets}]
    if isinstance(control, Choice):
        texts = [option for option in control.options if option != control.value]
        texts = draw.sample(texts, min(len(texts), 8))
    else:
        stops = (control.stops[0], draw.choice(control.stops), control.stops[-1])
        texts = [repr(float(stop)) for stop in stops]
    kept = {key: text for key, text in values.items() if key not in control.resets}
    return [{**kept, control.key: text} for text in texts]


def play(name, opening, steps, may_refuse=()):
    """Moves each control alone over its range, then wanders through their combinations."""
    draw = random.Random(name)

    def attempt(values):
        try:
            return show(name, values)
        except may_refuse as error:
            assert not re.search(r"\bX\b|y_true|test_size|\by (has|is)", str(error)), error

    if not (view := attempt(opening)):
        return False
    for control in view.controls:
        for moved in moves(opening, control, draw):
            attempt(moved)
    values = opening
    for _ in range(steps):
        moved = draw.choice(moves(values, draw.choice(view.controls), draw) or [values])
        if shown := attempt(moved):
            values, view = moved, shown
    return True


@pytest.mark.parametrize("name", example_names())
def test_every_control_moves_over_its_range_in_any_combination(name):
    assert play(name, {}, MOVES)


def table(rows, **columns):
    draw = random.Random(rows)
    lines = [",".join(str(make(at, draw)) for make in columns.values()) for at in range(rows)]
    return "\n".join([",".join(columns), *lines])


def number(_, draw):
    return round(draw.gauss(0, 30), 2)


def bit(at, _):
    return at % 2


def sometimes(make):
    return lambda at, draw: "NA" if draw.random() < 0.2 else make(at, draw)


def colour(_, draw):
    return draw.choice(["[/b]红", "$\\x{0}$", "a very long name for a kind of colour"])


# Every example gives a result on the first; on the others it may say why it cannot.
TABLES = {
    "gaps": table(60, x=sometimes(number), z=number, c=sometimes(colour), y=sometimes(bit)),
    "two rows": table(2, x=number, y=bit),
    "five rows": table(5, x=number, z=number, y=bit),
    "constant": table(20, x=lambda *_: 7, c=lambda *_: "same", y=bit),
    "categories": table(30, c=colour, y=bit),
    "rare class": table(30, x=number, z=bit, y=lambda at, _: at % 2 if at else 2),
    "one positive": table(30, x=number, y=lambda at, _: int(at == 3)),
    "one value": table(20, x=lambda at, _: "" if at else 1, z=number, y=bit),
    "extremes": table(20, x=lambda at, _: at * 1e90, z=lambda at, _: 1 + at * 1e-15, y=bit),
}


def takes_data(name):
    return any(getattr(each, "takes_file", False) for each in open_example(name, {}).controls)


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("name", example_names())
def test_an_awkward_table_gives_a_result_or_a_message(name, kind):
    values = {"data": TABLES[kind], "target": "y"}
    if name in ("histogram", "scatter"):  # they predict nothing
        del values["target"]
    if not takes_data(name):
        with pytest.raises(LeitlabError, match="has no control 'data'"):
            open_example(name, values)
        return
    opened = play(name, values, MOVES // 8, may_refuse=LeitlabError)
    assert opened or kind != "gaps"
