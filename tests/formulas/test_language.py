import math
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from leitlab.errors import LeitlabError
from leitlab.formulas import evaluate
from leitlab.formulas.arithmetic import OverLimit, Undefined, exact
from leitlab.formulas.arrays import evaluate_arrays
from leitlab.formulas.conditions import holds
from leitlab.formulas.evaluation import Budget
from leitlab.formulas.formula import read_formula

pytestmark = pytest.mark.filterwarnings("error")

VALUES = {"xs": [4, 1, 7, 2], "ys": [1.5, 0, 3, 3], "n": 4, "p": 0.25}


def fractions(value):
    return tuple(map(fractions, value)) if isinstance(value, list) else exact(value)


def exactly(text, values=VALUES):
    formula = read_formula(text, tuple(values), None)
    return formula.value({name: fractions(value) for name, value in values.items()})


def on_arrays(text, values=VALUES, seed=0, **over):
    formula = read_formula(text, (*values, *over), None, draws=True)
    return evaluate_arrays(formula, values, over, np.random.default_rng(seed))


@pytest.mark.parametrize("work_out", [exactly, on_arrays])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[n * p, n * p * (1 - p)]", [1, 0.75]),
        ("0..n-1", [0, 1, 2, 3]),
        ("1..0", []),
        ("[xs[1], xs[-1], sum(xs[2..3])]", [4, 2, 8]),
        ("xs[xs > 1 and ys < 3]", [4]),
        ("2 * xs - ys", [6.5, 2, 11, 1]),
        ("max(xs, 3) + min(xs)", [5, 4, 8, 4]),
        ("sum(comb(n, i) * p^i * (1-p)^(n-i) for i in 0..n)", 1),
        ("[x^2 for x in xs if x != 7]", [16, 1, 4]),
        ("n + sum(n for n in 1..n)", 14),
        ("count(a + b = 7 for a in 1..6 for b in 1..6)", 6),
        ("[j for i in 1..3 for j in 1..i]", [1, 1, 2, 1, 2, 3]),
        ("[sum(x for x in xs if x > i) for i in 1..2]", [13, 11]),
        ("[1 / (x - 1) if x > 1 else 0 for x in xs]", [1 / 3, 0, 1 / 6, 1]),
        ("1 if xs > 3 else 0", [1, 0, 1, 0]),
        ("[count(xs), count(xs > 3), mean(xs > 3), mean(1, 2, 6)]", [4, 2, 0.5, 3]),
        ("[any(xs > 6), all(xs > 1), yes, no if n > 1 else yes]", [1, 0, 1, 0]),
        ("[sort(xs), cumsum(xs)]", [[1, 2, 4, 7], [4, 5, 12, 14]]),
        ("[mean([xs, ys]), median([xs, ys])]", [[3.5, 1.875], [3, 2.25]]),
        ("len([xs, ys]) + prod(xs) + [xs, ys][2][1]", 59.5),
        ("quantile(xs, [0, 0.25, 1])", [1, 1.75, 7]),
        ("degrees(atan2(1, 1) + asin(sin(radians(30)))) * sign(-2)", -75),
        ("[binompmf(2, 4, 0.5), normcdf(115, 100, 15) - normcdf(1), erf(0)]", [0.375, 0, 0]),
    ],
)
def test_each_form_means_what_it_says(work_out, text, expected):
    result = np.array(work_out(text), float)
    assert result.shape == np.shape(expected)
    assert result == pytest.approx(np.array(expected), abs=1e-12)


def test_exact_values_are_fractions_bools_and_tuples():
    assert exactly("variance(xs) / 3") == Fraction(7, 3)
    assert exactly("p < 0.3") is exactly("yes") is True
    assert exactly("binomcdf(2, 5, 0.5)") == Fraction(1, 2)
    assert read_formula("1 if ok else 2", ("ok",), conditions=["ok"]).value({"ok": False}) == 2


@pytest.mark.parametrize("work_out", [exactly, on_arrays])
def test_statistics_agree_with_scipy(work_out):
    rng = np.random.default_rng(0)
    for size in (2, 3, 10, 51):
        xs, ys = rng.normal(1000, 5, (2, size)).round(2)
        line = stats.linregress(xs, ys)
        expected = {
            "median(xs)": np.median(xs),
            "quantile(xs, 0.9)": np.quantile(xs, 0.9),
            "stdev(xs)": xs.std(ddof=1),
            "pstdev(xs)": xs.std(),
            "covariance(xs, ys)": np.cov(xs, ys)[0, 1],
            "correlation(xs, ys)": line.rvalue,
            "slope(xs, ys)": line.slope,
            "intercept(xs, ys)": line.intercept,
        }
        for text, value in expected.items():
            found = work_out(text, {"xs": xs.tolist(), "ys": ys.tolist()})
            assert float(found) == pytest.approx(value, rel=1e-9), text


def test_any_word_of_the_language_may_still_be_a_name():
    names = {"mean": 2, "sum": 3, "in": 4, "for": 5, "if": 6, "else": 7, "no": 8, "normal": 9}
    assert exactly("mean * sum + in - for + if * else + no + normal", names) == 64
    assert exactly("mean(mean, in) + sum(for for for in 1..in if for < sum)", names) == 6


@pytest.mark.parametrize(
    "text",
    ["stdev(1, 2, 3)", "normcdf(1)", "[5][1]", "sum(1..3)", "1 if 1 < 2 else 3", "yes", "max(3)"],
)
def test_a_learners_calculation_is_plain_arithmetic(text):
    with pytest.raises(LeitlabError):
        evaluate(text)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("xs[0]", r"no entry 0. The first is \[1\]"),
        ("xs[1.5]", "no entry 1.5"),
        ("n[1]", "needs a list"),
        ("xs + [1, 2]", "4 and 2 entries"),
        ("slope(xs, [1, 2])", "4 and 2 entries"),
        ("slope([1, 1], [1, 2])", "x to vary"),
        ("stdev([1])", "'stdev' needs at least two"),
        ("stdev(n)", "'stdev' needs a list"),
        ("mean(xs, ys)", "one list"),
        ("quantile(xs, 25)", "from 0 to 1"),
        ("[1, xs]", "all numbers"),
        ("0.5..3", "whole number"),
        ("1..xs", "not lists"),
        ("sum(i for i in 1..3) + i", "Unknown name 'i'"),
        ("sum(i for i 1..3)", "Write a loop as"),
        ("1 if n > 2", "Write a choice as"),
        ("if(n > 2, 1, 0)", "Write a choice as"),
        ("1 if n else 2", "comparison is needed"),
        ("n in xs", r"any\(xs = x\)"),
        ("n, p", "square brackets"),
        ("[1,000]", "comma"),
        ("std(xs)", "pstdev for a population"),
        ("normal(0, 1)", "only a live example"),
        ("normcdf(1, 2)", r"normcdf\(x, mean, sd\)"),
        ("normcdf(1, 0, -1)", "standard deviation must be above 0"),
        ("norminv(95)", "below 1, not 95"),
        ("binomcdf(10, 0.5, 3)", "order is k, n, p"),
    ],
)
def test_a_fault_names_its_cause(text, says):
    with pytest.raises(LeitlabError, match=says):
        exactly(text)


@pytest.mark.parametrize("work_out", [exactly, on_arrays])
@pytest.mark.parametrize(
    "text",
    [
        "sum(1..1e15)",
        "len(1..1e299)",
        "sum(a * b * c for a in 1..999 for b in 1..999 for c in 1..999)",
        "[[[1..999 for a in 1..999] for b in 1..999] for c in 1..999]",
        "sum(sum(1..a) for a in 1..9999)",
        "tinv((1..9999) / 10000, 3)",
        "tcdf(1, 1e9)",
        "binomcdf(1, 1e12, 0.5)",
        "[[[[1]]]]",
    ],
)
def test_too_much_work_is_refused(work_out, text):
    with pytest.raises(OverLimit):
        work_out(text)


def test_evaluations_can_share_a_budget():
    formula, budget = read_formula("sum(1..100)", ()), Budget(1000)
    assert formula.value({}, budget) == 5050
    with pytest.raises(OverLimit, match="1,000 steps"):
        for _ in range(10):
            formula.value({}, budget)


def test_a_point_is_a_number_to_the_formula_and_a_column_is_a_list():
    x, xs, ys = np.linspace(-1, 2, 7), np.array(VALUES["xs"]), np.array(VALUES["ys"])
    losses = [np.mean((ys - slope * xs) ** 2) for slope in x]
    assert on_arrays("mean((ys - x * xs)^2)", x=x) == pytest.approx(losses)
    assert on_arrays("sum(0..x)", x=x).tolist() == [0, 0, 0, 0, 1, 1, 3]
    column, many = {"xs": np.ones(10_000)}, np.arange(300)
    assert on_arrays("mean(xs - x)", column, x=many) == pytest.approx(1 - many)
    assert on_arrays("[x, n]", x=x).shape == (7, 2)
    grid = on_arrays("sqrt(x) > y", x=[[-1, 0, 4]], y=[[1], [3]])
    np.testing.assert_equal(grid, [[np.nan, 0, 1], [np.nan, 0, 0]])


@pytest.mark.parametrize(
    ("text", "law"),
    [
        ("normal(5, 2, 5000)", stats.norm(5, 2)),
        ("uniform(-1, 3, 5000)", stats.uniform(-1, 4)),
        ("exponential(3, 5000)", stats.expon(scale=3)),
        ("randint(1, 6, 5000)", stats.randint(1, 7)),
        ("pick(1..6, 5000)", stats.randint(1, 7)),
        ("binomial(10, 0.3, 5000)", stats.binom(10, 0.3)),
        ("binomial(10^6, 0.999, 5000)", stats.binom(10**6, 0.999)),
        ("[binomial(20, uniform(0, 1)) for i in 1..5000]", stats.randint(0, 21)),
        ("binomial(7, 1) + binomial(9, 0) + binomial(1, 0.5, 5000)", stats.randint(7, 9)),
        ("[mean(normal(0, 3, 9)) for i in 1..5000]", stats.norm()),
        ("[normal(0, 3) + normal(0, 4) for i in 1..5000]", stats.norm(0, 5)),
    ],
)
def test_draws_follow_their_law_and_their_seed(text, law):
    drawn, cuts = on_arrays(text), law.ppf(np.linspace(0.02, 0.98, 25))
    assert (drawn[:, None] <= cuts).mean(0) == pytest.approx(law.cdf(cuts), abs=0.025)
    assert (on_arrays(text.replace("5000", "50")) == drawn[:50]).all()
    assert (on_arrays(text, seed=1) != drawn).any()


def test_a_draw_that_cannot_be_made_is_undefined():
    text = "[normal(0, -1), uniform(2, 1), randint(1.2, 1.8), binomial(3, 2), pick([])]"
    assert np.isnan(on_arrays(text)).all()


def test_goals_take_the_whole_language():
    assert holds("all([a, b] > 1) and mean(a, b) = 2.5", {"a": 2, "b": 3})
    assert not holds("any([a] > 1) or not any([a] > 1)", {"a": math.nan})
    with pytest.raises(LeitlabError, match="gives a list"):
        holds("[a, 2] > 1", {"a": 2})


def test_exact_evaluation_imports_no_numpy():
    code = (
        "import sys; from leitlab.formulas.formula import read_formula;"
        "read_formula('stdev(1..5) * tinv(0.9, 4)', ()).value({}); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


FORMS = {
    "N": "N + N; N - N; N * N; N / N; (N)^2; (N) // 2; (N) % 3; -(N); sqrt(N); round(N, 1);"
    " floor(N); ceil(N); min(N, N); normcdf(N); tcdf(N, 3); comb(5, N); binompmf(N, 6, p);"
    " (N if C else N);"
    " sum(L); mean(L); median(L); variance(L); max(L); count(L > N); (L)[N]; sum(L * x); sign(N);"
    " sum(i * (N) for i in 0..min(N, 5)); count(v for v in L if v > N); slope(L, L); atan2(N, N)",
    "L": "(L + N); (L * L); sort(L); cumsum(L); abs(L); [N, N, N, N]; [v - (N) for v in L];"
    " (L if C else L); mean([L, L, L, L]); quantile(L, [0, p, 0.5, 1])",
    "C": "N < N; N = N; N <= N < N; (C and C); (C or C); (not C); any(L > N); all(L != N)",
}
LEAVES = {"N": ["x", "x", "n", "p", "0", "1", "2", "0.1"], "L": ["xs", "ys"], "C": ["x > 0"]}


def test_exact_and_array_evaluation_agree():
    rng = random.Random(3)

    def make(kind, depth):
        if not depth or rng.random() < 0.1:
            return rng.choice(LEAVES[kind])
        form = rng.choice(FORMS[kind].split("; "))
        return "".join(make(part, depth - 1) if part in FORMS else part for part in form)

    points, compared, undefined = [-1.5, 0, 0.3, 1, 2], 0, 0
    for text in (make(rng.choice("NNLC"), 3) for _ in range(400)):
        for x, found in zip(points, on_arrays(text, x=points), strict=True):
            try:
                expected = np.array(exactly(text, VALUES | {"x": x}), float)
            except Undefined:  # arrays lose only the entries that have no value
                undefined += np.isnan(found).any()
                continue
            assert found == pytest.approx(expected, rel=1e-9, abs=1e-11), (text, x)
            compared += 1
    assert compared > 1300
    assert undefined > 0.9 * (2000 - compared)
