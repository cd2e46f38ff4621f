from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from leitlab.engine import grow_tree
from leitlab.render.figure.layout import house_style, lay_out
from leitlab.scene import Axis, Cases, Chart, Guide, Lane, Series
from leitlab.subjects import example_names, open_example
from leitlab.subjects.tree_panels import tree_panel
from tests.render.figure.scenes import LONG, ODD, UNIT, alone, binary_tree, crowd, empty, worded


def drawn(scene):
    with house_style():
        return lay_out(scene)


def words(figure):
    return [text.get_text() for text in figure.texts]


def assert_tidy(scene):
    """By matplotlib's own measure, no text meets another, a plot or the edge."""
    with house_style():
        figure = lay_out(scene)
        renderer = FigureCanvasAgg(figure).get_renderer()
        ticks = [t for a in figure.axes for t in (*a.get_xticklabels(), *a.get_yticklabels())]
        texts = [text for text in (*figure.texts, *ticks) if text.get_text().strip()]
        boxes = [(text, text.get_window_extent(renderer).padded(-0.5)) for text in texts]
    boxes += [(axes, axes.bbox) for axes in figure.axes]
    page = figure.bbox
    assert [
        a for a, box in boxes if not (page.contains(*box.min) and page.contains(*box.max))
    ] == []
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []


@pytest.mark.parametrize("name", example_names())
def test_nothing_in_an_example_overlaps_or_is_cut_off(name):
    assert_tidy(open_example(name, {}).scene)


@pytest.mark.parametrize(
    "scene",
    [worded(ODD), worded(LONG), worded("精确率" * 30), empty(), alone(binary_tree(4095))],
    ids=["odd", "long", "chinese", "empty", "large tree"],
)
def test_nothing_in_an_awkward_scene_overlaps_or_is_cut_off(scene):
    assert_tidy(scene)


def test_a_chart_has_its_data_round_ticks_labels_and_a_legend():
    series = Series("model", [0, 0.5], [10, 90])
    figure = drawn(alone(Chart("Chart", UNIT, Axis("cost", 3, 97), [series])))
    (axes,) = figure.axes
    assert axes.lines[0].get_xydata().tolist() == [[0, 10], [0.5, 90]]
    assert [tick.get_text() for tick in axes.get_yticklabels()] == ["20", "40", "60", "80"]
    assert set(words(figure)) == {"Title", "Chart", "share", "cost", "model", "A sentence."}


@pytest.mark.parametrize("at", [0, 0.5, 1])
def test_each_case_is_marked_on_its_own_side_of_the_guide(at):
    values = [0, 0.4999, 0.5, 0.5, 1]
    cases = Cases("", UNIT, [Lane("", values, ("good", "bad"))], Guide("", at))
    (axes,) = drawn(alone(cases)).axes
    before, past = (line.get_xdata() for line in axes.lines[:2])
    low, high = axes.get_xlim()
    assert [low < x < at for x in before] == [True for value in values if value < at]
    assert [at < x < high for x in past] == [True for value in values if value >= at]


def test_a_large_tree_folds_but_keeps_its_lit_node_and_counts_the_rest():
    figure = drawn(alone(binary_tree(4095, lit={3000})))
    shown = [text for text in words(figure) if text.startswith("x ≤")]
    assert "x ≤ 3000" in shown
    assert f"{4095 - len(shown):,} of 4,095 nodes are folded away" in words(figure)
    assert figure.get_figwidth() < 13


def test_an_axis_of_counts_has_only_whole_ticks():
    chart = Chart("", Axis("depth", 1, 4, whole=True), UNIT, [Series("", [1, 2, 4], [0, 0.3, 1])])
    (axes,) = drawn(alone(chart)).axes
    assert [tick.get_text() for tick in axes.get_xticklabels()] == ["1", "2", "3", "4"]


def test_in_a_crowd_no_class_buries_another():
    figure = drawn(crowd(100_000))
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    left, bottom, right, top = figure.axes[0].bbox.padded(-20).extents.astype(int)
    pixels = np.asarray(canvas.buffer_rgba())[::-1][bottom:top, left:right]
    assert 0.35 < (pixels[..., 2] > pixels[..., 0]).mean() < 0.65  # blue against orange


def test_the_count_of_folded_nodes_is_of_the_real_tree_and_not_of_the_scene():
    random = np.random.default_rng(0)
    tree = grow_tree(random.random((1000, 2)), random.integers(2, size=1000))
    figure = drawn(alone(tree_panel(tree, "")))
    shown = 1 + sum(text in ("yes", "no") for text in words(figure))
    count = 2 * tree.n_leaves - 1
    assert f"{count - shown} of {count} nodes are folded away" in words(figure)
