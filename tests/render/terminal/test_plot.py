"""The layers of a chart, read back from the drawing without colour."""

import math
import re
from typing import get_args

import numpy as np
import pytest

from leitlab.render.figure import save_scene
from leitlab.render.terminal.palette import DARK
from leitlab.scene import Axis, Bar, Bars, Chart, Guide, Part, Scene, Series, SeriesStyle, Shading
from tests.render.terminal.drawn import drawn, frame_of

TEN = Axis("", 0, 10)


def grid(*series, y=TEN, **layers):
    """The plot's cells, with the lowest row first: 5 columns and one row to each unit."""
    height = 13 + any(each.label for each in series)
    lines = drawn(Chart("", TEN, y, series, **layers), width=55, height=height)[:11]
    return np.array([list(line[4:].ljust(51)) for line in reversed(lines)])


def inked(cells):
    return np.argwhere(cells != " ").T


def test_bars_stand_at_their_x_and_reach_from_the_tick_of_0_to_their_values():
    cells = grid(Series("", [2, 5, 8, 9], [10, 2.25, 0, math.nan], "bars", width=1))
    assert np.flatnonzero((cells != " ").any(axis=0)).tolist() == [*range(8, 13), *range(23, 28)]
    assert "".join(cells[:, 10]) == "▀█████████▄", "each value is in the middle of its row"
    assert "".join(cells[:, 25]) == "▀█▆        "


def test_a_lone_case_shows_beside_a_tall_bar_and_a_negative_bar_hangs_down():
    assert "─" in grid(Series("", [5], [1], "bars"), y=Axis("", 0, 1e6))[0]
    cells = grid(Series("", [5], [-4], "bars"), y=Axis("", -5, 5))
    assert "".join(cells[:, 25]) == " ▀███▄     "


def test_bars_of_two_tones_differ_without_colour():
    cells = grid(Series("", [2], [5], "bars", 0), Series("", [8], [5], "bars", 1))
    assert cells[2, 10] != cells[2, 40] != " "


def test_an_area_covers_only_where_it_is_defined_and_fills_up_to_the_edge():
    x = np.linspace(0, 10, 201)
    cells = grid(Series("", x, np.where(x >= 6, 99, np.nan), "area"))
    assert (cells[:, 30:] != " ").all()
    assert (cells[:, :30] == " ").all()


def test_segments_are_not_joined_to_each_other():
    rows, columns = inked(grid(Series("", [2, 2, 8, 8], [1, 4, 6, 9], "segments")))
    assert set(zip(columns, rows, strict=True)) == {
        *((10, row) for row in range(1, 5)),
        *((40, row) for row in range(6, 10)),
    }


def test_what_leaves_the_axes_is_cut_off_and_does_not_run_along_the_edge():
    rows, columns = inked(grid(Series("", [-1e6, 1e6], [-2e6 - 5, 2e6 - 5])))
    assert (rows.min(), rows.max()) == (0, 10)
    assert np.abs(2 * columns / 5 - 5 - rows).max() < 0.8
    assert (grid(Series("", [5, 11], [12, 5], "points"), Series("", [0, 9], [20, 30])) == " ").all()


def test_a_path_marks_each_step_and_ends_in_a_ball_that_stays_in_sight():
    cells = grid(Series("", [1, 3, 5], [9, 4, 2], "path"))
    assert (cells[9, 5], cells[4, 15], cells[2, 25]) == ("•", "•", "◉")
    assert grid(Series("", [1, 5], [9, 1e300], "path"))[10, 25] == "◉"


def test_a_level_guide_runs_across_at_its_height():
    rows, columns = inked(grid(guides=[Guide("", 3, "y")]))
    assert set(rows) == {3}
    assert columns.max() - columns.min() >= 48


def test_a_level_guide_leaves_the_top_of_a_bar_in_sight():
    bars = Series("", [5], [5], "bars")
    assert grid(bars, guides=[Guide("", 5, "y")])[5, 25] == grid(bars)[5, 25] != " "


def test_a_shading_covers_where_its_condition_holds_with_colour_and_without():
    x, y = np.meshgrid(*[np.linspace(0.05, 9.95, 100)] * 2)
    shadings = [Shading("", (x > 4) & (y > 6), 0)]
    rows, columns = inked(grid(shadings=shadings))
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (6, 10, 20, 50)
    lines = frame_of(Chart("", TEN, TEN, [], shadings=shadings), palette=DARK).lines
    tinted = [any(part.style and part.style.bgcolor for part in line) for line in lines]
    assert tinted[0]
    assert not tinted[len(lines) // 2]


def test_two_curves_have_their_own_pens_and_each_is_named_beside_itself():
    cells = grid(Series("up", [0, 10], [8, 8], tone=0), Series("down", [0, 10], [2, 2], tone=1))
    rows = ["".join(row) for row in cells]
    assert cells[8, 5] != cells[2, 5]
    assert "up" in rows[7] + rows[9]
    assert "down" in rows[1] + rows[3]


def test_a_crowd_is_drawn_in_dots_unless_it_has_classes():
    x, y = np.random.default_rng(0).normal(5, 1, (2, 10_000))
    assert re.fullmatch("[ ⠁-⣿]+", "".join(grid(Series("", x, y, "points", 0)).ravel()))
    assert "▲" in grid(Series("", x, y, "points", 0), Series("", x + 2, y, "points", 1))


def test_lone_bars_spread_out_in_a_large_window():
    lines = drawn(Bars("", [Bar("all", [Part("", 1, 0)])]), width=134, height=28)
    assert [line.count("█") > 120 for line in lines].count(True) == 2


@pytest.mark.filterwarnings("error")
def test_any_numbers_can_be_drawn_in_any_style(tmp_path):
    rng = np.random.default_rng(1)
    odd = [0, 3, 5, 10, -4, 1e308, -1e308, math.inf, -math.inf, math.nan]
    series = [
        Series("a", *rng.choice(odd, (2, count)), style, count % 3, rng.choice([1e-9, 1, 1e9]))
        for count in (0, 1, 2, 7, 40)
        for style in get_args(SeriesStyle)
    ]
    for one in series:
        for y in (TEN, Axis("", -9, -1), Axis("", 2, 3)):
            assert max(map(len, drawn(Chart("", TEN, y, [one]), height=6))) <= 78
    save_scene(Scene("", [[Chart("", TEN, TEN, series)]], ""), tmp_path / "odd.svg")
    assert "<path" in (tmp_path / "odd.svg").read_text("utf-8")
