"""One card: its question, then its answer, then its details."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from rich.console import RenderableType
from rich.styled import Styled
from rich.text import Text
from textual.strip import Strip

from leitlab.cards.media import Media, media_in_text, pictures_in, question_with_answer
from leitlab.cards.model import Card
from leitlab.marking.explaining import why
from leitlab.render.card_text import code, formula, markdown, with_macros
from leitlab.tui.keys import key_for
from leitlab.tui.widgets.blocks import Divider, Labelled, button
from leitlab.tui.widgets.picture_lines import PictureRow
from leitlab.tui.widgets.sheet import QUIET, ScrollingSheet


class Stage(IntEnum):
    QUESTION = 0
    ANSWER = 1
    DEFINITION = 2  # the details and the formula, without the code
    DETAILS = 3


_ROOMY = 20  # lines. With fewer, a card closes up to make its picture larger
_ANSWER = Divider("Answer")
_DETAILS = Divider("Details")
_POINTS = Divider("A right answer says")


# The same text gives the same block, which the sheet then need not draw again.
@lru_cache(maxsize=8)
def prose(text: str, style: str = "") -> RenderableType:
    return Styled(markdown(text), style) if style else markdown(text)


class CardView(ScrollingSheet):
    """The question stays in view. A card that is too long closes up before it scrolls."""

    LEAST_UNDER_QUESTION = 3  # lines. A question that leaves fewer has to scroll too

    _question: RenderableType | None = None
    _is_story = _folds_question = False
    _followed: tuple[RenderableType, bool] | None = None  # until the learner scrolls
    _spans: dict[int, range]  # the lines of each block, by its identity

    def show_under(
        self,
        question: RenderableType,
        *blocks: RenderableType,
        is_story: bool = False,
        folds_question: bool = False,
    ) -> None:
        """The empty lines in a problem's story mean nothing, so it closes up too."""
        self._question, self._is_story, self._folds_question = question, is_story, folds_question
        self._followed = None
        self.show(question, *blocks)

    def set_out(self, blocks: Sequence[RenderableType]) -> list[Strip]:
        closable = sum(block == "" for block in blocks) if self.most_room < _ROOMY else 0
        drawn = self.illustrated(blocks, closable=closable)
        if self._folds_question:
            folded = self.illustrated(blocks, closable=closable, labelled=1)
            is_larger = sum(map(len, folded[1:])) > sum(map(len, drawn[1:]))
            drawn = folded if is_larger or sum(map(len, drawn)) > self.most_room else drawn
        excess = max(0, sum(map(len, drawn)) - self.most_room)
        dropped = set(self._spare_lines(blocks, drawn)[:excess])
        self._spans = {}
        kept: list[Strip] = []
        for at, (block, lines) in enumerate(zip(blocks, drawn, strict=True)):
            start = len(kept)
            kept += [line for row, line in enumerate(lines) if (at, row) not in dropped]
            self._spans[id(block)] = range(start, len(kept))
        return kept

    def _spare_lines(
        self, blocks: Sequence[RenderableType], drawn: list[list[Strip]]
    ) -> list[tuple[int, int]]:
        """The empty lines, by block and row, with those that would be least missed first."""
        gaps = [at for at in reversed(range(len(blocks))) if blocks[at] == ""]
        gaps.sort(key=lambda at: not any(isinstance(b, Divider) for b in blocks[at - 1 : at + 2]))
        spare = [(at, 0) for at in gaps]
        if self._is_story and blocks and blocks[0] is self._question:
            story = [pair for pair in enumerate(drawn[0]) if not isinstance(pair[1], PictureRow)]
            spare += [(0, row) for row, line in story if not line.text.strip()]
        return spare

    def _span(self, block: RenderableType | None) -> range:
        return self._spans.get(id(block), range(0)) if self.lines else range(0)

    @property
    def pinned(self) -> int:
        height = len(self._span(self._question))
        return height if height <= self.room - self.LEAST_UNDER_QUESTION else 0

    def scroll_to_block(self, block: RenderableType, *, alone: bool = False) -> None:
        """And to what comes after it, unless it is wanted `alone`."""
        span = self._span(block)
        self.bring_into_view(span.start, (span.stop if alone else self.line_count) - 1)
        self._followed = block, alone

    def move_to(self, top: int) -> None:
        self._followed = None
        super().move_to(top)

    def show_pictures_again(self) -> None:
        super().show_pictures_again()
        if self._followed and self._has_pictures:
            self.scroll_to_block(self._followed[0], alone=self._followed[1])

    def show_card(self, card: Card, stage: Stage, hint: Text | None = None) -> None:
        """Show `card` as far as `stage`, and scroll to the part that the stage adds."""
        card = with_macros(card)
        blocks: list[RenderableType] = []
        if stage >= Stage.ANSWER:
            blocks = ["", _ANSWER, "", prose(card.answer), *reasons(card), *details(card, stage)]
        blocks += ["", hint] if hint else []
        # Where both would have to shrink, the question's gives way to the answer's.
        folds = stage >= Stage.ANSWER and not card.kind.has_gaps and pictures_in(card.answer)
        self.show_under(_question(card, stage), *blocks, folds_question=bool(folds))
        if stage >= Stage.ANSWER:
            self.scroll_to_block(_DETAILS if stage is Stage.DETAILS else _ANSWER)
        else:
            self.move_to(0)


def _question(card: Card, stage: Stage) -> RenderableType:
    if card.kind.has_gaps:  # a cloze is left plain, so that its gaps stand out
        return prose(card.question if stage is Stage.QUESTION else card.filled)
    return prose(card.question if stage is Stage.QUESTION else question_with_answer(card), "bold")


def reasons(card: Card) -> list[RenderableType]:
    """What goes with the answer every time. Here and in `details`, "" comes before each part."""
    blocks: list[RenderableType] = []
    if reason := why(card):
        blocks += ["", Labelled(Text.assemble(("Why  ", "bold blue")), markdown(reason))]
    if card.points:
        tick = Text.assemble(("□ ", "bold blue"))
        blocks += ["", _POINTS, *(Labelled(tick, markdown(point)) for point in card.points)]
    return blocks


def details(card: Card, stage: Stage) -> list[RenderableType]:
    """A card with no details has its formula and its code with the answer."""
    if not card.details:
        return extras(card)
    if stage < Stage.DEFINITION:
        return []
    shown = card if stage is Stage.DETAILS else card._replace(code="")
    return ["", _DETAILS, "", prose(card.details), *extras(shown)]


def extras(card: Card) -> list[RenderableType]:
    blocks: list[RenderableType] = []
    if card.formula:
        blocks += ["", formula(card.formula)]
    if card.code:
        blocks += ["", code(card.code, card.language)]
    return blocks


def held_back(card: Card, stage: Stage) -> str:
    """A word for what the key for details would add, if anything."""
    if card.details and stage < Stage.DEFINITION:
        return "details"
    return "code" if card.details and card.code and stage is Stage.DEFINITION else ""


def media_shown(card: Card, stage: Stage) -> list[Media]:
    question = card.question if stage is Stage.QUESTION else question_with_answer(card)
    texts = [question, *(card.choices or ())]
    texts += [card.filled, card.answer] if stage >= Stage.ANSWER else []
    return media_in_text(*texts, card.details if stage >= Stage.DEFINITION else "")


def ways_deeper(card: Card, stage: Stage, screen: str = "study") -> Text | None:
    """Under the card, the ways to go deeper, with the keys that `screen` has for them."""
    ways = []
    if stage > Stage.QUESTION and (more := held_back(card, stage)):
        ways.append(button(key_for(f"{screen}.details"), more, "details", QUIET))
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
    blocks += [block for block in reasons(card) if block != ""]
    blocks += [_DETAILS, prose(card.details)] if card.details else []
    return [*blocks, *filter(None, [ways_deeper(card._replace(details=""), Stage.ANSWER)])]
