"""Anki's HTML as a flat stream of text and tags. No nesting is too deep for it."""

import re
from collections.abc import Iterator
from html import unescape

from leitlab.text import REORDERING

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

UNSEEN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)")
_MARKS = REORDERING + "\N{LRM}\N{RLM}\N{ALM}"
_CODES = "|".join(f"{ord(mark)}|x0*{ord(mark):x}" for mark in _MARKS)
_DIRECTIONS = re.compile(f"[{_MARKS}]|&(?:lrm|rlm|#(?i:{_CODES}));")
_ENVIRONMENT = r"\\(begin|end)\{(?:displaymath|equation\*?|math)\}"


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
        html = _LATEX.sub(lambda match: _latex_as_mathjax(match[1]), html)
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


def without_tags(html: str) -> str:
    """The text of `html`, with its entities left as they are."""
    if "<" not in html:
        return html
    html = re.sub(r"(?i)<(?:br|/?div)\b[^<>]*>", " ", UNSEEN.sub("", html))
    return re.sub(r"</?[A-Za-z][^<>]*>", "", html)


def without_directions(html: str) -> str:
    """Marks for right-to-left text are unseen, but would make a typed answer differ."""
    return html if html.isascii() and "&" not in html else _DIRECTIONS.sub("", html)


def _latex_as_mathjax(html: str) -> str:
    """The inside of `[latex]`, which is prose with formulas in it, or else one formula."""
    html = re.sub(_ENVIRONMENT, "$$", html)
    if alone := re.fullmatch(r"\s*\$\$([^$]+)\$\$\s*", html):
        return f"[$$]{alone[1]}[/$$]"
    html = re.sub(r"\$\$([^$]+)\$\$", r"\\[\1\\]", html)
    html = re.sub(r"(?<!\\)\$([^$]+)\$", r"\\(\1\\)", html)
    is_formula = re.search(r"[\\^_]", html) and not re.search(r"(?<!\\)\\[(\[]", html)
    return f"[$$]{html}[/$$]" if is_formula else html
