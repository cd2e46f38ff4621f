"""An entry as the fields of an Anki note."""

from collections.abc import Iterable, Iterator, Mapping

from leitlab.cards.model import Card
from leitlab.exchange.export.html import (
    Pack,
    as_html,
    cloze_html,
    code_block,
    display_maths,
    escaped,
)
from leitlab.exchange.export.job import DRAWN, Entry, fixed_draw
from leitlab.quiz.marking import right_answer
from leitlab.render.card_text import plain_text, with_macros


def fields_of(entry: Entry, pack: Pack, numbers: Mapping[int, int] = {}) -> tuple[str, ...]:
    """In the order of its note type. A cloze needs Anki's number for each of its own."""
    card = entry[0].card
    has_extra = card.accept or card.formula or card.details or card.code or card.example
    if has_extra or card.problem or card.choices or "\\" in card.question or "\\" in card.answer:
        card = with_macros(card)  # Anki shows one side without the other
    extra = "".join(_extra(card, pack)) if has_extra else ""
    if card.cloze:
        return cloze_html(card.cloze, pack, numbers), extra
    question, answer, choices, typed = card.question, card.answer, "", ""
    if card.problem or card.choices:
        problem = fixed_draw(entry[0])
        question, answer = problem.question, right_answer(problem)
        choices = _listed("ul", problem.choices, pack)
        if card.problem:
            extra = f"{_listed('ol', problem.steps, pack)}{extra}<p><small>{DRAWN}</small></p>"
    elif card.accept is not None:
        typed = escaped(plain_text(card.answer))
    reverse = "yes" if len(entry) > 1 else ""
    return as_html(question, pack), as_html(answer, pack), extra, choices, typed, reverse


def _listed(tag: str, texts: Iterable[str], pack: Pack) -> str:
    items = "".join(f"<li>{as_html(text, pack)}</li>" for text in texts)
    return items and f"<{tag}>{items}</{tag}>"


def _extra(card: Card, pack: Pack) -> Iterator[str]:
    if card.accept:
        yield f"<p>Also right: {'; '.join(as_html(text, pack) for text in card.accept)}</p>"
    if card.formula:
        yield display_maths(card.formula.strip().strip("$"))
    if card.details:
        yield f"<div>{as_html(card.details, pack)}</div>"
    if card.code:
        yield code_block(card.code)
    if card.example:
        yield f"<p><small>Live example in leitlab: {escaped(card.example['name'])}</small></p>"
