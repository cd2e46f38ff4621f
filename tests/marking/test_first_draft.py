"""A statistics course as its author first wrote it, against SciPy and the standard library."""

import csv
import json
import math
import re
import statistics
from pathlib import Path
from random import Random

import pytest
from scipy import stats

from leitlab.cards.reader import parse_deck
from leitlab.marking.attempt import Attempt
from leitlab.marking.verdicts import judge, prompt, right_answer
from leitlab.subjects import draw_problem, opener
from tests.tui.driving import boxes, studying, write_deck

FOLDER = Path(__file__).parents[1] / "fixtures" / "stats"
PATH = FOLDER / "stats-first-draft.yaml"
TEXT = PATH.read_text(encoding="utf-8")
CARDS = {card.id: card for card in parse_deck(TEXT, "stats").cards}


def posterior(prevalence, found, flagged):
    return 1 / (1 + (100 - prevalence) * flagged / (prevalence * found))


# Each takes the numbers that a learner can read in the question, in their order.
ORACLES = {
    "bayes-problem": posterior,
    "binom-pmf": lambda n, p, k: stats.binom.pmf(k, n, p),
    "binom-cdf": lambda n, p, k: stats.binom.cdf(k, n, p),
    "z": lambda mean, sd, x: statistics.NormalDist(mean, sd).zscore(x),
    "normal-tail": lambda mean, sd, x: stats.norm.cdf(x, mean, sd),
    "sd": lambda *xs: statistics.stdev(xs),
    "ci-level": lambda level, n, s: round(stats.norm.ppf(0.5 + level / 200), 3) * s / n**0.5,
    "slope": lambda r, sx, sy: r * sy / sx,
    "resid": lambda a, b, x, y: y - a - b * x,
}


def draws(name, count=40):
    for seed in range(count):
        problem = draw_problem(CARDS[name], Random(seed), FOLDER)
        yield problem, numbers_of(problem)


def numbers_of(problem):
    return [float(number) for number in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", problem.question)]


def scene_of(name, **settings):
    return opener(FOLDER)({**CARDS[name].example, **settings}).scene


def test_it_passes_check_and_every_problem_has_an_oracle(leitlab):
    assert leitlab("check", str(PATH), "--json").stdout.strip() == "[]"
    problems = {name for name, card in CARDS.items() if card.problem}
    assert problems == {*ORACLES, "ci-problem", "reject"}


@pytest.mark.parametrize("name", ORACLES)
def test_a_number_is_marked_as_its_oracle_says(name):
    for problem, numbers in draws(name):
        true = ORACLES[name](*numbers)
        assert problem.answer == pytest.approx(true, rel=1e-9)
        assert judge(problem, f"{true:#.3g}").right
        assert judge(problem, right_answer(problem)).right
        assert not judge(problem, f"{true * 1.1 + math.copysign(0.011, true):.4f}").right
        assert not re.search(r"\{[a-z]", problem.question + "".join(problem.steps))
        assert opener(FOLDER)(problem.example).scene.values["answer"] == pytest.approx(true)


def test_the_base_rate_slip_and_the_middle_numbers_are_recognised():
    for problem, (prevalence, found, _) in draws("bayes-problem"):
        finding = judge(problem, f"{found:g}%")
        assert finding == (0, "That is P(positive | ill). You ignored the base rate.", ())
        finding = judge(problem, f"{prevalence * found / 1e4:g}")
        assert "is P(ill and positive), a number on the way" in finding.diagnosis


def test_middle_numbers_can_be_asked_one_by_one():
    attempt = Attempt(CARDS["bayes-problem"], Random(0), draw_problem)
    prevalence, found, _ = numbers_of(attempt.problem)
    attempt.go_by_steps()
    assert not attempt.check(f"{prevalence / 100} * {found / 100}").is_slip
    assert attempt.checkpoint.name == "P(well and positive)"
    assert attempt.check("0.5").is_slip
    assert attempt.checkpoint is None


def test_the_tail_may_be_read_from_a_table():
    for problem, (mean, sd, x) in draws("normal-tail"):
        true = stats.norm.cdf(x, mean, sd)
        assert "within 0.005" in prompt(problem)
        marks = [judge(problem, f"{true + off:.5f}").right for off in (-0.0051, -0.0049, 0.0049)]
        assert marks == [False, True, True]


def test_an_interval_is_marked_as_scipy_gives_it():
    for problem, (n, mean, sd, _) in draws("ci-problem"):
        low, high = stats.norm.interval(0.95, mean, sd / n**0.5)
        assert problem.answer == pytest.approx((low, high), abs=1e-3)
        low, high = (mean + sign * 1.96 * sd / n**0.5 for sign in (-1, 1))
        assert judge(problem, f"({low:.2f}, {high:.2f})").right
        assert judge(problem, f"{mean:g} ± {high - mean:#.3g}").right
        assert judge(problem, right_answer(problem)).right
        assert not judge(problem, f"{mean:g} ± {1.645 * sd / n**0.5:.3f}").right
        assert not judge(problem, f"{mean - 1.96 * sd:.2f} to {mean + 1.96 * sd:.2f}").right


def test_the_null_is_rejected_below_alpha():
    for problem, (p, alpha) in draws("reject"):
        marks = [judge(problem, typed).right for typed in ("yes", "Y", "no", "false")]
        assert marks == [p < alpha] * 2 + [p >= alpha] * 2


@pytest.mark.parametrize(
    ("name", "settings", "true"),
    [
        ("cond", {"both": "5", "red": "20"}, 0.25),
        ("bayes", {}, posterior(1, 90, 5)),
        ("binom", {}, stats.binom.pmf(5, 10, 0.5)),
        ("normal", {"x": "1", "μ": "-0.5", "σ": "2"}, stats.norm.pdf(1, -0.5, 2)),
        ("68", {"k": "2"}, stats.norm.cdf(2) - stats.norm.cdf(-2)),
        ("se", {"sigma": "6", "n": "9"}, 2),
        ("ci", {"sigma": "6", "n": "9", "z": "1.96"}, 3.92),
        ("r2", {"sse": "30"}, 0.7),
    ],
)
def test_a_formula_example_gives_the_true_value(name, settings, true):
    assert scene_of(name, **settings).values["answer"] == pytest.approx(true)


def test_the_pictures_of_the_data_agree_with_scipy():
    rows = list(csv.DictReader((FOLDER / "heights.csv").read_text(encoding="utf-8").splitlines()))
    heights, weights = ([float(row[name]) for row in rows] for name in ("height", "weight"))
    spread, line = scene_of("clt").values, scene_of("ols").values
    assert (spread["mean"], spread["sd"]) == pytest.approx(
        (stats.tmean(heights), stats.tstd(heights))
    )
    fit = stats.linregress(heights, weights)
    assert (line["best_slope"], line["r"]) == pytest.approx((fit.slope, fit.rvalue))


def test_a_list_is_a_curve_for_each_entry():
    mean, variance, now = scene_of("binom-moments", n="20", p="0.3").rows[0][0].series
    assert now.y == pytest.approx(stats.binom.stats(20, 0.3))
    assert mean.y == pytest.approx(stats.binom.mean(20, mean.x))
    assert variance.y == pytest.approx(stats.binom.var(20, variance.x))


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("indep", lambda problem: problem.answer),
        (
            "ci-meaning",
            lambda p: " ".join("abc"[at] for at, c in enumerate(p.choices) if "data" not in c),
        ),
    ],
)
def test_the_choices_are_marked(name, typed):
    def is_right(answer):
        attempt = Attempt(CARDS[name], Random(1), draw_problem)
        return attempt.submit(answer(attempt.problem)).right

    assert is_right(typed)
    assert not is_right(lambda problem: problem.choices[-1])


def alone(name):
    return "cards:\n" + re.search(rf"  - id: {name}\n(    .*\n)+", TEXT)[0]


def test_an_interval_is_typed_on_the_screen(home):
    async def script(user):
        n, mean, sd, _ = numbers_of(user.problem)
        assert "Type the 2 numbers" in user.sees
        await user.press(*f"{mean:g} +- {1.96 * sd / n**0.5:.3f}", "enter")
        assert "Right: " in user.sees
        await user.press("enter")
        assert boxes(user) == [2]

    write_deck(home, alone("ci-problem"))
    studying(script)


def test_the_authors_reason_is_shown_on_the_screen(home):
    async def script(user):
        await user.press(*f"{numbers_of(user.problem)[1] / 100:g}", "enter")
        assert "Wrong" in user.sees
        assert "You ignored the base rate." in user.sees

    write_deck(home, alone("bayes-problem"))
    studying(script)


def test_a_plain_quiz_asks_again_for_half_an_interval(home, leitlab):
    write_deck(home, alone("ci-problem"))
    quiz = ("quiz", "mine", "--count", 1, "--seed", 3)
    [asked] = json.loads(leitlab(*quiz, "--json").stdout)
    low, high = asked["answer"]
    said = leitlab(*quiz, "--plain", input=f"{low:.2f}\n{low:.2f} to {high:.2f}\n\n").output
    assert "That reads as 1 number, and 2 are needed." in said
    assert "Right: " in said


def test_yes_or_no_is_picked_on_the_screen(home):
    async def script(user):
        p, alpha = numbers_of(user.problem)
        await user.press("a" if p < alpha else "b")
        assert "Right: " in user.sees

    write_deck(home, alone("reject"))
    studying(script)
