"""How much a card explains: most when it is new or has been missed, and less as it is learnt."""

from enum import Enum, auto

from leitlab.cards.model import Card, CardKind
from leitlab.leitner import Standing


class Guidance(Enum):
    """How much of a problem's working is given before it is asked."""

    WORKED = auto()  # one is worked in full, and the next is as LAST_STEP
    LAST_STEP = auto()  # every step but the last
    BARE = auto()


def guidance_for(card: Card, standing: Standing) -> Guidance:
    """An author's own problem is taught only in a topic: elsewhere it may just be a drill."""
    is_taught = card.kind is CardKind.BUILT_IN_PROBLEM or (card.kind.is_problem and card.topic)
    if not is_taught or standing.box > 1:
        return Guidance.BARE
    return Guidance.LAST_STEP if standing.box else Guidance.WORKED


def needs_definition(standing: Standing) -> bool:
    """Whether the details and the formula come with the answer, unasked."""
    return not standing.box or bool(standing.missed_day)


def why(card: Card, choice: str | None = None) -> str:
    """The reason for the card's answer, or for one of its choices: Markdown, or nothing."""
    if isinstance(card.why, str):
        return card.why if choice is None else ""
    if choice is None and card.right_choices:
        explained = filter(card.why.get, card.right_choices)
        return "\n\n".join(f"“{right}”: {card.why[right]}" for right in explained)
    return card.why.get(card.answer if choice is None else choice, "")
