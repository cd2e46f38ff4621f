"""One card in view. `take` acts on a line, and returns the grade once there is one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from leitlab.cards.media import media_in, media_in_text
from leitlab.cards.model import Card
from leitlab.cli.opening import say
from leitlab.cli.plain.lines import show, show_difference, show_question, show_working
from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library import Item
from leitlab.marking.attempt import Attempt, Mark
from leitlab.render.card_text import plain_formula, plain_text, with_macros
from leitlab.study.media import MediaOpener
from leitlab.study.session import GRADE_NAMES, Session

HELP = "At any time: :u undo, :d details, :x example, :o open media, :s suspend, :q quit."
GRADES = {str(grade.value): grade for grade in Grade}


@dataclass
class SelfGradedCard:
    session: Session
    item: Item
    revealed: bool = False
    opener: MediaOpener = field(default_factory=MediaOpener)

    def ask(self) -> None:
        show(f"Question: {plain_text(with_macros(self.item.card).question)}")
        show("Press Enter to see the answer.")

    def take(self, line: str) -> Grade | None:
        card = with_macros(self.item.card)
        if line == ":d":
            show(details_of(card) or "This card has no details.")
        elif line == ":x":
            _example(card.example, self.session.library.folder_of(self.item))
        elif line == ":o":
            _open_media(self, revealed=self.revealed)
        elif self.revealed and line in GRADES:
            return GRADES[line]
        elif self.revealed:
            say(f"Type 1, 2, 3 or 4. {HELP}")
        elif line:
            say(f"An empty line shows the answer. {HELP}")
        else:
            self.revealed = True
            show(f"Answer: {plain_text(card.filled or card.answer)}")
            _offer_grades(self.session, card)
        return None


@dataclass
class MarkedCard:
    session: Session
    item: Item
    attempt: Attempt
    opener: MediaOpener = field(default_factory=MediaOpener)

    def ask(self) -> None:
        attempt = self.attempt
        if attempt.is_practice:
            show("\nFor practice. Your first mark stands.")
        show_question(attempt.problem)
        offers = [":h hint"] * attempt.can_hint + [":n new numbers"] * attempt.card.kind.is_problem
        show(f"{attempt.prompt} ({', '.join([*offers, ':g give up'])})")

    def take(self, line: str) -> Grade | None:
        mark = self.attempt.mark
        if mark and (grade := GRADES.get(line) if line else mark.grade):
            return grade
        try:
            self._act(line)
        except LeitlabError as error:  # an unclear answer, or numbers that could not be drawn
            say(str(error))
        return None

    def takes_as_answer(self, line: str) -> bool:
        """Marks a line that looks like a command but is the card's own answer, as Vim's :q is."""
        problem = self.attempt.problem
        if self.attempt.mark or not line.startswith(":"):
            return False
        if line not in (plain_text(str(text)) for text in (problem.answer, *problem.accept)):
            return False
        self._show_mark(self.attempt.submit(line))
        return True

    def _act(self, line: str) -> None:
        attempt = self.attempt
        if line == ":d":
            if details := details_of(attempt.card):
                attempt.take_help()
            show(details or "This card has no details.")
        elif line == ":x":
            _example(attempt.example(), self.session.library.folder_of(self.item))
        elif line == ":o":
            _open_media(self, revealed=attempt.mark is not None)
        elif line == ":n" and attempt.another():
            self.ask()
        elif line == ":n":
            say("This card has no other numbers.")
        elif attempt.mark and attempt.mark.grade is None:
            say(f"No grade is proposed: type 1, 2, 3 or 4. {HELP}")
        elif attempt.mark:
            say(f"An empty line accepts the mark, and 1, 2, 3 or 4 overrules it. {HELP}")
        elif line == ":h" and attempt.hint():
            show(f"Hint {len(attempt.hints)}: {plain_text(attempt.hints[-1])}")
        elif line == ":h":
            say("There is no hint left. :g gives up and shows the answer.")
        else:
            self._show_mark(attempt.give_up() if line == ":g" else attempt.submit(line))

    def _show_mark(self, mark: Mark) -> None:
        show(mark.headline)
        show_difference(mark.difference)
        if mark.diagnosis:
            show(mark.diagnosis)
        show_working(mark.problem.steps)
        _offer_grades(self.session, self.attempt.card)
        again = "; :n asks another" if self.attempt.card.kind.is_problem else ""
        if mark.grade is None:
            show(f"You decide: type 1, 2, 3 or 4{again}.")
        else:
            show(f"Enter accepts '{GRADE_NAMES[mark.grade]}'; 1 to 4 overrules{again}.")


def _offer_grades(session: Session, card: Card) -> None:
    if card.details or card.formula or card.code:
        show("(:d shows more.)")
    for grade, name in GRADE_NAMES.items():
        show(f"{grade.value} {name}: {session.outlook(grade)}")


def _open_media(view: SelfGradedCard | MarkedCard, *, revealed: bool) -> None:
    card = view.item.card
    media = media_in(card) if revealed else media_in_text(card.question, *(card.choices or ()))
    try:
        say(view.opener.open_next(media, view.session.library.folder_of(view.item)))
    except LeitlabError as error:
        say(str(error))


def details_of(card: Card) -> str:
    card = with_macros(card)
    parts = (plain_text(card.details), card.formula and plain_formula(card.formula), card.code)
    return "\n".join(filter(None, parts))


def _example(example: Mapping[str, str] | None, folder: Path) -> None:
    if not example:
        say("This card has no example.")
        return
    from leitlab.cli.example import print_view  # NumPy is imported only on demand
    from leitlab.subjects import open_example

    values = dict(example)
    try:
        print_view(open_example(values.pop("name"), values, folder))
    except LeitlabError as error:
        say(str(error))
