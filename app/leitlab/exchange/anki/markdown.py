"""Anki's HTML as Markdown that looks the same on a card, and is pleasant to edit."""

import re
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import quote, unquote

from leitlab.cards.media import kind_of
from leitlab.exchange.anki.blocks import BLOCK_TAGS, BREAK, Blocks, Run, finished
from leitlab.exchange.anki.css import without_hidden
from leitlab.exchange.anki.html_tokens import VOID, attributes, tokens
from leitlab.exchange.anki.latex import maths
from leitlab.exchange.escaping import code_block, code_span
from leitlab.exchange.file_names import media_link

_SIGNS = r"\x00-\x1f<&\\*_`$~\[\]\x85\xa0\u2028\u2029"
_NOT_PLAIN = re.compile(f"[{_SIGNS}]")
_WORDS = rf"(?=\w)[^{_SIGNS}{{}}]++(?<=\w)"
_STRESSED = rf"(?<![^ >])(?<![bi]>)(?:<b>{_WORDS}</b>|<i>{_WORDS}</i>)(?![^ .,;:?<])"
_LINE_START = r"(?=[^\W\d]|<[bi]>)"
_LIGHT = re.compile(rf"{_LINE_START}(?:[^{_SIGNS}>]++|{_STRESSED}|(?<=\S)<br>{_LINE_START})*+")
_IDLE = r"""(?: (?:class|id|style)=(?:"[^"<>]*"|'[^'<>]*'|[\w-]+))*+>"""
_NO_STYLE = r"(?![^<>]*(?i:font-(?:weight|style)|hidden|none))"
_PLAIN_SPAN = re.compile(rf"</?span{_NO_STYLE}{_IDLE}")
_PLAIN_DIVS = re.compile(rf"(?:</?div{_NO_STYLE}{_IDLE}[ \n]*+)++")
_LIGHT_TAGS = {"<br>": "\\\n", "<b>": "**", "</b>": "**", "<i>": "*", "</i>": "*"}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]|\r(?=\n)")
_SPACES = re.compile(r"[\t-\r\x1c-\x1f\x85\xa0\u2028\u2029]")
_INDENT = re.compile(r"\xa0[\xa0 ]++(?=\S)")  # as code is typed in Anki's editor
_ADDRESS = re.compile(r"(?i)https?://|mailto:")
_STYLE_TAGS = {
    **dict.fromkeys(("b", "strong"), "**"),
    # A terminal's Markdown has no underline or highlighter, but the stress is worth keeping.
    **dict.fromkeys(("i", "em", "u", "mark", "cite", "var", "dfn"), "*"),
    **dict.fromkeys(("s", "del", "strike"), "~~"),
}
_STYLE_RULES = {r"font-weight:\s*(?:bold|[6-9]00)": "**", r"font-style:\s*italic": "*"}
_CODE_TAGS = frozenset(("code", "kbd", "tt", "samp"))
_MEDIA_TAGS = frozenset(("img", "audio", "video", "source", "embed", "object"))
_DEEPEST = 50  # open styles and links; deeper ones are passed over

_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−=()aeijknmx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢⱼₖₙₘₓ", strict=True))),
}


@dataclass(slots=True)
class Findings:
    """What the text refers to, and what could not be shown."""

    media: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)


def from_html(html: str, findings: Findings | None = None) -> str:
    if "  " not in html and not _NOT_PLAIN.search(html):
        return html.strip()
    if light := _from_light_html(html):
        return light
    page = _Page(findings or Findings())
    for kind, source in tokens(without_hidden(_CONTROLS.sub("", html))):
        page.take(kind, source)
    return page.markdown()


def _from_light_html(html: str) -> str | None:
    """A shortcut for most notes: lines of words, some of them bold or italic, need no layout."""
    html = html.replace("&nbsp;", " ")
    if "<span" in html:
        html = _PLAIN_SPAN.sub("", html)
    if "<div" in html:
        html = _PLAIN_DIVS.sub("<br>", html).removeprefix("<br>").removesuffix("<br>")
    if "  " in html or not _LIGHT.fullmatch(html):
        return None
    for tag, marks in _LIGHT_TAGS.items():
        html = html.replace(tag, marks)
    return html.strip()


class _Page:
    """Turns text and inline tags into runs, and leaves the layout to `Blocks`."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.blocks = Blocks()
        self.runs = self.blocks.runs
        self.styles: list[tuple[str, str]] = []  # each open tag, and its marks
        self.style = ""
        self.spans: list[tuple[str, int, str]] = []  # each open tag, its first run, its attributes
        self.code: list[str] | None = None
        self.code_tag = self.language = ""

    def markdown(self) -> str:
        if self.code is not None:
            self._end_code(self.code)
        self._end_spans()
        return self.blocks.markdown()

    def take(self, kind: str, source: str) -> None:
        if kind == "#lost":
            self.findings.lost.append(source)
        elif kind == "#sound":
            self._media(unescape(source), "", is_picture=False)
        elif kind in _MEDIA_TAGS:
            found = attributes(source)
            name = found.get("src") or found.get("data", "")
            if not name.startswith("leitlab-example-"):  # which our export drew of a live example
                self._media(name, found.get("alt", ""), kind == "img")
        elif self.code is not None:
            self._take_code(self.code, kind, source)
        elif kind == "#text":
            self._text(unescape(source))
        elif kind[0] == "#":
            if formula := maths(source, kind == "#display"):
                self.runs.append(finished(formula)._replace(is_pictured=kind == "#pictured"))
        elif kind == "br":
            self.runs.append(BREAK)
        elif kind in BLOCK_TAGS:
            self._end_spans()
            self.blocks.take(kind, source)
        elif kind[0] == "/":
            self._close(kind[1:])
        else:
            self._open(kind, source)

    def _text(self, text: str) -> None:
        if (
            "\xa0" in text
            and self.runs
            and self.runs[-1] is BREAK
            and (indent := _INDENT.match(text))
        ):
            self.runs.append(finished("\xa0" * indent.end()))
            text = text[indent.end() :]
        self.runs.append(Run(_SPACES.sub(" ", text), self.style))

    def _open(self, tag: str, source: str) -> None:
        if tag in _CODE_TAGS or tag in ("pre", "anki-mathjax"):
            self.code, self.code_tag = [], tag
            self.language = source if tag == "anki-mathjax" else _language(source)
        elif tag in ("a", "sup", "sub", "rt"):
            if len(self.spans) < _DEEPEST:
                self.spans.append((tag, len(self.runs), source))
        elif tag not in VOID and len(self.styles) < _DEEPEST:
            marks = _STYLE_TAGS.get(tag, "")
            if "font-" in source:
                marks = next((m for r, m in _STYLE_RULES.items() if re.search(r, source)), marks)
            self.styles.append((tag, marks))
            self._restyle()

    def _close(self, tag: str) -> None:
        if self.spans and self.spans[-1][0] == tag:
            self._end_span(*self.spans.pop())
        for index in reversed(range(len(self.styles))):
            if self.styles[index][0] == tag:
                del self.styles[index]
                self._restyle()
                break

    def _restyle(self) -> None:
        self.style = "".join(sorted({marks for _, marks in self.styles}, reverse=True))

    def _end_spans(self) -> None:
        while self.spans:
            self._end_span(*self.spans.pop())

    def _end_span(self, tag: str, start: int, source: str) -> None:
        inside = self.runs[start:]
        text = "".join([run.text for run in inside])
        if tag == "a":
            address = attributes(source).get("href", "").strip()
            is_label = text.strip() and not re.search(r"[\[\]\n]|\{\{|\}\}", text)
            if is_label and _ADDRESS.match(address) and not any("](" in r.markup for r in inside):
                self.runs[start:] = _link(inside, text, address)
        elif tag != "rt" and not any(run.markup or run is BREAK for run in inside):
            self.runs[start:] = [Run(_script(tag, text), self.style)]
        elif text.strip():
            opening = {"rt": "(", "sup": "^(", "sub": "_("}[tag]
            self.runs[start:] = [Run(opening, self.style), *inside, Run(")", self.style)]

    def _take_code(self, code: list[str], kind: str, source: str) -> None:
        if kind == "#text":
            code.append(_CONTROLS.sub("", unescape(source)).replace("\xa0", " "))
        elif kind == f"/{self.code_tag}":
            self._end_code(code)
        elif kind == "br" or (kind in ("div", "/div", "/p") and code and code[-1][-1:] != "\n"):
            code.append("\n")
        elif kind == "code":
            self.language = self.language or _language(source)

    def _end_code(self, pieces: list[str]) -> None:
        code, self.code = "".join(pieces), None
        if not code.strip():
            self.runs.append(Run(code[:1] and " "))
        elif self.code_tag == "anki-mathjax":
            self.take(
                "#display" if "true" in self.language else "#inline", code.replace("<", "&lt;")
            )
        elif self.code_tag == "pre" or "\n" in code.strip():
            self._end_spans()
            lines = "\n".join(line.rstrip() for line in code.split("\n"))
            self.blocks.add(code_block(lines.strip("\n"), self.language))
        else:
            lead, core, trail = _SPACES.sub(" ", code).partition(_SPACES.sub(" ", code).strip())
            self.runs += [Run(lead), finished(code_span(core)), Run(trail)]

    def _media(self, name: str, label: str, is_picture: bool) -> None:
        if name.startswith("data:"):
            self.findings.lost.append("embedded pictures")
        elif name := name.strip():
            if _ADDRESS.match(name):
                target = _target(name)
            else:
                name = unquote(name) if is_picture else name
                self.findings.media.append(name)
                target = media_link(name)
                if not kind_of(target):
                    self.findings.lost.append("media of an unknown kind")
            label = " ".join(re.sub(r"[\x00-\x1f\[\]\\*_`$<>{}~&]", " ", label).split())
            # Not the file's name, which may tell the answer.
            label = label or ("picture" if is_picture else kind_of(target) or "sound")
            self.runs.append(finished(f"{'!' * is_picture}[{label}]({target})"))


def _language(source: str) -> str:
    match = re.search(r"\blang(?:uage)?-([\w+#]+)", source)
    return match[1] if match else ""


def _target(address: str) -> str:
    return quote(address, safe="/:?#@!&+,;=%~'", errors="replace")


def _link(inside: list[Run], text: str, address: str) -> list[Run]:
    if text.strip() == address:
        return [finished(f"<{_target(address)}>")]
    inside[0] = inside[0]._replace(text=inside[0].text.lstrip())
    inside[-1] = inside[-1]._replace(text=inside[-1].text.rstrip())
    before, after = (Run(" " * edge.isspace()) for edge in (text[0], text[-1]))
    return [before, finished("["), *inside, finished(f"]({_target(address)})"), after]


def _script(tag: str, text: str) -> str:
    """The text of a <sup> or <sub>: in small letters if they exist, else as `^(text)`."""
    sign, small = _SCRIPTS[tag]
    if not text.strip() or (tag == "sup" and re.fullmatch(r"st|nd|rd|th|[®™°*]|\[\w+\]", text)):
        return text
    if all(letter in small for letter in text):
        return "".join(map(small.__getitem__, text))
    return f"{sign}{text}" if len(text) == 1 else f"{sign}({text})"
