"""A deck as a study sheet in Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from leitlab.cards.cloze import all_filled
from leitlab.cards.media import linked_from
from leitlab.cards.model import CardKind
from leitlab.cards.spans import special_spans
from leitlab.exchange.export.job import DRAWN, Entry, Job, fixed_draw
from leitlab.marking.verdicts import right_answer
from leitlab.marking.worksheet import answer_block, feedback_blocks, list_item
from leitlab.text import plural, printable

_LONGEST_HEADING = 160
# What a card shows as typed, and other readers of Markdown would take for HTML or emphasis.
_MARKUP = re.compile(r"(?<![\\(])<(?=[A-Za-z/!?])(?!https?://)|(?<=\d)\*(?=\d)")
_BLOCK_MARK = re.compile(r"\A(?:(\d+)(?=[.)]\s)|(?=[#>]|[-+*]\s))")


def write_sheet(job: Job, file: IO[bytes]) -> None:
    sizes = Counter(item.deck_id for entry in job.entries for item in entry)
    deck_id, folder, saved_in = "", Path(), job.path.parent
    for number, entry in enumerate(job.reporting(job.entries), 1):
        if entry[0].deck_id != deck_id:
            gap, deck_id = "\n" if deck_id else "", entry[0].deck_id
            folder = job.folder_of(entry)
            name, cards = _portable(entry[0].deck_name), plural(sizes[deck_id], "card")
            file.write(printable(f"{gap}# {name}\n\n{cards}\n").encode())
        question, *rest = (_portable(linked_from(saved_in, side, folder)) for side in _sides(entry))
        is_short = len(question) <= _LONGEST_HEADING and "\n" not in question
        if is_short and not entry[0].card.kind.has_gaps and "](" not in question:
            blocks = [f"## {number}. {question}", *rest]
        else:
            blocks = [f"## {number}.", question, *rest]
        blocks += _extras(entry)
        file.write(printable("".join(f"\n{block}\n" for block in blocks if block)).encode())


def _sides(entry: Entry) -> Iterator[str]:
    """The question, and then the rest of the card's own Markdown."""
    card = entry[0].card
    if card.kind.has_gaps:
        yield all_filled(card.cloze)
    elif card.kind.is_problem or card.kind is CardKind.CHOICES:
        problem = fixed_draw(entry[0])
        yield problem.question
        yield "\n".join(list_item("- ", choice) for choice in problem.choices) + "\n"
        yield "\n".join(list_item(f"{n}. ", s) for n, s in enumerate(problem.steps, 1)) + "\n"
        yield answer_block(right_answer(problem))
        yield f"*{DRAWN}*" if card.kind.is_problem else ""
    else:
        yield from (card.question, card.answer)
        yield f"*Also right:* {'; '.join(card.accept)}" if card.accept else ""
    yield from (f"{block}\n" for block in feedback_blocks(card))
    if card.details:
        yield "".join(f"> {line}".rstrip() + "\n" for line in card.details.split("\n"))


def _extras(entry: Entry) -> Iterator[str]:
    card = entry[0].card
    if card.formula:
        yield f"$$\n{card.formula.strip().strip('$')}\n$$"
    if card.code:
        fence = max(re.findall("`{3,}", card.code), key=len, default="``") + "`"
        yield f"{fence}{card.language or 'python'}\n{card.code}\n{fence}"
    notes = ["Asked both ways"] if entry[-1].card.variant == "reverse" else []
    notes += [f"Live example: {card.example['name']}"] if card.example else []
    notes += [f"Tags: {', '.join(card.tags)}"] if card.tags else []
    if notes:
        yield f"*{_portable(' · '.join(notes))}*"


def _portable(text: str) -> str:
    """Markdown that other programs show as a card shows it."""
    if _MARKUP.search(text):
        literal = {place for span, _ in special_spans(text) for place in span}
        text = _MARKUP.sub(lambda at: at[0] if at.start() in literal else f"\\{at[0]}", text)
    return text.strip("\n") if "\n" in text else _BLOCK_MARK.sub(r"\1\\", text)
