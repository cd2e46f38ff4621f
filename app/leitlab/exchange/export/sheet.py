"""What a worksheet or a study sheet is made of, and how it is written as Markdown."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from leitlab.cards.media import linked_from
from leitlab.cards.model import Card, listed
from leitlab.cards.spans import special_spans
from leitlab.exchange.export.figures import Figure
from leitlab.marking.choices import labellings
from leitlab.marking.draw import solved
from leitlab.marking.problem import Problem
from leitlab.marking.verdicts import right_answer
from leitlab.marking.worksheet import feedback_blocks, instruction, list_item
from leitlab.render.gap import GAP
from leitlab.status import OnStatus
from leitlab.text import printable

_LONGEST_HEADING = 160
# What a card shows as typed, and other readers of Markdown would take for HTML or emphasis.
_MARKUP = re.compile(r"(?<![\\(])<(?=[A-Za-z/!?])(?!https?://)|(?<=\d)\*(?=\d)")
_BLOCK_MARK = re.compile(r"\A(?:(\d+)(?=[.)]\s)|(?=[#>]|[-+*]\s))")


class Role(StrEnum):
    LEAD = auto()  # a question that may serve as a heading
    TEXT = auto()
    NOTE = auto()
    CHOICES = auto()
    STEPS = auto()
    ANSWER = auto()
    DETAILS = auto()
    FORMULA = auto()  # its text is LaTeX


class Block(NamedTuple):
    role: Role
    texts: Sequence[str]  # Markdown: the items of a list, or else paragraphs


class Room(NamedTuple):
    """Space to write in. Like a figure, it is only on a printed page."""

    lines: int


Part = Block | Figure | Room


class Section(NamedTuple):
    """A heading with what stands under it, or with a `number`, one question or solution."""

    level: int
    title: str  # plain text. Before a number, it may be empty
    parts: Sequence[Part] = ()
    number: int = 0
    folder: Path = Path()  # where its pictures are
    starts_page: bool = False


class Sheet(NamedTuple):
    title: str
    sections: Sequence[Section]
    is_handed_in: bool = False  # and so has a line for a name


def block(role: Role, *texts: str) -> list[Part]:
    """Nothing, if there is no text."""
    return [Block(role, kept)] if (kept := [text for text in texts if text]) else []


def question_parts(problem: Problem) -> list[Part]:
    """What follows the question's own text: how to answer, and the choices or room to do so."""
    parts = block(Role.NOTE, instruction(problem))
    if problem.choices:
        return parts + block(Role.CHOICES, *_labelled(problem).values())
    is_brief = problem.kind == "typed" or GAP in problem.question
    return [*parts, Room(1 if is_brief else min(max(len(problem.steps) + 1, 3), 7))]


def solution_parts(problem: Problem, card: Card) -> list[Part]:
    answer = right_answer(solved(problem))
    right = problem.right_choices or [answer]
    picked = [shown for text, shown in _labelled(problem).items() if text in right]
    return [
        *block(Role.STEPS, *problem.steps),
        *block(Role.ANSWER, listed(picked) or answer),
        *answer_notes(card),
    ]


def answer_notes(card: Card) -> list[Part]:
    also = block(Role.TEXT, f"*Also right:* {'; '.join(card.accept)}") if card.accept else []
    return also + block(Role.TEXT, *(f"{text}\n" for text in feedback_blocks(card)))


def _labelled(problem: Problem) -> dict[str, str]:
    labels = labellings(problem.choices)[0]
    return {text: f"({label}) {text}" for label, text in zip(labels, problem.choices, strict=True)}


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def written(sheet: Sheet, path: Path, on_status: OnStatus, remarks: list[str]) -> bytes:
    """In the format that `path` names. What the file cannot hold is added to `remarks`."""
    if is_page(path):
        from leitlab.exchange.export.page import page

        return page(sheet, on_status, remarks).encode()
    blocks = (text for section in sheet.sections for text in _markdown(section, path.parent))
    return printable("\n\n".join(blocks) + "\n").encode()


def _markdown(section: Section, saved_in: Path) -> Iterator[str]:
    heading = _portable(section.title)
    if section.number:
        heading = f"{heading} {section.number}" if heading else f"{section.number}."
    blocks = []
    for role, texts in (part for part in section.parts if isinstance(part, Block)):
        if role is not Role.FORMULA:
            texts = [_portable(linked_from(saved_in, text, section.folder)) for text in texts]
        first = texts[0]
        is_short = len(first) <= _LONGEST_HEADING and "\n" not in first and "](" not in first
        if role is Role.LEAD and is_short and not section.title:
            heading += f" {first}"
        else:
            blocks.append(_markdown_block(role, texts))
    yield from (f"{'#' * section.level} {heading}", *blocks)


def _markdown_block(role: Role, texts: Sequence[str]) -> str:
    text = "\n\n".join(texts)
    match role:
        case Role.CHOICES:
            return "\n".join(list_item("- ", choice) for choice in texts)
        case Role.STEPS:
            return "\n".join(list_item(f"{n}. ", step) for n, step in enumerate(texts, 1))
        case Role.ANSWER:  # a list or a table must start its own line
            return f"**Answer:**\n\n{text}" if "\n" in text else f"**Answer:** {text}"
        case Role.DETAILS:
            return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
        case Role.FORMULA:
            return f"$$\n{text.strip().strip('$')}\n$$"
        case Role.NOTE:
            return "\n\n".join(note if "\n" in note else f"*{note}*" for note in texts)
    return text


def _portable(text: str) -> str:
    """Markdown that other programs show as a card shows it."""
    if _MARKUP.search(text):
        literal = {place for span, _ in special_spans(text) for place in span}
        text = _MARKUP.sub(lambda at: at[0] if at.start() in literal else f"\\{at[0]}", text)
    return text.strip("\n") if "\n" in text else _BLOCK_MARK.sub(r"\1\\", text)


def fenced(code: str, language: str) -> str:
    fence = max(re.findall("`{3,}", code), key=len, default="``") + "`"
    return f"{fence}{language}\n{code}\n{fence}"
