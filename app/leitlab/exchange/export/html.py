"""A card's Markdown as the HTML of an Anki field. Nothing that was typed becomes a tag."""

import re
from collections.abc import Callable, Mapping
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import unquote

from leitlab.cards.cloze import with_gaps_as
from leitlab.cards.media import Media, kind_of
from leitlab.render.card_text import has_markup
from leitlab.text import printable

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

# Packs a file, and gives its name in the package; or None if it cannot be had.
Pack = Callable[[Media], str | None]

_NOT_PLAIN = re.compile(r"[*`$\\~_&\[\]<>]")
_ANKI_TAG = re.compile(r"\[(?=sound:|anki:|latex\]|\$|\[type:)")
# Gaps pass through Markdown as marks that nobody types. They are punctuation, as braces are.
_OPEN, _HIDDEN, _HINT, _CLOSE = (f"⸦{chr(0xE000 + n)}⸧" for n in range(4))
# Anki ends a gap at the first }} and starts its hint at the first ::, whatever they belong to.
_MISREAD = re.compile(r"\}(?=[}⸦])|:(?=[:⸦])|\{(?=\{c)")


def as_html(text: str, pack: Pack) -> str:
    if text.isprintable() and not _NOT_PLAIN.search(text):
        return text
    text = printable(text).strip("\n")
    if "\n" not in text and not has_markup(text):
        return escaped(text)
    from leitlab.render.markdown_parser import parse  # a deck of plain text never needs it

    root = parse(text)
    is_one_paragraph = [child.type for child in root.children] == ["paragraph"]
    return _inside(root.children[0] if is_one_paragraph else root, pack)


def cloze_html(source: str, pack: Pack, numbers: Mapping[int, int]) -> str:
    """`numbers` gives Anki's number for each of the cloze's own."""

    def marks(own: list[int], hint: str) -> tuple[str, str]:
        opening = f"{_OPEN}{','.join(str(numbers[number]) for number in own)}{_HIDDEN}"
        return opening, f"{_HINT}{hint}{_CLOSE}" if hint else _CLOSE

    html = as_html(with_gaps_as(source, marks), pack)
    html = _MISREAD.sub(lambda found: f"&#{ord(found[0])};", html)
    for mark, anki in ((_OPEN, "{{c"), (_HIDDEN, "::"), (_HINT, "::"), (_CLOSE, "}}")):
        html = html.replace(mark, anki)
    return html


def escaped(text: str) -> str:
    return _ANKI_TAG.sub("&#91;", escape(printable(text), quote=False))


def display_maths(latex: str) -> str:
    return rf"\[{escaped(latex)}\]"


def code_block(code: str) -> str:
    return f"<pre><code>{escaped(code.rstrip())}</code></pre>"


_LEAVES: dict[str, Callable[[str], str]] = {
    "text": escaped,
    "text_special": escaped,
    "softbreak": lambda _: " ",
    "hardbreak": lambda _: "<br>",
    "hr": lambda _: "<hr>",
    "code_inline": lambda code: f"<code>{escaped(code)}</code>",
    "fence": code_block,
    "code_block": code_block,
    "inline_maths": lambda latex: rf"\({escaped(latex)}\)",
    "display_maths": display_maths,
}


def _inside(node: "SyntaxTreeNode", pack: Pack) -> str:
    return "".join(_element(child, pack) for child in node.children)


def _element(node: "SyntaxTreeNode", pack: Pack) -> str:
    if node.type in _LEAVES:
        return _LEAVES[node.type](node.content)
    inside = _inside(node, pack)
    if node.type in ("image", "link"):
        return _link(str(node.attrs.get("src") or node.attrs.get("href", "")), inside, pack)
    if not node.tag or node.hidden:
        return inside
    attributes = "".join(f' {name}="{escape(str(value))}"' for name, value in node.attrs.items())
    return f"<{node.tag}{attributes}>{inside}</{node.tag}>"


def _link(address: str, label: str, pack: Pack) -> str:
    path = unquote(address)
    if not (kind := kind_of(path)):  # even a picture on the web is fetched only when asked for
        return f'<a href="{escape(address)}">{label or escaped(address)}</a>'
    name = pack(Media(kind, label, path))
    if name is None:
        return f"({kind}: {label or escaped(path)})"
    if kind != "picture":
        return f"[sound:{name}]"
    words = re.sub("<[^>]*>", "", label).replace('"', "&quot;")
    return f'<img src="{name}" alt="{words}">'
