import math
import random
import re

import numpy as np
import pytest

from leitlab.render.terminal.canvas import trace
from leitlab.render.terminal.palette import DARK, LIGHT, NONE
from leitlab.scene import (
    Axis,
    Bar,
    Bars,
    Cases,
    Cell,
    Chart,
    Guide,
    Lane,
    Part,
    Pile,
    Piles,
    Region,
    Series,
    Table,
)
from tests.render.terminal.drawn import drawn, frame_of, text_of

UNIT = Axis("score", 0, 1)


def cases(values, at):
    return Cases("", UNIT, [Lane("lane", values, ("bad", "good"))], Guide("cut", at), "cut")


def sides(lines):
    """What stands left of the guide and right of it, without the notes in the margins."""
    rows = [re.sub(r"[\d,]+", "", line).split("┃") for line in lines if "┃" in line]
    return ["".join(side) for side in zip(*rows, strict=True)]


def test_each_case_is_one_mark_on_its_own_side_of_the_guide():
    rng = random.Random(2)
    for _ in range(150):
        values = sorted(rng.randint(0, 40) / 40 for _ in range(12))
        at = rng.choice(values) + rng.choice([0, 1e-9, -1e-9])
        lines = drawn(cases(values, at), width=rng.randint(50, 140))
        before = sum(value < at for value in values)
        left, right = sides(lines)
        assert (left.count("×"), left.count("●")) == (before, 0)
        assert (right.count("×"), right.count("●")) == (0, 12 - before)
        assert any(re.fullmatch(rf"{before} .* {12 - before}", line) for line in lines)
        assert "".join(lines).count("×") == before, "no key passes for one more case"


def test_a_name_leads_down_to_its_own_mark_and_covers_no_other():
    rng = random.Random(3)
    names = ["ant", "bumblebee", "cricket", "dragonfly", "earwig", "firefly", "gnat"]
    for _ in range(100):
        values = sorted(at / 20 for at in rng.sample(range(21), len(names)))
        lane = Lane("", values, ("bad", "good"), names=names)
        lines = drawn(Cases("", UNIT, [lane], Guide("", rng.random())), height=rng.randint(5, 12))
        floor = next(line for line in lines if re.search("[×●]", line))
        marks = [found.start() for found in re.finditer("[×●]", floor)]
        assert len(marks) == len(names)
        written = [m for line in lines for m in re.finditer("╭([a-z]+)|([a-z]+)╮", line)]
        assert written
        for found in written:
            corner = found.start() if found[1] else found.end() - 1
            assert corner == marks[names.index(found[1] or found[2])]


def test_where_few_names_fit_the_mistake_has_its_own():
    lane = Lane(
        "", [0.42, 0.46, 0.6], ("good", "bad"), names=["rhinoceros", "giraffe", "crocodile"]
    )
    text = "".join(drawn(Cases("", UNIT, [lane], Guide("", 0.5)), height=5))
    assert "crocodile" in text
    assert "rhinoceros" not in text


@pytest.mark.parametrize("width", [24, 40, 78, 140])
def test_piles_hold_every_thing_and_the_lit_one_stands_out_without_colour(width):
    things = [Cell(f"toy{number}", "good") for number in range(9)]
    row = [Pile("kept", things[:7]), Pile("none", []), Pile("picked", things[7:], lit=True)]
    lines = drawn(Piles("", [row]), width=width)
    assert sorted(re.findall(r"● (toy\d)", "".join(lines))) == [thing.text for thing in things]
    assert "".join(lines).count("┏") == "".join(lines).count("┏ picked") == 1
    assert max(map(len, lines)) <= width


def test_too_many_cases_become_a_histogram_in_which_a_lone_case_still_shows():
    lines = drawn(cases(np.append(np.full(100_000, 0.2), 0.9), 0.5))
    left, right = sides(lines)
    assert "█" in left
    assert right.strip() == "▁"
    assert "tallest bar: 100,000" in lines[-1] + lines[-2]


@pytest.mark.parametrize("at", [0, 0.31, 0.5, 1])
def test_the_mouse_reads_the_value_that_is_drawn_under_it(at):
    chart = Chart("", UNIT, UNIT, [], [Guide("", at)], "cut")
    frame = frame_of(cases([0.5], at), chart, width=140)
    row, line = next((y, line) for y, line in enumerate(text_of(frame)) if line.count("┃") == 2)
    for column in (line.index("┃"), line.rindex("┃")):
        assert frame.ruler_at(column, row).value_at(column) == pytest.approx(at, abs=0.01)


def test_a_marker_stands_level_with_its_tick_and_above_its_tick():
    lines = drawn(Chart("", UNIT, Axis("", 0, 10), [Series("", [1], [10], "marker")]))
    line = next(line for line in lines if "◉" in line)
    rule = next(line for line in lines if "└" in line)
    assert line.startswith("10 ┤")
    assert line.index("◉") == rule.rindex("┬")


def test_lines_differ_in_the_legend_without_colour():
    series = [Series(f"model{tone}", [0, 1], [0, tone / 3], tone=tone) for tone in range(3)]
    samples = re.findall(r"(.{4}) model\d", drawn(Chart("", UNIT, UNIT, series))[-1])
    assert len(set(samples)) == 3


def test_an_undefined_value_breaks_a_line():
    series = Series("", [0, 0.2, 0.5, 0.8, 1], [0.5, 0.5, math.nan, 0.5, 0.5])
    assert re.search("[⠁-⣿]{5} {30,}[⠁-⣿]{5}", "\n".join(drawn(Chart("", UNIT, UNIT, [series]))))


def test_thinning_a_long_series_loses_no_peak():
    rng = np.random.default_rng(3)
    x, y = np.sort(rng.integers(0, 200, 100_000)), rng.integers(0, 80, 100_000)
    dots = set(zip(*trace(x, y), strict=True))
    assert dots >= set(zip(x, y, strict=True))


def test_one_stray_case_shows_in_a_bar():
    bar = Bar("left", [Part("many", 9999, 0), Part("one", 1, 1)])
    assert any(re.search("left █+▒$", line) for line in drawn(Bars("", [bar])))


def test_a_lit_cell_shows_with_colour_and_without():
    table = Table("", ["", "a", "b"], [[Cell("row"), Cell("on", "good", True), Cell("off")]])
    assert re.findall(r"\[ *(\w+) *\]", "".join(drawn(table, palette=NONE))) == ["on"]
    for palette in (DARK, LIGHT):
        segments = [part for line in frame_of(table, palette=palette).lines for part in line]
        assert [s.text.strip() for s in segments if s.style and s.style.bgcolor] == ["on"]


def test_y_ticks_are_evenly_spaced_and_level_with_their_values_at_any_height():
    rng = random.Random(5)
    for _ in range(200):
        low = rng.uniform(-50, 50)
        y, height = Axis("up", low, low + 10 ** rng.uniform(-1, 3)), rng.randint(5, 30)
        at = rng.uniform(y.low, y.high)
        lines = drawn(Chart("", UNIT, y, [Series("", [0.5], [at], "marker")]), height=height)
        ticks = [(row, line.split("┤")[0]) for row, line in enumerate(lines) if "┤" in line]
        rows, values = np.array([(row, float(label.replace(",", ""))) for row, label in ticks]).T
        assert len(set(np.diff(rows))) == 1
        row = next(row for row, line in enumerate(lines) if "◉" in line)
        assert np.polyval(np.polyfit(values, rows, 1), at) == pytest.approx(row, abs=0.51)


def test_a_rare_class_has_a_scale_of_its_own():
    lanes = [Lane("", np.full(count, 0.2), (0, 1)) for count in (5000, 50)]
    lines = drawn(Cases("", UNIT, lanes, Guide("cut", 0.5)))
    assert "".join(lines).count("▅") == 2  # each pile reaches the top of its lane
    assert "tallest bars: 5,000 and 50" in "".join(lines)


def test_regions_are_tinted_and_parted_by_a_border_at_the_cut():
    regions = [Region((-math.inf, 0.3), (0, 1), 0), Region((0.3, math.inf), (0, 1), 1)]
    chart = Chart("", UNIT, UNIT, [], [], "cut", regions)
    frame = frame_of(chart)
    row, line = next((y, line) for y, line in enumerate(text_of(frame)) if line.count("│") == 2)
    column = line.rindex("│")
    assert frame.ruler_at(column, row).value_at(column) == pytest.approx(0.3, abs=0.01)
    styles = [part.style for part in frame_of(chart, palette=DARK).lines[row] if part.style]
    assert len({style.bgcolor for style in styles} - {None}) == 2


def test_heat_shows_with_colour_and_without():
    cells = [Cell("row"), *(Cell(f"n{heat}", heat=heat) for heat in (0, 0.2, 1))]
    table = Table("", ["", "a", "b", "c"], [cells])
    assert re.search("n0 .*░ n0.2 ░.*█ n1 █", "".join(drawn(table)))
    parts = [part for line in frame_of(table, palette=DARK).lines for part in line]
    warm, hot = (sum(p.style.bgcolor.triplet) for p in parts if p.style and p.style.bgcolor)
    assert warm < hot


@pytest.mark.parametrize(("high", "lines"), [(0.8, 1), (0.22, 2)])
def test_guides_are_labelled_on_the_rule_unless_they_would_collide(high, lines):
    chart = Chart("", UNIT, UNIT, [], [Guide("upper", high), Guide("lower", 0.2)])
    labelled = [line for line in drawn(chart) if "upper" in line or "lower" in line]
    assert len(labelled) == lines
    assert all(("─" in line) == (lines == 1) for line in labelled)
