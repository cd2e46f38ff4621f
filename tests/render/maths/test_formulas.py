import random
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import pytest
from rich.cells import cell_len

from leitlab.render.card_text import formula, plain_formula
from leitlab.render.maths.latex import obstacle, typeset
from tests.render.shown import lines

COURSES = Path(__file__).with_name("courses.tex").read_text("utf-8").splitlines()
# What a formula spells without showing it.
UNSEEN = (
    r"\\(?:color|textcolor|label|begin\{alignat\})(?:\[\w+\])?\{.*?\}|\\sqrt\[[34]\]|\[2pt\]|\[r\]"
    r"|\\begin\{array\}\{.*?\} |\\begin\{array\}\{cc\}|\\(?:begin|end)\{.*?\}|\\[A-Za-z]+"
    r"|(?<=\d)e(?=\d)| v(?=\}$)"
)


def letters(text):
    return Counter(re.findall("[A-Za-z0-9]", unicodedata.normalize("NFKD", text)))


def test_formulas_from_courses_are_drawn_and_lose_no_letter_or_digit():
    assert [(latex, found) for latex in COURSES if (found := obstacle(latex))] == []
    for latex in COURSES:
        written = Counter() if "command" in latex else letters(re.sub(UNSEEN, "", latex))
        for shown in (plain_formula(latex), *("".join(lines(formula(latex), n)) for n in (30, 76))):
            assert not written - letters(shown), latex


def test_any_mix_of_commands_is_a_true_rectangle_or_is_refused():
    rng = random.Random(5)
    pieces = sorted({part for latex in COURSES for part in re.findall(r"\\\w+(?:\{\w+\})?", latex)})
    pieces += [*"{}{}^_&|x2中", "{}", "{a}", r"{\frac ab}", "\\\\"] * 20
    drawn = 0
    for _ in range(3000):
        latex = " ".join(rng.choices(pieces, k=rng.randint(1, 6)))
        if not obstacle(latex):
            box = typeset(latex).box
            assert {cell_len(row) for row in box.rows} == {box.width}, latex
            assert 0 <= box.baseline < box.height, latex
            drawn += 1
    assert drawn > 500


@pytest.mark.parametrize(
    ("latex", "drawing"),
    [
        (
            r"x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}",
            """
                       ________
                 -b ± √b² - 4ac
            x = ╶──────────────╴
                       2a
            """,
        ),
        (
            r"\lim_{n \to \infty} \left(1 + \frac{1}{n}\right)^n",
            """
                ⎛     1 ⎞n
            lim ⎜1 + ╶─╴⎟
            n→∞ ⎝     n ⎠
            """,
        ),
        (
            r"|x| = \begin{cases} x & \text{if $x \ge 0$} \\[2pt] -x & \text{else} \end{cases}",
            """
                  ⎧x   if x ≥ 0
            |x| = ⎨
                  ⎩-x  else
            """,
        ),
        (
            r"\begin{array}{c|cc} x & 0 & 1 \\ \hline p & a & b \end{array}",
            """
            x │ 0  1
            ──┼─────
            p │ a  b
            """,
        ),
        (
            r"\begin{array}{|c|c|} \hline a & b \\ \hline c & d \\ \hline \end{array}",
            """
            ┌───┬───┐
            │ a │ b │
            ├───┼───┤
            │ c │ d │
            └───┴───┘
            """,
        ),
        (
            r"\begin{align*} (a+b)c &= ac + bc \\ &= d \end{align*}",
            """
            (a + b)c = ac + bc
                     = d
            """,
        ),
        (
            r"\underbrace{1 + 1}_{n} \ce{->[heat][slow]} e^{-y}",
            """
                   heat   -y
            1 + 1 ─────→ e
            ╰─┬─╯  slow
              n
            """,
        ),
    ],
)
def test_a_drawing_puts_each_part_in_its_place(latex, drawing):
    assert lines(formula(latex)) == dedent(drawing).strip("\n").split("\n")


@pytest.mark.parametrize(
    ("latex", "line"),
    [
        (r"\text{precision} = \frac{TP}{TP + FP}", "precision = TP / (TP + FP)"),
        (r"\frac{1}{2a}", "1 / (2a)"),
        (r"\frac{1}{2}x", "(1 / 2) x"),
        (r"{1+\frac{a}{b}}c", "1 + (a / b) c"),
        (r"\frac{\frac ab}{\frac cd}", "(a / b) / (c / d)"),
        (r"\frac{1}{\text{a + b}}", "1 / (a + b)"),
        (r"-\sum_i p_i \log_2 p_i", "-∑ᵢ pᵢ log₂ pᵢ"),
        (r"\chi^2 = \frac{(O-E)^2}{E}", "χ² = (O - E)² / E"),
        (r"e^{x^2} \sqrt{a+b}", "e^(x²) √(a + b)"),
        (r"\frac{\sigma}{\sqrt{n}} + \sqrt[3]{2.5}, \sqrt\pi/2", "σ / √n + ∛2.5, √π/2"),
        (r"\sqrt{n}(x - m) + \sqrt2\,y + \sqrt n!", "√(n)(x - m) + √(2) y + √(n)!"),
        (r"\mathrm{2\sqrt3}x + {a\sqrt b}^2 + \sqrt{x^2}", "2√(3) x + (a√b)² + √(x²)"),
        (r"\sqrt[n]{x} + \sqrt[n]{2x}", "x^(1 / n) + (2x)^(1 / n)"),
        (r"\operatorname{Var}(\bar{x})", "Var(x̄)"),
        (r"1{,}000 \times 10^{-3}", "1,000 × 10⁻³"),
        (r"\frac{km}{hours}", "km / hours"),
        (r"\frac{dx}{dt} = \frac{质量}{体积}", "dx / dt = 质量 / 体积"),
        (r"\frac{E}{mgh}", "E / (mgh)"),
        (r"\mathrm{Na^+_{(aq)}}", "Na⁺(aq)"),
        (r"N_2 + 3H_2 \rightleftharpoons 2NH_3", "N₂ + 3H₂ ⇌ 2NH₃"),
        (r"A \xrightarrow[cold]{\Delta} B", "A →[Δ; cold] B"),
        (r"a \overset{def}{=} \boxed{b}", "a =[def] [ b ]"),
        (r"\sum_{\substack{i<n \\ j<m}} a", "∑_(i < n; j < m) a"),
        (r"25\degree C, \overrightarrow{AB}", "25°C, vec(AB)"),
        (r"\ce{CH4 + 2O2 -> CO2 + 2H2O}", "CH₄ + 2O₂ → CO₂ + 2H₂O"),
        (r"\ce{2NH4+(aq) + SO4^2- <=> (NH4)2SO4 v}", "2NH₄⁺(aq) + SO₄²⁻ ⇌ (NH₄)₂SO₄ ↓"),
        (r"\ce{CuSO4.5H2O ->[\Delta] Cu^{2+}}", "CuSO₄·5H₂O →[Δ] Cu²⁺"),
        (r"\ce{^{14}_{6}C + 0.5 O2 + HC#C-CH3 + e-}", "¹⁴₆C + 0.5 O₂ + HC≡C-CH₃ + e⁻"),
        (r"\ce{A->B + NO^. + ^0_-1e}", "A → B + NO^• + ⁰₋₁e"),
        (r"\pu{6.022e23 mol-1}", "6.022 × 10²³ mol⁻¹"),
        (r"\bigcup_i A_i \ne \varnothing", "⋃ᵢ Aᵢ ≠ ∅"),
        (r"a \equiv b \pmod{7}", "a ≡ b (mod 7)"),
        (r"x \not\in B, X \not\perp Y", "x ∉ B, X not ⟂ Y"),
        (r"{1 \over n} + {n \choose k}", "1 / n + (n choose k)"),
        (r"\underbrace{a+b}_{c} d", "(a + b)[c] d"),
        (r"\color{red}{x} + \textcolor[rgb]{1,0,0}{z} + \cancel{y}", "x + z + cancel(y)"),
        (r"\left[\begin{array}{cc|c}1&2&3\\4&5&6\end{array}\right]", "[1, 2 | 3; 4, 5 | 6]"),
        (r"\begin{pmatrix}{c}&[b]\end{pmatrix}", "(c, [b])"),
        (r"\begin{align}a&=b\\&=c\end{align}", "a = b = c"),
        (r"\begin{aligned}x&=1&y&=2\\z&=3\end{aligned}", "x = 1, y = 2; z = 3"),
        (r"\text{50\% of {all}, if $x>0$} + 5% + y", "50% of all, if x > 0 + 5% + y"),
        (r"{x^2}^3 + 2\frac12", "(x²)³ + 2 1/2"),
        (r"\mathrm{x+\frac ab}y", "x + (a / b)y"),
        (r"\left.\frac{x}{3}\right|_0^1", "(x / 3)|₀¹"),
        (r"P(|X|>1|Y) \le |-a||b|", "P(|X| > 1 | Y) ≤ |-a||b|"),
        (r"X \perp\!\!\!\perp Y, a \perp b", "X ⟂⟂ Y, a ⟂ b"),
        (r"\SI{9.81}{\kilo\meter\per\second\squared}", "9.81 km s⁻²"),
        (r"\vec F = m\dot v", "𝐅\u20d7 = mv\u0307"),
        (r"v = |\mathbf v|, \mathbb{E}, \mathcal L", "v = |𝐯|, 𝔼, ℒ"),
    ],
)
def test_a_formula_on_one_line_keeps_its_meaning(latex, line):
    assert plain_formula(latex) == line


def test_one_line_arithmetic_has_the_value_of_the_formula():
    rng = random.Random(3)

    def build(depth):
        if depth == 0 or rng.random() < 0.2:
            return (str(number := rng.randint(1, 99)), f"{number}")
        (a, python_a), (b, python_b) = build(depth - 1), build(depth - 1)
        return rng.choice(
            [
                (rf"\frac{{{a}}}{{{b}}}", f"(({python_a})/({python_b}))"),
                (f"{a}+{b}", f"{python_a}+{python_b}"),
                (rf"{a}\times {b}", f"{python_a}*{python_b}"),
                (rf"{a}\div {b}", f"{python_a}/{python_b}"),
                (rf"{a}\div -{b}", f"{python_a}/-{python_b}"),
                (rf"{{{a} \over {b}}}", f"(({python_a})/({python_b}))"),
                (rf"\mathrm{{{a}}}\cdot {b}", f"{python_a}*{python_b}"),
                (rf"\left({a}\right)^2", f"({python_a})**2"),
                (rf"\frac{{{a}}}{{{b}}}^2", f"(({python_a})/({python_b}))**2"),
            ]
        )

    for latex, python in (build(4) for _ in range(600)):
        line = plain_formula(latex).translate(
            str.maketrans({"×": "*", "⋅": "*", "÷": "/", "²": "**2"})
        )
        with suppress(ZeroDivisionError):
            assert eval(line) == pytest.approx(eval(python)), latex


def test_the_limits_of_a_sum_stand_above_and_below_it():
    assert lines(formula(r"\sum_{i=1}^{k} p_i^2")) == [" k", " ∑  pᵢ²", "i=1"]


def test_a_formula_is_drawn_if_it_fits_wrapped_if_it_can_be_and_else_on_one_line():
    latex = r"\frac{中文}{a + b} = c"
    assert lines(formula(latex)) == [" 中文", "╶─────╴ = c", " a + b"]
    assert lines(formula(latex), 10) == [" 中文", "╶─────╴", " a + b", "", "   = c"]
    assert " ".join(lines(formula(latex), 6)) == "中文 / (a + b) = c"


@pytest.mark.parametrize(
    "latex",
    [
        r"\ce{A@B}",
        r"\ce{H2",
        r"\unknown{x}",
        r"\frac{a}",
        "a^",
        "{a",
        r"a}b",
        r"x^a^b",
        r"\begin{cases}a\end{array}",
        "{" * 999,
    ],
)
def test_what_cannot_be_drawn_is_shown_as_source(latex):
    assert lines(formula(latex), 1000) == [latex]
    assert plain_formula(latex) == latex
