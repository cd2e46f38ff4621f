"""Studying for a date: each day's share of what has to be seen by then."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import ceil

from leitlab.clock import in_days, iso_date, on_date
from leitlab.library import Library, Queued, Seen, Selection
from leitlab.status import OnStatus, no_status
from leitlab.study.queue import Day, one_per_family
from leitlab.text import plural

REVIEW_PART = 4  # the last quarter of the days is kept for review,
MOST_REVIEW_DAYS = 7  # up to a week
_CARDS_A_REPORT = 10_000


class ExamDay:
    """What is left of today's share. Shares are counted from the morning, so they never double.

    The time until the exam has two stretches: one to meet the cards, and one to review them.
    """

    def __init__(
        self,
        library: Library,
        selection: Selection,
        exam: int,
        today: int,
        on_status: OnStatus = no_status,
    ) -> None:
        self._day, self._selection, self._exam = Day(library, today), selection, exam
        self._days = max(1, exam - today)
        began = _began(library, selection, exam, today)
        review = exam - min((exam - began) // REVIEW_PART, MOST_REVIEW_DAYS)
        self._since, until = (began, review) if today < review else (review, exam)
        self._stretch = max(1, until - today)  # the days left in this stretch

        self._seen = sorted(self._read_seen(on_status))
        self._met = Counter(seen.card.family for seen in self._seen if seen.first_day == today)
        self._unseen: dict[int, list[int]] = defaultdict(list)
        for deck in self._day.decks(selection):
            for row in library.queue.in_box(deck, selection, 0):
                self._unseen[row.family].append(row.key)
        self._unseen_count = sum(map(len, self._unseen.values()))
        self._new_a_day = ceil((self._unseen_count + self._met.total()) / self._stretch)

        self._families = set(self._day.families_seen)  # the entries that have had their turn
        due = self._apart(self._day.due(selection))
        self.due = self._day.missed(selection) + list(due)
        self._families |= {seen.card.family for seen in self._seen if seen.day == today}
        self.new = self._new()
        self._early_a_day, self.early = self._early()

    @property
    def keys(self) -> list[int]:
        return self.due + self.new + self.early

    def beyond_share(self) -> Iterator[int]:
        """What could follow once the share is done."""
        families = set(self._families)
        early = one_per_family(self._resting(self._day.day), families)
        return chain(self._day.new(self._selection, families), early)

    def pace(self) -> str:
        """Says how many cards a day it takes."""
        exam = f"Exam {in_days(max(0, self._exam - self._day.day))}, {on_date(self._exam)}."
        if self._unseen_count:
            spare = self._days - self._stretch
            review = f" That leaves {plural(spare, 'day')} to review." if spare else ""
            unseen = plural(self._unseen_count, "unseen card")
            return f"{exam}\n{unseen} to go, at {self._new_a_day:,} a day.{review}"
        if not self._early_a_day:
            return f"{exam}\nNo card is unseen."
        rate = f"{self._early_a_day:,} a day, besides the due ones"
        return f"{exam}\nNo card is unseen. Going over them takes {rate}."

    def waiting(self) -> str:
        """Says what is left of today, or else when to come back."""
        parts = {"due": self.due, "new": self.new, "least recently seen": self.early}
        if sizes := ", ".join(f"{len(keys):,} {name}" for name, keys in parts.items() if keys):
            return f"Waiting today: {sizes}."
        if self._days == 1:
            return "That was the last share. Good luck!"
        return f"Today's share is done. Come back tomorrow, with --exam {iso_date(self._exam)}."

    def _read_seen(self, on_status: OnStatus) -> Iterator[Seen]:
        for deck in self._day.decks(self._selection):
            cards = self._day.library.queue.seen(deck, self._selection)
            while some := list(islice(cards, _CARDS_A_REPORT)):
                yield from some
                on_status("Planning for the exam", 0, 0)

    def _resting(self, unseen_since: int) -> list[Queued]:
        today = self._day.day
        return [
            seen.card for seen in self._seen if seen.day < unseen_since and seen.card.due > today
        ]

    def _apart(self, rows: Iterable[Queued]) -> Iterator[int]:
        """Siblings wait for another day, if there is one."""
        return one_per_family(rows, self._families) if self._days > 1 else (row.key for row in rows)

    def _new(self) -> list[int]:
        pressing: list[tuple[int, int]] = []
        for family, keys in self._unseen.items():
            if (count := self._cannot_wait(family)) > 0:
                pressing += enumerate(keys[:count])
                self._families.add(family)
        pressing.sort(key=lambda turn: turn[0])  # siblings as far apart as can be
        room = max(0, self._new_a_day - self._met.total() - len(pressing))
        others = chain(self._large_families(), self._day.new(self._selection, self._families))
        return [key for _, key in pressing] + list(islice(others, room))

    def _cannot_wait(self, family: int) -> int:
        """How many of an entry's unseen cards must come today, for lack of other days."""
        this_morning = len(self._unseen[family]) + self._met[family]
        if this_morning >= self._days:
            return ceil(this_morning / self._days) - self._met[family]
        return int(this_morning >= self._stretch and family not in self._families)

    def _large_families(self) -> Iterator[int]:
        """They start ahead of their turn, since each card needs a day, and so do its reviews."""
        for family, keys in self._unseen.items():
            if 3 * (len(keys) - 1) >= self._stretch and family not in self._families:
                self._families.add(family)
                yield keys[0]

    def _early(self) -> tuple[int, list[int]]:
        """How many a day bring every card up once in the stretch, and what is left of those."""
        today = self._day.day
        done = sum(seen.early_day == today for seen in self._seen)
        stale = self._resting(self._since)
        share = ceil((len(stale) + done) / self._stretch)
        return share, list(islice(self._apart(stale), max(0, share - done)))


def _began(library: Library, selection: Selection, exam: int, today: int) -> int:
    """The first of the unbroken run of days spent on this exam.

    It is remembered, or the days kept for review would shrink to none as the exam came nearer.
    After a day off the plan is made afresh, so that the missed share is spread out.
    """
    name = json.dumps([exam, sorted(selection.decks), sorted(selection.tags)])
    stored: dict[str, list[int]] = library.preference("exams", {})
    runs = {other: run for other, run in stored.items() if today - 1 <= run[1] <= today}
    began = runs.get(name, [today])[0]
    runs[name] = [began, today]
    if runs != stored:
        library.set_preference("exams", runs)
    return began
