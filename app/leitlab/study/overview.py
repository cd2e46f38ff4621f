"""The library at a glance: each deck's boxes, what is due, and when to come back."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from leitlab.clock import in_days, on_date
from leitlab.library import SUSPENDED, Census, Library, Selection, TopicInfo
from leitlab.study.exam import ExamDay, counts, exam_share
from leitlab.study.queue import Day, Plan
from leitlab.text import plural


@dataclass(frozen=True)
class DeckOverview:
    id: str
    name: str
    paused: bool
    unchosen: bool  # it is optional, and has not been started on
    boxes: list[int]  # how many cards each box holds; new cards are at 0
    suspended: int
    today: Day
    exam: ExamDay | None  # today's share, if the deck has a part in it

    @property
    def cards(self) -> int:
        return sum(self.boxes) + self.suspended

    @property
    def why_left_out(self) -> str:
        """A word, if the deck is not in the daily queue."""
        return "paused" if self.paused else "optional" if self.unchosen else ""

    def __str__(self) -> str:
        state = self.why_left_out or f"{self.due} due, {self.new} new"
        hint = ": study it by name to add it to your days" * (state == "optional")
        return f"{self.name} ({self.id}): {plural(self.cards, 'card')}, {state}{hint}"

    @property
    def due(self) -> int:
        return self._counts[0]

    @property
    def new(self) -> int:
        return self._counts[1]

    @cached_property
    def _counts(self) -> tuple[int, int]:
        """What studying this deck alone would show. Of many decks, only those in view need it."""
        if self.exam:
            share = self.exam.of_deck(self.id)
            return share.review_count, share.new_count
        return counts(self.today, Selection((self.id,)))


class Overview(NamedTuple):
    decks: list[DeckOverview]
    due: int
    new: int
    comeback: str
    lessons: list[TopicInfo]  # today's, in order
    starts_with_lesson: bool
    has_topics: bool
    exam: ExamDay | None


def overview(library: Library, census: Mapping[str, Census] | None = None) -> Overview:
    today = Day(library, library.today())
    paused = library.paused()
    tallies = library.tallies()
    share = exam_share(today, Selection(), census)
    exams = dict.fromkeys(share.decks, share) if share else {}
    decks = []
    for deck in library.decks.values():
        held = tallies[deck.id]
        boxes = [held[box] for box in range(library.settings.schedule.boxes + 1)]
        decks.append(
            DeckOverview(
                deck.id,
                deck.name,
                deck.id in paused,
                deck.id in today.unchosen,
                boxes,
                held[SUSPENDED],
                today,
                exams.get(deck.id),
            )
        )
    if share:
        due, new, sentence = share.review_count, share.new_count, share.waiting()
        lessons = today.lessons(share.new_topics())
        is_first = not share.due_count and bool(lessons) and share.first_new() in lessons
    else:
        plan = today.plan(Selection())
        due, new = len(plan.due), len(plan.new)
        sentence = _waiting(plan) if any(plan) else comeback(today, Selection())
        lessons = today.lessons(plan.topics)
        is_first = not due and bool(new) and plan.new[0] in lessons
    return Overview(
        decks,
        due,
        new,
        sentence,
        list(dict.fromkeys(chain.from_iterable(lessons.values()))),
        is_first,
        bool(today.course.decks),
        share,
    )


def comeback(today: Day, selection: Selection) -> str:
    """A sentence that says when there is next something to study."""
    if any(plan := today.plan(selection)):
        return _waiting(plan)
    day = today.next_day(selection)
    if day is None:
        return "There are no cards waiting to be studied here."
    when = in_days(day - today.day)
    if day > today.day + 1:
        when += f", {on_date(day)}"
    plan = Day(today.library, day).plan(selection)
    if not any(plan):
        return "Your daily limits let no cards through. Raise them in config.yaml."
    return f"Come back {when}, for {_size(plan)}."


def _waiting(plan: Plan) -> str:
    return f"Still waiting today: {_size(plan)}."


def _size(plan: Plan) -> str:
    parts = ((plan.due, "review"), (plan.new, "new card"))
    return " and ".join(plural(len(keys), noun) for keys, noun in parts if keys)
