"""The ways to study: today's cards, an exam's share, cramming, and cards chosen by hand."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from leitlab.clock import in_days
from leitlab.leitner import Grade, How, Standing
from leitlab.library import Item, Library, Selection, TopicInfo
from leitlab.study.endings import Summary
from leitlab.study.exam import ExamDay, exam_share
from leitlab.study.overview import comeback
from leitlab.study.queue import Day
from leitlab.study.session import Outlook, Policy, Question, Session, move
from leitlab.text import plural

if TYPE_CHECKING:
    from leitlab.marking.attempt import Mark

MORE = 10  # cards offered beyond the daily limits


class _Review(Policy):
    """Each card is asked until it is known, and a summary follows."""

    guides = True
    label = ""  # for the heading

    def __init__(self, library: Library, selection: Selection) -> None:
        super().__init__(library)
        self.selection = selection

    def heading(self, item: Item) -> list[str]:
        box = f"box {item.standing.box}" if item.standing.box else "new"
        return [self.label, box] if self.label else [box]

    def outlook(
        self, grade: Grade, before: Standing, after: Standing, today: int, mark: "Mark | None"
    ) -> Outlook:
        back = "again soon" if grade is Grade.MISSED else f"back {in_days(after.due - today)}"
        return Outlook(move(before, after), back)

    def ending(self, session: Session) -> Summary:
        steps = [step for step in reversed(session.steps) if step.grade]
        first = {(step.item.key, step.item.wording): step.grade for step in steps}
        grades = Counter(filter(None, first.values()))
        right = len(first) - grades[Grade.MISSED]
        headline = f"You studied {plural(len(first), 'card')} and knew {right:,} at the first try."
        if not first:
            headline = "No cards were answered." if session.left else "Nothing to study right now."
        what_next, spare = self._what_next(self.library.today())
        return Summary(
            headline,
            what_next,
            grades,
            moved_up=sum(step.climb > 0 for step in steps),
            moved_down=sum(step.climb < 0 for step in steps),
            more=0 if session.left else len(list(islice(spare, MORE))),
        )

    def go_on(self, session: Session) -> None:
        _, spare = self._what_next(self.library.today())
        session.add([Question(key) for key in islice(spare, MORE)])

    def _what_next(self, today: int) -> tuple[str, Iterable[int]]:
        """When to come back, and the keys of the cards that could be studied before then."""
        return comeback(Day(self.library, today), self.selection), ()


class Study(_Review):
    """What is due and then new cards, within the daily limits; or a remembered exam's share."""

    plans_daily = teaches = True
    _exam_decks: Collection[str] = ()

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        day = Day(self.library, today)
        share = self._share(day)
        if share is None:
            self.briefing, self._exam_decks = "", ()
            plan = day.plan(self.selection)
            return map(Question, plan.due + plan.new)
        share.record_day()
        self.briefing, self._exam_decks = share.pace(), share.decks
        return map(Question, share.due() + share.new() + share.early() + share.other_reviews)

    def still_wants(self, item: Item, today: int) -> bool:
        # A card that is not due comes up in an exam's plan, but not if it has just been answered.
        standing = item.standing
        is_early = item.deck_id in self._exam_decks and standing.moved_day != today
        return standing.is_wanted(today) or is_early

    def heading(self, item: Item) -> list[str]:
        return ["exam"] * (item.deck_id in self._exam_decks) + super().heading(item)

    def _what_next(self, today: int) -> tuple[str, Iterable[int]]:
        day = Day(self.library, today)
        if share := self._share(day):
            return f"{share.pace()}\n{share.waiting()}", share.beyond_share()
        return comeback(day, self.selection), day.beyond_limits(self.selection)

    def _share(self, day: Day) -> ExamDay | None:
        return exam_share(day, self.selection)


class Learn(Study):
    """One topic's lesson, and then its cards: a day's worth of new ones, even beyond the limit."""

    plans_daily = False

    def __init__(self, library: Library, topic: TopicInfo) -> None:
        super().__init__(library, Selection(topics=(topic.key,)))
        self.opens_with = topic if topic.steps else None

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        day = Day(self.library, today)
        siblings_due = {card.family for card in day.due(self.selection)}
        new = day.new(self.selection, day.families_seen | siblings_due)
        most = max(self.library.settings.new_per_day, MORE)
        return map(Question, [*day.plan(self.selection).due, *islice(new, most)])


class Exam(Study):
    """Today's share for a date that is not remembered."""

    def __init__(self, library: Library, selection: Selection, day: int) -> None:
        super().__init__(library, selection)
        self._exam = day

    def _share(self, day: Day) -> ExamDay:
        return ExamDay(day, self.selection, self._exam)


class Cram(_Review):
    """Every card, due or not. None moves."""

    label = "cram"
    how = How.CRAM

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        return map(Question, Day(self.library, today).cram(self.selection, rng))

    def outlook(
        self, grade: Grade, before: Standing, after: Standing, today: int, mark: "Mark | None"
    ) -> Outlook:
        return Outlook("no move", "again soon" if grade is Grade.MISSED else "done for now")


class Chosen(_Review):
    """Just the cards with these keys, due or not, and with no daily limit."""

    def __init__(self, library: Library, keys: Sequence[int]) -> None:
        super().__init__(library, Selection())
        self._keys = keys

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        return map(Question, self._keys)
