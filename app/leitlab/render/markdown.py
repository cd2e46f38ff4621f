"""Lays out parsed Markdown with Rich. `flat` keeps to what reads aloud: no drawings, no rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode
from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.rule import Rule
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from leitlab.cards.masks import masks_in
from leitlab.cards.media import Media, kind_of, label_of
from leitlab.render.gap import GAP, GAP_STYLE
from leitlab.render.markdown_parser import parse
from leitlab.text import printable

_UNBOUNDED = 10**6  # columns. Macros can make a line far longer than its source
_MATHS = ("inline_maths", "display_maths")
_STYLES = {
    "strong": "bold",
    "em": "italic",
    "s": "strike",
    "link": "underline",
    "code_inline": "cyan",
}


@dataclass(frozen=True)
class _Hanging:
    """A block with `first` before its first line, and `rest` before the others."""

    block: RenderableType
    first: str
    rest: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        inner = options.update(width=max(2, options.max_width - len(self.first)), height=None)
        for number, line in enumerate(console.render_lines(self.block, inner, pad=False)):
            yield Segment(self.rest if number else self.first, Style(dim=True))
            yield from line
            yield Segment.line()


def render(text: str, flat: bool) -> RenderableType:
    try:
        return _stack(parsed(text), flat)
    except RecursionError:  # emphasis nested hundreds deep
        return Text(text)


def parsed(text: str) -> SyntaxTreeNode:
    """The tree, in which each formula has the text's macros."""
    if "$" not in text:
        return parse(text)
    from leitlab.render.maths.macros import without_definitions  # most first cards do not need it

    text, macros = without_definitions(text)
    root = parse(text)
    for node in root.walk():
        if node.type in _MATHS:
            node.meta["macros"] = macros
    return root


def flatten(text: str) -> str:
    console = Console(width=_UNBOUNDED)
    lines = console.render_lines(render(text, flat=True), pad=False)
    return "\n".join("".join(part.text for part in line).rstrip() for line in lines)


def _stack(parent: SyntaxTreeNode, flat: bool) -> RenderableType:
    blocks: list[RenderableType] = []
    is_tight = any(node.hidden for node in parent.children)
    for node in parent.children:
        for block in _blocks(node, flat):
            blocks += [Text(), block] if blocks and not is_tight else [block]
    return blocks[0] if len(blocks) == 1 else Group(*blocks or [Text()])


def _blocks(node: SyntaxTreeNode, flat: bool) -> Iterator[RenderableType]:
    match node.type:
        case "inline":
            yield from _paragraph(node, flat)
        case "paragraph":
            yield from _paragraph(node.children[0], flat)
        case "heading":
            yield _text(node.children, "bold")
        case "fence" | "code_block":
            from leitlab.render.highlight import highlighted  # most first cards do not need it

            source = highlighted(node.content, printable(node.info.strip().partition(" ")[0]))
            yield _Hanging(source, "  ", "  ")
        case "blockquote":
            bar = "> " if flat else "│ "
            yield _Hanging(_stack(node, flat), bar, bar)
        case "bullet_list" | "ordered_list":
            yield Group(*_items(node, flat))
        case "table":
            yield _table(node, flat)
        case "hr":
            yield Text("---") if flat else Rule(style="dim")


def _paragraph(inline: SyntaxTreeNode, flat: bool) -> Iterator[RenderableType]:
    run: list[SyntaxTreeNode] = []
    for node in [*inline.children, None]:
        if node is not None and node.type != "display_maths":
            run.append(node)
            continue
        text = _text(run)
        if indent := len(text) - len(text.plain.lstrip()):
            text = text[indent:]
        if text:
            yield text
        if node is not None:
            yield _text([node]) if flat else _drawing(node)
        run = []


def _drawing(node: SyntaxTreeNode) -> RenderableType:
    from leitlab.render.maths.drawing import Formula

    return _Hanging(Formula(node.content, node.meta["macros"]), "  ", "  ")


def _text(nodes: list[SyntaxTreeNode], style: str = "") -> Text:
    text = Text(style=style)
    for node in nodes:
        _append(text, node)
    text.highlight_words([GAP], GAP_STYLE)
    return text


def _append(text: Text, node: SyntaxTreeNode) -> None:
    start = len(text)
    target = str(node.attrs.get("href") or node.attrs.get("src", ""))
    if kind := kind_of(target):
        media = Media(kind, _text(node.children).plain, unquote(target))
        text.append(printable(label_of(media)), "magenta")
        if kind == "picture" and node.type == "image":  # a screen draws it at this label
            picture = media.path, masks_in(node.attrs.get("title"))
            text.stylize(Style(meta={"picture": picture}), start)
        return
    if node.children:
        for child in node.children:
            _append(text, child)
    elif node.type in ("softbreak", "hardbreak"):
        text.append(" " if node.type == "softbreak" else "\n")
    elif node.type in _MATHS:
        from leitlab.render.maths.latex import one_line

        text.append(one_line(node.content, node.meta["macros"]))
    else:
        text.append(printable(node.content))  # an entity may have spelt a control character
    if node.type in _STYLES:
        text.stylize(_STYLES[node.type], start)
    if node.type in ("link", "image") and node.info != "auto":
        text.append(printable(f" ({target})"), "dim")


def _items(node: SyntaxTreeNode, flat: bool) -> Iterator[RenderableType]:
    first = int(node.attrs.get("start", 1))
    digits = len(str(first + len(node.children) - 1))
    for number, item in enumerate(node.children, first):
        bullet = "- " if flat else "• "
        marker = f"{number:>{digits}}. " if node.type == "ordered_list" else bullet
        yield _Hanging(_stack(item, flat), marker, " " * len(marker))


def _table(node: SyntaxTreeNode, flat: bool) -> RenderableType:
    rows = [row.children for section in node.children for row in section.children]
    header, *body = [[_text(cell.children) for cell in row] for row in rows]
    if flat:
        return Group(*(Text(" | ").join(row) for row in [header, *body]))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
    for title, cell in zip(header, rows[0], strict=True):
        is_right = cell.attrs.get("style") == "text-align:right"
        table.add_column(title, justify="right" if is_right else "left", overflow="fold")
    for row in body:
        table.add_row(*row)
    return table
