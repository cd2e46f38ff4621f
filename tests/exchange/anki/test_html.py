import random
from html import escape

import pytest

from leitlab.exchange.anki.markdown import Findings, from_html
from leitlab.render.card_text import plain_text


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("a<br>b<div>c</div><div><br></div><div>d</div>", "a\\\nb\\\nc\n\nd"),
        ("one\ntwo&nbsp;&amp;  three<br>", "one two & three"),
        ("<b>bold </b><i>and</i> <s>gone</s>", "**bold** *and* ~~gone~~"),
        ('<span style="font-weight: 700">a</span> <font color=red>b</font>', "**a** b"),
        ("<b>a<br>b</b>", "**a**\\\n**b**"),
        ("<b>注意：</b>文字", "**注意**：文字"),
        ("<ul><li>a</li><ul><li>b</li></ul><li>c</ul>", "- a\n  - b\n- c"),
        ("<ol start=3><li><p>a</p><li>b</ol>", "3. a\n4. b"),
        ("Steps:<br>1. a<br>2. b", "Steps:\n\n1. a\n2. b"),
        ("# a<br>1984. b", "\\# a\\\n1984\\. b"),
        (
            "<table><tr><th>a<th>b|c<tr><td>1<td>2</table>",
            "| a | b\\|c |\n| --- | --- |\n| 1 | 2 |",
        ),
        ("<table><tr><td>only placed</td></tr></table>", "only placed"),
        ("<table><tr><td>a<td>b<tr><td colspan=2>c</table>", "| a | b |\n| --- | --- |\n\nc"),
        (
            '<pre><code class="language-c">a &lt; *b*\n  \\(c\\)</code>',
            "```c\na < *b*\n  \\(c\\)\n```",
        ),
        ("use <code>a_b*</code>", "use `a_b*`"),
        ("if a:<br>&nbsp; &nbsp; b", "if a:\\\n\xa0\xa0\xa0\xa0b"),
        (
            "H<sub>2</sub>O, x<sup>-1</sup>, e<sup>a+b</sup>, 1<sup>st</sup>",
            "H₂O, x⁻¹, e^(a+b), 1st",
        ),
        (r"\( a_1 &lt; b_1 \) or \[x^2\]", "$a_1 < b_1$ or $$x^2$$"),
        (r"\[1 \text{ if $x$} $\]", r"$$1 \text{ if $x$} \$$$"),
        (r"[$]a[/$] [$$]b[/$$] [latex]so $c$[/latex]", "$a$ $b$ so $c$"),
        (r"so [latex]$$a$$[/latex] is<br> [$$]b[/$$]<div>c</div>", "so $a$ is\n$$b$$\nc"),
        ("a<span hidden>b [sound:c.mp3]</span>", "a[sound](media/c.mp3)"),
        (r"[latex]\frac{a}{b}[/latex]", r"$$\frac{a}{b}$$"),
        (r"\(x\)y, \(\mu\)m, \(x\)2 and a\(x\)y", r"$x$y, $\mu$m, $x$ 2 and a$x$ y"),
        (r"\(x\) costs $5", r"$x$ costs \$5"),
        (
            '<a href="https://a.org/b">c</a> <a href="javascript:d()">e</a>',
            "[c](https://a.org/b) e",
        ),
        ('a<div style="display: none"><div>b</div>c</div><!-- d --><style>e</style>', "a"),
        ("<b>{{c1::a</b>}} <b>{{c2::b}}</b>", "{{c1::a}} **{{c2::b}}**"),
        ("<blockquote>a<p>b</blockquote>", "> a\n>\n> b"),
    ],
)
def test_html_becomes_the_markdown_that_a_person_would_write(html, markdown):
    assert from_html(html) == markdown


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4",
        "a * b * c",
        "snake_case_name",
        "$5 and $10",
        "x[i](y)",
        r"C:\dir",
        "___ or ___.",
        "A*",
    ],
)
def test_text_that_is_safe_gets_no_backslashes(text):
    assert from_html(escape(text)) == text


def test_any_text_is_shown_as_it_was_in_anki():
    pieces = [
        *"*_`$~#>-+|\\[]()!&<:.=1ab  é",
        "**",
        "__",
        "1. ",
        "http://a.b",
        "&amp;",
        "```",
        "a.png",
    ]
    rng = random.Random(1)
    for _ in range(3000):
        lines, shown = [], []
        for _ in range(rng.randint(1, 3)):
            texts = ["".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(3)]
            # As entities, brackets start no formula.
            a, b, c = (escape(text).replace("\\", "&#92;").replace("[", "&#91;") for text in texts)
            tag = rng.choice(["b", "i", "s", "span", "span"])
            lines.append(f"{a}<{tag}>{b}</{tag}>{c}")
            shown.append(" ".join("".join(texts).split()))
        if all(shown) and not shown[-1].startswith(("* ", "- ", "1. ")):  # a list gets bullets
            html = "<br>".join(lines)
            assert plain_text(from_html(html)) == "\n".join(shown), html


def test_media_and_losses_are_found():
    findings = Findings()
    html = '<img alt="A cat" src="cat.png">[sound:purr.mp3]<script>go()</script>'
    assert from_html(html, findings) == "![A cat](media/cat.png)[sound](media/purr.mp3)"
    assert findings == Findings(["cat.png", "purr.mp3"], ["scripts"])


@pytest.mark.parametrize("tag", ["div", "b", "ul><li", "blockquote", "table><tr><td", "sup", "a"])
def test_no_nesting_is_too_deep(tag):
    assert "deep" in plain_text(from_html(f"<{tag}>" * 5000 + "deep"))


def test_the_shortcut_for_light_html_changes_nothing():
    pieces = ["a", "é1", " ", " ", "<br>", "&nbsp;", "<b>a b</b>", "<i>c</i>", *".!(|-", "1. "]
    pieces += ["<div>", '<div class="a b">', "</div>", "<span style='color: red'>", "</span>", "\n"]
    pieces += ["<div hidden>", '<span style="font-weight: bold">']
    rng = random.Random(2)
    for _ in range(10_000):
        html = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        assert from_html(html) == from_html(f"<font>{html}"), html
