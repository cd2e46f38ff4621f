"""After a YAML syntax error: find every broken card, say why in plain words, and mask it.

A mask is as long as what it covers, so the masked text parses with every card in its place.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from leitlab.cards import limits
from leitlab.cards.deck_text import quote_it, quoted
from leitlab.cards.entries import CARD_KEYS, DECK_KEYS
from leitlab.cards.examples import CHART_KEYS, EXAMPLE_KEYS, LAYER_KEYS
from leitlab.cards.model import SYNONYMS
from leitlab.cards.nodes import TOO_DEEP, Refusal, events_of
from leitlab.cards.problems import PROBLEM_KEYS
from leitlab.cards.topics import STEP_KEYS, TOPIC_KEYS
from leitlab.cards.values import backslash_message
from leitlab.text import plural

_KEY = rf"(?i:{'|'.join([*CARD_KEYS, *SYNONYMS])})"
_DASH = re.compile(r"([ \t]*)-(?:\s|$)")
_CARD_LINE = re.compile(r"(?i)\s*- +(?:id|question|cloze|front|term) *:")
_LIST_LINE = re.compile(r"(?i)(?:cards|topics) *:|(?:---|\.\.\.)(?:\s|$)")
_DECK_LINE = re.compile(rf"(?i)id *:|(?!{_KEY} *:)\w[\w-]* *:")
_TOPICS = re.compile(r"(?im)^topics *:.*(?:\n(?!\w+ *:|---).*)*+")
_BLOCK_LINE = re.compile(r".*: +[|>][\d+-]*\s*$")
_VALUE = re.compile(r"( *(?:- +)*)(?:([\w-]+) *:(?:[ \t]+|$))?(.*)")
_GROUP_KEYS = {"tags", "example", "choices", "accept", "cards", "problem", "given", "steps"}
_GROUP_KEYS |= {"needs", "points", "predict", "set", "show", "controls", "retired"}
_GROUP_KEYS |= {"let", "start", "draw", "x", "y"}
_INNER_KEYS = [*PROBLEM_KEYS, *TOPIC_KEYS, *STEP_KEYS, *EXAMPLE_KEYS, *CHART_KEYS, *LAYER_KEYS]
_ANY_KEY = f"(?:{_KEY}|{'|'.join(_INNER_KEYS)})"
_KEY_LINE = re.compile(rf"\s*(?:- +)?{_ANY_KEY} *:(?:\s|$)")
_OUT_OF_PLACE = (
    "This line is out of place. Start each card with '- ', line its keys up under the first, "
    "indent longer text further, and close every quote and bracket."
)
_NOT_LINED_UP = (
    "This line or the one above is out of place. Line up keys that belong together, and close "
    "every quote and bracket."
)
# What a word processor or a Chinese keyboard puts in the place of YAML's signs.
_LOOKALIKES = {
    re.compile(rf"\s*(?:- +)?(?:{'|'.join([*CARD_KEYS, *DECK_KEYS])})\s*\uff1a"): (
        "The colon after this key is a full-width one. Type a plain ':' and a space."
    ),
    re.compile(rf"\s*[\u2010-\u2015\u2022\u2212\uff0d]\s*{_KEY}\s*:"): (
        "This line starts with a long dash or a bullet. Type a plain '-' and a space."
    ),
}


class Break(NamedTuple):
    line: int
    message: str


class _Start(NamedTuple):
    """Where a card, or a key of the deck, starts."""

    line: int
    section: int  # counts the lists of cards
    is_card: bool = False
    indent: int = 0


def lookalike_in(line: str) -> str | None:
    """The likeliest cause of any fault on this line, if it has a sign that only looks right."""
    return next((cause for sign, cause in _LOOKALIKES.items() if sign.match(line)), None)


def mask_broken(text: str) -> tuple[str, list[Break]]:
    """`text` with what cannot be parsed covered up, and what was wrong there."""
    lines = text.split("\n")
    breaks = list(_mask_fences(lines)) if text.lstrip().startswith("```") else []
    starts = list(_starts(lines))
    indents = Counter((start.section, start.indent) for start in starts if start.is_card)
    usual = {section: indent for (section, indent), _ in reversed(indents.most_common())}
    edge = _Start(len(lines), -1)
    for before, start, after in zip([edge, *starts], starts, [*starts[1:], edge], strict=False):
        part = lines[start.line : after.line]
        if start.is_card and start.indent != usual[start.section] and "\t" not in part[0]:
            spaces = plural(usual[start.section], "space")
            found = [Break(0, f"Indent this card's '-' by {spaces}, like the others.")]
            _blank(part)
        elif (
            not start.is_card and before.is_card and after.is_card and not _LIST_LINE.match(part[0])
        ):
            found = [Break(0, _OUT_OF_PLACE)]
            _blank(part)
        else:
            found = _mask_part(part)
        lines[start.line : after.line] = part
        breaks += [Break(start.line + 1 + line, message) for line, message in found]
    return "\n".join(lines), breaks


def mask_topics(text: str) -> str:
    """For when no smaller mask lets YAML get past them to the cards."""
    return _TOPICS.sub(lambda found: re.sub(".", " ", found[0]), text)


def _mask_fences(lines: list[str]) -> Iterator[Break]:
    """For a deck that was pasted together with the Markdown fence around it."""
    for number, line in enumerate(lines):
        if line.startswith("```"):
            lines[number] = " " * len(line)
            yield Break(number + 1, "This ``` line is Markdown, not YAML. Remove it.")


def _starts(lines: list[str]) -> Iterator[_Start]:
    section, in_list, in_block = 0, True, False
    deepest = None  # a dash further in than this belongs to the card above
    for number, line in enumerate(lines):
        if dash := _DASH.match(line):
            indent = len(dash[1])
            is_level = in_list and (deepest is None or indent <= deepest)
            if is_level or (not in_block and _CARD_LINE.match(line)):
                deepest, in_list, in_block = indent + 1, True, False
                yield _Start(number, section, True, indent)
        elif (opens := _LIST_LINE.match(line)) or _DECK_LINE.match(line) or number == 0:
            section += bool(opens)
            deepest, in_block = None, False
            in_list = bool(opens) or not _DECK_LINE.match(line)
            yield _Start(number, section)
        in_block = in_block or bool(_BLOCK_LINE.match(line))


def _error_in(text: str) -> Any:
    depth = 0
    try:
        for event in events_of(text):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth >= limits.NESTING:
                return Refusal(problem=TOO_DEEP, problem_mark=event.start_mark)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # the scanner reads ahead, and has its own limit
            return Refusal(problem=TOO_DEEP, problem_mark=error.problem_mark)
        return error
    return None


def _mask_part(lines: list[str]) -> list[Break]:
    is_directive = lines[0].startswith("%YAML")  # sound only with the document after it
    if is_directive or not _error_in("\n".join(lines)):
        return []
    breaks = list(_mask_values(lines))
    if error := _error_in("\n".join(lines)):
        breaks.append(explain(error, lines))
        _blank(lines)
    return breaks


def _blank(lines: list[str]) -> None:
    # `cards:` and `---` stay, for the sake of the cards below them.
    keep = bool(re.fullmatch(r"(?i)((?:cards|topics) *:|---)\s*(#.*)?", lines[0]))
    lines[keep:] = [" " * len(line) for line in lines[keep:]]


def _mask_values(lines: list[str]) -> Iterator[Break]:
    """Tries each value alone, with the lines that continue it."""
    end = 0
    for number, line in enumerate(lines):
        match = _VALUE.match(line)
        if number < end or not match or not (match[2] or "-" in match[1]):
            continue
        key, value = match[2] or "", match[3]
        if re.fullmatch(r"(&\S+)?\s*(#.*)?", value) or (not key and re.match(rf"{_KEY}:", value)):
            continue
        column = len(match[1]) if key else match[1].rindex("-")
        end = number + 1
        while end < len(lines) and lines[end][: column + 1].strip(" ") in ("", "]", "}"):
            end += 1
        more = lines[number + 1 : end]
        error = _error_in("\n".join([f"{' ' * column}k: {value}", *more]))
        if error and not _is_layout(error, value, more):
            yield Break(number, _why_quote(error, key, "\n".join([value, *more]).strip()))
            lines[number] = line[: match.start(3)] + "x".ljust(len(value))
            lines[number + 1 : end] = [" " * len(rest) for rest in more]


def _is_layout(error: Any, value: str, more: list[str]) -> bool:
    """Whether the value itself is sound, and a line below it is out of place."""
    if not more or _error_in(f"k: {value}"):
        return False
    return value[0] in "|>" or any(_KEY_LINE.match(line) or "\t" in line for line in more)


def _why_quote(error: Any, key: str, typed: str) -> str:
    first = typed[0]
    if isinstance(error, Refusal):
        return TOO_DEEP
    if first == '"' == typed[-1] and (command := re.search(r'\\(?:[a-zA-Z]+|[^"])', typed)):
        return backslash_message(command[0], key, typed)
    if first == "'" == typed[-1] and len(typed) > 1 and typed.count("'") % 2:
        fixed = f"{key}{': ' if key else ''}{quoted(typed[1:-1])}"
        return f"An apostrophe ends the single quotes early. Type it twice: {fixed}"
    if first in "'\"":
        cause = "Text that starts with a quotation mark must end at the matching one"
    elif re.match(rf"\{{ *{_ANY_KEY}:", typed) and typed.endswith("}"):
        return (
            "Between { and }, put a comma before each new key, and single quotes around text "
            "that holds punctuation."
        )
    elif first in "[{" and key in _GROUP_KEYS:
        return (
            f"This {first} is never closed, or an item in it holds punctuation. "
            "Close it, and put such items in single quotes."
        )
    elif first in "*&!|>%@`[]{},?-:":
        cause = f"YAML gives a {first} at the start of text a meaning of its own"
    elif re.search(r":(\s|$)", typed):
        cause = "YAML reads the colon in this text as the end of a key"
    else:
        cause = "YAML cannot read this text as it is"
    return f"{cause}. {quote_it(key, typed)}"


def explain(error: Any, lines: list[str]) -> Break:
    """What is wrong with the layout of `lines`, where YAML stopped. The line counts from 0."""
    stopped = min(error.problem_mark.line, len(lines) - 1)
    if isinstance(error, Refusal):
        return Break(stopped, error.problem or "")
    for number in range(max(0, stopped - 3), stopped + 1):
        line = lines[number]
        if re.match(r" *-?[^\S ]", line):
            return Break(number, "This line is indented with a tab or a special space. Use spaces.")
        if tight := re.match(rf" *(?:- +)?({_KEY}:)\S| *(-){_KEY}:", line):
            return Break(number, f"Put a space after '{tight[1] or tight[2]}'.")
    if "expected ':'" in (error.problem or ""):
        return Break(
            error.context_mark.line,
            "This line has no key. Write 'key: text', or indent it further to continue the text.",
        )
    if _CARD_LINE.match(lines[stopped]) and not any(map(_CARD_LINE.match, lines[:stopped])):
        return Break(stopped, "Put a line 'cards:' above the first card, and nothing between them.")
    if stopped and all(map(_KEY_LINE.match, lines[stopped - 1 : stopped + 1])):
        return Break(stopped, _NOT_LINED_UP)
    return Break(stopped, _OUT_OF_PLACE)
