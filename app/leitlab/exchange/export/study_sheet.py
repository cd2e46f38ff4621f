"""A deck to read: its cards in teaching order, and then the solutions of its exercises."""

from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import IO

from leitlab.cards.cloze import all_filled
from leitlab.cards.model import Card, CardKind
from leitlab.cards.reader import read_deck
from leitlab.exchange.escaping import code_block
from leitlab.exchange.export.figures import Figure, example_of
from leitlab.exchange.export.job import Entry, Job, fixed_draw
from leitlab.exchange.export.sheet import (
    Part,
    Role,
    Section,
    Sheet,
    answer_notes,
    block,
    question_parts,
    solution_parts,
)
from leitlab.exchange.export.sheet_file import is_page, written
from leitlab.library import DeckInfo, TopicId
from leitlab.render.card_text import with_macros
from leitlab.text import plural


def write_sheet(job: Job, file: IO[bytes]) -> None:
    topics = job.library.topics_in_order(deck.id for deck in job.decks)
    titles = {topic.key: topic.title for topic in topics}
    sizes = Counter(item.deck_id for entry in job.entries for item in entry)
    decks = {deck: place for place, deck in enumerate(sizes)}
    ranks = {topic: place for place, topic in enumerate(titles)}
    taught = {topic.deck for topic in titles}
    entries = sorted(
        job.entries, key=lambda e: (decks[e[0].deck_id], ranks.get(_topic(e), len(ranks)))
    )
    sections: list[Section] = []
    solutions: list[Section] = []
    number = 0
    for topic, group in groupby(job.reporting(entries), _topic):
        deck = job.library.decks[topic.deck]
        if size := sizes.pop(deck.id, 0):
            sections.append(_title(deck, size)._replace(starts_page=bool(sections)))
        if deck.id in taught:
            sections.append(Section(2, titles.get(topic, "Other cards")))
        folder = Path(deck.path).parent
        for entry in group:
            number += 1
            # A reader of Markdown keeps a macro for the rest of the file, and a page does not.
            card = with_macros(entry[0].card) if is_page(job.path) else entry[0].card
            parts, solution = _parts(entry, card, folder)
            sections.append(Section(3 if deck.id in taught else 2, "", parts, number, folder))
            solutions += [Section(3, "Solution", solution, number, folder)] if solution else []
    if solutions:
        sections += [Section(1, "Solutions", starts_page=True), *solutions]
    file.write(written(Sheet(job.name, sections), job.path, job.on_status, job.remarks))


def _topic(entry: Entry) -> TopicId:
    return TopicId(entry[0].deck_id, entry[0].card.topic)


def _title(deck: DeckInfo, cards: int) -> Section:
    description, author, licence, version = read_deck(Path(deck.path)).about
    facts = filter(None, [plural(cards, "card"), author, version and f"version {version}", licence])
    parts = block(Role.TEXT, description, " · ".join(facts))
    return Section(1, deck.name, parts, folder=Path(deck.path).parent)


def _parts(entry: Entry, card: Card, folder: Path) -> tuple[list[Part], list[Part]]:
    """What stands in the card's place, and for an exercise, what stands among the solutions."""
    example, is_exercise = card.example, card.kind.is_problem or card.kind is CardKind.CHOICES
    if is_exercise:
        problem = fixed_draw(entry[0])
        example = example_of(card, problem)
        front = block(Role.LEAD, problem.question) + question_parts(problem)
        back = solution_parts(problem, card)
    elif card.kind.has_gaps:
        front, back = block(Role.TEXT, all_filled(card.cloze)), answer_notes(card)
    else:
        front = block(Role.LEAD, card.question)
        back = block(Role.TEXT, card.answer) + answer_notes(card)
    back += block(Role.DETAILS, card.details) + block(Role.FORMULA, card.formula)
    back += block(Role.TEXT, card.code and code_block(card.code, card.language or "python"))
    back += [Figure.of(example, folder)] if example else []
    back += block(Role.NOTE, _footnote(card, is_reversed=entry[-1].card.variant == "reverse"))
    return (front, back) if is_exercise else (front + back, [])


def _footnote(card: Card, *, is_reversed: bool) -> str:
    notes = ["Asked both ways"] if is_reversed else []
    notes += ["In leitlab, it has new numbers each time"] if card.kind.is_problem else []
    notes += [f"Live example: {card.example['name']}"] if card.example else []
    notes += [f"Tags: {', '.join(card.tags)}"] if card.tags else []
    return " · ".join(notes)
