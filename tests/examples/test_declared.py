import json
import textwrap
from random import Random

import numpy as np
import pytest
import yaml
from jsonschema import Draft7Validator
from scipy import stats

from leitlab.authoring.check import deck_faults
from leitlab.authoring.schema import deck_schema
from leitlab.cards.examples import data_files
from leitlab.cards.reader import read_deck
from leitlab.errors import LeitlabError
from leitlab.subjects import draw_problem, open_example, opener

CARDS = "cards:\n- {question: Q, answer: A, example: it}\n- {question: Plain, answer: B}\n"
BELL = """\
title: The normal curve
given: {sigma: {from: 0.5, to: 3, step: 0.1}, cut: {from: -6, to: 6, step: 0.1}}
start: {sigma: 1, cut: 1}
let: {tail: 1 - normcdf(cut / sigma)}
charts:
  - x: {label: value, from: -6, to: 6}
    y: {label: density, from: 0, to: 0.8}
    drag: cut
    draw:
      - curve: normpdf(x / sigma) / sigma
      - area: normpdf(x / sigma) / sigma
        where: x >= cut
say: '{tail} of the values lie above {cut}.'
"""
PEOPLE = "Height (cm);kg;team\n160;55,5;red\n170;;blue\n175;70;Red\n190;91;blue\n"


@pytest.fixture
def declare(home):
    def write(body, cards=CARDS):
        path = home / "decks" / "mine.yaml"
        path.write_text(f"examples:\n  it:\n{textwrap.indent(body, '    ')}\n{cards}", "utf-8")
        (path.parent / "people.csv").write_text(PEOPLE)
        return path

    return write


@pytest.fixture
def opened(declare):
    def view(body, **settings):
        path = declare(body)
        deck = deck_faults(path)
        assert deck.faults == []
        assert Draft7Validator(deck_schema()).is_valid(yaml.safe_load(path.read_text("utf-8")))
        settings = {key: str(value) for key, value in settings.items()}
        return opener(path.parent)({**deck.cards[0].example, **settings})

    return view


def test_a_tail_is_scipys_and_the_axes_stay_still(opened):
    scene = opened(BELL, sigma=2, cut=1.5).scene
    [chart], [first] = scene.panels(), opened(BELL).scene.panels()
    curve, area = chart.series
    assert scene.values == pytest.approx({"sigma": 2, "cut": 1.5, "tail": stats.norm.sf(0.75)})
    assert scene.sentence == "0.2266 of the values lie above 1.5."
    assert curve.y == pytest.approx(stats.norm.pdf(curve.x, 0, 2))
    assert area.x[~np.isnan(area.y)].min() == 1.5
    assert (chart.x, chart.y, chart.control) == (first.x, first.y, "cut")


def test_columns_lose_only_the_rows_with_a_gap_and_residuals_join_dots_to_the_line(opened):
    scene = opened("""\
data: people.csv
let:
  h: {column: height (cm)}
  kg: {column: kg}
  red: {column: team, is: red}
  line(at): at - 100
charts:
  - draw:
      - segments: [h, kg, h, line(h)]
      - {points: [h, kg], where: red and x > 165}
""").scene
    misses, dots = scene.panels()[0].series
    assert list(misses.y) == [55.5, 60, 70, 75, 91, 90]
    assert (list(dots.x), list(dots.y)) == ([175], [70])
    assert "1 row" in scene.sentence


@pytest.mark.parametrize("density", [False, True])
def test_a_histogram_is_numpys(opened, density):
    dots, bars = (
        opened(f"""\
let:
  z: uniform(0, 10, 300)
charts:
  - x: {{from: 0, to: 10}}
    draw: [{{points: [z, 0]}}, {{histogram: z, bins: 7, density: {density}}}]
""")
        .scene.panels()[0]
        .series
    )
    assert bars.y == pytest.approx(np.histogram(dots.x, 7, (0, 10), density=density)[0])


def test_a_guide_is_drawn_only_in_its_true_place(opened):
    body = "charts: [{x: AXIS, draw: [{points: [1..3, 1]}, {guide: x = 9}]}]"
    [fitted] = opened(body.replace("AXIS", "{}")).scene.panels()
    [fixed] = opened(body.replace("AXIS", "{from: 0, to: 5}")).scene.panels()
    assert (fitted.x.high, len(fitted.guides), len(fixed.guides)) == (9, 1, 0)


def test_a_deck_given_for_an_example_names_its_examples(declare, leitlab):
    for deck in (str(declare(BELL)), "mine"):
        assert "/it" in leitlab("example", deck).output


def test_whole_numbers_get_a_bar_each(opened):
    [bars] = opened("charts: [{draw: [{histogram: [1, 1, 2, 4]}]}]").scene.panels()[0].series
    assert {x: y for x, y in zip(bars.x, bars.y, strict=True) if y} == {1: 2, 2: 1, 4: 1}


SAMPLES = """\
given: {N: [5, 40, 100], mu: [0, 3], times: [2, 100]}
start: {N: 100, mu: 0, times: 100}
let:
  rows: '[DRAW for i in 1..times]'
  other: '[DRAW for i in 1..times]'
charts: [{draw: [{points: [rows, other]}]}]
"""


def draws(opened, draw="normal(mu, 1, N)", **settings):
    view = opened(SAMPLES.replace("DRAW", draw), **settings)
    [dots] = view.scene.panels()[0].series
    return np.stack([dots.x, dots.y]).reshape(2, int(view.scene.values["times"]), -1), view


def test_draws_hold_still_until_they_are_drawn_again(opened):
    first, view = draws(opened)
    assert draws(opened, mu=3)[0] == pytest.approx(first + 3)
    assert (draws(opened, n=5, times=2)[0] == first[:, :2, :5]).all()
    assert not np.isin(draws(opened, **view.controls[-1].sets)[0], first).any()


@pytest.mark.parametrize(
    ("draw", "law"),
    [("normal(0, 1, N)", "norm"), ("uniform(0, 1, N)", "uniform"), ("exponential(1, N)", "expon")],
)
def test_draws_follow_their_law_and_are_independent(opened, draw, law):
    (one, other), _ = draws(opened, draw)
    assert stats.kstest(one.ravel(), law).pvalue > 0.001
    for a, b in ((one, other), (one[1:], one[:-1]), (one[:, 1:], one[:, :-1])):
        assert abs(stats.pearsonr(a.ravel(), b.ravel())[0]) < 0.04


def test_binomial_draws_hold_still_too(opened):
    fewer, more = (draws(opened, "binomial(40 + mu, 0.5, N)", mu=mu)[0] for mu in (0, 3))
    assert set((more - fewer).ravel()) <= {0, 1, 2, 3}


def test_a_walk_moves_all_its_names_at_once(opened):
    scene = opened("let:\n  a, b: {start: [0, 1], next: [b, a + b], steps: 6}\nsay: '{a}'").scene
    assert scene.sentence == "0, 1, 1, 2, 3, 5, 8"


def test_a_function_keeps_its_argument_whole(opened):
    body = "let:\n  f(k): sum(k * i for i in 1..3)\n  t: sum(f(f(i) - 1) for i in 1..2)\nsay: Hi"
    assert opened(body).scene.values["t"] == 6 * 5 + 6 * 11


def test_a_function_means_the_names_that_stood_above_it(opened):
    body = "let:\n  b: 10\n  f(a): a + b\n  g(b): f(b) * b\n  t: g(2)\nsay: Hi"
    assert opened(body).scene.values["t"] == 24


def test_a_random_argument_is_drawn_once(opened):
    body = """\
let:
  z(): normal(0, 1)
  square(v): v * v
  t: mean(square(z()) for i in 1..5000)
say: Hi
"""
    assert opened(body).scene.values["t"] == pytest.approx(1, abs=0.1)


def test_choices_regions_guides_and_named_panels(opened):
    body = """\
given: {side: [above, below], z: {options: {low: 1, high: 3}}}
charts:
  - {draw: [{bars: [[1, 2], [3, 4]]}]}
  - name: plane
    x: {from: 0, to: 4}
    y: {from: 0, to: 4}
    draw: [{region: y > z if side = above else y < z}, {guide: y = z}]
working: ['$\\frac{a}{b}$ is {side} {z + 1}']
"""
    plane, working = opened(body, side="below", z="high", show="plane,working").scene.panels()
    inside = plane.shadings[0].inside
    assert inside.mean() == 0.75 and inside[0].all()
    assert (plane.guides[0].axis, plane.guides[0].at) == ("y", 3)
    assert working.lines == ["$\\frac{a}{b}$ is below 4"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("curve: normpdf(x / sigma)", "curve: normpdf(x / sigam)", 12, "Did you mean 'sigma'"),
        ("- curve", "- curev", 12, "Did you mean 'curve'"),
        ("where: x >= cut", "where: x + cut", 14, "A comparison is needed"),
        ("where: x >= cut", "where: (x >= cut) = 1", 14, "Yes or no cannot be compared"),
        ("where: x >= cut", "bins: 3", 14, "does not go with 'area'"),
        ("where: x >= cut", "tone: pink", 14, "no tone 'pink'"),
        ("{tail} of", "{tial} of", 15, "Did you mean 'tail'"),
        ("{tail} of", "{1/2, 1/3} {round(tial, 1)} of", 15, "Did you mean 'tail'"),
        ("{tail} of", "{100 * tial} of", 15, "Did you mean 'tail'"),
        ("let: {", "let: {f(a): a, g: 2 * f, ", 6, "Write it as f(a)"),
        ("'{tail} of the values lie above {cut}.'", "{tail} above", 15, "single quotes"),
        ("    drag: cut", "   drag: cut", 10, "out of place"),
        ("drag: cut", "drag: cat", 10, "Did you mean 'cut'"),
        ("{sigma: 1,", "{sigma: 9,", 5, "from 0.5 to 3"),
        ("{sigma: 1,", "{sigam: 1,", 5, "Did you mean 'sigma'"),
        ("normcdf(cut / sigma)}", "normcdf(cut, 0, sigma)}", 6, "at the comma"),
        ("1 - normcdf(cut / sigma)", "later, later: 1", 6, "only the names above"),
        ("1 - normcdf(cut / sigma)", "sqrt(-1 - sigma)", 6, "undefined wherever"),
        ("let: {", "let: {f(a): a * cut, t: sum(f(1) for cut in 1..2), ", 6, "a loop here hides"),
        ("let: {", "let: {f(a): a, f(b): b, ", 6, "two things"),
        ("let: {", "let: {x: 1, ", 6, "chart's axis"),
        ("let: {", "let: {cut: 1, ", 6, "already stands"),
        ("let: {", "let: {z: 'normal(0, 1, 10^9)', ", 6, "limit"),
        ("let: {", "let: {w: {start: 1, next: w, steps: 10^9}, ", 6, "from 0 to 1,000"),
        ("let: {", "let: {h: {column: kg}, ", 6, "needs a table"),
        ("let: {", "data: people.csv\nlet: {h: {column: kgs}, ", 7, "Did you mean 'kg'"),
        ("let: {", "data: gone.csv\nlet: {h: {column: kg}, ", 6, "no such file"),
        ("let: {", "data: ../people.csv\nlet: {h: {column: kg}, ", 6, "deck's folder"),
        ("value, from: -6, to: 6", "value, from: cut, to: 6", 8, "With cut = 6: This axis runs"),
        ("value, from: -6, to: 6", "value", 8, "Give it ends"),
        ("curve: normpdf(x / sigma) / sigma", "points: [1..2, 1..3]", 12, "one length"),
        ("curve: normpdf(x / sigma) / sigma", "curve: normal(0, 1)", 12, "only under 'let'"),
        ("title:", "goal: tail > 2\ntry: Go\ntitle:", 3, "cannot be reached"),
    ],
)
def test_a_fault_is_said_once_at_its_line_and_costs_no_card(declare, old, new, line, cause):
    body = BELL.replace(old, new, 1)
    deck = deck_faults(declare(body.replace("step: 0.1", "step: 0.5")))
    [fault] = deck.faults
    assert (fault.line, cause in fault.message) == (line, True), fault
    assert len(deck.cards) == 2


def test_a_long_list_cannot_be_drawn_without_end(declare):
    layers = ", ".join(["{points: [z, z]}"] * 20)
    [fault] = deck_faults(declare(f"let: {{z: 1..10^6}}\ncharts: [{{draw: [{layers}]}}]")).faults
    assert "over the limit of 400,000 steps" in fault.message


def test_the_card_of_a_faulty_example_says_why(declare):
    path = declare(BELL.replace("- curve", "- curev"))
    with pytest.raises(LeitlabError, match="Line 12: Unknown key 'curev'"):
        opener(path.parent)(read_deck(path).cards[0].example)


def test_a_built_in_name_goes_to_the_decks_own_and_is_no_fault(tmp_path):
    path = tmp_path / "deck.yaml"
    cards = "[{question: Q, answer: A, example: auc}, {question: P, problem: auc}]"
    path.write_text(f"cards: {cards}\nexamples: {{auc: {{say: Mine}}}}")
    deck, open_example = deck_faults(path), opener(tmp_path)
    assert deck.faults == []
    assert open_example(deck.cards[0].example).scene.sentence == "Mine"
    built_in = draw_problem(deck.cards[1], Random(0)).example
    assert built_in["name"] == "auc" and open_example(built_in).scene.panels()


def test_copies_of_an_example_cannot_outgrow_the_deck(declare):
    cards = "".join(f"- {{question: Q{n}, answer: A, example: it}}\n" for n in range(1200))
    path = declare(f"say: {Random(0).randbytes(9000).hex()}", f"cards:\n{cards}")
    deck = read_deck(path)
    [fault] = deck.faults
    assert (fault.line, "1,200 cards" in fault.message, len(deck.cards)) == (2, True, 1200)
    assert len(repr(deck.cards)) < 20 * path.stat().st_size


def test_show_adds_one_layer_at_a_time_and_the_axes_hold_still(opened):
    body = """\
charts:
  - draw:
      - {points: [1..3, 1..3], name: Dots}
      - {curve: 9 * x, name: line}
      - {guide: y = 1, name: level}
      - {marker: [2, 2]}
"""
    [whole], [chart] = (opened(body, show=it).scene.panels() for it in ("chart", "dots"))
    assert [each.style for each in chart.series] == ["points", "marker"] and not chart.guides
    assert (chart.x, chart.y, len(whole.series), len(whole.guides)) == (whole.x, whole.y, 3, 1)
    [chart] = opened(body, show="chart, line, level").scene.panels()
    assert (chart.series[0].tone, len(chart.series)) == (whole.series[1].tone, 2)
    with pytest.raises(LeitlabError, match="Did you mean 'line'"):
        opened(body, show="lien")


def test_examples_may_still_hold_a_definition_for_aliases(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_text("examples: &it {name: roc}\ncards: [{question: Q, answer: A, example: *it}]")
    assert deck_faults(path).faults == []


CHALLENGE = """\
topics: [{id: t, lesson: [{say: Look, example: it}, {say: Move, goal: tail < 0.1}]}]
cards:
- {question: Q, answer: A, example: it}
- question: Start from {cut}.
  given: {cut: [-1, 0]}
  example: {name: it, cut: '{cut}'}
  goal: tail < 0.1
"""


def test_the_commands_open_it_and_write_only_what_was_typed(declare, leitlab, tmp_path):
    path = declare(BELL, CHALLENGE)
    assert "No faults" in leitlab("check", "mine").stdout
    for name in ("mine/it", "it", f"{path}/it"):
        shown = json.loads(leitlab("example", name, "--json", "--set", "cut=0").stdout)
        assert shown["scene"]["values"]["tail"] == 0.5
    assert "mine/it" in leitlab("example").stdout
    assert "Did you mean 'mine/it'" in leitlab("example", "mine/ix").output
    assert "0.1587 of the values" in leitlab("preview", "mine").stdout
    assert not leitlab("example", "mine/it", "--save", tmp_path / "it.svg").exit_code
    added = leitlab("add", "mine", "--question", "New", "--answer", "B", "--example", "it")
    assert not added.exit_code, added.output
    assert not leitlab("export", "mine", tmp_path / "out.csv").exit_code
    written = [path.read_text(), (tmp_path / "out.csv").read_text("utf-8")]
    written += [leitlab("quiz", "mine", "--json").stdout, leitlab("cards", "--json").stdout]
    assert "tail < 0.1" in written[2]
    assert not any("declaration" in text for text in written)


def test_an_edit_reaches_cards_and_lessons_and_keeps_progress(declare, leitlab):
    declare(BELL, CHALLENGE)
    unseen = leitlab("cards", "--deck", "mine", "--json").stdout
    leitlab("study", "mine", "--plain", input="\n3\n" * 3)
    before = leitlab("cards", "--deck", "mine", "--json").stdout
    assert before != unseen
    declare(BELL.replace("of the values", "of the giraffes"), CHALLENGE)
    assert leitlab("cards", "--deck", "mine", "--json").stdout == before
    assert "giraffes" in leitlab("study", "mine", "--cram", "--plain", input="x\n").stdout
    assert "giraffes" in leitlab("learn", "mine/t", "--plain", input="\n").stdout


def test_a_problem_that_may_draw_a_number_beyond_its_slider_is_a_fault(declare):
    problem = "problem: {given: {k: [LIST]}, answer: k + 1}"
    card = f"cards: [{{question: '{{k}} + 1?', {problem}, example: {{name: it, cut: '{{k}}'}}}}]"
    assert deck_faults(declare(BELL, card.replace("LIST", "1, 2"))).faults == []
    for numbers in ("-9, 2", "2, 9"):
        [fault] = deck_faults(declare(BELL, card.replace("LIST", numbers))).faults
        assert "from -6 to 6" in fault.message


def test_a_deck_names_its_data_files(declare):
    cards = "cards: [{question: Q, answer: A, example: {name: histogram, data: b.csv}}]"
    assert data_files(read_deck(declare("data: a.csv\nsay: Hi", cards))) == ["a.csv", "b.csv"]


def test_the_ready_made_histogram_and_scatter_agree_with_scipy():
    xs, ys = np.random.default_rng(1).normal(50, 9, (2, 40)).round(2)
    data = "name,a,b\n" + "".join(f"n,{x},{x + y}\n" for x, y in zip(xs, ys, strict=True))
    scene = open_example("histogram", {"data": data, "column": "A"}).scene
    assert scene.values["sd"] == pytest.approx(stats.tstd(xs))
    assert scene.panels()[0].series[0].y.sum() == 40
    best = open_example("scatter", {"data": data}).controls[-1].sets
    values, fit = (
        open_example("scatter", {"data": data, **best}).scene.values,
        stats.linregress(xs, xs + ys),
    )
    assert [values[key] for key in ("slope", "intercept", "r")] == pytest.approx(fit[:3])
    assert values["sse"] == pytest.approx(values["least_sse"])


def test_a_list_of_formulas_is_read_as_in_a_problem(opened):
    view = opened("let:\n  xs: [max(1, 4), 2]\n  total: sum(xs)\nsay: '{total}'\n")
    assert view.scene.values["total"] == 6


@pytest.mark.parametrize(
    ("curve", "poles"),
    [
        *[("1 / x", [0]), ("500 - 1 / (x - 1)", [1]), ("tan(x)", [-np.pi / 2, np.pi / 2])],
        *[("sin(60 * x)", []), ("abs(x)", []), ("floor(x)", []), ("x * exp(-900 * x^2)", [])],
    ],
)
def test_a_curve_is_broken_at_its_poles_and_nowhere_else(opened, curve, poles):
    view = opened(f"charts:\n  - x: {{from: -3, to: 3.1}}\n    draw: [{{curve: '{curve}'}}]\n")
    [series] = view.scene.rows[0][0].series
    assert list(np.asarray(series.x)[np.isnan(series.y)]) == pytest.approx(poles, abs=0.02)
