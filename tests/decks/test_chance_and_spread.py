"""The deck's examples and problems, worked out again by SciPy and pandas."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from leitlab.bundled import DATASETS
from tests.decks.bundled import by_id, decks
from tests.decks.problems import assert_marks_as
from tests.decks.screens import opened, used_too_early

DECK = decks["chance-and-spread"]
PENGUINS = pd.read_csv(DATASETS / "penguins.csv").dropna(subset="body_mass_g")
KG = PENGUINS.body_mass_g / 1000
approx = pytest.approx


def scene(name, **controls):
    """With every panel and control, whatever the card that names the example leaves out."""
    example = next(it.example for it in DECK.cards if it.example and it.example["name"] == name)
    own = {"show", "controls", "try", "goal", "reveal", *opened(example).scene.values}
    return opened({k: v for k, v in example.items() if k not in own}, **controls).scene


def layers(drawn, style):
    return [series for series in drawn.panels()[0].series if series.style == style]


def test_it_waits_to_be_chosen_and_no_other_deck_needs_it():
    assert DECK.optional
    needs = [need for deck in decks.values() for topic in deck.topics for need in topic.needs]
    assert not [need for need in needs if need.startswith("chance-and-spread/")]


@pytest.mark.parametrize("pip", [0, 4, 8, 13])
def test_the_catches_mean_median_and_variance(pip):
    fish = np.array([2, 4, 5, 6, pip])
    shares, gaps = scene("fair-share", pip=pip).values, scene("gaps", pip=pip, gift=3).values
    assert (shares["average"], shares["middle"]) == approx((fish.mean(), np.median(fish)))
    assert (gaps["spread"], gaps["sd"]) == approx((fish.var(), fish.std()))


@pytest.mark.parametrize("cut", [3.5, 4.05, 4.1, 4.35, 5.65])
def test_the_histogram_holds_every_penguin_and_the_cut_parts_them(cut):
    drawn, grams = scene("weights", cut=cut), round(1000 * cut)
    (bars,) = layers(drawn, "bars")
    assert list(bars.y) == list(np.histogram(KG, 16, (2.5, 6.5))[0])
    assert sum(bars.y) == 342
    assert drawn.values["lighter"] == (PENGUINS.body_mass_g < grams).sum()
    assert drawn.values["heavier"] == (PENGUINS.body_mass_g > grams).sum()


@pytest.mark.parametrize(("cut", "centre", "sd"), [(60, 50, 10), (35, 70, 20), (44, 30, 8)])
def test_the_shaded_area_is_the_tail_and_the_axes_stay_still(cut, centre, sd):
    drawn, normal = scene("bell", cut=cut, centre=centre, sd=sd), stats.norm(centre, sd)
    assert drawn.values["tail"] == approx(normal.sf(cut))
    (area,) = layers(drawn, "area")
    shaded = np.nansum(area.y) * (area.x[1] - area.x[0])
    assert shaded == approx(normal.sf(cut) - normal.sf(100), abs=0.01)
    chart, first = drawn.panels()[0], scene("bell").panels()[0]
    assert (chart.x, chart.y) == (first.x, first.y)
    pip, bo = layers(scene("two-bells", centre=centre, sd=sd), "line")
    assert pip.y == approx(stats.norm(50, 10).pdf(pip.x))
    assert bo.y == approx(normal.pdf(bo.x))


@pytest.mark.parametrize("n", [1, 4, 16, 64])
def test_the_means_wobble_by_the_standard_error(n):
    drawn = scene("sample-means", n=n, days=1000)
    assert drawn.values["se"] == approx(KG.std(ddof=0) / n**0.5)
    assert drawn.values["wobble"] == approx(drawn.values["se"], rel=0.08)
    assert sum(layers(drawn, "bars")[0].y) == 1000


@pytest.mark.parametrize("level", [50, 80, 95, 99])
def test_intervals_cover_as_often_as_they_claim_and_are_drawn_as_they_fall(level):
    runs = [scene("intervals", z=f"{level}%", seed=seed) for seed in range(1, 41)]
    assert runs[0].values["margin"] == approx(stats.norm.interval(level / 100, 0, 0.8 / 3)[1], 1e-3)
    assert (
        stats.binomtest(int(sum(it.values["covered"] for it in runs)), 800, level / 100).pvalue
        > 0.001
    )
    for run in runs:
        covers, misses = (np.reshape(it.y, (-1, 2)) for it in layers(run, "segments"))
        assert ((covers[:, 0] <= 4.2) & (covers[:, 1] >= 4.2)).sum() == run.values["covered"]
        assert ((misses[:, 0] > 4.2) | (misses[:, 1] < 4.2)).sum() == 20 - run.values["covered"]


@pytest.mark.parametrize(("score", "tries"), [(80, 10), (50, 10), (70, 30), (100, 40)])
def test_the_p_value_is_the_binomial_tests_and_the_lit_bars_add_up_to_it(score, tries):
    drawn = scene("luck", score=score, tries=tries)
    p = stats.binomtest(score * tries // 100, tries, alternative="greater").pvalue
    assert drawn.values["p"] == approx(p)
    assert np.nansum(layers(drawn, "bars")[1].y) == approx(100 * p)


def test_the_best_line_is_the_least_squares_one():
    (chicks,) = layers(scene("fit"), "points")
    best = stats.linregress(chicks.x, chicks.y)
    assert (best.intercept, best.slope) == approx((1, 2))
    assert scene("fit", slope=2, base=1).values["sse"] == 28
    real = stats.linregress(PENGUINS.flipper_length_mm, PENGUINS.body_mass_g)
    assert f"About {real.slope:.0f}." == by_id["what-a-slope-says"].example["reveal"]


@pytest.mark.parametrize(("height", "tilt"), [(190, 0), (206, 0), (210, 4)])
def test_the_boundary_counts_the_penguins_on_its_wrong_side(height, tilt):
    called = PENGUINS.flipper_length_mm > height + tilt * (PENGUINS.bill_depth_mm - 17)
    wrong = (called != (PENGUINS.species == "Gentoo")).sum()
    assert scene("boundary", height=height, tilt=tilt).values["wrong"] == wrong


@pytest.mark.parametrize("rate", [0.1, 0.5, 1.05])
def test_the_ball_follows_the_closed_form_of_its_steps(rate):
    (path,) = layers(scene("downhill", rate=rate, steps=6), "path")
    assert path.x == approx(2 - 4 * (1 - 2 * rate) ** np.arange(7))


# From the numbers in a question, as a learner reads them: the answer, and then one named slip.
PROBLEMS = {
    "mean-by-hand": lambda *fish: (np.mean(fish), np.median(fish)),
    "median-by-hand": lambda *fish: (np.median(fish), np.mean(fish)),
    "variance-of-catches": lambda *fish: (np.var(fish), stats.tvar(fish)),
    "sd-from-variance": lambda variance: (variance**0.5, variance / 2),
    "z-score-by-hand": lambda m, sd, x: (stats.norm.ppf(stats.norm.cdf(x, m, sd)), x - m),
    "tail-by-hand": lambda m, sd, x: (
        100 * stats.norm.sf(x, m, sd),
        100 * stats.norm.cdf(x, m, sd),
    ),
    "se-by-hand": lambda sd, n: (sd / n**0.5, sd / n),
    "how-many-more": lambda n, now, wanted: ((now * n**0.5 / wanted) ** 2, n * now / wanted),
    "interval-by-hand": lambda n, m, sd, _: (
        stats.norm.interval(0.95, m, sd / n**0.5),
        stats.norm.interval(0.95, m, sd),
    ),
    "p-by-hand": lambda k, n: (stats.binom.sf(k - 1, n, 0.5), stats.binom.pmf(k, n, 0.5)),
    "is-it-significant": lambda level, p: ("yes" if p < level else "no", None),
    "residual-by-hand": lambda a, b, x, y: (y - a - b * x, a + b * x - y),
    "sse-of-residuals": lambda *misses: (np.dot(misses, misses), np.abs(misses).sum()),
    "step-by-hand": lambda w, slope, rate: (w - rate * slope, w + rate * slope),
}


@pytest.mark.parametrize("name", [card.id for card in DECK.cards if card.problem])
def test_a_problem_takes_the_true_answer_and_names_the_usual_slip(name):
    assert_marks_as(name, PROBLEMS[name])


TAUGHT = {
    "median": ("average", 4),
    "histogram": ("average", 5),
    "variance": ("spread", 3),
    "z-score": ("bell", 3),
    "standard error": ("wobble", 4),
    "p-value": ("luck", 2),
    "significant": ("luck", 4),
    "residual": ("lines", 2),
    "SSE": ("lines", 3),
    "gradient": ("downhill", 2),
}


@pytest.mark.parametrize("topic", [topic.id for topic in DECK.topics])
def test_no_term_is_used_before_its_lesson(topic):
    assert used_too_early(DECK, topic, TAUGHT) == []
