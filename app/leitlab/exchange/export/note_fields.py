"""An entry as the fields of an Anki note, in HTML. Nothing that was typed becomes a tag."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import unquote

from leitlab.cards.cloze import with_gaps_as
from leitlab.cards.masks import masks_in
from leitlab.cards.media import Media, kind_of
from leitlab.cards.model import Card
from leitlab.exchange.export.job import DRAWN, Entry, fixed_draw
from leitlab.marking.verdicts import right_answer
from leitlab.marking.worksheet import feedback_blocks, instruction
from leitlab.render.card_text import has_markup, plain_text, with_macros
from leitlab.render.html import Rules, html_inside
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


def fields_of(
    entry: Entry, pack: Pack, numbers: Mapping[int, int] = {}, figure: str = ""
) -> tuple[str, ...]:
    """In the order of its note type. A cloze needs Anki's number for each of its own.

    `figure` names the picture of its example. It may show the answer, so it goes on the back.
    """
    card = entry[0].card
    is_drawn = card.problem or card.choices
    has_extra = card.accept or card.formula or card.details or card.code or card.example
    has_extra = has_extra or card.points or card.why
    if has_extra or is_drawn or "\\" in card.question or "\\" in card.answer:
        card = with_macros(card)  # Anki shows one side without the other
    extra = "".join(_extra(card, pack)) if has_extra else ""
    if figure:
        extra += f'<p><img src="{figure}" alt="A picture of the example"></p>'
    if card.cloze:
        return _cloze_html(card.cloze, pack, numbers), extra
    question, answer, choices, typed = card.question, card.answer, "", ""
    if is_drawn:
        problem = fixed_draw(entry[0])
        question, answer = problem.question, right_answer(problem)
        choices = _listed("ul", problem.choices, pack)
        if (problem.right_choices or not choices) and (how := instruction(problem)):
            choices = f"<p><small>{_escaped(how)}</small></p>{choices}"
        if card.problem:
            extra = f"{_listed('ol', problem.steps, pack)}{extra}<p><small>{DRAWN}</small></p>"
    elif card.accept is not None:
        typed = _escaped(plain_text(card.answer))
    reverse = "yes" if len(entry) > 1 else ""
    return _as_html(question, pack), _as_html(answer, pack), extra, choices, typed, reverse


def _listed(tag: str, texts: Iterable[str], pack: Pack) -> str:
    items = "".join(f"<li>{_as_html(text, pack)}</li>" for text in texts)
    return items and f"<{tag}>{items}</{tag}>"


def _extra(card: Card, pack: Pack) -> Iterator[str]:
    if card.accept:
        yield f"<p>Also right: {'; '.join(_as_html(text, pack) for text in card.accept)}</p>"
    if blocks := feedback_blocks(card):
        text = "\n\n".join(blocks)
        yield f"<div>{_as_html(text, pack)}</div>"
    if card.formula:
        yield _display_maths(card.formula.strip().strip("$"))
    if card.details:
        yield f"<div>{_as_html(card.details, pack)}</div>"
    if card.code:
        yield _code_block(card.code)
    if card.example:
        yield f"<p><small>Live example in leitlab: {_escaped(card.example['name'])}</small></p>"


def _as_html(text: str, pack: Pack) -> str:
    if text.isprintable() and not _NOT_PLAIN.search(text):
        return text
    text = printable(text).strip("\n")
    if "\n" not in text and not has_markup(text):
        return _escaped(text)
    from leitlab.render.markdown_parser import parse  # a deck of plain text never needs it

    root = parse(text)
    is_one_paragraph = [child.type for child in root.children] == ["paragraph"]
    return _inside(root.children[0] if is_one_paragraph else root, pack)


def _cloze_html(source: str, pack: Pack, numbers: Mapping[int, int]) -> str:
    """`numbers` gives Anki's number for each of the cloze's own."""

    def marks(own: list[int], hint: str) -> tuple[str, str]:
        opening = f"{_OPEN}{','.join(str(numbers[number]) for number in own)}{_HIDDEN}"
        return opening, f"{_HINT}{hint}{_CLOSE}" if hint else _CLOSE

    html = _as_html(with_gaps_as(source, marks), pack)
    html = _MISREAD.sub(lambda found: f"&#{ord(found[0])};", html)
    for mark, anki in ((_OPEN, "{{c"), (_HIDDEN, "::"), (_HINT, "::"), (_CLOSE, "}}")):
        html = html.replace(mark, anki)
    return html


def _escaped(text: str) -> str:
    return _ANKI_TAG.sub("&#91;", escape(printable(text), quote=False))


def _display_maths(latex: str) -> str:
    return rf"\[{_escaped(latex)}\]"


def _code_block(code: str) -> str:
    return f"<pre><code>{_escaped(code.rstrip())}</code></pre>"


_RULES: Rules = {
    "text": lambda node: _escaped(node.content),
    "text_special": lambda node: _escaped(node.content),
    "code_inline": lambda node: f"<code>{_escaped(node.content)}</code>",
    "fence": lambda node: _code_block(node.content),
    "code_block": lambda node: _code_block(node.content),
    "inline_maths": lambda node: rf"\({_escaped(node.content)}\)",
    "display_maths": lambda node: _display_maths(node.content),
}


def _inside(parent: "SyntaxTreeNode", pack: Pack) -> str:
    def link(node: "SyntaxTreeNode") -> str:
        address = str(node.attrs.get("src") or node.attrs.get("href", ""))
        return _link(address, _inside(node, pack), masks_in(node.attrs.get("title")), pack)

    return html_inside(parent, {**_RULES, "link": link, "image": link})


def _link(address: str, label: str, masks: str, pack: Pack) -> str:
    path = unquote(address)
    if not (kind := kind_of(path)):  # even a picture on the web is fetched only when asked for
        return f'<a href="{escape(address)}">{label or _escaped(address)}</a>'
    name = pack(Media(kind, label, path, masks))
    if name is None:
        return f"({kind}: {label or _escaped(path)})"
    if kind != "picture":
        return f"[sound:{name}]"
    words = re.sub("<[^>]*>", "", label).replace('"', "&quot;")
    return f'<img src="{name}" alt="{words}">'
