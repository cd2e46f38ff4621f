"""The ways to study: today's cards, an exam's share, cramming, and cards chosen by hand."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from leitlab.clock import in_days
from leitlab.leitner import Grade, How, Standing
from leitlab.library import Item, Library, Selection, TopicInfo
from leitlab.status import OnStatus, no_status
from leitlab.study.endings import Summary
from leitlab.study.exam import ExamDay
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
    """What is due, and then new cards, within the daily limits."""

    plans_daily = teaches = True

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        plan = Day(self.library, today).plan(self.selection)
        return map(Question, plan.due + plan.new)

    def still_wants(self, item: Item, today: int) -> bool:
        return item.standing.is_wanted(today)

    def _what_next(self, today: int) -> tuple[str, Iterable[int]]:
        day = Day(self.library, today)
        return comeback(day, self.selection), day.beyond_limits(self.selection)


class Learn(Study):
    """One topic's lesson, and then its cards: a day's worth of new ones, even beyond the limit."""

    plans_daily = False

    def __init__(self, library: Library, topic: TopicInfo) -> None:
        super().__init__(library, Selection(topics=(topic.key,)))
        self.opens_with = topic if topic.steps else None

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        day = Day(self.library, today)
        new = day.new(self.selection, set(day.families_seen))
        most = max(self.library.settings.new_per_day, MORE)
        return map(Question, [*day.plan(self.selection).due, *islice(new, most)])


class Exam(_Review):
    """Today's share of what has to be seen by the day of an exam."""

    label = "exam"
    plans_daily = teaches = True

    def __init__(
        self, library: Library, selection: Selection, day: int, on_status: OnStatus = no_status
    ) -> None:
        """Calls `on_status` during the first plan, which reads every card."""
        super().__init__(library, selection)
        self._day, self._on_status = day, on_status

    def questions(self, today: int, rng: random.Random) -> Iterable[Question]:
        share = self._share(today)
        self.briefing = share.pace()
        return map(Question, share.keys)

    def _what_next(self, today: int) -> tuple[str, Iterable[int]]:
        share = self._share(today)
        return f"{share.pace()}\n{share.waiting()}", share.beyond_share()

    def _share(self, today: int) -> ExamDay:
        on_status, self._on_status = self._on_status, no_status
        return ExamDay(self.library, self.selection, self._day, today, on_status)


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
