"""A card's Markdown, maths and code as HTML. Nothing that was typed becomes a tag."""

from collections.abc import Callable, Mapping
from html import escape
from typing import TYPE_CHECKING

from leitlab.render.gap import GAP
from leitlab.text import printable

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

    from leitlab.render.maths.macros import Macros

# By type of node, how it is written where it is not just its tag around its children.
Rules = Mapping[str, Callable[["SyntaxTreeNode"], str]]


def escaped(text: str) -> str:
    return escape(printable(text))


def html_inside(node: "SyntaxTreeNode", rules: Rules) -> str:
    return "".join(_element(child, rules) for child in node.children)


def _element(node: "SyntaxTreeNode", rules: Rules) -> str:
    if rule := rules.get(node.type):
        return rule(node)
    if node.type in ("softbreak", "hardbreak", "hr"):
        return " " if node.type == "softbreak" else f"<{node.tag}>"
    inside = html_inside(node, rules)
    if not node.tag or node.hidden:
        return inside
    attributes = "".join(f' {name}="{escape(str(value))}"' for name, value in node.attrs.items())
    return f"<{node.tag}{attributes}>{inside}</{node.tag}>"


def maths_html(latex: str, macros: "Macros", *, is_display: bool) -> str:
    """MathML, or as on a card, the source of what is not wholly understood."""
    from leitlab.render.maths.atoms import Atom
    from leitlab.render.maths.latex import one_line, typeset

    formula = typeset(printable(latex), macros)
    if not isinstance(formula, Atom):
        return f"<code>{escaped(one_line(latex, macros))}</code>"
    return f'<math display="{"block" if is_display else "inline"}">{formula.mathml}</math>'


def _code(node: "SyntaxTreeNode") -> str:
    from leitlab.render.highlight import highlighted

    text = highlighted(printable(node.content), node.info.strip().partition(" ")[0])
    source, done, parts = text.plain, 0, list[str]()
    for start, end, style in text.spans:
        word = f'<span class="{style}">{escape(source[start:end])}</span>'
        parts += escape(source[done:start]), word
        done = end
    return f"<pre><code>{''.join(parts)}{escape(source[done:])}</code></pre>"


def _text(node: "SyntaxTreeNode") -> str:
    return escaped(node.content).replace(GAP, '<span class="gap"></span>')


# For a page that runs no script. Links and pictures are left to the caller.
PAGE_RULES: Rules = {
    "text": _text,
    "text_special": _text,
    "code_inline": lambda node: f"<code>{escaped(node.content)}</code>",
    "fence": _code,
    "code_block": _code,
    "inline_maths": lambda node: maths_html(node.content, node.meta["macros"], is_display=False),
    "display_maths": lambda node: maths_html(node.content, node.meta["macros"], is_display=True),
}
