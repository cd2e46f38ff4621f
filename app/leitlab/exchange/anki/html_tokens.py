"""Anki's HTML as a flat stream of text and tags. No nesting is too deep for it."""

import re
from collections.abc import Iterator
from html import unescape

from leitlab.exchange.anki.notation import UNSEEN, latex_as_mathjax

VOID = frozenset(("br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"))
TAG = (
    r"<(?P<name>/?[A-Za-z][^\s/<>]*+)"
    r"""(?P<tag>(?:=\s*"[^"]*+"|=\s*'[^']*+'|[^<>=]++|=){0,100}+)>"""
)
SOUND = r"\[sound:(?P<sound>(?:[^\[\]]|\[[^\[\]:]*\])++)\]"

# No formula holds its own opening, which keeps the search linear when one is never closed.
_TOKEN = re.compile(
    rf"""(?sx)(?=[<\\\[])(?:
    {TAG}
    | <[!?][^<>]*>
    | \\\((?P<inline>(?:[^\\]|\\[^()])*+)\\\)
    | \\\[(?P<display>(?:[^\\]|\\[^\[\]])*+)\\\]
    | \[\$\](?P<inline_>(?:(?!\[/?\$\]).)*+)\[/\$\]
    | \[\$\$\](?P<pictured>(?:(?!\[/?\$\$\]).)*+)\[/\$\$\]
    | {SOUND}
    )"""
)
_LATEX = re.compile(r"(?is)\[latex\]((?:(?!\[/?latex\]).)*+)\[/latex\]")
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_NEVER_SHOWN = frozenset(("title", "template", "rp", "button", "select", "svg", "canvas", "iframe"))
_LOSSES = {"svg": "drawings", "canvas": "drawings", "iframe": "embedded pages"}


def attributes(source: str) -> dict[str, str]:
    found = _ATTRIBUTE.findall(source) if source else ()
    return {name.lower(): unescape("".join(value)) for name, *value in found}


def tokens(html: str) -> Iterator[tuple[str, str]]:
    """Pairs of a kind and its source: a tag's name (`b`, `/b`) and attributes, or one of `#text`,
    `#inline`, `#display`, `#pictured` (a formula that Anki makes a picture of), `#sound`
    and `#lost`."""
    if "<" in html:
        if any(match[1] and match[1].lower() == "script" for match in UNSEEN.finditer(html)):
            yield "#lost", "scripts"
        html = UNSEEN.sub("", html)
    if "[" in html:
        html = _LATEX.sub(lambda match: latex_as_mathjax(match[1]), html)
    hidden, depth = "", 0
    for kind, source in _all_tokens(html):
        if depth and kind != "#sound":
            depth += (kind == hidden) - (kind == f"/{hidden}")
        elif kind in _NEVER_SHOWN:
            hidden, depth = kind, not source.endswith("/")
            if kind in _LOSSES:
                yield "#lost", _LOSSES[kind]
        else:
            yield kind, source


def _all_tokens(html: str) -> Iterator[tuple[str, str]]:
    position = in_code = 0
    while match := _TOKEN.search(html, position):
        kind = match.lastgroup
        if in_code and kind not in ("tag", "sound"):  # MathJax leaves code alone
            yield "#text", html[position : match.start() + 1]
            position = match.start() + 1
            continue
        if match.start() > position:
            yield "#text", html[position : match.start()]
        position = match.end()
        if kind == "tag":
            name = match["name"].lower()
            if name in ("pre", "code", "/pre", "/code"):
                in_code = max(0, in_code + (-1 if name[0] == "/" else 1))
            yield name, match["tag"]
        elif kind:
            yield f"#{kind.rstrip('_')}", match[kind]
    if position < len(html):
        yield "#text", html[position:]
