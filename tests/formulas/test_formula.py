import math
import random
from contextlib import suppress

import pytest

from leitlab.errors import LeitlabError
from leitlab.formulas import evaluate
from leitlab.formulas.filling import fill
from leitlab.formulas.formula import read_formula

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 × 3^2", 19),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^-1 − 1 ÷ 4", 0.25),
        ("2 * 3² + √(16)", 22),
        ("6 × 10²³ × 10⁻²⁰", 6000),
        ("0.1 + 0.2", 0.3),
        ("floor(1 / 49 * 49)", 1),
        ("1000^(1/3)", 10),
        ("round(2.5) + round(-0.125, 2)", 2.87),
        ("010 + .5 + 1e2", 110.5),
        ("log2(8) + LN(e) + max(1, 2, 3) + comb(5, 2)", 17),
        ("sin(pi) + cos(pi)", -1),
    ],
)
def test_arithmetic_is_as_on_paper(text, value):
    assert evaluate(text) == value


def test_a_name_may_be_a_keyword_a_function_or_a_constant():
    names = {"lambda": 2, "min": 3, "e": 5, "Δt": 0.1}
    assert evaluate("lambda * min(min, e) + {Δt}", names) == 6.1


def test_random_arithmetic_agrees_with_python():
    rng = random.Random(1)

    def make(depth):
        if not depth:
            return str(rng.randint(1, 99) / 10)
        form = rng.choice(
            ["{} + {}", "{} * {}", "({} - {})", "{} / 7 - {}", "sqrt(abs({}))", "-{}"]
        )
        return form.format(make(depth - 1), make(depth - 1))

    for text in (make(4) for _ in range(300)):
        assert evaluate(text) == pytest.approx(eval(text, {"sqrt": math.sqrt}), abs=1e-6)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("9**9**9", "too large"),
        ("factorial(10^9)", "too large"),
        ("round(1, 10^9)", "too large"),
        ("1e999999999", "limit"),
        ("1+" * 10_000 + "1", "500 characters"),
        ("-" * 400 + "1", "100 levels"),
        ("(" * 240 + "1" + ")" * 240, "not arithmetic"),
        ("1 / (0.3 - 0.1 - 0.2)", "division by zero"),
        ("0^-0.5", "division by zero"),
        ("(-8)^0.5", "no value"),
        ("ln(0)", "no value"),
        ("log(8)", "ln, log2 or log10"),
        ("sqr(4)", "Did you mean 'sqrt'"),
        ("sqrt(1, 2)", "cannot take 2 numbers"),
        ("2(3)", r"write \*"),
        ("2 x 3", "To multiply"),
        ("1,000", "comma"),
        ("0,5", "comma"),
        ("50% + 1", "remainder"),
        ("(1 < 2) + 1", "not a comparison"),
        ("", "empty"),
        ("open('f')", "Unknown function"),
        ("(1).real", "cannot stand"),
        ("'a' * 9", "cannot stand"),
    ],
)
def test_what_is_not_bounded_arithmetic_is_refused_with_its_cause(text, says):
    with pytest.raises(LeitlabError, match=says):
        evaluate(text)


def test_any_jumble_gives_a_finite_number_or_a_message():
    rng = random.Random(2)
    pieces = [*"0129.+-*/^%(),<=²√ e", "1e300", "1e-300", "not ", " or ", "max(", "tan(", "comb("]
    values = []
    for _ in range(20_000):
        with suppress(LeitlabError):
            values.append(evaluate("".join(rng.choices(pieces, k=rng.randint(1, 7)))))
    assert len(values) > 500
    assert all(map(math.isfinite, values))


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("0.1 + 0.2 = 0.3", True),
        ("1 < 2 ≤ 1", False),
        ("not 1 ≠ 1 AND (2 > 3 or 4 % 2 == 0)", True),
    ],
)
def test_conditions_compare_exactly(text, holds):
    assert read_formula(text, (), is_condition=True).value({}) is holds


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("{km} km, {other}, {1, 2}, ${km}", "120 km, {other}, {1, 2}, $120"),
        (r"\frac{km}{km} {km}", r"\frac{km}{km} 120"),
        (r"\frac {a^{2}} {km}{km}", r"\frac {a^{2}} {km}120"),
        (r"\frac{{km}}{{km} + 1}", r"\frac{120}{120 + 1}"),
        (r"\sqrt[3]{km} \overset{km}{km}", r"\sqrt[3]{km} \overset{km}{km}"),
        (r"{km}\times{km}\,\text{km} \pi {km}", r"120\times120\,\text{km} \pi 120"),
        ("$2^{km}$ and 2^{km}", "$2^{120}$ and 2^120"),
        ("{t} degrees: 5 - {t}, {t}^2", "-3 degrees: 5 - (-3), (-3)^2"),
    ],
)
def test_only_declared_names_are_filled_and_no_latex_argument(text, filled):
    assert fill(text, {"km": "120", "t": "-3"}) == filled


def test_the_noise_of_a_root_or_a_logarithm_tips_nothing():
    for n in range(2, 40):
        assert evaluate(f"ceil(ln(2^{n}) / ln(2))") == evaluate(f"floor(ln(3^{n}) / ln(3))") == n
        assert evaluate(f"sqrt({n})^2 // 1") == evaluate(f"-ceil(-sqrt({n})^2)") == n
        assert read_formula(f"sqrt({n})^2 = {n}", (), is_condition=True).value({})
    assert evaluate("floor(10^14 - 0.5)") == 10**14 - 1
