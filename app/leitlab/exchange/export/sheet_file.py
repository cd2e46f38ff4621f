"""A sheet as the bytes of a file: Markdown, or through `page`, HTML."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from leitlab.cards.media import Media, linked_from
from leitlab.cards.spans import special_spans
from leitlab.errors import LeitlabError
from leitlab.exchange.export.figures import with_masks
from leitlab.exchange.export.sheet import Block, Role, Section, Sheet
from leitlab.marking.worksheet import list_item
from leitlab.status import OnStatus
from leitlab.text import printable

_LONGEST_HEADING = 160
# What a card shows as typed, and other readers of Markdown would take for HTML or emphasis.
_MARKUP = re.compile(r"(?<![\\(])<(?=[A-Za-z/!?])(?!https?://)|(?<=\d)\*(?=\d)")
_BLOCK_MARK = re.compile(r"\A(?:(\d+)(?=[.)]\s)|(?=[#>]|[-+*]\s))")


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def written(sheet: Sheet, path: Path, on_status: OnStatus, remarks: list[str]) -> bytes:
    """In the format that `path` names. What the file cannot hold is added to `remarks`."""
    if is_page(path):
        from leitlab.exchange.export.page import page

        return page(sheet, on_status, remarks).encode()
    blocks = (text for each in sheet.sections for text in _markdown(each, path.parent, remarks))
    return printable("\n\n".join(blocks) + "\n").encode()


def _markdown(section: Section, saved_in: Path, remarks: list[str]) -> Iterator[str]:
    drawn = partial(_data_address, section.folder, remarks)
    heading = _portable(section.title)
    if section.number:
        heading = f"{heading or 'Card'} {section.number}"
    blocks = []
    for role, texts in (part for part in section.parts if isinstance(part, Block)):
        if role is not Role.FORMULA:
            texts = [
                _portable(linked_from(saved_in, text, section.folder, drawn)) for text in texts
            ]
        first = texts[0]
        is_short = len(first) <= _LONGEST_HEADING and "\n" not in first and "](" not in first
        if role is Role.LEAD and is_short and not section.title:
            heading = f"{section.number}. {first}"
        else:
            blocks.append(_markdown_block(role, texts))
    yield from (f"{'#' * section.level} {heading}", *blocks)


def _data_address(folder: Path, remarks: list[str], media: Media) -> str:
    try:
        return f"data:image/webp;base64,{b64encode(with_masks(folder, media)).decode()}"
    except LeitlabError as error:
        remarks.append(f"Left out: {error}")
        return ""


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
