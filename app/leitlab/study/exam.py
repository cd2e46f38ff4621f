"""Studying for a date: each day's share of what has to be seen by then.

Home and `due` need only the share's size, so that is counted without reading the cards. Only a
session lists them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from itertools import chain, islice
from math import ceil

from leitlab.clock import in_days, iso_date, on_date
from leitlab.library import Census, Count, Library, Queued, Selection, TopicId
from leitlab.study.queue import Day, NewCard, one_per_family
from leitlab.text import plural

REVIEW_PART = 4  # the last quarter of the days is kept for review,
MOST_REVIEW_DAYS = 7  # up to a week
# A preference: for each date, its first study day, and the first and last of its latest run of days
_RUNS = "exams"


class ExamDay:
    """What is left of today's share. Shares are counted from the morning, so they never double.

    The time until the exam has two stretches: one to meet the cards, and one to review them.
    Extra topics that do not fit into the first are left out.
    """

    def __init__(
        self,
        day: Day,
        selection: Selection,
        exam: int,
        other_decks: Sequence[str] = (),
        census: Mapping[str, Census] | None = None,
        left_out: Mapping[TopicId, Count] | None = None,
    ) -> None:
        """`other_decks` are outside the exam. They get their reviews, within the daily limit."""
        self.exam, self.decks = exam, day.decks(selection)
        self._day, self._selection, self._other_decks = day, selection, tuple(other_decks)
        today, queue = day.day, day.library.queue
        self._days = max(1, exam - today)
        # After a day off, the unseen cards are spread out afresh and may run into the review days.
        # Those keep their start, or the last pass over every card would pile up on the eve.
        run = self._runs().get(str(exam), [today, today])
        self._first, self._began = run[0], run[-2] if today - run[-1] <= 1 else today
        review, met_by = _review_start(self._first, exam), _review_start(self._began, exam)
        self._stretch = max(1, (met_by if today < met_by else exam) - today)  # for unseen cards
        self._since, until = (self._first, met_by) if today < review else (review, exam)

        if census is None or not all(deck in census for deck in self.decks):
            census = queue.census(self.decks, selection, today, self._since)
        self.census = census
        decks = [self.census[deck] for deck in self.decks]
        done = [card for deck in decks for card in deck.answered]
        self._met = Counter(card.family for card in done if card.was_new)
        self._early_done = sum(card.was_early for card in done)
        self._missed = day.missed(selection)
        self._due = Count.of_all(deck.due for deck in decks)
        self._due.families.update(
            row.family for row in queue.postdated(self.decks, selection, today)
        )
        self._unseen = Count.of_all(deck.new for deck in decks)
        if left_out is None:
            left_out = self._extras_without_room(review - today)
        self.left_out = {key: cards for key, cards in left_out.items() if key.deck in self.decks}
        if self.left_out:
            self._unseen = self._unseen.without(Count.of_all(self.left_out.values()))
        self._stale = Count.of_all(deck.stale for deck in decks)
        self._new_a_day = ceil((self._unseen.cards + self._met.total()) / self._stretch)
        self._early_a_day = ceil((self._stale.cards + self._early_done) / max(1, until - today))
        # The entries that have their turn today without a new or an early card.
        self._taken = day.families_seen | {card.family for card in done} | self._due.families.keys()

    def of_deck(self, deck: str) -> "ExamDay":
        """The share of one of its decks, if that were studied alone. Nothing is counted again."""
        return ExamDay(self._day, Selection((deck,)), self.exam, (), self.census, self.left_out)

    def _extras_without_room(self, days: int) -> dict[TopicId, Count]:
        """The last extras, until the rest can be met in `days` at the daily limit of new cards.

        One that the learner has begun stays, and so does all that is named by tag or topic.
        """
        day, library, decks = self._day, self._day.library, self.decks
        if self._selection.tags or self._selection.topics or day.course.decks.isdisjoint(decks):
            return {}
        # The exam's other decks count too, or each deck studied alone would find room for its own.
        exam = day.exam if day.exam and day.exam.day == self.exam else None
        others = list({*filter(exam.covers, day.decks(Selection()))} - {*decks}) if exam else []
        decks = decks + others
        unseen = self._unseen.cards + library.queue.count_new(others)
        this_morning = unseen + day.new_cards_met(decks)
        too_many = this_morning - library.settings.new_per_day * max(0, days)
        extras = library.queue.unmet_extras(decks) if too_many > 0 else {}
        begun, left_out = library.lessons_done(extras), []
        for key, cards in reversed(extras.items()):
            if too_many > 0 and key not in begun:
                left_out.append((key, cards))
                too_many -= cards.cards
        return dict(reversed(left_out))

    def record_day(self) -> None:
        """Counts today in the unbroken run of days spent on this exam."""
        library = self._day.library
        runs = self._runs() | {str(self.exam): [self._first, self._began, self._day.day]}
        if runs != library.preference(_RUNS):
            library.set_preference(_RUNS, runs)

    def _runs(self) -> dict[str, list[int]]:
        stored: dict[str, list[int]] = self._day.library.preference(_RUNS, {})
        return {exam: run for exam, run in stored.items() if run[-1] <= self._day.day <= int(exam)}

    # How many

    @property
    def _siblings_wait(self) -> bool:
        """They do, if there is another day."""
        return self._days > 1

    @cached_property
    def due_count(self) -> int:
        due = self._due
        count = due.entries_besides(self._day.families_seen) if self._siblings_wait else due.cards
        return len(self._missed) + count

    @cached_property
    def new_count(self) -> int:
        pressing = self._pressing
        possible = self._unseen.entries_besides(self._taken | pressing.keys()) + pressing.total()
        needed = sum(pressing[family] for family in self._out_of_turn)
        return min(possible, max(needed, self._new_a_day - self._met.total()))

    @cached_property
    def early_count(self) -> int:
        """Enough to bring every card up once in the stretch."""
        stale = self._stale
        if not stale.cards:
            return 0
        possible = stale.entries_besides(self._not_early) if self._siblings_wait else stale.cards
        return min(possible, max(0, self._early_a_day - self._early_done))

    @property
    def review_count(self) -> int:
        """All but the new cards."""
        return self.due_count + self.early_count + len(self.other_reviews)

    @cached_property
    def _not_early(self) -> set[int]:
        """An entry with a card still unseen comes up by that card."""
        return self._taken | self._unseen.families.keys()

    @cached_property
    def _pressing(self) -> Counter[int]:
        """How many of an entry's unseen cards must come today, for lack of other days."""
        pressing: Counter[int] = Counter()
        for family, this_morning in self._large.items():
            if this_morning >= self._days:
                pressing[family] = ceil(this_morning / self._days) - self._met[family]
            elif this_morning >= self._stretch and family not in self._taken:
                pressing[family] = 1
        return +pressing

    @cached_property
    def _large(self) -> dict[int, int]:
        """The entries that need many of the days left, with their unseen cards of this morning."""
        unseen, met = self._unseen.families, self._met
        # Each card needs a day, and so do its reviews.
        least = min(self._stretch, ceil(self._stretch / 3) + 1)
        large = {family: count for family, count in unseen.items() if count >= least}
        begun = {family: unseen[family] + count for family, count in met.items() if unseen[family]}
        return large | {family: count for family, count in begun.items() if count >= least}

    @cached_property
    def _out_of_turn(self) -> set[int]:
        """The large entries start early, unless that would break the order of a deck's topics."""
        taught = self._day.course.decks.intersection(self.decks) if self._large else ()
        return set(self._large).difference(*(self.census[deck].new.families for deck in taught))

    # Which

    def due(self) -> list[int]:
        due = self._apart(self._day.due(self._selection), set(self._day.families_seen))
        return [*self._missed, *due]

    def new(self) -> list[int]:
        """Siblings come as far apart as can be."""
        return [card.key for _, card in sorted(self._new_cards(), key=lambda pair: pair[0])]

    def first_new(self) -> int | None:
        return next((card.key for _, card in self._new_cards()), None)

    def new_topics(self) -> dict[int, TopicId]:
        """The topics that have new cards today, by the key of the first."""
        firsts: dict[TopicId, int] = {}
        with_new = self._day.library.queue.topics_with_new(self.decks)
        possible = sum(topic not in self.left_out for topic in with_new)
        for _, card in self._new_cards() if possible else ():
            if card.topic:
                firsts.setdefault(card.topic, card.key)
            if len(firsts) == possible:
                break
        return {key: topic for topic, key in firsts.items()}

    def _new_cards(self) -> Iterator[tuple[int, NewCard]]:
        """Each with the number of its siblings that come before it today."""
        pressing, keys = self._pressing, self._keys_of_large
        ahead = sorted(
            (f for f in keys if f in self._out_of_turn and (f in pressing or f not in self._taken)),
            key=lambda family: family not in pressing,
        )
        not_in_turn = (self._taken - pressing.keys()) | set(ahead)
        in_turn = self._day.turns(self._selection, not_in_turn, limits_lessons=False)
        firsts = chain(
            (NewCard(keys[family][0]) for family in ahead),
            (card for card in in_turn if card.topic not in self.left_out),
        )
        with_siblings = {keys[family][0]: keys[family][:n] for family, n in pressing.items()}
        cards = (
            (place, NewCard(key, first.topic))
            for first in firsts
            for place, key in enumerate(with_siblings.get(first.key, [first.key]))
        )
        return islice(cards, self.new_count)

    def early(self) -> list[int]:
        stale = self._apart(self._resting(self._since), set(self._not_early))
        return list(islice(stale, self.early_count))

    @cached_property
    def other_reviews(self) -> list[int]:
        return self._day.plan(Selection(self._other_decks)).due if self._other_decks else []

    def beyond_share(self) -> Iterator[int]:
        """What could follow once the share is done."""
        families = set(self._taken)
        early = one_per_family(self._resting(self._day.day), families)
        return chain(self._day.new(self._selection, families), early)

    @cached_property
    def _keys_of_large(self) -> dict[int, list[int]]:
        keys = defaultdict(list)
        for deck in self.decks if self._large else ():
            for row in self._day.library.queue.in_box(deck, self._selection, 0):
                if row.family in self._large:
                    keys[row.family].append(row.key)
        return keys

    def _resting(self, unseen_since: int) -> Iterator[Queued]:
        day = self._day
        return day.library.queue.resting(self.decks, self._selection, day.day, unseen_since)

    def _apart(self, rows: Iterable[Queued], families: set[int]) -> Iterator[int]:
        return one_per_family(rows, families) if self._siblings_wait else (r.key for r in rows)

    # In words

    def pace(self) -> str:
        """Says how many cards a day it takes."""
        lines = countdown(self.exam, self._day.day), self.rate(), self.omission()
        return "\n".join(filter(None, lines))

    def omission(self) -> str:
        """Says what is left out, if anything is."""
        if not self.left_out:
            return ""
        return f"Left out for lack of time: {plural(len(self.left_out), 'extra topic')}."

    def rate(self) -> str:
        if self._unseen.cards:
            spare = self._days - self._stretch
            review = f" That leaves {plural(spare, 'day')} to review." if spare else ""
            unseen = plural(self._unseen.cards, "unseen card")
            return f"{unseen} to go, at {self._new_a_day:,} a day.{review}"
        seen = "No planned card is unseen." if self.left_out else "No card is unseen."
        if not self._early_a_day:
            return seen
        rate = f"{self._early_a_day:,} a day, besides the due ones"
        return f"{seen} Going over them takes {rate}."

    def waiting(self) -> str:
        """Says what is left of today, or else when to come back."""
        parts = {
            "due": self.due_count,
            "new": self.new_count,
            "least recently seen": self.early_count,
            "due in other decks": len(self.other_reviews),
        }
        if sizes := ", ".join(f"{count:,} {name}" for name, count in parts.items() if count):
            return f"Waiting today: {sizes}."
        if self._days == 1:
            return "That was the last share. Good luck!"
        is_set = self._day.exam and self._day.exam.day == self.exam
        option = "" if is_set else f", with --exam {iso_date(self.exam)}"
        return f"Today's share is done. Come back tomorrow{option}."


def _review_start(began: int, exam: int) -> int:
    """Counted from a fixed day, since from today the review days would shrink to none."""
    return exam - min((exam - began) // REVIEW_PART, MOST_REVIEW_DAYS)


def countdown(exam: int, today: int) -> str:
    return f"Exam {in_days(max(0, exam - today))}, {on_date(exam)}."


def exam_share(
    day: Day, selection: Selection, census: Mapping[str, Census] | None = None
) -> ExamDay | None:
    """The remembered exam's share of a selection. Tags and topics are studied as usual."""
    if day.exam is None or selection.tags or selection.topics:
        return None
    decks = day.decks(selection)
    if not (inside := tuple(filter(day.exam.covers, decks))):
        return None
    outside = [deck for deck in decks if not day.exam.covers(deck)]
    return ExamDay(day, Selection(inside), day.exam.day, outside, census)


def census_in_thread(library: Library) -> Mapping[str, Census] | None:
    """The slow part of the remembered exam's share, for a thread that is not the library's."""
    with closing(library.for_this_thread()) as own:
        share = exam_share(Day(own, own.today()), Selection())
        return share.census if share else None


def counts(day: Day, selection: Selection) -> tuple[int, int]:
    """How many reviews and new cards studying would show, with or without an exam."""
    if share := exam_share(day, selection):
        return share.review_count, share.new_count
    plan = day.plan(selection)
    return len(plan.due), len(plan.new)
