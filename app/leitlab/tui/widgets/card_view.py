"""One card: its question, then its answer, then its details."""

from enum import IntEnum
from functools import lru_cache

from rich.console import RenderableType
from rich.styled import Styled
from rich.text import Text

from leitlab.cards.media import Media, media_in_text
from leitlab.cards.model import Card
from leitlab.render.card_text import code, formula, markdown, with_macros
from leitlab.tui.keys import key_for
from leitlab.tui.widgets.blocks import Divider, button
from leitlab.tui.widgets.sheet import QUIET, ScrollingSheet


class Stage(IntEnum):
    QUESTION = 0
    ANSWER = 1
    DETAILS = 2


_ANSWER = Divider("Answer")
DETAILS = Divider("Details")


# The same text gives the same block, which the sheet then need not draw again.
@lru_cache(maxsize=4)
def prose(text: str, style: str = "") -> RenderableType:
    return Styled(markdown(text), style) if style else markdown(text)


class CardView(ScrollingSheet):
    def show_card(self, card: Card, stage: Stage, hint: Text | None = None) -> None:
        """Show `card` as far as `stage`, and scroll to the part that the stage adds."""
        card = with_macros(card)
        known = [_question(card, stage)]
        news: list[RenderableType] = []
        if stage >= Stage.ANSWER:
            news = ["", _ANSWER, "", prose(card.answer), *([] if card.details else extras(card))]
        if stage is Stage.DETAILS:
            known += news
            news = ["", DETAILS, "", prose(card.details), *extras(card)]
        below: list[RenderableType] = ["", hint] if hint else []
        self.show(*known, *news, *below)
        if news:
            first = sum(len(self.lines_of(block)) for block in known) + 1
            self.bring_into_view(first, self.line_count - 1)
        else:
            self.move_to(0)


def _question(card: Card, stage: Stage) -> RenderableType:
    if card.kind.has_gaps:  # a cloze is left plain, so that its gaps stand out
        return prose(card.question if stage is Stage.QUESTION else card.filled)
    return prose(card.question, "bold")


def extras(card: Card) -> list[RenderableType]:
    blocks: list[RenderableType] = []
    if card.formula:
        blocks += ["", formula(card.formula)]
    if card.code:
        blocks += ["", code(card.code)]
    return blocks


def media_shown(card: Card, stage: Stage) -> list[Media]:
    texts = [card.question, *(card.choices or ())]
    texts += [card.filled, card.answer] if stage >= Stage.ANSWER else []
    return media_in_text(*texts, card.details if stage is Stage.DETAILS else "")


def ways_deeper(card: Card, stage: Stage, screen: str = "study") -> Text | None:
    """Under the card, the ways to go deeper, with the keys that `screen` has for them."""
    ways = []
    if card.details and stage is Stage.ANSWER:
        ways.append(button(key_for(f"{screen}.details"), "details", "details", QUIET))
    if card.example and stage > Stage.QUESTION:
        ways.append(button(key_for(f"{screen}.example"), "try it live", "example", QUIET))
    if media := media_shown(card, stage):
        what = media[0].kind if len(media) == 1 else "files, one by one"
        ways.append(button(key_for(f"{screen}.media"), f"open the {what}", "open_media", QUIET))
    return Text("   ").join(ways) if ways else None


def all_at_once(card: Card) -> list[RenderableType]:
    """Every stage of a card, set close, with a cloze's gaps still open."""
    card = with_macros(card)
    blocks = [_question(card, Stage.QUESTION), _ANSWER, prose(card.answer)]
    blocks += [DETAILS, prose(card.details)] if card.details else []
    return [*blocks, *filter(None, [ways_deeper(card._replace(details=""), Stage.ANSWER)])]
