"""A session line by line, for screen readers and pipes."""

import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from leitlab.cards.media import media_in, media_in_text, question_with_answer
from leitlab.cards.model import Card
from leitlab.cli import lines
from leitlab.cli.lines import as_command, read_line, show
from leitlab.cli.opening import say
from leitlab.clock import iso_date
from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library import Item, TopicInfo
from leitlab.marking.attempt import Attempt, Checked, Mark, Unclear
from leitlab.marking.choices import all_chosen, labellings
from leitlab.marking.difference import rows
from leitlab.marking.explaining import needs_definition, why
from leitlab.marking.points import Reply
from leitlab.marking.problem import Problem, Stretch
from leitlab.render.card_text import plain_formula, plain_text, with_macros
from leitlab.study.endings import Ending, Result, Summary
from leitlab.study.media import MediaOpener
from leitlab.study.session import GRADE_NAMES, Session
from leitlab.subjects import opener

HELP = "At any time: :u undo, :d details, :x example, :o open media, :s suspend, :q quit."
_EXAMPLE = re.compile(r":a$|:x( |$)")
GRADES = {str(grade.value): grade for grade in Grade}


def run_plainly(session: Session) -> None:
    if session.current:
        show(HELP)
        if session.briefing:
            show(f"\n{session.briefing}")
    told = 0
    while True:
        for fault in session.skipped[told:]:
            say(str(fault))
        told = len(session.skipped)
        if session.lesson:
            if not _teach(session, session.lesson):
                return
            session.leave_lesson()
        elif not session.current:
            if not _close(session):
                return
        elif not _ask(session, session.current):
            _sum_up(session.ending())
            return


def _teach(session: Session, topic: TopicInfo) -> bool:
    """False if the learner stops."""
    from leitlab.cli.plain_lesson import play_lesson  # most sessions have no lesson
    from leitlab.study.lesson import TopicLesson

    return play_lesson(TopicLesson(session.library, topic))


def _ask(session: Session, item: Item) -> bool:
    """Shows one card until it is dealt with. False if the learner stops."""
    turn = f"{session.done + 1} of {session.done + session.left}"
    show(f"\nCard {turn}, {item.deck_name}, {', '.join(session.place)}")
    attempt = session.attempt
    marked = ChallengeCard if item.card.kind.is_challenge else MarkedCard
    unmarked = OpenCard if session.policy.ticks_points else SelfGradedCard
    card = marked(session, item, attempt) if attempt else unmarked(session, item)
    if offer := session.offer:
        show(f"This one keeps slipping. :l gives its lesson again: {offer.title}.")
    card.ask()
    while (line := read_line()) is not None:
        if isinstance(card, MarkedCard) and card.takes_as_answer(line):
            continue
        line = as_command(line)
        if line == ":q":
            break
        if line == ":l" and offer:
            _teach(session, offer)
            show("\nBack to the card.")
            if attempt and attempt.mark:
                _offer_grades(session)
                continue
            return True
        if line == ":s":
            session.suspend()
            show("Suspended.")
        elif line == ":u":
            _undo(session)
        elif grade := card.take(line):
            session.answer(grade, card.reply if isinstance(card, OpenCard) else None)
        else:
            continue
        return True
    return False


def _undo(session: Session) -> None:
    show("Undone." if session.undo() else "There is nothing to undo.")


def _sum_up(ending: Ending) -> dict[str, str]:
    """Returns what can be offered next, by its command."""
    match ending:
        case Summary() as summary:
            _show_summary(summary)
            return {":m": f"adds {summary.more} more"} if summary.more else {}
        case Result() as result:
            _show_result(result)
            offers = {":l": "starts on that"} if result.advice else {}
            return offers | ({":r": "retries the misses"} if result.misses else {})


def _close(session: Session) -> bool:
    """Sums up, and offers to go back or on. False if the learner finishes."""
    ending = session.ending()
    offers = ({":u": "undoes"} if session.done else {}) | _sum_up(ending)
    if not offers:
        return False
    show(f"{', '.join(f'{key} {does}' for key, does in offers.items())}; Enter finishes.")
    line = as_command(read_line() or "")
    if line not in offers:
        return False
    if line == ":u":
        _undo(session)
    elif line == ":l" and isinstance(ending, Result) and ending.advice:
        ending.advice.start()
    else:
        session.go_on()
    return True


@dataclass
class SelfGradedCard:
    """As with `MarkedCard`, `take` acts on a line, and returns the grade once there is one."""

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
        elif _EXAMPLE.match(line):
            _example(line, card.example, self.session.library.folder_of(self.item))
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
            _explain(card, in_full=needs_definition(self.item.standing))
            _offer_grades(self.session)
        return None


class OpenCard(SelfGradedCard):
    """One line is the answer, which may be empty, and the next names the points that it made."""

    reply = Reply(())

    def ask(self) -> None:
        show(f"Question: {plain_text(with_macros(self.item.card).question)}")
        show("Answer aloud, or jot your answer on one line. Then press Enter.")

    def take(self, line: str) -> Grade | None:
        if line in (":d", ":o") or _EXAMPLE.match(line):
            return super().take(line)
        if not self.revealed:
            self._reveal(line)
            return None
        points = self.reply.points
        named = {"all": points, "none": (), "0": ()}.get(line.lower())
        try:
            made = all_chosen(line, points, "") if named is None else named
        except Unclear:
            say(f"That does not name points from this list. {self._how} {HELP}")
            return None
        self.reply = self.reply._replace(made=frozenset(map(points.index, made)))
        outlook = self.session.outlook(self.reply.grade)
        show(f"You made {self.reply.score}{f': {outlook}' if outlook.move else ''}.")
        return self.reply.grade

    def _reveal(self, jotted: str) -> None:
        self.reply, self.revealed = Reply.to(self.item.card)._replace(jotted=jotted), True
        show(f"A model answer: {plain_text(with_macros(self.item.card).answer)}")
        show("Which points did you make?")
        _show_choices(self.reply.points)
        show(self._how)

    @property
    def _how(self) -> str:
        labels = " ".join(labellings(self.reply.points)[0])
        return f"Type any of {labels}, with spaces between; or all, or none."


@dataclass
class MarkedCard:
    session: Session
    item: Item
    attempt: Attempt
    opener: MediaOpener = field(default_factory=MediaOpener)
    _steps_shown: int = 0
    _hints_taken: int = 0

    def ask(self) -> None:
        attempt = self.attempt
        if attempt.is_practice:
            show("\nFor practice. Your first mark stands.")
        if worked := attempt.worked:  # it takes no input, so a script need not know of it
            show(f"First, a worked one: {plain_text(worked.question)}")
            show_working(worked.steps)
            show("\nYour turn.")
            attempt.begin()
        show_question(attempt.problem)
        self._steps_shown = self._hints_taken = 0
        self._prompt()

    def _prompt(self) -> None:
        """Shows the steps that have come into view, and says what is wanted next."""
        attempt = self.attempt
        show_working(attempt.hints, self._steps_shown)
        self._steps_shown = len(attempt.hints)
        if attempt.checkpoint:
            show(f"Work out {attempt.checkpoint.name}.")
        elif attempt.is_guided or attempt.checked:
            show("Now do the last step.")
        offers = [":h hint"] * attempt.can_hint + [":b step by step"] * attempt.can_go_by_steps
        offers += [":n new numbers"] * attempt.card.kind.is_problem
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
        elif _EXAMPLE.match(line):
            _example(line, attempt.example(), self.session.library.folder_of(self.item))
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
        else:
            self._answer(line)

    def _answer(self, line: str) -> None:
        attempt = self.attempt
        if line == ":h" and (hint := attempt.hint()):
            self._hints_taken, self._steps_shown = self._hints_taken + 1, len(attempt.hints)
            show(f"Hint {self._hints_taken}: {plain_text(hint)}")
        elif line == ":h":
            say("There is no hint left. :g gives up and shows the answer.")
        elif line == ":b" and attempt.can_go_by_steps:
            attempt.go_by_steps()
            self._prompt()
        elif line == ":b":
            say("There is no number on the way left to ask for.")
        elif attempt.checkpoint and line != ":g":
            _show_checked(attempt.check(line))
            self._prompt()
        else:
            self._show_mark(attempt.give_up() if line == ":g" else attempt.submit(line))

    def _show_mark(self, mark: Mark) -> None:
        show(mark.headline)
        _show_difference(mark.difference)
        if mark.diagnosis:
            show(mark.diagnosis)
        show_working(mark.problem.steps)
        self._conclude(mark, self.attempt.card)

    def _conclude(self, mark: Mark, card: Card) -> None:
        _explain(with_macros(card), in_full=not mark.right or needs_definition(self.item.standing))
        _offer_grades(self.session)
        again = "; :n asks another" if self.attempt.card.kind.is_problem else ""
        if mark.grade is None:
            show(f"You decide: type 1, 2, 3 or 4{again}.")
        else:
            show(f"Enter accepts '{GRADE_NAMES[mark.grade]}'; 1 to 4 overrules{again}.")


class ChallengeCard(MarkedCard):
    """At a terminal, lines move the controls until the goal holds. In a pipe one line is the
    whole answer, even if it cannot be read, so that a script always knows where it stands."""

    def ask(self) -> None:
        from leitlab.cli.plain_lesson import Picture  # few sessions need the renderers

        attempt = self.attempt
        assert attempt.problem.challenge is not None
        self._picture = Picture(attempt.problem.challenge)
        if attempt.is_practice:
            show("\nFor practice. Your first mark stands.")
        show(f"Question: {plain_text(attempt.problem.question)}")
        self._picture.show()
        offers = [":v values", ":r reset"] * self._is_live + [":n new numbers"] * bool(
            attempt.card.given
        )
        show(f"{self._how} ({', '.join([*offers, ':g give up'])})")

    @property
    def _how(self) -> str:
        return self._picture.how_to_move if self._is_live else self.attempt.prompt

    @property
    def _is_live(self) -> bool:
        return bool(self.attempt.card.goal) and lines.is_typed()

    def _act(self, line: str) -> None:
        if not self._picture.take(line):
            super()._act(line)

    def _answer(self, line: str) -> None:
        if line == ":g":
            self._show_mark(self.attempt.give_up())
        elif not line or line.startswith(":"):
            say(f"{self._how} :g gives up. {HELP}")
        elif self._is_live:
            self._picture.move(line)
            if self._picture.holds:
                self._show_mark(self.attempt.reach(self._picture.position.typed))
        else:
            try:
                mark = self.attempt.submit(line)
            except Unclear as unclear:
                if lines.is_typed():
                    raise
                say(str(unclear))
                mark = self.attempt.give_up()
            self._show_mark(mark)

    def _show_mark(self, mark: Mark) -> None:
        challenge = self._picture.challenge
        if challenge.predict or not mark.right:
            self._picture.show_answer()
        show(mark.headline)
        if challenge.predict:
            show(str(challenge.outcome))
        self._conclude(mark, self.attempt.card._replace(why=challenge.why))


def _show_checked(checked: Checked) -> None:
    show(f"{checked.verdict.name.title()}. {checked.headline}. {checked.diagnosis}".rstrip())


def show_reasons(card: Card) -> None:
    """What goes with the answer every time."""
    for point in card.points or ():
        show(f"A right answer says: {plain_text(point)}")
    if reason := why(card):
        show(f"Why: {plain_text(reason)}")


def _explain(card: Card, *, in_full: bool) -> None:
    show_reasons(card)
    if in_full and card.details:
        show(f"Details: {plain_text(card.details)}")
    if in_full and card.formula:
        show(f"Formula: {plain_formula(card.formula)}")
    if card.code or (not in_full and (card.details or card.formula)):
        show("(:d shows more.)")


def _offer_grades(session: Session) -> None:
    for grade, name in GRADE_NAMES.items():
        show(f"{grade.value} {name}: {session.outlook(grade)}")


def _open_media(view: SelfGradedCard | MarkedCard, *, revealed: bool) -> None:
    card = view.item.card
    if revealed:
        media = media_in(card._replace(question=question_with_answer(card)))
    else:
        media = media_in_text(card.question, *(card.choices or ()))
    try:
        say(view.opener.open_next(media, view.session.library.folder_of(view.item)))
    except LeitlabError as error:
        say(str(error))


def details_of(card: Card) -> str:
    card = with_macros(card)
    parts = (plain_text(card.details), card.formula and plain_formula(card.formula), card.code)
    return "\n".join(filter(None, parts))


def _example(line: str, example: Mapping[str, str] | None, folder: Path) -> None:
    """`:x` prints it, `:x KEY=VALUE` with that move, and `:a` answers what it suggests."""
    if not example:
        say("This card has no example.")
        return
    from leitlab.cli.example import print_view  # few sessions need the renderers
    from leitlab.cli.plain_lesson import follow_suggestion, reveal_suggestion
    from leitlab.marking.challenge_moves import Position

    open_example = opener(folder)
    try:
        view = Position(example, open_example(example)).after_typing(line[2:], open_example).view
        if line == ":a":
            reveal_suggestion(view.scene)
        else:
            print_view(view)
            follow_suggestion(view.scene)
    except LeitlabError as error:
        say(str(error))


def _show_summary(summary: Summary) -> None:
    show(f"\n{summary.headline}\n{summary.comeback}")


def _show_result(result: Result) -> None:
    for number, miss in enumerate(result.misses, 1):
        show(f"\n{miss.title(number, len(result.misses))}")
        show_question(miss.problem)
        if miss.typed:
            show(f"You typed: {miss.typed}")
        for point in miss.left_out:
            show(f"Left out: {plain_text(point)}")
        if miss.diagnosis:
            show(miss.diagnosis)
        show_working(miss.problem.steps)
        show(f"Answer: {plain_text(miss.answer)}")
    show(f"\n{result.headline} {result.outcome}".rstrip())
    for topic, right, asked in result.topics:
        show(f"  {topic}: {right} of {asked}")
    if result.earlier:
        show("Earlier quizzes:")
    for day, subject, right, asked in result.earlier:
        show(f"  {iso_date(day)}, {subject}: {right} of {asked}")
    if result.advice:
        show(f"Next, {result.advice.words}.")


def show_question(problem: Problem) -> None:
    show(f"Question: {plain_text(problem.question)}")
    _show_choices(problem.choices)


def _show_choices(choices: Sequence[str]) -> None:
    for label, choice in zip(labellings(choices)[0], choices, strict=True):
        show(f"  {label}) {plain_text(choice)}")


def _show_difference(stretches: Sequence[Stretch]) -> None:
    for label, row in rows(stretches, shutil.get_terminal_size().columns):
        show(label + row)


def show_working(steps: Sequence[str], start: int = 0) -> None:
    for number, step in enumerate(steps[start:], start + 1):
        show(f"Step {number}: {plain_text(step)}")
