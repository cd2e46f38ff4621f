"""Finding cards again after an edit, so that a session can go on where it was."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from leitlab.cards.model import Card
from leitlab.errors import LeitlabError
from leitlab.library import Library, Wording

if TYPE_CHECKING:
    from leitlab.marking.attempt import Attempt

# A new field of a card counts as part of what is asked, unless it is named here.
_NOT_ASKED = {"entry", "variant", "line", "tags", "id", "filled", "cloze"}
_NOT_ASKED |= {"details", "formula", "code", "language", "example", "topic", "points", "why"}
_ASKED = [name for name in Card._fields if name not in _NOT_ASKED]


class Placed(NamedTuple):
    key: int
    wording: Wording


def placed(library: Library, deck_id: str) -> list[Placed]:
    """The deck's cards, in the order of their lines."""
    return [Placed(item.key, item.wording) for item in library.cards([deck_id])]


def new_keys(library: Library, deck_id: str, before: Sequence[Placed]) -> dict[int, int]:
    """The present key of each card of `before` whose key has changed. No progress is moved.

    A card is known by its text, its history or its key; failing those by its answer, or else by
    standing where it stood.
    """
    after = placed(library, deck_id)
    by_text = {card.wording[-2:]: card.key for card in after}
    unchanged, keys_now = set(before) & set(after), {card.key for card in after}
    moved = {}
    for key, wording in set(before) - unchanged:
        new = by_text.get(wording[-2:]) or library.key_now(wording)
        if new and new != key and library.item(new):
            moved[key] = new
    kept = {card.key for card in before if card.key in keys_now}
    for grouped in (_by_answer, _by_place):
        taken = set(moved.values())
        arrivals = grouped(after, kept)
        for group, keys in grouped(before, kept).items():
            olds = [key for key in keys if key not in moved]
            news = [key for key in arrivals.get(group, ()) if key not in taken]
            if grouped is _by_place or len(olds) == len(news):
                moved.update(zip(olds, news, strict=False))
    return moved


def _by_answer(cards: Sequence[Placed], kept: Collection[int]) -> dict[object, list[int]]:
    groups: dict[object, list[int]] = defaultdict(list)
    for card in cards:
        if card.key not in kept and card.wording.answer:
            groups[card.wording.variant, card.wording.answer].append(card.key)
    return groups


def _by_place(cards: Sequence[Placed], kept: Collection[int]) -> dict[object, list[int]]:
    """A place is named by the unchanged card above it, since lines shift."""
    groups: dict[object, list[int]] = defaultdict(list)
    above = None
    for card in cards:
        if card.key in kept:
            above = card.key
        else:
            groups[card.wording.variant, above].append(card.key)
    return groups


def resumed(old: "Attempt | None", new: "Attempt | None") -> "Attempt | None":
    """The attempt to go on with, given one at a card before its edit and one at it afterwards."""
    if old is None or new is None:
        return new
    asked = [*_ASKED, "example"] if new.card.kind.is_challenge else _ASKED
    if all(getattr(old.card, name) == getattr(new.card, name) for name in asked):
        old.card = new.card
        return old
    new.hinted = old.hinted
    if old.first_mark and not (new.card.kind.is_problem or new.card.given):  # it is marked anew
        with suppress(LeitlabError):
            new.submit(old.first_mark.typed) if old.first_mark.typed else new.give_up()
    return new
