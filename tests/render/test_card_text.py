import random
import subprocess
import sys

import pytest
from rich.cells import cell_len
from rich.console import Console

from leitlab.render.card_text import code, formula, markdown, plain_formula, plain_text, warm_up


def segments(renderable, width=60):
    return Console(width=width).render_lines(renderable, pad=False)


def lines(renderable, width=60):
    return ["".join(part.text for part in line).rstrip() for line in segments(renderable, width)]


def styles(renderable):
    return {part.text: str(part.style) for line in segments(renderable) for part in line}


@pytest.mark.parametrize(
    "text",
    [
        *["$5 and $10", "$5-$10", "$HOME/$USER", "2*3*4", "2**3**4", "(a+b)*c*(d)", "a * b * c"],
        *["snake_case_name", "__init__", "*args and **kwargs", "x[i] and [/b]", "<b>", "[b]x[/b]"],
        *["f[i](x)", "# of leaves", "> 5", "1984.", ":smile:", r"C:\temp", "中文 😀 عربي"],
    ],
)
def test_text_is_shown_as_typed(text):
    assert lines(markdown(text)) == [text]
    assert plain_text(text) == text
    assert plain_text(f"*so* {text}") == f"so {text}"


def test_emphasis_and_code_are_styled():
    shown = styles(markdown("**T**rue *soft* `x`"))
    assert (shown["T"], shown["soft"], shown["x"]) == ("bold", "italic", "cyan")
    assert styles(code("def f(): pass"))["def"] == "magenta"
    assert styles(markdown("```sql\nSELECT 1\n```"))["SELECT"] == "magenta"


@pytest.mark.parametrize("first", ["one", "*one*"])
def test_a_single_newline_is_a_soft_break(first):
    assert lines(markdown(f"{first}\ntwo\n\nthree")) == ["one two", "", "three"]


def test_blocks_are_laid_out():
    text = "- a b c d e f\n  - g\n\n> q\n\n9. x\n10. y\n\n| h | i |\n|---|---|\n| 中 | 1 |"
    assert lines(markdown(text), 10) == [
        *["• a b c d", "  e f", "  • g", "", "│ q", "", " 9. x", "10. y", ""],
        *["h    i", "──────", "中   1"],
    ]


def test_display_maths_is_drawn_and_inline_maths_is_not():
    text = "If $\\frac{a}{b+c}$ then\n$$\n\\frac{1}{2}\n- x\n$$"
    assert lines(markdown(text)) == ["If a / (b + c) then", "", "   1", "  ╶─╴ - x", "   2"]


@pytest.mark.parametrize(
    "text",
    ["\x1b[2J", "&#27;[2J &#x202e; &#13;", "[a](https://x.y/\x1b&#27;&#155;)", "$\x9b$", "`\x07`"],
)
def test_control_characters_never_reach_the_terminal(text):
    for renderable in (markdown(text), formula(text), code(text)):
        assert "".join(lines(renderable)).isprintable()
    assert (plain_text(text) + plain_formula(text)).isprintable()


def test_wide_text_wraps_at_its_real_width():
    shown = lines(markdown("- " + "中文😀" * 10 + "\n- b"), 20)
    assert max(map(cell_len, shown)) == 20
    assert "".join(shown).count("😀") == 10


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
            ]
        )

    for latex, python in (build(4) for _ in range(300)):
        line = plain_formula(latex).replace("×", "*").replace("÷", "/")
        assert eval(line) == pytest.approx(eval(python)), latex


def test_the_limits_of_a_sum_stand_above_and_below_it():
    assert lines(formula(r"\sum_{i=1}^{k} p_i^2")) == [" k", " ∑  pᵢ²", "i=1"]


def test_a_formula_is_drawn_if_it_fits_and_else_on_one_line():
    latex = r"\frac{中文}{a + b} = c"
    assert lines(formula(latex)) == [" 中文", "╶─────╴ = c", " a + b"]
    assert " ".join(lines(formula(latex), 10)) == "中文 / (a + b) = c"


@pytest.mark.parametrize(
    "latex",
    [r"\ce{A->B}", r"\ce{H2", r"\unknown{x}", r"\frac{a}", "a^", "{a", r"a \not= b", "{" * 999],
)
def test_what_cannot_be_drawn_is_shown_as_source(latex):
    assert lines(formula(latex), 1000) == [latex]
    assert plain_formula(latex) == latex


def test_no_text_raises():
    rng = random.Random(4)
    pieces = [*"ab1 {}^_$*`|>-&[]()\n\\", r"\frac", r"\sum", r"\sqrt", r"\left(", r"\right)", "$$"]
    pieces += [r"\begin{cases}", r"\end{cases}", r"\text", r"\bar", "\\\\", "![a](http://b)"]
    pieces += [r"\ce{", r"\substack", r"\xrightarrow", r"\overset", "->"]
    for _ in range(600):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 10)))
        shown = lines(markdown(text), 12) + lines(formula(text), 12)
        assert max(map(cell_len, shown), default=0) <= 12
        assert "TeXicode" not in "".join(lines(formula(text), 200))
    warm_up()


def test_prose_loads_no_parser():
    script = (
        "import sys; from leitlab.render.card_text import markdown;"
        "markdown('A snake_case [...] (so).\\nMore');"
        "print({'markdown_it', 'pygments', 'texicode', 'textual'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("text", ["\u202bשלום\u202c", "**&#x2067;שלום&#x2069;**"])
def test_direction_marks_are_unseen(text):
    assert plain_text(text) == "שלום"
