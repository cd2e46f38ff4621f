"""hashcards' format: `Q:` with `A:`, `T:` with `D:`, or `C:` with its gaps in square brackets."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from leitlab.cards.cloze import without_hints
from leitlab.errors import LeitlabError
from leitlab.exchange.markdown.syntax import Written, fenced, gap
from leitlab.tables.rows import fault

_BRACKET = re.compile(r"!\[[^][]*+\]\(|\\[][]|[][]")  # those of a picture make no gap
_MACRO = re.compile(r"(?m)^(\\[A-Za-z]+) +(\S.*)")


def has_cards(lines: list[str]) -> bool:
    return any(tag in ("Q:", "C:", "D:") for _, tag, _ in _blocks(lines))


def deck_name(front_matter: str, file: str) -> str:
    if not re.search(r"(?m)^\s*name *=", front_matter):
        return ""
    try:
        return str(tomllib.loads(front_matter).get("name", "")).strip()
    except (tomllib.TOMLDecodeError, RecursionError):
        raise fault(file, 1, 'The front matter is not TOML. Write it as name = "..."') from None


def read_macros(text: str) -> dict[str, str]:
    """Each line of a collection's macros.tex is a name and what it stands for."""
    return {name: body.strip() for name, body in _MACRO.findall(text)}


def cards_in(lines: list[str], macros: dict[str, str]) -> Iterator[Written]:
    question: Written | None = None
    term = ""
    for line, tag, text in _blocks(lines):
        if question and tag == "A:":
            asked = question.fields["question"]
            fields = {"question": _definitions(asked + text, macros) + asked, "answer": text}
            yield Written(question.line, fields) if asked and text else question
        elif question:
            yield question
        elif tag == "A:":
            yield Written(line, {"answer": text}, "an answer with no question")
        question = Written(line, {"question": text}, "a missing side") if tag == "Q:" else None
        if tag == "C:" and (cloze := _with_gaps(text)):
            yield Written(line, {"cloze": _definitions(text, macros) + cloze})
        elif tag == "C:":
            yield Written(line, {"cloze": text}, "a cloze with no [gap], or an unclosed one")
        elif tag == "T:":
            term = text
        elif tag == "D:":  # one cloze, so that neither card gives the other away that day
            cloze = f"Term: {gap('1', term)}\n\nDefinition: {gap('2', text)}"
            fields = {"cloze": _definitions(cloze, macros) + cloze}
            yield Written(line, fields, "" if term and text else "a missing side")
    if question:
        yield question


def _blocks(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """Each runs to the next tag or rule. Alone, a `T:` or `D:` is text, as in a list of choices."""
    code = fenced(lines)
    tagged = [
        at
        for at, line in enumerate(lines)
        if (line.startswith(("Q:", "A:", "C:", "T:", "D:")) or line.strip() == "---")
        and at not in code
    ]
    pairs = (pair for pair in pairwise(tagged) if [lines[at][:2] for at in pair] == ["T:", "D:"])
    starts = sorted({at for at in tagged if lines[at][0] not in "TD"}.union(*pairs))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        text = "\n".join(lines[start:end])
        yield start + 1, text[:2], text[2:].strip()


def _with_gaps(text: str) -> str:
    depth = gaps = 0

    def mark(found: re.Match[str]) -> str:
        nonlocal depth, gaps
        sign = found[0]
        if sign == "[" and (depth := depth + 1) == 1:
            gaps += 1
            return f"{{{{c{gaps}::"
        if sign == "]" and depth and (depth := depth - 1) == 0:
            return "}}"
        return sign.removeprefix("\\")

    cloze = _BRACKET.sub(mark, text)
    if "::" in text:
        with suppress(LeitlabError):  # the importer names the fault
            cloze = without_hints(cloze)
    return cloze if gaps and not depth else ""


def _definitions(text: str, macros: dict[str, str]) -> str:
    """Of the macros that a card uses, and that those use."""
    used: dict[str, str] = {}
    pending = [text] if macros else []
    while pending:
        for name in re.findall(r"\\[A-Za-z]+", pending.pop()):
            if name in macros and name not in used:
                arguments = max(re.findall(r"#(\d)", macros[name]), default="")
                used[name] = (
                    f"\\newcommand{{{name}}}{arguments and f'[{arguments}]'}{{{macros[name]}}}"
                )
                pending.append(macros[name])
    return f"${''.join(used.values())}$\n\n" if used else ""
