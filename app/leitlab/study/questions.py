"""Which cards a quiz asks, and starting on a marked card."""

import random
from itertools import cycle, islice
from typing import TYPE_CHECKING, NamedTuple

from leitlab.errors import Fault, LeitlabError
from leitlab.library import Item, Library, Selection
from leitlab.study.queue import Day

if TYPE_CHECKING:
    from leitlab.quiz.attempt import Attempt

_NEW_AS_BOX = 3  # a new card is as likely to be asked as one in this box


class Question(NamedTuple):
    item: Item
    seed: int  # of its own, so that nothing done at one question changes the next one's numbers


def choose(
    library: Library, selection: Selection, count: int, rng: random.Random, lean: bool
) -> list[Question]:
    """Up to `count` questions. With `lean`, a card's chance is inverse to its box."""
    decks = Day(library, library.today()).decks(selection)
    keys = library.queue.draw(decks, selection.tags, count, rng, _NEW_AS_BOX if lean else None)
    items = list(library.items_at(keys))
    rng.shuffle(items)
    items += islice(cycle([item for item in items if item.card.problem]), count - len(items))
    return [Question(item, rng.getrandbits(64)) for item in items]


def start(library: Library, item: Item, seed: int, skipped: list[Fault]) -> "Attempt | None":
    """An attempt at the card, or None, with a note in `skipped`, if it cannot be drawn."""
    from leitlab.quiz.attempt import Attempt  # a launch onto a plain card does not need it

    try:
        return Attempt(item.card, random.Random(seed))
    except LeitlabError as error:
        path = library.decks[item.deck_id].path
        fault = Fault(path, item.card.line, f"This card was skipped. {error}")
        if fault not in skipped:
            skipped.append(fault)
        return None
