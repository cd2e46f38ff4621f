import random
import subprocess
import sys

import pytest
from rich.cells import cell_len

from leitlab.render.card_text import (
    as_listed,
    code,
    formula,
    markdown,
    plain_formula,
    plain_text,
    warm_up,
)
from tests.render.shown import lines, segments


def styles(renderable):
    return {part.text: str(part.style) for line in segments(renderable) for part in line}


@pytest.mark.parametrize(
    "text",
    [
        *["$5 and $10", "$5-$10", "$HOME/$USER", "2*3*4", "2**3**4", "(a+b)*c*(d)", "a * b * c"],
        *["snake_case_name", "__init__", "*args and **kwargs", "x[i] and [/b]", "<b>", "[b]x[/b]"],
        *["3$/kg or 8$/box", "US$/kg or CA$/kg", "5$, 10$ or 20$.", "5$-10$", "3$一个，8$一盒"],
        *["$A$1:$B$2", "$a+$b", "df$x + df$y", "$dir$file", "$1$2", "$a[$i]", "$x=$y"],
        *["R$10 ou R$20; 5$ + 3$ = 8$", "Between $5 and 10$ each"],
        *["cost ($) and tax ($)", "f[i]()", "![a[0]]()", "1$=7¥, 2$=14¥"],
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


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"H$_2$O, 5 $\mu$m, 3$\times$4, 10$^3$, 2$(x)$", "H₂O, 5 μm, 3×4, 10³, 2(x)"),
        ("$x$y, $k$NN, $3$D, $f(x)$dx", "xy, kNN, 3D, f(x)dx"),
        (r"$ \alpha $ and $/$", "α and /"),
        (r"$f \text{ if $x>0$}$, $$\text{for $n$ odd}$$", "f if x > 0,\n\nfor n odd"),
        ("| a | b |\n|---|---|\n| $P(A|B)$ | $|x|$ |", "a | b\nP(A | B) | |x|"),
    ],
)
def test_maths_is_found_where_people_write_it(text, shown):
    assert plain_text(text).replace(" \n", "\n") == shown


@pytest.mark.parametrize(
    ("text", "part", "style"),
    [
        ("**提示：**这个", "提示：", "bold"),
        ("这是**“重点”**内容", "“重点”", "bold"),
        ("これは*「例」*です", "「例」", "italic"),
        ("**사과(apple)**를", "사과(apple)", "bold"),
        ("用**`len`**求", "len", "bold cyan"),
        ("**注意。**Then", "注意。", "bold"),
        ("是~~（旧）~~的", "（旧）", "strike"),
    ],
)
def test_emphasis_works_beside_punctuation_in_scripts_without_spaces(text, part, style):
    assert styles(markdown(text))[part] == style
    assert not {"*", "~"} & set(plain_text(text))


@pytest.mark.parametrize("first", ["one", "*one*"])
def test_a_single_newline_is_a_soft_break(first):
    assert lines(markdown(f"{first}\ntwo\n\nthree")) == ["one two", "", "three"]


def test_blocks_are_laid_out():
    text = "- a b c d e f\n  - g\n\n> q\n\n9. x\n10. y\n\n| h | i |\n|---|---|\n| 中 | 1 |"
    assert lines(markdown(text), 10) == [
        *["• a b c d", "  e f", "  • g", "", "│ q", "", " 9. x", "10. y", ""],
        *["h    i", "──────", "中   1"],
    ]


def test_a_table_drops_no_text_and_code_that_looks_like_one_is_left_alone():
    table = "| a | b |\n|---|---|\n| `x|y` | 2 | 3 |"
    assert plain_text(table) == "a | b\nx|y | 2 | 3"
    assert plain_text(f"```\n{table}\n```").split("\n  ")[-1] == "| `x|y` | 2 | 3 |"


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


def test_a_list_shows_labels_for_media_and_no_masks():
    picture = '![mask 1](a.png "masks: ask rect x=0 y=0 w=1 h=1")'
    text = f"Cell\\\n{picture}\n\n[](x/b.mp3) `![a](a.png)` " + r"$1 + {\text{[...]}}$"
    assert as_listed(text) == "Cell [picture: mask 1] [sound: b.mp3] `![a](a.png)` $1 + [...]$"


def test_wide_text_wraps_at_its_real_width():
    shown = lines(markdown("- " + "中文😀" * 10 + "\n- b"), 20)
    assert max(map(cell_len, shown)) == 20
    assert "".join(shown).count("😀") == 10


def test_no_text_raises():
    rng = random.Random(4)
    pieces = [*"ab1 {}^_$*`|>-&[]()\n\\", r"\frac", r"\sum", r"\sqrt", r"\left(", r"\right)", "$$"]
    pieces += [r"\begin{cases}", r"\end{cases}", r"\text", r"\bar", "\\\\", "![a](http://b)"]
    pieces += [r"\ce{", r"\substack", r"\xrightarrow", r"\overset", "->"]
    for _ in range(600):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 10)))
        shown = lines(markdown(text), 12) + lines(formula(text), 12)
        assert max(map(cell_len, shown), default=0) <= 12
    warm_up()


def test_prose_loads_no_parser():
    script = (
        "import sys; from leitlab.render.card_text import markdown;"
        "markdown('A snake_case [...] (so).\\nMore');"
        "print({'markdown_it', 'pygments', 'latex2mathml', 'textual'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("text", ["\u202bשלום\u202c", "**&#x2067;שלום&#x2069;**"])
def test_direction_marks_are_unseen(text):
    assert plain_text(text) == "שלום"


def test_common_symbols_load_no_table_of_them():
    script = (
        "import sys; from leitlab.render.card_text import plain_text;"
        r"plain_text(r'$\sum_i \alpha_i \le \infty$'); print('latex2mathml' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
